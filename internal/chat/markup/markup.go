// Package markup writes and measures Discord's markdown. Whatever a person
// typed passes through Escape or Code on its way into a message, and through
// Plain on its way into a label.
package markup

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Blank is the zero-width space, which Discord takes as an empty label.
const Blank = "\u200b"

// Emoji need the joiner, and words in scripts such as Persian and Sinhala need both.
const joiner, nonJoiner = '\u200d', '\u200c'

// Plain returns text on one line, without the control and format characters
// that could reorder or hide its neighbours, and with at most three accents on a letter.
func Plain(text string) string {
	var b strings.Builder
	marks := 0
	for _, r := range text {
		// Invisible characters do not reset the count of accents.
		switch {
		case unicode.IsSpace(r):
			r, marks = ' ', 0
		case r == joiner, r == nonJoiner:
		case unicode.In(r, unicode.Cc, unicode.Cf):
			continue
		case unicode.In(r, unicode.Mn, unicode.Me):
			if marks++; marks > 3 {
				continue
			}
		default:
			marks = 0
		}
		b.WriteRune(r)
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

// Escape returns markdown that shows text as it was typed, on one line.
func Escape(text string) string {
	text = Plain(text)
	var b strings.Builder
	for i, r := range text {
		switch {
		case strings.ContainsRune("\\`*_~|[]<>#", r), r == '-' && i == 0:
			b.WriteByte('\\')
		case r == '.' && i > 0 && strings.Trim(text[:i], "0123456789") == "":
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		// A backslash does not stop a mention, a link or an invite from forming.
		if r == '@' || r == '/' || r == ':' {
			b.WriteString(Blank)
		}
	}
	return isolate(b.String())
}

// Code returns text as inline code, where a backtick cannot be escaped.
func Code(text string) string {
	text = strings.ReplaceAll(Plain(text), "`", "ˋ")
	if text == "" {
		text = " "
	}
	return isolate("`" + text + "`")
}

// isolate keeps right-to-left letters from pulling the rest of the line along.
func isolate(text string) string {
	if !strings.ContainsFunc(text, rightToLeft) {
		return text
	}
	return "\u2068" + text + "\u2069"
}

func rightToLeft(r rune) bool {
	return r >= 0x590 && r <= 0x8ff || r >= 0xfb1d && r <= 0xfdff || r >= 0xfe70 && r <= 0xfefc ||
		r >= 0x10800 && r <= 0x10fff || r >= 0x1e800 && r <= 0x1efff
}

// Clip shortens text to at most limit UTF-16 units, ending it with "…" if cut.
func Clip(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	if limit < 1 {
		return ""
	}
	used := 1
	for i, r := range text {
		if used += units(r); used > limit {
			return text[:beforeCustom(text, i)] + "…"
		}
	}
	return text
}

// User mentions a person.
func User(id string) string { return "<@" + id + ">" }

// Role mentions a role.
func Role(id string) string { return "<@&" + id + ">" }

// Channel links to a channel.
func Channel(id string) string { return "<#" + id + ">" }

// Relative is a timestamp that each client counts down by itself.
func Relative(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":R>" }
