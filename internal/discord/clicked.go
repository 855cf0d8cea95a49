package discord

import (
	"bytes"
	"cmp"
	"mime"
	"path"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// wireClicked is the message whose control was used. Its components are read
// only for a menu's pick or for its files, so that most clicks do not pay for them.
type wireClicked struct {
	ID          string                 `json:"id"`
	Flags       discordgo.MessageFlags `json:"flags"`
	Content     string                 `json:"content"`
	Mentions    []wireUser             `json:"mentions"`
	Attachments []wireAttachment       `json:"attachments"`
	Components  json.RawMessage        `json:"components"`
}

// wireShown is any component of a message that was received.
type wireShown struct {
	Type       discordgo.ComponentType   `json:"type"`
	Components []wireShown               `json:"components"`
	Accessory  *wireShown                `json:"accessory"`
	CustomID   string                    `json:"custom_id"`
	Style      discordgo.ButtonStyle     `json:"style"`
	Label      string                    `json:"label"`
	Emoji      *discordgo.ComponentEmoji `json:"emoji"`
	URL        string                    `json:"url"`
	Disabled   bool                      `json:"disabled"`
	wireDetails
	wireLayout
}

func (w *wireClicked) private() bool { return w.Flags&discordgo.MessageFlagsEphemeral != 0 }
func (w *wireClicked) framed() bool  { return w.Flags&flagFramed != 0 }

// attachments lists the message's files. Discord may leave those that a component
// shows out of its own list.
func (w *wireClicked) attachments() (all []chat.Attachment) {
	add := func(a chat.Attachment) {
		if isID(a.ID) && !slices.Contains(all, a) {
			all = append(all, a)
		}
	}
	for _, a := range w.Attachments {
		add(chat.Attachment{ID: a.ID, Filename: a.Filename})
	}
	var components []wireShown
	if !bytes.Contains(w.Components, []byte(`"attachment_id"`)) || json.Unmarshal(w.Components, &components) != nil {
		return all
	}
	for i := 0; i < len(components); i++ {
		c := components[i]
		if components = append(components, c.Components...); c.Accessory != nil {
			components = append(components, *c.Accessory)
		}
		for _, picture := range append(c.Gallery, c.wirePicture, wirePicture{Media: c.File}) {
			add(chat.Attachment{ID: picture.Media.AttachmentID, Filename: picture.file().Name})
		}
	}
	return all
}

// file stands for a file that is on a message already.
func (w wirePicture) file() chat.File {
	address, _, _ := strings.Cut(w.Media.URL, "?")
	return chat.File{Name: path.Base(address), ContentType: mime.TypeByExtension(path.Ext(address)), Alt: w.Alt}
}

// message returns what, sent as an edit, leaves the message as it is. That is
// nil if it holds anything that Parlor does not send.
func (w *wireClicked) message() *chat.Message {
	var parts []wireShown
	if json.Unmarshal(w.Components, &parts) != nil {
		return nil
	}
	m := &chat.Message{Content: w.Content, Private: w.private(), Kept: w.attachments()}
	for _, user := range w.Mentions {
		m.Ping = append(m.Ping, user.ID)
	}
	switch {
	case !w.framed():
		for _, a := range w.Attachments {
			m.Files = append(m.Files, chat.File{Name: a.Filename, Alt: a.Alt})
		}
	case len(parts) == 1 && parts[0].Type == containerComponent:
		m.Accent, parts = cmp.Or(keyOf(accentColors, parts[0].Accent), chat.Info), parts[0].Components
	default:
		return nil
	}
	for _, part := range parts {
		if !part.addTo(m) {
			return nil
		}
	}
	if checkMessage(*m) != nil {
		return nil
	}
	return m
}

// addTo puts a component in its place in m, and says whether it has one.
func (w wireShown) addTo(m *chat.Message) bool {
	switch w.Type {
	case discordgo.ActionsRowComponent:
		m.Rows = append(m.Rows, w.row())
	case textComponent:
		switch {
		case len(m.Rows) > 0:
			m.Footer = w.Content
		case m.Content == "" && len(m.Sections)+len(m.Files) == 0:
			m.Content = w.Content
		case len(m.Files) > 0 && m.Caption == "":
			m.Caption = w.Content
		case len(m.Files) == 0:
			m.Sections = append(m.Sections, chat.Section{Text: w.Content})
		default:
			m.Footer = w.Content
		}
	case sectionComponent:
		if len(w.Components) != 1 || w.Accessory == nil {
			return false
		}
		s := chat.Section{Text: w.Components[0].Content}
		if w.Accessory.Type == thumbnailComponent {
			s.Thumbnail = new(w.Accessory.file())
		} else {
			s.Button = new(w.Accessory.button())
		}
		m.Sections = append(m.Sections, s)
	case galleryComponent:
		for _, picture := range w.Gallery {
			m.Files = append(m.Files, picture.file())
		}
	case fileComponent:
		m.Files = append(m.Files, chat.File{Name: wirePicture{Media: w.File}.file().Name})
	default:
		return false
	}
	return true
}

func (w wireShown) row() (row chat.Row) {
	for _, c := range w.Components {
		if c.Type == discordgo.ButtonComponent {
			row.Buttons = append(row.Buttons, c.button())
		} else if menuTypes[keyOf(menuTypes, c.Type)] == c.Type {
			row.Menu = c.menu()
		}
	}
	return row
}

func (w wireShown) button() chat.Button {
	return chat.Button{ID: w.CustomID, URL: w.URL, Label: w.Label, Emoji: emojiName(w.Emoji), Style: keyOf(buttonStyles, w.Style), Disabled: w.Disabled}
}

func (w wireShown) menu() *chat.Menu {
	m := &chat.Menu{ID: w.CustomID, Placeholder: w.Placeholder, Kind: keyOf(menuTypes, w.Type)}
	if w.MinValues != nil && *w.MinValues == 0 {
		m.Many = max(w.MaxValues, 1)
	}
	for _, picked := range w.Defaults {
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
