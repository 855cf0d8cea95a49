package locale

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Language is a language that Parlor speaks. Its file is read when it is first used.
type Language struct {
	// Code names its file, and is stored. Name is what its speakers call it.
	Code, Name string

	tag     language.Tag
	loading sync.Mutex
	printer atomic.Pointer[message.Printer]
	// given stands in for the file of a language that a test made up.
	given []Entry
}

func newLanguage(code, name string) *Language {
	return &Language{Code: code, Name: name, tag: language.MustParse(code)}
}

// English is the language of the source, and has no file.
var English = newLanguage("en", "English")

// Translated lists the other languages. Each has the file po/<code>.po.
var Translated = []*Language{
	newLanguage("de", "Deutsch"),
	newLanguage("es", "Español"),
	newLanguage("fr", "Français"),
	newLanguage("pt-BR", "Português do Brasil"),
	newLanguage("ru", "Русский"),
	newLanguage("ja", "日本語"),
}

// All lists every language, in the order of a menu.
func All() []*Language { return append([]*Language{English}, Translated...) }

// Offered says whether a code is that of a language.
func Offered(code string) bool {
	return slices.ContainsFunc(All(), func(l *Language) bool { return l.Code == code })
}

var madeUp atomic.Pointer[Language]

// MakeUp lets [Find] return a language that no menu offers, for tests.
func MakeUp(code string, entries []Entry) {
	l := newLanguage(code, code)
	l.given = entries
	madeUp.Store(l)
}

// Find returns the language for a code or one of Discord's locales, or else English.
// A language without a region serves each of its regions: "es" serves "es-419".
func Find(name string) *Language {
	base, _, _ := strings.Cut(name, "-")
	for _, l := range Translated {
		if l.Code == name || l.Code == base {
			return l
		}
	}
	if l := madeUp.Load(); l != nil && l.Code == name {
		return l
	}
	return English
}

// printerOf returns a printer like one that is at work, and has told its language.
func printerOf(tag language.Tag) *message.Printer {
	if tag == English.tag {
		return English.Printer()
	}
	if l := Find(tag.String()); l != English {
		return l.Printer()
	}
	return message.NewPrinter(tag)
}

// Printer returns the language's printer, which is safe for concurrent use.
func (l *Language) Printer() *message.Printer {
	if p := l.printer.Load(); p != nil {
		return p
	}
	l.loading.Lock()
	defer l.loading.Unlock()
	p := l.BorrowPrinter()
	l.printer.Store(p)
	return p
}

// BorrowPrinter is for work that is done once in every language. Unlike
// [Language.Printer], it does not keep the language in memory.
func (l *Language) BorrowPrinter() *message.Printer {
	if p := l.printer.Load(); p != nil {
		return p
	}
	return message.NewPrinter(l.tag, message.Catalog(l.compile(l.entries())))
}

// forget has the language read again when it is next used.
func (l *Language) forget() {
	l.loading.Lock()
	defer l.loading.Unlock()
	l.printer.Store(nil)
}

// Form is a plural form, with the first few numbers that take it.
type Form struct {
	plural.Form
	Numbers []int
}

// Forms lists the plural forms that whole numbers take, in the order of a file's.
func (l *Language) Forms() (forms []Form) {
	for _, form := range []plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other} {
		var numbers []int
		for n := 0; n <= 100 && len(numbers) < 4; n++ {
			if plural.Cardinal.MatchPlural(l.tag, n, 0, 0, 0, 0) == form {
				numbers = append(numbers, n)
			}
		}
		if numbers != nil {
			forms = append(forms, Form{form, numbers})
		}
	}
	return forms
}
