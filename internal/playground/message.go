package playground

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Message is one version of a message. Its JSON form is the web client's.
type Message struct {
	ID        string `json:"id"`
	ChannelID string `json:"channel"`
	AuthorID  string `json:"author"`

	Content string  `json:"content"`
	Rows    []Row   `json:"rows,omitempty"`
	Embeds  []Embed `json:"embeds,omitempty"`
	Files   []File  `json:"files,omitempty"`
	// Layout is set for a message with the flag IS_COMPONENTS_V2. Content then has
	// its texts, line by line, Rows its controls, and Files the uploads that it shows.
	Layout []Component `json:"layout,omitempty"`

	// UserID is whose interaction it answers, and Command the command they used.
	UserID  string `json:"user,omitempty"`
	Command string `json:"command,omitempty"`
	// Installer is the person on whose account the application was installed, if it was.
	Installer string `json:"installer,omitempty"`
	// ReplyTo is the message that it refers to.
	ReplyTo string `json:"replyTo,omitempty"`
	// Private shows it to UserID alone. Thinking marks a deferred reply.
	Private  bool `json:"private,omitempty"`
	Thinking bool `json:"thinking,omitempty"`
	// Pinged lists the people who were notified when it was new, and Mentioned
	// those for whom this version is highlighted.
	Pinged    []string `json:"-"`
	Mentioned []string `json:"mentioned,omitempty"`
	// Named lists the users whose mentions are allowed, and so come with their names.
	// Unknown lists the others, whom a client that has not met them shows as unknown.
	Named   []string `json:"-"`
	Unknown []string `json:"unknown,omitempty"`

	Created time.Time `json:"created"`
	Edited  time.Time `json:"-"`
	Edits   int       `json:"edits"`
}

func (m *Message) snapshot() Message {
	if m == nil {
		return Message{}
	}
	return *m
}

// Row is a line of controls, a section's button, or a form's label.
type Row struct {
	Type     ControlType `json:"type"`
	ID       int         `json:"id,omitempty"`
	Controls []Control   `json:"components"`
	// Description is a label's.
	Description string `json:"description,omitempty"`
}

// ControlType is Discord's number for a component.
type ControlType int

// The components that the stand-in knows.
const (
	actionRow       ControlType = 1
	Button          ControlType = 2
	StringMenu      ControlType = 3
	TextInput       ControlType = 4
	UserMenu        ControlType = 5
	RoleMenu        ControlType = 6
	MentionableMenu ControlType = 7
	ChannelMenu     ControlType = 8
)

func (t ControlType) isMenu() bool { return t == StringMenu || t >= UserMenu && t <= ChannelMenu }

const linkStyle = 5

// Control is a button, a menu or a field of a form, as Discord spells it.
type Control struct {
	Type     ControlType `json:"type"`
	ID       int         `json:"id,omitempty"`
	CustomID string      `json:"custom_id,omitempty"`
	Label    string      `json:"label,omitempty"`
	Emoji    *Emoji      `json:"emoji,omitempty"`
	// Style is 1 blurple, 2 grey, 3 green, 4 red or 5 a link.
	Style    int    `json:"style,omitempty"`
	URL      string `json:"url,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`

	Placeholder  string    `json:"placeholder,omitempty"`
	Items        []Item    `json:"options,omitempty"`
	Defaults     []Default `json:"default_values,omitempty"`
	ChannelTypes []int     `json:"channel_types,omitempty"`
	MinValues    *int      `json:"min_values,omitempty"`
	MaxValues    *int      `json:"max_values,omitempty"`

	Value     string `json:"value,omitempty"`
	Required  *bool  `json:"required,omitempty"`
	MinLength *int   `json:"min_length,omitempty"`
	MaxLength *int   `json:"max_length,omitempty"`
}

// Emoji is a Unicode emoji, or a custom one with an ID.
type Emoji struct {
	Name     string `json:"name,omitempty"`
	ID       string `json:"id,omitempty"`
	Animated bool   `json:"animated,omitempty"`
}

// Item is an entry of a string menu.
type Item struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Default is a user, role or channel that starts selected in a menu.
type Default struct {
	ID   string `json:"id"`
	Type string `json:"type"`
}

