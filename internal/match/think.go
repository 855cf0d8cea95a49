package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match/pool"
	"github.com/parlor/parlor/internal/records"
)

const (
	// thinkLease is how long a process has for the bot's move before any other
	// takes it up.
	thinkLease = 8 * time.Second
	// A quick bot has quickThought for a reply, and makes at most maxQuickReplies
	// in a row.
	quickThought    = 50 * time.Millisecond
	maxQuickReplies = 64
	moveTimeout     = 10 * time.Second
)

// quickReplies makes a quick bot's moves, so that they share the commit and the
// redraw of the move that they answer.
func (c *change) quickReplies() (games.Status, error) {
	m := c.Match
	for range maxQuickReplies {
		status := c.Round.Status()
		i := slices.IndexFunc(status.Turns, func(t games.Turn) bool { return m.Sides[t.Seat].Kind == records.Bot })
		if i < 0 || !m.Quick || m.ForShow() {
			return status, nil
		}
		seat := status.Turns[i].Seat
		ctx, cancel := context.WithTimeout(context.Background(), quickThought)
		thought := c.think(ctx, c.tx, seat)
		cancel()
		if err := c.applyThought(seat, thought); err != nil {
			return status, err
		}
	}
	return c.Round.Status(), nil
}

func (s Scene) think(ctx context.Context, tx *records.Tx, seat games.Seat) games.Thought {
	m := s.Match
	bot := games.Bot{Seat: seat, Level: m.Level}
	if m.Learns {
		bot.Memory = records.LearnedKey(m).Get(tx).Memory
	}
	return s.Round.Think(ctx, bot, stepChance(m, "think", seat))
}

func (c *change) applyThought(seat games.Seat, thought games.Thought) error {
	if err := c.apply(seat, thought.Move); err != nil {
		return broken("its own bot's move", err)
	}
	c.Match.Reason = thought.Reason
	return nil
}

// prompt has the pool think about each move that the bot owes.
func (h *Host) prompt(scene Scene) {
	m := scene.Match
	for _, t := range m.Turns {
		if t.Think == 0 || scene.Round == nil {
			continue
		}
		key := fmt.Sprintf("%s/%d/%d/%d", m.ID, m.Round, t.Seat, m.Sides[t.Seat].Step)
		rank := pool.Move
		if m.ForShow() {
			rank = pool.Show
		}
		h.pool.Submit(pool.Job{Key: key, Owner: m.Creator, Rank: rank, Work: func(ctx context.Context) func(context.Context) {
			var thought games.Thought
			err := records.View(context.WithoutCancel(ctx), h.opts.Store, func(tx *records.Tx) (err error) {
				defer contain(&err)
				thought = scene.think(ctx, tx, t.Seat)
				return nil
			})
			return func(ctx context.Context) { h.submit(ctx, m, t.Seat, thought, err) }
		}})
	}
}

// submit makes the move that the bot thought of, unless it is no longer awaited.
func (h *Host) submit(ctx context.Context, then *records.Match, seat games.Seat, thought games.Thought, failure error) {
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	err := h.unprompted(ctx, then.ID, func(c *change) error {
		m := c.Match
		switch {
		case m.Turn(seat) == nil || m.Round != then.Round || m.Sides[seat].Step != then.Sides[seat].Step:
			return nil
		case failure != nil:
			return failure
		}
		if err := c.applyThought(seat, thought); err != nil {
			return err
		}
		return c.proceed()
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		h.opts.Log.Error("the bot's move failed, and will be tried again", "match", then.ID, "error", err)
	}
}

// BotScore is what the expert bot scores from the start of a solo match.
func (h *Host) BotScore(ctx context.Context, scene Scene) (int, error) {
	m := scene.Match
	if scene.game == nil {
		return 0, ErrGone
	}
	return think(ctx, h.pool, m.Creator, func(ctx context.Context) (int, error) {
		round, rng := scene.game.Start(setup(m), chance(m, "start")), chance(m, "par")
		for range maxSteps {
			if result := round.Status().Result; result != nil {
				return result.Scores[0], nil
			}
			var err error
			if round, err = round.Apply(0, round.Think(ctx, games.Bot{Level: games.Expert}, rng).Move, rng); err != nil {
				return 0, broken("its own bot's move", err)
			}
		}
		return 0, fmt.Errorf("%w: the bot did not finish in %d moves", errFault, maxSteps)
	})
}

// think runs work in the pool for a person, and waits for it. A panic becomes an error.
func think[T any](ctx context.Context, p *pool.Pool, owner string, work func(context.Context) (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	done := make(chan answer, 1)
	p.Submit(pool.Job{Owner: owner, Rank: pool.Question, Work: func(thinking context.Context) func(context.Context) {
		var a answer
		defer func() { done <- a }()
		defer contain(&a.err)
		if a.err = ctx.Err(); a.err == nil {
			a.value, a.err = work(thinking)
		}
		return nil
	}})
	select {
	case a := <-done:
		return a.value, a.err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
