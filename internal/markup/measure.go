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
		// U+FE0F makes an emoji of a character that is not one alone.
		if pictorial(r) && last != joiner || r == '\ufe0f' && !pictorial(last) {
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
