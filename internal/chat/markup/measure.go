package markup

import (
	"regexp"
	"strings"
)

// Length counts UTF-16 units, the stricter reading of Discord's limits.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += units(r)
	}
	return n
}

func units(r rune) int {
	if r > 0xffff {
		return 2
	}
	return 1
}

var (
	codeSpan  = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	otherSpan = regexp.MustCompile(`(?m)<[@#t/][^>\n]*>|\*\*.+?\*\*|\*[^*\n]+\*|__.+?__|~~.+?~~|\|\|.+?\|\||^(?:-#|#{1,3}|>) `)
)

// Weight counts emoji, formatted spans and line breaks. Clients silently cut a
// message off when these near 200. Code is one span, whatever it holds.
func Weight(text string) int {
	weight := len(codeSpan.FindAllStringIndex(text, -1))
	text = codeSpan.ReplaceAllString(text, "c")
	weight += len(otherSpan.FindAllStringIndex(text, -1)) + strings.Count(text, "\n")
	var last rune
	for _, r := range text {
		if startsEmoji(last, r) {
			weight++
		}
		last = r
	}
	return weight
}

func pictorial(r rune) bool {
	return r >= 0x1f000 && r <= 0x1faff || r >= 0x2600 && r <= 0x27bf || r >= 0x2b00 && r <= 0x2bff ||
		r >= 0x23e9 && r <= 0x23fa || r == 0x231a || r == 0x231b || r == 0x25fd || r == 0x25fe
}

// Thin drops all but the first few emoji of a plain text, so that a name cannot
// push the rest of a message past the cut-off.
func Thin(text string, keep int) string {
	var last rune
	return strings.Map(func(r rune) rune {
		if startsEmoji(last, r) {
			keep--
		}
		if last = r; keep < 0 && (pictorial(r) || r == joiner || r == '\ufe0f' || r == '\u20e3') {
			return -1
		}
		return r
	}, text)
}

// startsEmoji says whether a character adds an emoji after the one before it.
// U+FE0F makes an emoji of a character that is not one alone.
func startsEmoji(last, r rune) bool {
	return pictorial(r) && last != joiner || r == '\ufe0f' && !pictorial(last)
}
