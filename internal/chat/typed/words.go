package typed

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/locale"
)

// Dictionary reads the words that people type in one language as English ones.
type Dictionary struct {
	// synonyms has the longest first.
	synonyms []synonym
}

type synonym struct{ typed, english string }

// Many people leave these letters out.
var looseLetters = strings.NewReplacer("ё", "е", "ß", "ss", "œ", "oe")

func loose(text string) string { return looseLetters.Replace(Clean(text)) }

// NewDictionary has the words in the printer's language. Where two of them share a
// synonym, it means the first.
func NewDictionary(p *message.Printer, words []locale.Word) Dictionary {
	var d Dictionary
	for _, word := range words {
		for _, typed := range word.Synonyms(p) {
			if typed = loose(typed); typed != "" {
				d.synonyms = append(d.synonyms, synonym{typed, word.English()})
			}
		}
	}
	slices.SortStableFunc(d.synonyms, func(a, b synonym) int { return cmp.Compare(len(b.typed), len(a.typed)) })
	return d
}

// English returns the cleaned text with each synonym replaced by its English word, or
// the text as it is if it has none. It replaces whole words only, except in scripts that
// have no spaces.
func (d Dictionary) English(text string) string {
	if len(d.synonyms) == 0 {
		return text
	}
	var b strings.Builder
	plain, replaced := loose(text), false
	for at := 0; at < len(plain); {
		i := slices.IndexFunc(d.synonyms, func(s synonym) bool { return s.standsAt(plain, at) })
		if i < 0 {
			r, size := utf8.DecodeRuneInString(plain[at:])
			if column, ok := columnAt(plain, at); ok {
				r, replaced = column, true
			}
			b.WriteRune(r)
			at += size
			continue
		}
		b.WriteString(" " + d.synonyms[i].english + " ")
		at, replaced = at+len(d.synonyms[i].typed), true
	}
	if !replaced {
		return text
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

func (s synonym) standsAt(text string, at int) bool {
	rest, found := strings.CutPrefix(text[at:], s.typed)
	if !found {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	first, _ := utf8.DecodeRuneInString(s.typed)
	last, _ := utf8.DecodeLastRuneInString(s.typed)
	after, _ := utf8.DecodeRuneInString(rest)
	// Beside a digit, a single letter is a part of a cell such as a1.
	if utf8.RuneLen(first) == len(s.typed) && spaced(first) && (unicode.IsDigit(before) || unicode.IsDigit(after)) {
		return false
	}
	return !oneWord(before, first) && !oneWord(last, after)
}

// cyrillicColumns has the letters that look or sound like the name of a column.
var cyrillicColumns = map[rune]rune{'а': 'a', 'б': 'b', 'в': 'b', 'с': 'c', 'д': 'd', 'е': 'e', 'ф': 'f', 'г': 'g'}

// columnAt reads a Cyrillic letter that stands alone before a digit, as in a cell that
// was typed without switching keyboards.
func columnAt(text string, at int) (column rune, ok bool) {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	letter, size := utf8.DecodeRuneInString(text[at:])
	after, _ := utf8.DecodeRuneInString(text[at+size:])
	column, ok = cyrillicColumns[letter]
	return column, ok && !unicode.Is(unicode.Cyrillic, before) && unicode.IsDigit(after)
}

// spaced says whether a rune is a letter of a script that parts its words with spaces.
func spaced(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lm)
}

func oneWord(a, b rune) bool { return spaced(a) && spaced(b) }
