package match

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// Page is a page of the replay of a finished match.
type Page struct {
	// Round and Number count from 0. Pages is how many the round has, or 0 if it
	// cannot be replayed.
	Round, Number, Pages int
	View                 games.View
	Commitment           Commitment
}

// MayReview refuses a replay to anyone for whom the match was not on show, and
// to everyone while it is live.
func (s Scene) MayReview(ix *chat.Interaction) error {
	m := s.Match
	here := m.Daily == "" && ix.GuildID != "" && slices.ContainsFunc(m.Sides, func(side records.Side) bool { return side.Guild == ix.GuildID })
	switch {
	case !here && !slices.Contains(m.People(), ix.User.ID):
		return games.Refuse("That match is not yours to review. `/history` lists the ones played in this server.")
	case m.Phase != records.Over:
		return games.Refuse("A match can be reviewed once it is over. Until then, you are on your own.")
	}
	return nil
}

// Review has the game coach one page of a finished match, in the thinking pool.
// The game gets what the viewer's seat may know: a code that a person made up
// can stay between the players.
func (h *Host) Review(ctx context.Context, m *records.Match, round, number int, viewer games.Viewer) (Page, error) {
	rounds := append(slices.Clone(m.Earlier), m.State)
	page := Page{Round: min(round, len(rounds)-1), Number: number}
	game := h.opts.Catalog.Game(m.Game)
	if game == nil {
		return page, nil
	}
	final, err := game.Load(rounds[page.Round].Version, rounds[page.Round].Data)
	if err != nil {
		h.opts.Log.Debug("a match cannot be replayed", "match", m.ID, "error", err)
		return page, nil
	}
	page.Commitment = Commit(m, page.Round, final)
	if !final.Reviewable() {
		return page, nil
	}
	final = final.Redact(viewer.Seat)
	return ponder(ctx, h.pool, func(thinking context.Context) (Page, error) {
		page := page
		if page.View, page.Pages = final.Review(thinking, number, viewer); number >= page.Pages && page.Pages > 0 {
			page.Number = page.Pages - 1
			page.View, _ = final.Review(thinking, page.Number, viewer)
		}
		return page, nil
	})
}
