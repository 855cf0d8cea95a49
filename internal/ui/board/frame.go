package board

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// frame puts a drawing together. Should its text be too long, the pieces give way to
// their stand-ins, and then the last lines go.
func (d *drawing) frame(body string, pictures []chat.File, rows []chat.Row) chat.Message {
	msg := chat.Message{
		Accent: d.accent(), Content: strings.TrimSpace(lines(d.head) + "\n" + strings.TrimSpace(body)),
		Files: pictures, Caption: lines(d.foot), Rows: rows, Footer: lines(d.footer),
	}
	if msg.Components() > chat.MaxComponents {
		msg.Caption, msg.Footer = strings.TrimSpace(msg.Caption+"\n"+msg.SmallPrint()), ""
	}
	if msg.TextLength() <= chat.MaxFramedText {
		return msg
	}
	msg.Content, msg.Caption = d.undress(msg.Content), d.undress(msg.Caption)
	if msg.TextLength() > chat.MaxFramedText {
		msg.Footer = ""
	}
	for msg.TextLength() > chat.MaxFramedText && strings.Contains(msg.Caption, "\n") {
		msg.Caption = msg.Caption[:strings.LastIndex(msg.Caption, "\n")]
	}
	msg.Content = markup.Clip(msg.Content, markup.Length(msg.Content)+chat.MaxFramedText-msg.TextLength())
	return msg
}

func lines(parts []string) string { return strings.Join(parts, "\n") }

// accent is the state of the match. It is lost only if no person has won.
func (d *drawing) accent() chat.Accent {
	m := d.m
	has := func(outcome games.Outcome) bool {
		return slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Outcome == outcome && (s.Kind != records.Bot || m.ForShow()) })
	}
	switch {
	case m.Phase == records.Invited:
		return chat.Waiting
	case m.Phase == records.Live:
		return chat.Live
	case m.End.Void:
		return chat.Void
	case has(games.Win):
		return chat.Won
	case has(games.Draw):
		return chat.Drawn
	case has(games.Loss):
		return chat.Lost
	}
	return chat.Void
}