// File is an attachment.
type File struct {
	ID          string `json:"id"`
	Name        string `json:"filename"`
	ContentType string `json:"content_type"`
	Description string `json:"description,omitempty"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
	Data        []byte `json:"-"`
}

// Embed is a card in a message.
type Embed struct {
	Type        string       `json:"type,omitempty"`
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Timestamp   string       `json:"timestamp,omitempty"`
	Color       int          `json:"color,omitempty"`
	Author      EmbedPart    `json:"author,omitzero"`
	Footer      EmbedPart    `json:"footer,omitzero"`
	Image       EmbedPart    `json:"image,omitzero"`
	Thumbnail   EmbedPart    `json:"thumbnail,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
}

// EmbedPart is an embed's author, footer or picture.
type EmbedPart struct {
	Name    string `json:"name,omitempty"`
	Text    string `json:"text,omitempty"`
	URL     string `json:"url,omitempty"`
	IconURL string `json:"icon_url,omitempty"`
	Width   int    `json:"width,omitempty"`
	Height  int    `json:"height,omitempty"`
}

// EmbedField is a titled block of an embed.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// Form is a pop-up. Each of its rows holds one text input, which has the
// label that is around it.
type Form struct {
	CustomID string `json:"custom_id"`
	Title    string `json:"title"`
	Rows     []Row  `json:"rows"`
}

// Controls lists the message's buttons and menus in reading order.
func (m Message) Controls() []Control {
	var all []Control
	for _, row := range m.Rows {
		all = append(all, row.Controls...)
	}
	return all
}

// Control finds the first control that has this custom id, label, emoji,
// placeholder or Caption. One that is enabled wins over one that is not.
func (m Message) Control(name string) (Control, bool) {
	var found Control
	for _, row := range m.Rows {
		for _, c := range row.Controls {
			switch {
			case !c.isCalled(name):
			case !c.Disabled:
				return c, true
			case found.Type == 0:
				found = c
			}
		}
	}
	return found, found.Type != 0
}

func (c Control) isCalled(name string) bool {
	return name != "" && (name == c.CustomID || name == c.Label || name == c.Placeholder ||
		c.Emoji != nil && (name == c.Emoji.Name || name == c.Caption()))
}

// Caption is what a control shows: its emoji and label, or its placeholder.
func (c Control) Caption() string {
	if c.Emoji == nil {
		return c.Label + c.Placeholder
	}
	return strings.TrimSpace(c.Emoji.Name + " " + c.Label)
}

// picks gives the least and the most that a menu takes.
func (c Control) picks() (least, most int) { return valueOr(c.MinValues, 1), valueOr(c.MaxValues, 1) }

func valueOr[T any](p *T, absent T) T {
	if p == nil {
		return absent
	}
	return *p
}

var (
	shortNumber = regexp.MustCompile(`^\d{1,9}$`)
	timeOrID    = regexp.MustCompile(`<t:\d+|\d{17,}`)
)

// Has says whether the content holds all of these texts. A short number does not count
// within a timestamp or an id, whose digits differ from run to run.
func (m Message) Has(texts ...string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool {
		if shortNumber.MatchString(text) {
			return !strings.Contains(timeOrID.ReplaceAllString(m.Content, " "), text)
		}
		return !strings.Contains(m.Content, text)
	})
}

// String draws the message for a test's log. Disabled controls are in round
// brackets.
func (m Message) String() string {
	var b strings.Builder
	if m.Private {
		b.WriteString("(private) ")
	}
	if m.Thinking {
		b.WriteString("(thinking)")
	}
	b.WriteString(m.Content)
	for _, e := range m.Embeds {
		fmt.Fprintf(&b, "\n| %s\n| %s", e.Title, e.Description)
	}
	for _, f := range m.Files {
		fmt.Fprintf(&b, "\n<file %s>", f.Name)
	}
	for _, row := range m.Rows {
		b.WriteByte('\n')
		for _, c := range row.Controls {
			format := "[%s]"
			if c.Disabled {
				format = "(%s)"
			}
			caption := c.Caption()
			for _, item := range c.Items {
				caption += " | " + item.Label
			}
			fmt.Fprintf(&b, format, caption)
		}
	}
	return b.String()
}
