package markup

import (
	"regexp"
	"strings"
)

var customEmoji = regexp.MustCompile(`<:\w{2,32}:[1-9]\d{0,19}>`)

// Custom spells an uploaded emoji, for a text or as a control's emoji.
func Custom(name, id string) string { return "<:" + name + ":" + id + ">" }

// ParseCustom reads a text that is one uploaded emoji and nothing else. Every button
// passes through it, so it does without the pattern.
func ParseCustom(text string) (name, id string, ok bool) {
	text, opened := strings.CutPrefix(text, "<:")
	text, closed := strings.CutSuffix(text, ">")
	name, id, _ = strings.Cut(text, ":")
	if !opened || !closed || !madeOf(name, wordLetters, 2, 32) || !madeOf(id, digits, 1, 20) || id[0] == '0' {
		return "", "", false
	}
	return name, id, true
}

const (
	digits      = "0123456789"
	wordLetters = digits + "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func madeOf(text, letters string, least, most int) bool {
	return len(text) >= least && len(text) <= most && strings.TrimLeft(text, letters) == ""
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
