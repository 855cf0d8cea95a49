package mastermind

import (
	"strings"

	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// looks says how each peg is typed and drawn. The first is a slot that a draft
// has yet to fill.
var looks = [code.Blank + 1]struct {
	name, emoji string
	// alike has the other emoji that may be typed for the peg.
	alike      string
	paint, ink canvas.Color
}{
	{"", "▫️", "", canvas.Shade, canvas.Ink},
	{"red", "🔴", "🟥❤", 0xd62839, canvas.Paper},
	{"orange", "🟠", "🟧🧡", 0xf4900c, canvas.Ink},
	{"yellow", "🟡", "🟨💛", 0xfde467, canvas.Ink},
	{"green", "🟢", "🟩💚", 0x78b159, canvas.Ink},
	{"blue", "🔵", "🟦💙", 0x2563c9, canvas.Paper},
	{"purple", "🟣", "🟪💜", 0x8456c4, canvas.Paper},
	{"brown", "🟤", "🟫🤎", 0x7d4630, canvas.Paper},
	{"pink", "🌸", "🩷", 0xf7b4c8, canvas.Ink},
	{"cyan", "💎", "🩵", 0x7fe0ee, canvas.Ink},
	{"gold", "⭐", "🌟", 0xc9a227, canvas.Ink},
	{"blank", "🔲", "🔳", canvas.Shade, canvas.Ink},
}

// emojiOf draws a row in colours, filled up to a number of slots.
func emojiOf(c code.Code, slots int) string {
	var b strings.Builder
	for slot := range slots {
		b.WriteString(looks[c.At(slot)].emoji)
	}
	return b.String()
}

// digitsOf spells a row in digits, filled up to a number of slots.
func digitsOf(c code.Code, slots int) string {
	return c.String() + strings.Repeat("_", slots-c.Len())
}
