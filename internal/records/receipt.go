package records

import "github.com/parlor/parlor/internal/chat"

// Delivered notes what a message shows, or with missed, what was given up on. Of two
// messages the newer is the board, and the other is returned for removal.
func (b *Board) Delivered(message string, shown int, missed bool) (surplus string) {
	switch {
	case b.Message == message:
		if shown > b.Shown || shown == b.Shown && !missed {
			b.Shown, b.Missed = shown, missed
		}
	case chat.Newer(b.Message, message):
		return message
	default:
		surplus, b.Message, b.Shown, b.Missed = b.Message, message, shown, missed
	}
	return surplus
}
