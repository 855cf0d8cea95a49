// Package panels draws the private pages of /settings, /profile, /privacy and
// /help, and spells the ids of their controls. It reads and writes nothing.
package panels

import (
	"strconv"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
)

// Panels draws for one reader.
type Panels struct {
	*message.Printer
	Catalog catalog.Catalog
	// PolicyURL and ReportURL are the operator's pages. An empty one is not shown.
	PolicyURL, ReportURL string
}

func page(lines []string, rows ...chat.Row) chat.Message {
	return chat.Message{Content: strings.TrimSpace(strings.Join(lines, "\n")), Rows: rows}
}

// Noted adds a line at the foot of a page, if need be in place of its last words.
func Noted(m chat.Message, note string) chat.Message {
	m.Content = strings.TrimSpace(markup.Clip(m.Content, chat.MaxContent-markup.Length(note)-1) + "\n" + note)
	return m
}

// Saved notes on a page that a change is stored.
func (p Panels) Saved(m chat.Message) chat.Message { return Noted(m, p.Sprintf("✅ Saved.")) }

func row(buttons ...chat.Button) chat.Row { return chat.Row{Buttons: buttons} }

func (p Panels) button(label locale.Text, id string) chat.Button {
	return chat.Button{ID: id, Label: label.In(p.Printer)}
}

// either prints the words for a switch that is on, or for one that is off.
func (p Panels) either(isOff bool, whenOn, whenOff locale.Text) string {
	if isOff {
		return whenOff.In(p.Printer)
	}
	return whenOn.In(p.Printer)
}

// pager returns the buttons that turn from a page, counted from 0, or none if there
// is only one. id spells the id for a page's number and a word for the direction.
func (p Panels) pager(number, pages int, id func(number, direction string) string) []chat.Button {
	if pages <= 1 {
		return nil
	}
	previous := p.button("Previous", id(strconv.Itoa(max(number-1, 0)), "previous"))
	next := p.button("Next", id(strconv.Itoa(number+1), "next"))
	previous.Disabled, next.Disabled = number == 0, number == pages-1
	return []chat.Button{previous, next}
}

// askedFrom is the row of the control that leads to a question.
type askedFrom int

const (
	lastRow  askedFrom = iota // of two or more
	upperRow                  // any row but the last
)

// question asks before something that cannot be undone. Each answer has a row to
// itself, and the confirming one is at the other end from the control that asked.
// So a double tap cannot confirm, however a phone sizes or wraps the buttons.
func (p Panels) question(from askedFrom, text string, yes locale.Text, yesID, noID string) chat.Message {
	confirm, cancel := p.button(yes, yesID), p.button("Cancel", noID)
	confirm.Style = chat.Danger
	if from == lastRow {
		return page([]string{text}, row(confirm), row(cancel))
	}
	return page([]string{text}, row(cancel), row(confirm))
}

// links is a line with the operator's pages, or empty.
func (p Panels) links() string {
	var links []string
	if p.PolicyURL != "" {
		links = append(links, "["+p.Sprintf("Privacy policy")+"](<"+p.PolicyURL+">)")
	}
	if p.ReportURL != "" {
		links = append(links, "["+p.Sprintf("Report a problem")+"](<"+p.ReportURL+">)")
	}
	return strings.Join(links, " · ")
}
