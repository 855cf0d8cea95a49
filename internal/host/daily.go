package host

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// PuzzleGrace is how long after midnight a day's puzzle can be finished.
	PuzzleGrace = 15 * time.Minute
	// maxParMoves stops a bot that would never solve its own puzzle.
	maxParMoves = 200
)

// Daily opens a person's puzzle of the UTC day: a new one, the one that they
// are in the middle of, or the one that they have finished, in whichever server.
func (h *Host) Daily(ctx context.Context, ix *chat.Interaction, game games.Game) (Scene, error) {
	info, today := game.Info(), h.opts.Clock.Now().UTC().Truncate(24*time.Hour)
	options, ok := game.Puzzle(today.Weekday())
	if !ok {
		return Scene{}, games.Refuse("%s has no daily puzzle. Pick a game from the list.", info.Name)
	}
	return h.transact(ctx, func(tx *records.Tx) (*change, error) {
		settings, err := Admit(tx, ix, info)
		if err != nil {
			return nil, err
		}
		key, day := puzzleKey(tx), today.Format(time.DateOnly)
		id := deriveID(key, day, info.ID, ix.User.ID)
		if c, err := h.load(tx, id); err == nil {
			c.before = c.Match.Entries()
			// Typed guesses follow the person to wherever they resume.
			c.Match.Sides[0].Channel = ix.Channel.ID
			return c, nil
		}
		_, terms, err := Request{Game: game, Options: options}.plan(false)
		if err != nil {
			return nil, err
		}
		seed := derive(key, day, info.ID)
		c := h.begin(tx, &records.Match{ID: id, Phase: records.Live, Terms: terms, Creator: ix.User.ID, Daily: day, Seed: seed[:seedBytes]})
		c.Match.Sides = []records.Side{c.person(ix, settings)}
		c.Match.TimeLimit = records.ToMillis(today.Add(24*time.Hour + PuzzleGrace).Sub(h.opts.Clock.Now()))
		return c, c.startRound()
	})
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
