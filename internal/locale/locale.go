// Package locale prints text in a person's or a board's language.
//
// A text is a whole sentence in English, which is also its key in the catalogue.
// It is marked by being a constant format of a printer's Sprintf or of
// games.Refuse, or a constant of the type [Text]. Nothing printed is stored, and
// no label is used as an identifier.
package locale

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Printer returns the printer for one of Discord's locales, such as "pt-BR". It
// prints English if the locale is empty or has no catalogue.
func Printer(name string) *message.Printer {
	catalogued := append([]language.Tag{language.English}, message.DefaultCatalog.Languages()...)
	_, best, confidence := language.NewMatcher(catalogued).Match(language.Make(name))
	if confidence < language.High {
		best = 0
	}
	return message.NewPrinter(catalogued[best])
}

// Text is a text without arguments, in which a % is only a %. As an argument of
// another text it is translated too.
type Text string

// In prints the text in the printer's language.
func (t Text) In(p *message.Printer) string {
	return p.Sprintf(strings.ReplaceAll(string(t), "%", "%%"))
}

// Format prints the text in the language of the printer that was given it.
func (t Text) Format(state fmt.State, _ rune) {
	text := string(t)
	if printing, ok := state.(interface{ Language() language.Tag }); ok {
		text = t.In(message.NewPrinter(printing.Language()))
	}
	_, _ = io.WriteString(state, text) // a printer's buffer cannot fail
}

// Count prints a text whose form depends on a number. English has the two forms
// given. Another language's entry has the key other, and selects by that
// language's plural rules.
func Count(p *message.Printer, n int, one, other string, args ...any) string {
	if plural.Cardinal.MatchPlural(language.English, n, 0, 0, 0, 0) == plural.One {
		return p.Sprintf(message.Key(other, one), args...)
	}
	return p.Sprintf(other, args...)
}
