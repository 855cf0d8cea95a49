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
	otherSpan = regexp.MustCompile(`(?m)<[@#t/:][^>\n]*>|\*\*.+?\*\*|\*[^*\n]+\*|__.+?__|~~.+?~~|\|\|.+?\|\||^(?:-#|#{1,3}|>) `)
)

// Weight counts emoji, formatted spans and line breaks. Clients silently cut a
// message off when these near 200. Code is one span, whatever it holds.
func Weight(text string) int {
	weight := len(codeSpan.FindAllStringIndex(text, -1))
	text = codeSpan.ReplaceAllString(text, "c")
	weight += len(otherSpan.FindAllStringIndex(text, -1)) + strings.Count(text, "\n")
	for _, emoji := range graphemes(text) {
		if emoji {
			weight++
		}
	}
	return weight
}

// CodeIn lists the spans and blocks of code in a text.
func CodeIn(text string) []string { return codeSpan.FindAllString(text, -1) }
