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
	return m.Phase == records.Live && m.NextRound == 0 && m.Mode == games.Contest && len(m.Sides) == 2 && m.Level == "" && moved(m) == 2
}

// ErrDrawOffered says that an offer of a draw would accept the other side's.
var ErrDrawOffered = errors.New("the other side has offered a draw")

// Draw offers a draw, or votes to. An offer stands until the other side moves. With
// accept set it answers that side's offer instead, which draws the round.
func (h *Host) Draw(ctx context.Context, ix *chat.Interaction, id string, accept bool) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		seat, err := c.Seat(ix)
		if err != nil {
			return err
		}
		if !c.Drawable() {
			return games.Refuse("A draw can be agreed between two people or channels, once both have moved.")
		}
		own, other := &c.Match.Sides[seat], &c.Match.Sides[1-seat]
		_, voter := own.Voters[ix.User.ID]
		switch {
		case own.Kind == records.Team && !voter:
			return games.Refuse("A draw is up to those who have voted for this channel in the match. Vote for a move first.")
		case slices.Contains(own.Drawers, ix.User.ID):
			return games.Refuse("You have asked for a draw already. The offer stands until the other side moves.")
		case accept && !other.OffersDraw():
			return games.Refuse("That offer of a draw has lapsed. You can make one of your own.")
		case !accept && other.OffersDraw():
			return ErrDrawOffered
		}
		own.Drawers = append(own.Drawers, ix.User.ID)
		if own.OffersDraw() && other.OffersDraw() {
			c.endRound(games.Result{Outcomes: []games.Outcome{games.Draw, games.Draw}}, records.Agreed)
		}
		c.touch()
		return nil
	})
}
