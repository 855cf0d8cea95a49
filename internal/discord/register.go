package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"github.com/parlor/parlor/internal/chat"
)

// entryPoint is the type of the command that launches an application's Activity.
// Discord makes it, and refuses a list of commands that leaves it out.
const entryPoint = 4

// CheckCommands returns the fault for which Discord would refuse the commands in English.
func CheckCommands(commands []chat.Command) error {
	_, err := translator{}.encodeCommands(commands, true)
	return err
}

// Register makes these the application's global commands, besides any Entry
// Point. It writes nothing if they are registered already, since a few writes in
// a row are rate limited for minutes.
func (c *Client) Register(ctx context.Context, commands []chat.Command) error {
	wanted, err := newTranslator().encodeCommands(commands, c.installs.byUsers)
	if err != nil {
		return err
	}
	path := "/applications/" + c.appID + "/commands"
	var listed []json.RawMessage
	if err := c.get(ctx, "commands", path+"?with_localizations=true", &listed); err != nil {
		return err
	}
	c.learnIDs(listed)
	var registered []wireCommand
	list := []json.RawMessage{}
	for _, raw := range listed {
		var command wireCommand
		_ = json.Unmarshal(raw, &command) // what cannot be read differs, and is replaced
		if command.Type == entryPoint {
			list = append(list, raw)
		} else {
			registered = append(registered, command)
		}
	}
	have, want := canonical(registered), canonical(wanted)
	if slices.EqualFunc(have, want, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
		return nil
	}
	body, err := jsonPayload(append(list, want...))
	if err != nil {
		return fmt.Errorf("register: %w", err)
	}
	written, err := c.do(ctx, &request{route: "register", method: http.MethodPut, path: path, body: body})
	if err == nil && json.Unmarshal(written, &listed) == nil {
		c.learnIDs(listed)
	}
	return err
}

func (c *Client) learnIDs(listed []json.RawMessage) {
	ids := make(map[string]string, len(listed))
	for _, raw := range listed {
		var command struct {
			ID   string `json:"id"`
			Name string `json:"name"`
			Type int    `json:"type"`
		}
		if json.Unmarshal(raw, &command) == nil && command.Type == slashCommand && isID(command.ID) {
			ids[command.Name] = command.ID
		}
	}
	c.installs.commandIDs.Store(&ids)
}

// Mention names a slash command, such as "versus invite", so that a click fills it
// in. Until Register has learnt the command's id, it gives the name as code.
func (c *Client) Mention(command string) string {
	top, _, _ := strings.Cut(command, " ")
	if ids := c.installs.commandIDs.Load(); ids != nil && (*ids)[top] != "" {
		return "</" + command + ":" + (*ids)[top] + ">"
	}
	return "`/" + command + "`"
}

// canonical encodes each command, in the order of their names and types.
func canonical(commands []wireCommand) []json.RawMessage {
	slices.SortFunc(commands, func(a, b wireCommand) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type))
	})
	encoded := make([]json.RawMessage, len(commands))
	for i, command := range commands {
		slices.Sort(command.Contexts)
		slices.Sort(command.IntegrationTypes)
		encoded[i], _ = json.Marshal(command) // it holds only texts and numbers
	}
	return encoded
}

// RetryRegister follows a Register that failed. It tries again, at growing
// intervals, until that works, the token is refused or ctx ends.
func (c *Client) RetryRegister(ctx context.Context, commands []chat.Command) {
	for failures := 0; sleep(ctx, max(backoff(c.waits.reconnect, failures), c.limits.wait("register"))) == nil; failures++ {
		switch err := c.Register(ctx, commands); {
		case err == nil:
			c.log.Info("the commands are registered")
			return
		case errors.Is(err, ErrBadToken), ctx.Err() != nil:
			return
		default:
			c.log.Warn("the commands are still not registered", "error", err)
		}
	}
}
