package discord

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/chat"
)

// A framed message is sent as Components V2, which the library does not know.
const (
	flagFramed discordgo.MessageFlags = 1 << 15

	sectionComponent   discordgo.ComponentType = 9
	textComponent      discordgo.ComponentType = 10
	thumbnailComponent discordgo.ComponentType = 11
	galleryComponent   discordgo.ComponentType = 12
	fileComponent      discordgo.ComponentType = 13
	containerComponent discordgo.ComponentType = 17
	labelComponent     discordgo.ComponentType = 18
)

var accentColors = map[chat.Accent]int{
	chat.Waiting: 0xF0883E, chat.Live: 0x3BA55D, chat.Won: 0xF5C518, chat.Lost: 0xDA4453,
	chat.Drawn: 0x4AA8D8, chat.Void: 0x80848E, chat.Info: 0x5865F2,
}

// wireLayout is the rest of a component that is no row and no control.
type wireLayout struct {
	Accent      int            `json:"accent_color,omitempty"`
	Content     string         `json:"content,omitempty"`
	Accessory   *wireComponent `json:"accessory,omitempty"`
	Input       *wireComponent `json:"component,omitempty"`
	Gallery     []wirePicture  `json:"items,omitempty"`
	File        wireMedia      `json:"file,omitzero"`
	wirePicture                // of a thumbnail
}

type wirePicture struct {
	Media wireMedia `json:"media,omitzero"`
	Alt   string    `json:"description,omitempty"`
}

type wireMedia struct {
	URL string `json:"url"`
	// AttachmentID is only received.
	AttachmentID string `json:"attachment_id,omitempty"`
}

// encodeFrame returns the container that holds all of a message.
func encodeFrame(m chat.Message) wireComponent {
	parts := make([]wireComponent, 0, len(m.Sections)+len(m.Rows)+2)
	addText := func(text string) {
		if !isBlank(text) {
			parts = append(parts, encodeText(text))
		}
	}
	if len(m.Sections)+len(m.Files) == 0 { // one text is shorter than two
		m.Content, m.Caption = strings.TrimSpace(m.Content+"\n"+m.Caption), ""
	}
	addText(m.Content)
	for _, s := range m.Sections {
		parts = append(parts, encodeSection(s))
	}
	var gallery []wirePicture
	for _, f := range m.Files {
		if picture := encodePicture(f); f.IsPicture() {
			gallery = append(gallery, picture)
		} else {
			parts = append(parts, wireComponent{Type: fileComponent, wireLayout: &wireLayout{File: picture.Media}})
		}
	}
	if len(gallery) > 0 {
		parts = append(parts, wireComponent{Type: galleryComponent, wireLayout: &wireLayout{Gallery: gallery}})
	}
	addText(m.Caption)
	parts = append(parts, encodeRows(m.Rows)...)
	addText(m.SmallPrint())
	return wireComponent{Type: containerComponent, Components: parts, wireLayout: &wireLayout{Accent: accentColors[m.Accent]}}
}

func encodeText(text string) wireComponent {
	return wireComponent{Type: textComponent, wireLayout: &wireLayout{Content: text}}
}

func encodeSection(s chat.Section) wireComponent {
	var beside wireComponent
	switch {
	case s.Button != nil:
		beside = encodeButton(*s.Button)
	case s.Thumbnail != nil:
		beside = wireComponent{Type: thumbnailComponent, wireLayout: &wireLayout{wirePicture: encodePicture(*s.Thumbnail)}}
	default:
		return encodeText(s.Text)
	}
	return wireComponent{Type: sectionComponent, Components: []wireComponent{encodeText(s.Text)}, wireLayout: &wireLayout{Accessory: &beside}}
}

func encodePicture(f chat.File) wirePicture {
	return wirePicture{Media: wireMedia{URL: "attachment://" + uploadName(f)}, Alt: f.Alt}
}
