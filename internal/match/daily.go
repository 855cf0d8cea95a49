package match

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

const (
	day = 24 * time.Hour
	// PuzzleGrace is how long after midnight a day's puzzle can be finished.
	PuzzleGrace = 15 * time.Minute
	// maxParMoves stops a bot that would never solve its own puzzle.
	maxParMoves = 200
)

// PuzzleCloses is when the puzzle of the UTC day that holds a time closes.
func PuzzleCloses(t time.Time) time.Time { return t.UTC().Truncate(day).Add(day + PuzzleGrace) }

// Daily opens a person's puzzle of the UTC day: a new one, the one that they
// are in the middle of, or the one that they have finished, in whichever server.
// Yesterday's comes first, for as long as they can still finish it.
func (h *Host) Daily(ctx context.Context, ix *chat.Interaction, game games.Game) (Scene, error) {
	info, now := game.Info(), h.opts.Clock.Now().UTC()
	options, ok := game.Puzzle(now.Weekday())
	if !ok {
		return Scene{}, games.Refuse("%s has no daily puzzle. Pick a game from the list.", info.Name)
	}
	return h.transact(ctx, func(tx *records.Tx) (*change, error) {
		settings, err := Admit(tx, ix, info)
		if err != nil {
			return nil, err
		}
		key, today := puzzleKey(tx), now.Format(time.DateOnly)
		yesterday, err := h.load(tx, deriveID(key, now.Add(-day).Format(time.DateOnly), info.ID, ix.User.ID))
		if err == nil && yesterday.Match.Phase == records.Live && yesterday.overdue() == nil {
			return yesterday, yesterday.resume(ix, settings)
		}
		id := deriveID(key, today, info.ID, ix.User.ID)
		if c, err := h.load(tx, id); err == nil {
			return c, c.resume(ix, settings)
		}
		_, terms, err := Request{Game: game, Options: options}.plan(false)
		if err != nil {
			return nil, err
		}
		seed := derive(key, today, info.ID)
		c := h.begin(tx, &records.Match{ID: id, Phase: records.Live, Terms: terms, Creator: ix.User.ID, Daily: today, Seed: seed[:seedBytes]})
		c.Match.Sides = []records.Side{c.person(ix, settings)}
		c.Match.TimeLimit = records.ToMillis(PuzzleCloses(now).Sub(now))
		return c, c.startRound()
	})
}

// resume moves an unfinished puzzle to where its player is, so that typed guesses
// follow them, and the result goes on that server's board.
func (c *change) resume(ix *chat.Interaction, settings records.Settings) error {
	m := c.Match
	if m.Creator != ix.User.ID {
		return games.Refuse("You opened today's puzzle before you had your data deleted, and there is one attempt a day. The next comes %s.",
			markup.Relative(PuzzleCloses(c.host.opts.Clock.Now()).Add(-PuzzleGrace)))
	}
	if c.before = m.Entries(); m.Phase == records.Live {
		side, here := &m.Sides[0], c.person(ix, settings)
		side.Guild, side.Channel, side.Name = here.Guild, here.Channel, here.Name
		m.Resumed = c.now
	}
	return nil
}

func puzzleKey(tx *records.Tx) []byte {
	key := records.PuzzleSecretKey.Get(tx)
	if key == nil {
		key = make([]byte, 32)
		rand.Read(key)
		records.PuzzleSecretKey.Put(tx, key)
	}
	return key
}

// Par is the bot's score at a daily puzzle. The first answer of a day is stored,
// so that everyone is held to the same.
func (h *Host) Par(ctx context.Context, m *records.Match) (int, error) {
	key := records.ParKey(m.Game)
	par, err := key.Read(ctx, h.opts.Store)
	game := h.opts.Catalog.Game(m.Game)
	if err != nil || par.Day == m.Daily || game == nil {
		return par.Score, err
	}
	score, err := ponder(ctx, h.pool, func(thinking context.Context) (int, error) { return solve(thinking, game, m) })
	if err != nil {
		return 0, err
	}
	err = records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
		switch par = key.Get(tx); {
		case par.Day < m.Daily:
			key.Put(tx, records.Par{Day: m.Daily, Score: score})
		case par.Day == m.Daily:
			score = par.Score
		}
		return nil
	})
	return score, err
}

func solve(ctx context.Context, game games.Game, m *records.Match) (int, error) {
	round, rng := game.Start(setup(m), chance(m, "start")), chance(m, "par")
	for range maxParMoves {
		if result := round.Status().Result; result != nil {
			return result.Scores[0], nil
		}
		var err error
		if round, err = round.Apply(0, round.Think(ctx, games.Bot{Level: games.Expert}, rng).Move, rng); err != nil {
			return 0, broken("its own bot's move", err)
		}
	}
	return 0, fmt.Errorf("%w: the bot did not solve the puzzle in %d moves", errFault, maxParMoves)
}
