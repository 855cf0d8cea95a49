package discord

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

type wireAppEmoji struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Emoji returns the ids of the application's emoji, by name. Of two with one name it
// takes the older, so that all processes agree.
func (c *Client) Emoji(ctx context.Context) (map[string]string, error) {
	var list struct {
		Items []wireAppEmoji `json:"items"`
	}
	if err := c.get(ctx, "list_emoji", "/applications/"+c.appID+"/emojis", &list); err != nil {
		return nil, err
	}
	ids := make(map[string]string, len(list.Items))
	for _, e := range list.Items {
		if id, twin := ids[e.Name]; isID(e.ID) && (!twin || chat.Newer(id, e.ID)) {
			ids[e.Name] = e.ID
		}
	}
	return ids, nil
}

// UploadEmoji gives the application an emoji, and returns its id. A name that is
// taken is ErrInvalid.
func (c *Client) UploadEmoji(ctx context.Context, name string, png []byte) (string, error) {
	body, err := jsonPayload(map[string]string{"name": name, "image": "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)})
	if err != nil {
		return "", err
	}
	var made wireAppEmoji
	err = c.read(ctx, &request{route: "upload_emoji", method: http.MethodPost, path: "/applications/" + c.appID + "/emojis", body: body, once: true}, &made)
	switch {
	case hasCode(err, discordgo.ErrCodeMaximumNumberOfEmojisReached):
		return "", fmt.Errorf("%w: delete some under Emojis in the developer portal", err)
	case err == nil && !isID(made.ID):
		return "", fmt.Errorf("upload_emoji: %w: the answer names no emoji", ErrUnsure)
	}
	return made.ID, err
}

// OnEmojiRefused sets what replaces each uploaded emoji of a message that Discord has
// refused for one of them, as it does once that is deleted. Call it before sending any.
func (c *Client) OnEmojiRefused(standIn func(emoji string) string) { c.standIn = standIn }

// withStandIns returns m without uploaded emoji, if it has any and they may be what
// was refused.
func (c *Client) withStandIns(m chat.Message, err error) (plain chat.Message, changed bool) {
	r, refused := errors.AsType[*refusal](err)
	if c.standIn == nil || !refused || r.code != discordgo.ErrCodeUnknownEmoji && !strings.Contains(r.detail, `"emoji"`) {
		return m, false
	}
	replace := func(text *string) {
		changed = changed || markup.HasCustom(*text)
		*text = markup.ReplaceCustom(*text, c.standIn)
	}
	replace(&m.Content)
	replace(&m.Caption)
	replace(&m.Footer)
	m.Sections = slices.Clone(m.Sections)
	for i := range m.Sections {
		s := &m.Sections[i]
		if replace(&s.Text); s.Button != nil {
			s.Button = new(*s.Button)
			replace(&s.Button.Emoji)
		}
	}
	m.Rows = slices.Clone(m.Rows)
	for i := range m.Rows {
		row := &m.Rows[i]
		row.Buttons = slices.Clone(row.Buttons)
		for j := range row.Buttons {
			replace(&row.Buttons[j].Emoji)
		}
		if row.Menu != nil {
			row.Menu = new(*row.Menu)
			row.Menu.Items = slices.Clone(row.Menu.Items)
			for j := range row.Menu.Items {
				replace(&row.Menu.Items[j].Emoji)
			}
		}
	}
	return m, changed
}
