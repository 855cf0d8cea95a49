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
			b.WriteByte(plain[at])
			at++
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
	// Beside a digit, a single Latin letter is a part of a cell such as a1.
	if len(s.typed) == 1 && (unicode.IsDigit(before) || unicode.IsDigit(after)) {
		return false
	}
	return !oneWord(before, first) && !oneWord(last, after)
}

// oneWord says whether two neighbours are letters of a script that parts its words with spaces.
func oneWord(a, b rune) bool {
	spaced := func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lm)
	}
	return spaced(a) && spaced(b)
}
