package match

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

const (
	// maxMove is the contract's limit for a move, in bytes.
	maxMove = 48
	// maxSteps is how many moves a side may make for each round. It bounds the
	// record of a game that sets no limit itself.
	maxSteps = 1000
)

var errElsewhere = games.Refuse("This match is played in another channel. Use its board there.")

// Seat returns the seat for which a person acts in a live match, or refuses
// them. Whoever started a game that the bot plays for show gets NoSeat.
func (s Scene) Seat(ix *chat.Interaction) (games.Seat, error) {
	m := s.Match
	seat := m.SeatOf(ix.User.ID, ix.Channel.ID)
	switch {
	case m.Daily == "" && m.Board(ix.Channel.ID) == nil:
		return seat, errElsewhere
	case m.Phase == records.Over || m.Phase == records.Live && s.Round == nil:
		return seat, stale(games.Refuse("This match is over. Start another with `/%s`.", m.Game))
	case m.Phase == records.Invited:
		return seat, stale(games.Refuse("This match has not started. It starts when the invitation is accepted."))
	case m.ForShow() && ix.User.ID == m.Creator:
		return games.NoSeat, nil
	case seat == games.NoSeat:
		return seat, games.Refuse("This is someone else's match. Start your own with `/%s`.", m.Game)
	case m.Sides[seat].Left:
		return seat, games.Refuse("You are out of this match. Start another with `/%s`.", m.Game)
	}
	if bound := m.PartOf(ix.User.ID); bound != games.NoSeat && bound != seat {
		return seat, games.Refuse("You have voted for the other side in this match, and stay on it to the end. Vote in its channel.")
	}
	return seat, nil
}

// Turn returns the move that a person owes, or refuses them. A position, if
// given, is what their control was drawn for.
func (s Scene) Turn(ix *chat.Interaction, position control.Position) (games.Turn, error) {
	m := s.Match
	seat, err := s.Seat(ix)
	if err != nil {
		return games.Turn{}, err
	}
	if m.Turn(seat) == nil {
		err = games.Refuse("It is not your turn. The board says who is to move.")
		switch {
		case m.ForShow():
			err = games.Refuse("The bot plays this game by itself. Start one of your own with `/%s`.", m.Game)
		case m.NextRound != 0:
			err = games.Refuse("That game is over. Press **Next game** to go on with the series.")
		case !m.Versus && len(m.Turns) == 1 && m.Sides[m.Turns[0].Seat].User != "":
			err = games.Refuse("It is not your turn. Wait for %s to move.", markup.User(m.Sides[m.Turns[0].Seat].User))
		}
		if position != "" && position != control.PositionOf(m) {
			err = stale(err)
		}
		return games.Turn{}, err
	}
	if position != "" && !position.Holds(m, seat) {
		return games.Turn{}, stale(games.Refuse("The match has moved on since that board was drawn, so nothing was played. Look at the board and move again."))
	}
	turns := s.Round.Status().Turns
	return turns[slices.IndexFunc(turns, func(t games.Turn) bool { return t.Seat == seat })], nil
}

// Play makes a person's move, or casts their vote for it. The position is the
// one for which they chose the move.
func (h *Host) Play(ctx context.Context, ix *chat.Interaction, id string, position control.Position, move games.Move) (Scene, error) {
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
		return c.move(turn.Seat, move)
	})
}

// Resign gives a match up, votes to, or stops a game that is played for show.
func (h *Host) Resign(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		seat, err := c.Seat(ix)
		switch {
		case err != nil:
			return err
		case c.Match.ForShow():
			c.abort(records.Stopped)
			return nil
		case c.Match.Sides[seat].Kind == records.Team:
			return c.voteToResign(ix, seat)
		}
		return c.forfeit(seat, records.Resigned)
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

// Prefer changes how a match is shown or played: in a person's private
// messages, and unless the interaction came from one, on their channel's board.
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
		if b := c.Match.Board(ix.Channel.ID); b != nil && !ix.Private {
			b.Look.Set(preference)
			c.touchBoard(b.Channel)
		}
		return nil
	})
}
