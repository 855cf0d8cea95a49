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
	alike string
	paint canvas.Color
}{
	{"", "▫️", "", canvas.Shade},
	{"red", "🔴", "🟥❤", 0xe5303f},
	{"orange", "🟠", "🟧🧡", 0xf4900c},
	{"yellow", "🟡", "🟨💛", 0xffe74d},
	{"green", "🟢", "🟩💚", 0x2f9e4f},
	{"blue", "🔵", "🟦💙", 0x2b7bf0},
	{"purple", "🟣", "🟪💜", 0x9552dd},
	{"brown", "🟤", "🟫🤎", 0x8a5230},
	{"pink", "🌸", "🩷", 0xff9fc6},
	{"cyan", "💎", "🩵", 0x7fe0ee},
	{"gold", "⭐", "🌟", 0xb99a2e},
	{"blank", "🔲", "🔳", canvas.Shade},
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
