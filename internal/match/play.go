package match

import (
	"context"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// maxMove is the contract's limit for a move, in bytes.
	maxMove = 48
	// maxSteps is how many moves a side may make for each round. It bounds the
	// record of a game that sets no limit itself.
	maxSteps = 1000
)

// Play makes a person's move, or casts their vote for it. The position is the
// one for which they chose the move, and slot the place of its button, if it had one.
func (h *Host) Play(ctx context.Context, ix *chat.Interaction, id string, position records.Position, move games.Move, slot string) (Scene, error) {
	if position == "" || len(move) > maxMove || strings.HasPrefix(string(move), "!") {
		return Scene{}, games.Refuse("That is not a move. Use the controls on the board.")
	}
	return h.act(ctx, ix, id, func(c *change) error {
		turn, err := c.Turn(ix, position)
		if err != nil {
			return err
		}
		switch side := &c.Match.Sides[turn.Seat]; {
		case side.Step >= maxSteps*(c.Match.Round+1):
			return games.Refuse("You have made %d moves in this game, which is the limit. End it with `/resign`.", maxSteps)
		case side.Kind == records.Team:
			return c.vote(ix, turn.Seat, move)
		}
		return c.moveOnce(ix, turn.Seat, move, slot)
	})
}

// Next starts the round of a series that follows the given one, ahead of time.
func (h *Host) Next(ctx context.Context, ix *chat.Interaction, id string, round int) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		if _, err := c.Seat(ix); err != nil || c.Match.NextRound == 0 || c.Match.Round != round {
			return err
		}
		return c.nextRound()
	})
}

// Prefer changes how a match is shown or played: for the person's seat, and
// unless the interaction came from a private message, on their channel's board.
func (h *Host) Prefer(ctx context.Context, ix *chat.Interaction, id string, preference games.Preference) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		seat, err := c.Seat(ix)
		if err != nil {
			return err
		}
		if !new(records.Look).Set(preference) {
			return games.Refuse("That is not a way to show the game. Use the controls on the board.")
		}
		if seat != games.NoSeat {
			c.Match.Sides[seat].Look.Set(preference)
		}
		if b := c.Match.Board(ix.Channel.ID); b != nil {
			if !ix.Private {
				b.Look.Set(preference)
			}
			c.touchBoard(b.Channel)
		}
		return nil
	})
}
