// Package locale prints text in a person's or a board's language.
//
// A text is a whole sentence in English, which is also its key in each language's
// file. It is marked by being a constant format of a printer's Sprintf, of
// games.Refuse, of [Count] or of [Sense], or a constant of the type [Text]. One
// without a translation is printed in English. Nothing printed is stored, and no
// label is used as an identifier.
package locale

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Printer returns the printer for one of Discord's locales, such as "pt-BR". It
// prints English if the locale is empty or has no catalogue.
func Printer(name string) *message.Printer { return Find(name).Printer() }

// Text is a text without arguments, in which a % is only a %. As an argument of
// another text it is translated too.
type Text string

// In prints the text in the printer's language.
func (t Text) In(p *message.Printer) string {
	return p.Sprintf(strings.ReplaceAll(string(t), "%", "%%"))
}

// Format prints the text in the language of the printer that was given it.
func (t Text) Format(state fmt.State, _ rune) { format(state, t.In) }

func format(state fmt.State, in func(*message.Printer) string) {
	p := English.Printer()
	if printing, ok := state.(interface{ Language() language.Tag }); ok {
		p = printerOf(printing.Language())
	}
	_, _ = io.WriteString(state, in(p)) // a printer's buffer cannot fail
}

// Count prints a text whose form depends on a number. English has the two forms
// given. Another language's entry has the key other, and selects by that
// language's plural rules.
func Count(p *message.Printer, n int, one, other string, args ...any) string {
	if n == 1 {
		return p.Sprintf(message.Key(other, one), args...)
	}
	return p.Sprintf(other, args...)
}

// Sense prints a text whose English also means something else, and which other languages
// must tell from that. The sense is for translators: "a result", beside "Draw".
func Sense(p *message.Printer, sense, format string, args ...any) string {
	return p.Sprintf(message.Key(Key(sense, format), format), args...)
}

// Key is the key of a text in a sense, which may be empty. It is spelt as gettext does.
func Key(sense, format string) string {
	if sense == "" {
		return format
	}
	return sense + "\x04" + format
}

// ListSense and ListFormat are the text that gives a language's comma.
const (
	ListSense  = "two items of a list"
	ListFormat = "%s, %s"
)

// List is items that are printed already, to be joined with a language's commas.
type List []string

// In joins the items as the printer's language does.
func (l List) In(p *message.Printer) string {
	return strings.Join(l, Sense(p, ListSense, ListFormat, "", ""))
}

// Format joins the items in the language of the printer that was given them.
func (l List) Format(state fmt.State, _ rune) { format(state, l.In) }

// Word is an English word or phrase that people type. A hint for translators may follow
// in brackets: "right (the guess is my code)".
type Word string

// WordSense is the sense of each [Word]. Its translation is a list with commas.
const WordSense = "typed"

// English is the word without its hint.
func (w Word) English() string {
	word, _, _ := strings.Cut(string(w), " (")
	return word
}

// Synonyms lists what people type for the word in the printer's language.
func (w Word) Synonyms(p *message.Printer) (all []string) {
	list := p.Sprintf(message.Key(Key(WordSense, string(w)), ""))
	for synonym := range strings.SplitSeq(strings.ReplaceAll(list, "、", ","), ",") {
		if synonym = strings.TrimSpace(synonym); synonym != "" {
			all = append(all, synonym)
		}
	}
	return all
}
