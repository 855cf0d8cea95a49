package playground

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// The components of a message with the flag IS_COMPONENTS_V2, and a form's label.
const (
	Section     ControlType = 9
	TextDisplay ControlType = 10
	Thumbnail   ControlType = 11
	Gallery     ControlType = 12
	FileDisplay ControlType = 13
	Separator   ControlType = 14
	Container   ControlType = 17
	Label       ControlType = 18
)

// Component is a component of any type, as Discord spells it.
type Component struct {
	Control
	Components []Component `json:"components,omitempty"`
	// Accessory is beside a section, and Input is in a label.
	Accessory *Component `json:"accessory,omitempty"`
	Input     *Control   `json:"component,omitempty"`
	Content   string     `json:"content,omitempty"`
	// Picture is a thumbnail's. A label uses its Description, and a container its Spoiler.
	Picture
	Pictures []Picture `json:"items,omitempty"`
	File     Media     `json:"file,omitzero"`
	Accent   *int      `json:"accent_color,omitempty"`
	Divider  *bool     `json:"divider,omitempty"`
	Spacing  int       `json:"spacing,omitempty"`
}

// Picture is a thumbnail or an item of a gallery.
type Picture struct {
	Media       Media  `json:"media,omitzero"`
	Description string `json:"description,omitempty"`
	Spoiler     bool   `json:"spoiler,omitempty"`
}

// Media is an address. AttachmentID is set if that is an upload's.
type Media struct {
	URL          string `json:"url"`
	AttachmentID string `json:"attachment_id,omitempty"`
}

// walk visits components and all that they hold, in reading order.
func walk(components []Component) iter.Seq[*Component] {
	return func(yield func(*Component) bool) {
		var visit func(*Component) bool
		each := func(list []Component) bool {
			for i := range list {
				if !visit(&list[i]) {
					return false
				}
			}
			return true
		}
		visit = func(c *Component) bool {
			return yield(c) && each(c.Components) && (c.Accessory == nil || visit(c.Accessory))
		}
		each(components)
	}
}

func (c *Component) row() Row {
	row := Row{Type: c.Type, ID: c.ID, Controls: make([]Control, len(c.Components))}
	for i := range c.Components {
		row.Controls[i] = c.Components[i].Control
	}
	return row
}

func rowsOf(components []Component) []Row {
	rows := make([]Row, len(components))
	for i := range components {
		rows[i] = components[i].row()
	}
	return rows
}

// Framed says whether the message has the flag IS_COMPONENTS_V2.
func (m Message) Framed() bool { return m.Layout != nil }

// Accent is the colour of the message's first container, or 0.
func (m Message) Accent() int {
	for _, c := range m.Layout {
		if c.Type == Container {
			return valueOr(c.Accent, 0)
		}
	}
	return 0
}

// fillLayout writes a draft over a message that is, or thereby becomes, framed.
func (d *draft) fillLayout(m *Message, p *problems) {
	const legacy = "MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2"
	if valueOr(d.Content.value, "") != "" || !m.Framed() && m.Content != "" && !d.Content.sent {
		p.add("content", legacy, "A message with IS_COMPONENTS_V2 has no content.")
	}
	if len(d.Embeds) > 0 || len(m.Embeds) > 0 && d.Embeds == nil {
		p.add("embeds", legacy, "A message with IS_COMPONENTS_V2 has no embeds.")
	}
	if len(d.StickerIDs) > 0 {
		p.add("sticker_ids", legacy, "A message with IS_COMPONENTS_V2 has no stickers.")
	}
	if d.Flags != 0 && !d.framed() {
		p.add("flags", "MESSAGE_FLAGS_INVALID", "IS_COMPONENTS_V2 cannot be taken off.")
	}
	files := d.files(m, p)
	if !m.Framed() && slices.ContainsFunc(files, func(f File) bool { return m.hasFile(f.ID) }) {
		p.add("attachments", legacy, "The files of a message must be cleared as it takes IS_COMPONENTS_V2.")
	}
	layout := d.Components
	if layout == nil {
		_ = json.Unmarshal(encode(m.Layout), &layout) // a copy, since the old version must not change
	}
	p.layout(layout)
	m.Layout, m.Rows, m.Embeds, m.Files = orEmpty(layout), nil, nil, nil
	var texts []string
	for c := range walk(layout) {
		switch c.Type {
		case TextDisplay:
			c.Content = d.resolveEmoji(strings.TrimSpace(c.Content))
			texts = append(texts, c.Content)
		case actionRow:
			m.Rows = append(m.Rows, c.row())
		case Section:
			if c.Accessory != nil && c.Accessory.Type == Button {
				m.Rows = append(m.Rows, Row{Type: Section, Controls: []Control{c.Accessory.Control}})
			}
		case FileDisplay:
			m.show(&c.File, "", files, p)
		case Thumbnail:
			d.showPicture(m, &c.Picture, files, p)
		case Gallery:
			for i := range c.Pictures {
				d.showPicture(m, &c.Pictures[i], files, p)
			}
		}
	}
	m.Content = strings.Join(texts, "\n")
	for _, f := range files {
		if len(*p) == 0 && !m.hasFile(f.ID) {
			d.channel.s.violate(Invalid, "%s: no component names the file %q, so it is hidden", d.request.Route, f.Name)
		}
	}
}

func (m *Message) hasFile(id string) bool {
	return slices.ContainsFunc(m.Files, func(f File) bool { return f.ID == id })
}

func (d *draft) showPicture(m *Message, picture *Picture, files []File, p *problems) {
	if strings.TrimSpace(picture.Description) == "" {
		d.channel.s.violate(Invalid, "%s: the picture %s has no alt text", d.request.Route, picture.Media.URL)
	}
	m.show(&picture.Media, picture.Description, files, p)
}

// show gives a component the address of the file that it names, and adds that to m.
func (m *Message) show(media *Media, description string, files []File, p *problems) {
	name, named := strings.CutPrefix(media.URL, "attachment://")
	i := slices.IndexFunc(files, func(f File) bool { return named && f.Name == name || f.URL == media.URL })
	switch {
	case i >= 0:
		f := files[i]
		*media, f.Description = Media{f.URL, f.ID}, cmp.Or(description, f.Description)
		if !m.hasFile(f.ID) {
			m.Files = append(m.Files, f)
		}
	case named:
		p.add("components", "ATTACHMENT_NOT_FOUND", "No file is named %q.", name)
	}
}
