package texts

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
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

// InstallPseudo puts the texts in the default catalogue, under [PseudoLocale].
func InstallPseudo(all []Text) error {
	for _, text := range all {
		entry := catalog.String(Pseudo(text.Key))
		if text.CountArg > 0 {
			entry = plural.Selectf(text.CountArg, "", plural.One, Pseudo(text.One), plural.Other, entry)
		}
		if err := message.Set(language.Make(PseudoLocale), text.Key, entry); err != nil {
			return err
		}
	}
	return nil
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
