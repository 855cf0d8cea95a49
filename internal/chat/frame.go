package chat

import (
	"strings"

	"github.com/parlor/parlor/internal/chat/markup"
)

// Accent is the state that the colour of a message's frame shows. The text must
// say it too, since not everyone sees colour.
type Accent string

// The accents.
const (
	Waiting Accent = "waiting" // for players, or for its time to come
	Live    Accent = "live"
	Won     Accent = "won"
	Lost    Accent = "lost" // by someone who played alone, or against the bot
	Drawn   Accent = "drawn"
	Void    Accent = "void" // called off, or expired
	Info    Accent = "info" // a page, which has no state
)

// Section is a text with a small picture or a button beside it, and not both.
// With neither it is a paragraph.
type Section struct {
	Text      string
	Thumbnail *File
	Button    *Button
}

// IsPicture says whether a file is shown, and not offered for download.
func (f File) IsPicture() bool { return strings.HasPrefix(f.ContentType, "image/") }

// Framed returns the message in a frame.
func (m Message) Framed() Message {
	if m.Accent == "" {
		m.Accent = Info
	}
	return m
}

// Components counts what a framed message takes of MaxComponents, at most.
func (m Message) Components() int {
	n, gallery := 1, 0
	for _, text := range []string{m.Content, m.Caption, m.Footer} {
		if text != "" {
			n++
		}
	}
	for _, s := range m.Sections {
		if n++; s.Thumbnail != nil || s.Button != nil {
			n += 2
		}
	}
	for _, f := range m.Files {
		if f.IsPicture() {
			gallery = 1
		} else {
			n++
		}
	}
	for _, r := range m.Rows {
		n += r.Components()
	}
	return n + gallery
}

// Components counts what a row takes of MaxComponents.
func (r Row) Components() int { return 1 + max(len(r.Buttons), 1) }

// TextLength counts what a framed message takes of MaxFramedText, at most.
func (m Message) TextLength() int {
	n := markup.Length(m.Content) + markup.Length(m.SmallPrint())
	if m.Caption != "" {
		n += 1 + markup.Length(m.Caption) // it may follow the content on a new line
	}
	for _, s := range m.Sections {
		n += markup.Length(s.Text)
	}
	return n
}

// SmallPrint is the Footer as it is sent.
func (m Message) SmallPrint() string {
	var lines []string
	for line := range strings.SplitSeq(m.Footer, "\n") {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "-# ")); line != "" {
			lines = append(lines, "-# "+line)
		}
	}
	return strings.Join(lines, "\n")
}
