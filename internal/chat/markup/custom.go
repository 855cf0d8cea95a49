package markup

import (
	"regexp"
	"strings"
)

var (
	customEmoji    = regexp.MustCompile(`<:\w{2,32}:[1-9]\d{0,19}>`)
	oneCustomEmoji = regexp.MustCompile("^" + customEmoji.String() + "$")
)

// Custom spells an uploaded emoji, for a text or as a control's emoji.
func Custom(name, id string) string { return "<:" + name + ":" + id + ">" }

// ParseCustom reads a text that is one uploaded emoji and nothing else.
func ParseCustom(text string) (name, id string, ok bool) {
	if !oneCustomEmoji.MatchString(text) {
		return "", "", false
	}
	return strings.Cut(text[len("<:"):len(text)-len(">")], ":")
}

// ReplaceCustom replaces each uploaded emoji in a text.
func ReplaceCustom(text string, with func(emoji string) string) string {
	return customEmoji.ReplaceAllStringFunc(text, with)
}

// beforeCustom moves a cut back to the start of the uploaded emoji that it would split.
func beforeCustom(text string, cut int) int {
	for _, span := range customEmoji.FindAllStringIndex(text, -1) {
		if span[0] < cut && cut < span[1] {
			return span[0]
		}
	}
	return cut
}

// HasCustom says whether a text holds an uploaded emoji.
func HasCustom(text string) bool { return customEmoji.MatchString(text) }
