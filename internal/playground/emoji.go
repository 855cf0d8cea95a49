package playground

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

func isEmoji(text string) bool { return text != "" && emojiPrefix(text) == len(text) }

// emojiPrefix gives the length in bytes of the emoji that text starts with, or 0.
// It goes by how a character is drawn, since Discord publishes no list.
func emojiPrefix(text string) int {
	const selector, keycap = "\uFE0F", "\uFE0F\u20E3"
	first, size := utf8.DecodeRuneInString(text)
	if first < utf8.RuneSelf {
		if strings.HasPrefix(text[size:], keycap) && strings.ContainsRune("0123456789#*", first) {
			return size + len(keycap)
		}
		return 0
	}
	cluster, _, width, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	if width == 2 && (unicode.IsSymbol(first) || strings.Contains(cluster, selector)) {
		return len(cluster)
	}
	return 0
}

// maxMarkup is how many emoji and spans a client draws before it cuts a text off.
const maxMarkup = 199

// countMarkup counts emoji, mentions, timestamps and formatted spans. Code is
// one span, whatever it holds.
func countMarkup(text string) int {
	whole, delimiters := 0, 0
	for text != "" {
		n := emojiPrefix(text)
		switch c := text[0]; {
		case n > 0:
			whole++
		case c == '\\':
			n = min(2, len(text))
		case c == '<' && len(text) > 1 && strings.ContainsRune("@#t:/", rune(text[1])):
			whole++
		case strings.ContainsRune("`*_~|", rune(c)):
			n = len(text) - len(strings.TrimLeft(text, text[:1]))
			if end := strings.Index(text[n:], text[:n]); c == '`' && end >= 0 {
				whole++
				n += end + n
			} else if n > 1 || c == '*' || c == '_' {
				delimiters++
			}
		}
		text = text[max(n, 1):]
	}
	return whole + delimiters/2
}
