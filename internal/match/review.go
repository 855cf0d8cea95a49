package match

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match/pool"
	"github.com/parlor/parlor/internal/records"
)

// Page is a page of the replay of a finished match.
type Page struct {
	// Round and Number count from 0. Pages is how many the round has, or 0 if it
	// cannot be replayed.
	Round, Number, Pages int
	View                 games.View
	Seals                []Seal
}

// Reviewed reads a finished match for someone who wants its replay, with its people
// under the names that they have now, and says how that person likes games shown.
// It refuses anyone for whom the match was not on show.
func (h *Host) Reviewed(ctx context.Context, ix *chat.Interaction, id string) (scene Scene, look records.Look, err error) {
	err = records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		c, err := h.load(tx, id)
		if err != nil {
			return err
		}
		m := c.Match
		here := !m.Policy.Private && ix.GuildID != "" && slices.ContainsFunc(m.Sides, func(side records.Side) bool { return side.Guild == ix.GuildID })
		switch {
		case !here && m.Board(ix.Channel.ID) == nil && !slices.Contains(m.People(), ix.User.ID):
			return games.Refuse("That match is not yours to review. `/history` lists the ones played in this server.")
		case m.Phase != records.Over:
			return games.Refuse("A match can be reviewed once it is over. Until then, you are on your own.")
		case c.Withheld():
			return games.Refuse("The review shows the answer, which others are still looking for. It opens %s.", markup.Relative(m.Policy.OpenUntil))
		}
		c.rename()
		scene, look = c.Scene, records.ProfileKey(ix.User.ID).Get(tx).Look()
		return nil
	})
	return scene, look, err
}

// Review has the game coach one page of a finished match, in the thinking pool and
// from the asker's share of it. The game gets what the viewer's seat may know: a
// code that a person made up can stay between the players.
func (h *Host) Review(ctx context.Context, ix *chat.Interaction, scene Scene, round, number int, viewer games.Viewer) (Page, error) {
	m := scene.Match
	rounds := append(slices.Clone(m.Earlier), m.State)
	page := Page{Round: min(round, len(rounds)-1), Number: number}
	if scene.game == nil {
		return page, nil
	}
	final, err := restore(scene.game, rounds[page.Round])
	if err != nil {
		h.opts.Log.Debug("a match cannot be replayed", "match", m.ID, "error", err)
		return page, nil
	}
	page.Seals = Seals(m, page.Round, final)
	if !final.Reviewable() {
		return page, nil
	}
	final = final.Redact(viewer.Seat)
	pieces := crc32.ChecksumIEEE(fmt.Append(nil, viewer.Pieces))
	key := fmt.Sprintf("%s %d %d %d %s %x %t %s %q", m.ID, page.Round, number, viewer.Seat, viewer.Display, pieces, viewer.Pictures, ix.Locale, viewer.Names)
	return h.reviews.get(key, func() (Page, bool, error) {
		whole := false
		page, err := think(ctx, h.pool, ix.User.ID, func(thinking context.Context) (Page, error) {
			page := page
			page.View, page.Pages = final.Review(thinking, number, viewer)
			if number >= page.Pages && page.Pages > 0 {
				page.Number = page.Pages - 1
				page.View, _ = final.Review(thinking, page.Number, viewer)
			}
			whole = !pool.Hurried(thinking)
			return page, nil
		})
		return page, err == nil && whole, err
	})
}

// keptPages is how many pages of reviews are kept at least, and half of the most.
const keptPages = 512

// reviewCache keeps the latest pages, and works each out once.
type reviewCache struct {
	working singleflight.Group

	mu           sync.Mutex
	newer, older map[string]Page
}

// get returns a kept page, or else the one from work, which says whether to keep it.
func (c *reviewCache) get(key string, work func() (Page, bool, error)) (Page, error) {
	page, err, _ := c.working.Do(key, func() (any, error) {
		c.mu.Lock()
		page, kept := c.newer[key]
		if !kept {
			page, kept = c.older[key]
		}
		c.mu.Unlock()
		if kept {
			return page, nil
		}
		page, keep, err := work()
		if keep {
			c.keep(key, page)
		}
		return page, err
	})
	return page.(Page), err
}

func (c *reviewCache) keep(key string, page Page) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.newer == nil || len(c.newer) == keptPages {
		c.newer, c.older = make(map[string]Page), c.newer
	}
	c.newer[key] = page
}
