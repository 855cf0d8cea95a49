// Package hub gathers what a person could play next: the turns that wait for them,
// the puzzles of the day, what others have opened, and the games, the popular ones
// first. It only reads. A match that is chosen here starts as a command would start it.
package hub

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Options are what a service works with. All are required.
type Options struct {
	Store   storage.Store
	Host    *match.Host
	Catalog catalog.Catalog
	Clock   clock.Clock
	// Visible returns the channels of a server that whoever acted can view, or nil if
	// that cannot be found out.
	Visible func(context.Context, *chat.Interaction) map[string]bool
}

// Service is safe for concurrent use.
type Service struct {
	opts Options
	// plays has each server's count of matches by game.
	plays     memory[string, map[string]int]
	opponents memory[pairing, Opponent]
}

// New returns a service.
func New(o Options) *Service {
	return &Service{
		opts:      o,
		plays:     newMemory[string, map[string]int](o.Clock, recount),
		opponents: newMemory[pairing, Opponent](o.Clock, chat.TokenLife),
	}
}

// Games returns the games that are on where a person is, the most played first. With an
// opponent, it leaves out those that cannot be played against one.
func (s *Service) Games(ctx context.Context, ix *chat.Interaction, contest bool) ([]games.Game, error) {
	settings, err := records.SettingsKey(ix.GuildID).Read(ctx, s.opts.Store)
	if err != nil {
		return nil, err
	}
	on := slices.DeleteFunc(slices.Clone(s.opts.Catalog), func(g games.Game) bool {
		return slices.Contains(settings.GamesOff, g.Info().ID) || len(Variants(g, contest)) == 0
	})
	plays, err := s.played(ctx, ix.GuildID)
	slices.SortStableFunc(on, func(a, b games.Game) int { return plays[b.Info().ID] - plays[a.Info().ID] })
	return on, err
}

// Obstacle returns the refusal that any match of a game would meet where a person is, or nil.
func (s *Service) Obstacle(ctx context.Context, ix *chat.Interaction, game games.Game) (*games.Refusal, error) {
	err := records.View(ctx, s.opts.Store, func(tx *records.Tx) error {
		return s.opts.Host.Admit(tx, records.Terms{Game: game.Info().ID}, match.PersonSide(tx, ix), match.NewBoard(ix, ix.Channel))
	})
	if refusal, refused := errors.AsType[*games.Refusal](err); refused {
		return refusal, nil
	}
	return nil, err
}
