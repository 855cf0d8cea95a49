package match

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// Drawable says whether the sides can agree to a draw now.
func (s Scene) Drawable() bool {
	m := s.Match
	return m.Phase == records.Live && m.NextRound == 0 && m.Mode == games.Contest && len(m.Sides) == 2 && m.Rivals() == 2 && m.Movers() == 2
}

// offerGap is how many moves a side makes after its offer of a draw has lapsed,
// before it may offer again.
const offerGap = 3

// ErrDrawOffered says that an offer of a draw would accept the other side's.
var ErrDrawOffered = errors.New("the other side has offered a draw")

// DrawSeat returns the seat for which a person may ask for a draw now, and whether
// that would accept the other side's offer. Otherwise it refuses them.
func (s Scene) DrawSeat(ix *chat.Interaction) (seat games.Seat, accepts bool, err error) {
	if seat, err = s.Seat(ix); err != nil {
		return seat, false, err
	}
	if !s.Drawable() {
		return seat, false, games.Refuse("A draw can be agreed between two people or channels, while a game is on and once both have moved.")
	}
	own := &s.Match.Sides[seat]
	accepts = s.Match.Sides[1-seat].OffersDraw()
	switch _, voter := own.Voters[ix.User.ID]; {
	case own.Kind == records.Team && !voter:
		err = games.Refuse("A draw is up to those who have voted for this channel in the match. Vote for a move first.")
	case slices.Contains(own.Drawers, ix.User.ID):
		err = games.Refuse("You have asked for a draw already. That stands until the other side moves.")
	case !accepts && own.Step < own.NextOffer:
		err = games.Refuse("The other side played on after the last offer of a draw. Between two offers you must make %d moves.", offerGap)
	}
	return seat, accepts, err
}

// Draw offers a draw, or votes to. An offer pings nobody, and stands until the other
// side moves. With accept set it answers that side's offer instead, which draws the round.
func (h *Host) Draw(ctx context.Context, ix *chat.Interaction, id string, accept bool) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		seat, accepts, err := c.DrawSeat(ix)
		switch {
		case err != nil:
			return err
		case accept && !accepts:
			return games.Refuse("That offer of a draw has lapsed. You can make one of your own.")
		case !accept && accepts:
			return ErrDrawOffered
		}
		own := &c.Match.Sides[seat]
		own.Drawers = append(own.Drawers, ix.User.ID)
		switch {
		case !own.OffersDraw():
			// How a channel leans is its own affair.
			c.touchBoard(own.Channel)
		case accepts:
			c.touch()
			c.endRound(games.Result{Outcomes: []games.Outcome{games.Draw, games.Draw}}, records.Agreed)
		default:
			c.touch()
		}
		return nil
	})
}

// lapseOffer ends a side's wish for a draw, since the other side has played on.
func (c *change) lapseOffer(seat games.Seat) {
	side := &c.Match.Sides[seat]
	if side.OffersDraw() {
		side.NextOffer = side.Step + offerGap
	}
	side.Drawers = nil
}
