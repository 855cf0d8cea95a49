package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/chat"
)

// entryPoint is the type of the command that launches an application's Activity.
// Discord makes it, and refuses a list of commands that leaves it out.
const entryPoint = 4

// CheckCommands returns the fault for which Discord would refuse the commands.
func CheckCommands(commands []chat.Command) error {
	_, err := encodeCommands(commands)
	return err
}

// Register makes these the application's global commands, besides any Entry
// Point. It writes nothing if they are registered already, since a few writes in
// a row are rate limited for minutes.
func (c *Client) Register(ctx context.Context, commands []chat.Command) error {
	wanted, err := encodeCommands(commands)
	if err != nil {
		return err
	}
	path := "/applications/" + c.appID + "/commands"
	var listed []json.RawMessage
	if err := c.get(ctx, "commands", path+"?with_localizations=true", &listed); err != nil {
		return err
	}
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
	_, err = c.do(ctx, &request{route: "register", method: http.MethodPut, path: path, body: body})
	return err
}

// canonical encodes each command, in the order of their names.
func canonical(commands []wireCommand) []json.RawMessage {
	slices.SortFunc(commands, func(a, b wireCommand) int { return strings.Compare(a.Name, b.Name) })
	encoded := make([]json.RawMessage, len(commands))
	for i, command := range commands {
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
