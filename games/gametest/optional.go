package gametest

import (
	"bytes"
	"strings"

	"github.com/parlor/parlor/games"
)

// checkEnd checks a finished state's views, review and share.
func (p *playout) checkEnd(final games.Round) {
	p.checkViews(final, len(p.steps) > 2)
	v := private(p.viewer(0))
	if final.Reviewable() {
		_, pages := final.Review(expired(), 0, v)
		if pages < 1 {
			failf("a review has %d pages", pages)
		}
		for i, page := range []int{pages - 1, p.rng.IntN(pages), 0} {
			view, again := final.Review(expired(), page, v)
			if again != pages || view.Text == "" || len(view.Rows) > 0 {
				failf("page %d of a review must have text, no rows and the same count of %d pages, not %d:\n%s", page, pages, again, spell(view))
			}
			checkView(view, v, false)
			if i == 0 {
				p.checkWithPieces(view, v, false, func(v games.Viewer) games.View {
					view, _ := final.Review(expired(), page, v)
					return view
				})
			}
			if i == 0 && p.seed == 1 {
				checkPicture(view)
			}
		}
	}
	if p.plan.Mode == games.Solo {
		share := final.Share(v)
		checkView(games.View{Text: share}, v, false)
		p.checkWithPieces(games.View{}, v, false, func(v games.Viewer) games.View { return games.View{Text: final.Share(v)} })
		// A shorter secret could turn up by chance, as a count.
		if secret := final.Secret(); len(secret) > 2 && strings.Contains(share, secret) {
			failf("the share gives the secret %q away: %s", secret, share)
		}
	}
}

// checkLearner keeps the memory, which the next playout thinks with.
func (p *playout) checkLearner(final games.Round) {
	if !p.plan.Learns {
		return
	}
	for seat := range games.Seat(p.setup.Seats) {
		before := bytes.Clone(p.memory)
		after := final.Learn(seat, p.memory)
		if !bytes.Equal(before, p.memory) {
			failf("Learn changed the memory that it was given")
		}
		if !bytes.Equal(after, final.Learn(seat, before)) {
			failf("Learn draws different lessons from one round")
		}
		p.memory = after
	}
}
