package match

import (
	"context"
	"errors"
	"strings"
	"time"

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

var errBallot = errors.New("the move is a ballot")

// Play makes a person's move, or casts their vote for it. The position is the
// one for which they chose the move, and slot the place of its button, if it had one.
func (h *Host) Play(ctx context.Context, ix *chat.Interaction, id string, position records.Position, move games.Move, slot string) (Scene, error) {
	if position == "" || len(move) > maxMove || strings.HasPrefix(string(move), "!") {
		return Scene{}, games.Refuse("That is not a move. Use the controls on the board.")
	}
	sent := &submission{ix: ix, position: position, move: move, arrived: h.time.now().Add(-time.Since(ix.Received)), counted: make(chan struct{})}
	unlock := h.locks.lockFor(id, sent)
	if unlock == nil {
		return sent.scene, sent.err
	}
	var rest time.Duration
	defer func() {
		if sent.settled = true; rest > 0 {
			time.AfterFunc(rest, unlock)
		} else {
			unlock()
		}
	}()
	// The count leaves out a ballot that came too late, which is refused the next time round.
	for !sent.settled {
		scene, err := h.updateLocked(ctx, id, func(c *change) error {
			if c.castsBallot(ix) {
				return errBallot
			}
			return c.act(ix, func(c *change) error {
				seat, err := c.awaited(ix, position)
				if err != nil {
					return err
				}
				return c.moveOnce(ix, seat, move, slot)
			})
		})
		if sent.settled {
			break
		}
		if !errors.Is(err, errBallot) {
			return scene, err
		}
		if rest, err = h.countBallots(ctx, id); err != nil {
			return Scene{}, err
		}
	}
	return sent.scene, sent.err
}

// awaited returns the seat that a person may move for, or refuses them.
func (s Scene) awaited(ix *chat.Interaction, position records.Position) (games.Seat, error) {
	turn, err := s.Turn(ix, position)
	if err == nil && s.Match.Sides[turn.Seat].Step >= maxSteps*(s.Match.Round+1) {
		err = games.Refuse("You have made %d moves in this game, which is the limit. End it with `/resign`.", maxSteps)
	}
	return turn.Seat, err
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
