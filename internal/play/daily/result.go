package daily

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/stats"
)

// Result is what a finished puzzle is measured against.
type Result struct {
	// Par is the bot's score at the same puzzle.
	Par    int
	Streak stats.Streak
	// Next is when the next puzzle comes.
	Next time.Time
}

// Result returns the result of a finished puzzle.
func (s *Service) Result(ctx context.Context, scene match.Scene) (Result, error) {
	par, err := s.par(ctx, scene)
	if err != nil {
		return Result{}, err
	}
	m, result := scene.Match, Result{Par: par, Next: s.next()}
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		result.Streak = stats.DailyStreak(tx, m.Creator, m.Game, m.Daily)
		return nil
	})
	return result, err
}

// Jobs returns the chore that a puzzle's end queues. It settles the day's par, also
// when nobody is there to ask for it, so that later players need not wait.
func (s *Service) Jobs() chores.Jobs {
	return chores.Jobs{records.PuzzleEnded: {Lease: time.Minute, Do: func(ctx context.Context, id string) (*records.Chore, error) {
		scene, err := s.Host.Scene(ctx, id)
		if err == nil && scene.Round != nil {
			_, err = s.par(ctx, scene)
		}
		if errors.Is(err, match.ErrGone) {
			err = nil
		}
		return nil, err
	}}}
}

// par is the bot's score at a puzzle. The first answer of a day is stored, so that
// everyone is held to the same.
func (s *Service) par(ctx context.Context, scene match.Scene) (int, error) {
	m, key := scene.Match, records.ParKey(scene.Match.Game)
	par, err := key.Read(ctx, s.Store)
	if err != nil || par.Day == m.Daily || scene.Round == nil {
		return par.Score, err
	}
	score, err := s.Host.BotScore(ctx, scene)
	if err != nil {
		return 0, err
	}
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		switch par := key.Get(tx); {
		case par.Day < m.Daily:
			key.Put(tx, records.Par{Day: m.Daily, Score: score})
		case par.Day == m.Daily:
			score = par.Score
		}
		return nil
	})
	return score, err
}
