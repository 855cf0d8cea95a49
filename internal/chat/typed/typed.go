// Package typed normalises what people type, so that text which looks the same,
// or which a phone's keyboard changed, reads the same. Use [Clean] before parsing
// a move, and [Key] to compare words.
package typed

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark-emoji/definition"
	"golang.org/x/text/unicode/norm"
)

// Clean returns text in its plainest form:
//
//   - in lower case and ordinary width, with no accents on Latin or Greek letters;
//   - with no invisible characters, and with single spaces between words;
//   - with ASCII digits for keycaps and for the digits of any script;
//   - with ASCII quotes, dashes, commas and full stops;
//   - with emoji for short codes such as :red_circle:, and no U+FE0F in an emoji;
//   - without quotes around it or a closing ".", "!" or "?", unless that is all it is.
//
// Cleaning it again changes nothing.
func Clean(text string) string {
	text = plainCharacters(text)
	if emoji := shortCode.ReplaceAllStringFunc(text, emojiOf); emoji != text {
		return Clean(emoji)
	}
	text = longVowelMark.ReplaceAllStringFunc(text, func(digits string) string {
		return strings.ReplaceAll(digits, "ー", "-")
	})
	return unwrap(text)
}

// Key returns what two spellings of a word or a name share: the cleaned text
// without spaces or punctuation. "That’s it!" and "thats it" have one key, and so
// have "Colours only" and "colors-only". A key is for comparing, never for showing.
func Key(text string) string {
	return spellings.Replace(strings.Map(func(r rune) rune {
		if r != '&' && (r == ' ' || unicode.In(r, unicode.P, unicode.Sk)) {
			return -1
		}
		return r
	}, Clean(text)))
}

var (
	spellings = strings.NewReplacer("colour", "color", "&", "and")

	// Shorter and numeric codes are left out, since "a:b:c" and "1:100:2" are not emoji.
	shortCode = regexp.MustCompile(`:[a-z][a-z0-9_]{2,}:`)

	// A Japanese keyboard's minus key types this letter.
	longVowelMark = regexp.MustCompile(`\d(?: ?ー ?\d+)+`)

	// Decomposing would split the acute accent. The last three are drawn as spaces.
	standIns = strings.NewReplacer("´", "'", "×", "x", "\u3164", " ", "\uffa0", " ", "\u2800", " ")
)

// plainCharacters does the part of [Clean] that goes character by character.
func plainCharacters(text string) string {
	// Beside the keycap for ten, each keycap is a number of its own.
	if strings.Contains(text, "🔟") {
		text = strings.NewReplacer("🔟", " 10 ", "\u20e3", " ").Replace(text)
	}
	var b strings.Builder
	var base rune
	for _, r := range norm.NFKD.String(standIns.Replace(text)) {
		switch {
		case unicode.IsSpace(r):
			base = ' '
			b.WriteRune(base)
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		case !unicode.IsMark(r):
			base = plain(r)
			b.WriteRune(base)
		case unicode.IsLetter(base) && !unicode.In(base, unicode.Latin, unicode.Greek):
			// In other scripts a mark is a vowel, or makes another letter.
			b.WriteRune(r)
		}
	}
	return strings.Join(strings.Fields(norm.NFC.String(b.String())), " ")
}

// plain returns the lower-case or ASCII form of a character, if it has one.
func plain(r rune) rune {
	switch {
	case r == 'ʼ': // an apostrophe that Unicode counts as a letter
		return '\''
	case r <= unicode.MaxASCII, unicode.IsLetter(r):
		return unicode.ToLower(r)
	case unicode.IsDigit(r):
		// Unicode keeps each set of digits together, in order from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	case unicode.Is(unicode.Dash, r):
		return '-'
	case strings.ContainsRune("‘’‚‛", r):
		return '\''
	case unicode.Is(unicode.Quotation_Mark, r):
		return '"'
	case strings.ContainsRune("、،", r):
		return ','
	case strings.ContainsRune("。۔।", r):
		return '.'
	case r == '؟':
		return '?'
	}
	return r
}

// emojiOf returns the emoji that a short code names, or else the code.
func emojiOf(code string) string {
	name := strings.Trim(code, ":")
	// GitHub, whose list this is, puts "large_" before a few of Discord's names.
	for _, name := range []string{name, "large_" + name} {
		if emoji, ok := definition.Github().Get(name); ok && emoji.IsUnicode() {
			return string(emoji.Unicode)
		}
	}
	return code
}

// unwrap drops the quotes around a text, and the punctuation that ends a sentence.
func unwrap(text string) string {
	for {
		inner := strings.TrimLeft(strings.TrimRight(text, ".!? "), "¡¿ ")
		if last := len(inner) - 1; last > 0 && inner[0] == inner[last] && strings.ContainsRune("\"'`", rune(inner[0])) {
			inner = strings.TrimSpace(inner[1:last])
		}
		if inner == text || inner == "" {
			return text
		}
		text = inner
	}
}
