package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// wireClicked is the message whose control was used. Its components are read
// only for a menu's pick, so that a button's click does not pay for them.
type wireClicked struct {
	ID          string                 `json:"id"`
	Flags       discordgo.MessageFlags `json:"flags"`
	Content     string                 `json:"content"`
	Mentions    []wireUser             `json:"mentions"`
	Attachments []wireAttachment       `json:"attachments"`
	Components  json.RawMessage        `json:"components"`
}

func (w *wireClicked) private() bool { return w.Flags&discordgo.MessageFlagsEphemeral != 0 }

// message returns what, sent as an edit, leaves the message as it is. That is
// nil if it holds anything that Parlor does not send.
func (w *wireClicked) message() *chat.Message {
	var rows []discordgo.ActionsRow
	if json.Unmarshal(w.Components, &rows) != nil {
		return nil
	}
	m := &chat.Message{Content: w.Content, Private: w.private(), Rows: make([]chat.Row, len(rows))}
	for _, user := range w.Mentions {
		m.Ping = append(m.Ping, user.ID)
	}
	for _, file := range w.Attachments {
		m.Kept = append(m.Kept, chat.Attachment(file))
	}
	for i, row := range rows {
		for _, component := range row.Components {
			switch c := component.(type) {
			case *discordgo.Button:
				button := chat.Button{ID: c.CustomID, URL: c.URL, Label: c.Label, Emoji: emojiName(c.Emoji), Style: keyOf(buttonStyles, c.Style), Disabled: c.Disabled}
				m.Rows[i].Buttons = append(m.Rows[i].Buttons, button)
			case *discordgo.SelectMenu:
				m.Rows[i].Menu = decodeMenu(c)
			}
		}
	}
	if checkMessage(*m) != nil {
		return nil
	}
	return m
}

func decodeMenu(w *discordgo.SelectMenu) *chat.Menu {
	m := &chat.Menu{ID: w.CustomID, Placeholder: w.Placeholder, Kind: keyOf(menuTypes, w.Type())}
	if w.MinValues != nil && *w.MinValues == 0 {
		m.Many = max(w.MaxValues, 1)
	}
	for _, picked := range w.DefaultValues {
		m.Picked = append(m.Picked, picked.ID)
	}
	for _, o := range w.Options {
		m.Items = append(m.Items, chat.Item{Value: o.Value, Label: o.Label, Description: o.Description, Emoji: emojiName(o.Emoji)})
		if o.Default {
			m.Picked = append(m.Picked, o.Value)
		}
	}
	return m
}

func emojiName(e *discordgo.ComponentEmoji) string {
	if e == nil {
		return ""
	}
	if e.ID != "" {
		return markup.Custom(e.Name, e.ID)
	}
	return e.Name
}

// keyOf returns the key that a value has in a table, or the zero key.
func keyOf[K, V comparable](table map[K]V, value V) (none K) {
	for k, v := range table {
		if v == value {
			return k
		}
	}
	return none
}
