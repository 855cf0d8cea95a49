package texts

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/locale"
)

// PseudoLocale is the locale of Discord's that the pseudo-language borrows.
const PseudoLocale = "el"

// verbatim matches what a translator leaves as it is: timestamps, verbs, code,
// addresses and the names of commands.
var verbatim = regexp.MustCompile("<t:[^>]*>|" + verb.String() + "|`[^`]*`|https?://[^\\s>)]+|\\B/[a-z][a-z-]*")

var greek = []rune("αβψδεφγηιξκλμνοπϙρστθωϝχυζ")

// Pseudo translates a format into a language with no Latin letters, in which it
// is 40% longer, and at least two characters. Its words stand between ‹ and ›,
// so that a text can be told from the same words inside another.
func Pseudo(format string) string {
	masked := verbatim.ReplaceAllStringFunc(format, func(kept string) string { return strings.Repeat(" ", len(kept)) })
	var letters []int
	for i, r := range masked {
		if r < utf8.RuneSelf && unicode.IsLetter(r) {
			letters = append(letters, i)
		}
	}
	extra := max(0, (utf8.RuneCountInString(format)*2+4)/5-2)
	var b strings.Builder
	for i, r := range format {
		n, isLetter := slices.BinarySearch(letters, i)
		if !isLetter {
			b.WriteRune(r)
			continue
		}
		if n == 0 {
			b.WriteRune('‹')
		}
		repeats := (n+1)*extra/len(letters) - n*extra/len(letters)
		b.WriteString(strings.Repeat(string(greek[unicode.ToLower(r)-'a']), 1+repeats))
		if n == len(letters)-1 {
			b.WriteRune('›')
		}
	}
	return b.String()
}

// InstallPseudo has the process print the texts' pseudo-translations for [PseudoLocale].
func InstallPseudo(all []Text) {
	var entries []locale.Entry
	for _, text := range all {
		e := locale.Entry{Key: text.ID(), Forms: []string{Pseudo(text.Key)}}
		switch {
		case text.One != "":
			e.Forms, e.CountArg = []string{Pseudo(text.One), e.Forms[0]}, text.CountArg
		case text.Sense == locale.WordSense:
			e.Forms[0] = Pseudo(locale.Word(text.Key).English())
		}
		entries = append(entries, e)
	}
	locale.MakeUp(PseudoLocale, entries)
}

// ShownIn says whether any screen holds all the words of the text's pseudo-translation.
func (t Text) ShownIn(screens []string) bool {
	shown := func(format string) bool {
		parts := verb.Split(Pseudo(format), -1)
		return slices.ContainsFunc(screens, func(rest string) (ok bool) {
			for _, part := range parts {
				if _, rest, ok = strings.Cut(rest, part); !ok {
					break
				}
			}
			return ok
		})
	}
	return shown(t.Key) || t.One != "" && shown(t.One)
}
