package match

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// tapMemory is how long a slow link may take to show the answer to a tap.
	// After that, what the message shows is taken to be what its reader means.
	tapMemory = 5 * time.Second
	// doubleTap is too short a time in which to read an answer and choose a move.
	doubleTap = 600 * time.Millisecond
)

// Draft adds a tap to the move that a person is building on a message, and
// returns the draft to draw. The draft and the button's slot are stored, since the
// next tap may reach another process.
func (h *Host) Draft(ctx context.Context, ix *chat.Interaction, id string, position records.Position, pressed, slot string) (Scene, string, error) {
	scene, err := h.act(ctx, ix, id, func(c *change) error {
		turn, err := c.Turn(ix, position)
		if err != nil {
			return err
		}
		draft, _ := c.Round.Redraft(lastTap(c.Match.Turn(turn.Seat), ix, c.now).Draft, pressed)
		c.keepTap(turn.Seat, records.Tap{Message: ix.MessageID, Draft: draft, Slot: slot})
		return nil
	})
	if err != nil {
		return Scene{}, "", err
	}
	// Reading it back also serves a tap that is delivered twice.
	seat := scene.Match.SeatOf(ix.User.ID, ix.Channel.ID)
	return scene, lastTap(scene.Match.Turn(seat), ix, 0).Draft, nil
}

// moveOnce makes a person's move, unless it is the second half of a double tap.
// Where a tap leaves the same seat to tap again, the board is redrawn so fast
// that the second half lands on a move.
func (c *change) moveOnce(ix *chat.Interaction, seat games.Seat, move games.Move, slot string) error {
	if slot == "" {
		return c.move(seat, move)
	}
	if last := lastTap(c.Match.Turn(seat), ix, c.now); last.Slot == slot && c.now.Sub(last.At) < doubleTap {
		return games.Refuse("That was a double tap, so only the first counted. Tap again if you meant it.")
	}
	if err := c.move(seat, move); err != nil {
		return err
	}
	c.keepTap(seat, records.Tap{Message: ix.MessageID, Slot: slot})
	return nil
}

// lastTap returns the recent tap on an interaction's message, or the zero Tap.
func lastTap(turn *records.Turn, ix *chat.Interaction, now records.Instant) records.Tap {
	if turn != nil {
		for _, tap := range turn.Taps {
			if tap.Message == ix.MessageID && now.Sub(tap.At) < tapMemory {
				return tap
			}
		}
	}
	return records.Tap{}
}

// keepTap remembers a tap until the seat's next move, and drops the old ones.
func (c *change) keepTap(seat games.Seat, tap records.Tap) {
	if turn := c.Match.Turn(seat); turn != nil {
		tap.At = c.now
		turn.Taps = append(slices.DeleteFunc(turn.Taps, func(old records.Tap) bool {
			return old.Message == tap.Message || c.now.Sub(old.At) >= tapMemory
		}), tap)
	}
}
