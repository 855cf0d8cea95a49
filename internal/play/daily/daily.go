// Package daily is the puzzle of the day: a private match whose secret is the same
// for everyone, with one attempt each.
package daily

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// Service is safe for concurrent use. All of its fields are required.
type Service struct {
	Store   storage.Store
	Host    *match.Host
	Catalog catalog.Catalog
	Clock   clock.Clock
}

// Games returns the games that have a puzzle.
func (s *Service) Games() []games.Game {
	return slices.DeleteFunc(slices.Clone(s.Catalog), func(g games.Game) bool {
		_, has := g.Puzzle(time.Sunday)
		return !has
	})
}

// Default is the first of [Service.Games] that a server has not switched off.
func (s *Service) Default(ctx context.Context, guild string) (games.Game, error) {
	settings, err := records.SettingsKey(guild).Read(ctx, s.Store)
	all := s.Games()
	first := slices.IndexFunc(all, func(g games.Game) bool { return !slices.Contains(settings.GamesOff, g.Info().ID) })
	return all[max(first, 0)], err
}

// Open returns a person's puzzle of the UTC day: a new one, the one that they are
// in the middle of, or the one that they have finished, whose result then enters
// this server's leaderboard too. Yesterday's comes first, for as long as they can
// still finish it.
func (s *Service) Open(ctx context.Context, ix *chat.Interaction, game games.Game) (scene match.Scene, err error) {
	info, now := game.Info(), s.Clock.Now().UTC()
	options, has := game.Puzzle(now.Weekday())
	if !has {
		return scene, games.Refuse("%s has no daily puzzle. Pick a game from the list.", locale.Text(info.Name))
	}
	_, terms, err := challenge.Request{Game: game, Options: options}.Plan(false)
	if err != nil {
		return scene, err
	}
	terms.TimeLimit = records.ToMillis(records.PuzzleCloses(now).Sub(now))
	today, yesterday := now.Format(time.DateOnly), now.AddDate(0, 0, -1).Format(time.DateOnly)
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		key := puzzleKey(tx)
		id := match.DeriveID(key, yesterday, info.ID, ix.User.ID)
		if !s.playable(tx, id) {
			id = match.DeriveID(key, today, info.ID, ix.User.ID)
		}
		if records.MatchKey(id).Exists(tx) {
			scene, err = s.resume(tx, ix, id)
			return err
		}
		_, err = s.Host.Open(tx, match.Spec{
			ID: id, Terms: terms, Policy: records.PuzzlePolicy(now), Origin: records.PuzzleEnded,
			Sides: []records.Side{match.PersonSide(tx, ix)}, Creator: ix.User.ID, Seed: match.DeriveSeed(key, today, info.ID),
		})
		if err == nil {
			scene, err = s.Host.Annotate(tx, id, func(m *records.Match) { m.Daily = today })
		}
		return err
	})
	return scene, err
}

// playable says whether a puzzle is stored, and can still be finished.
func (s *Service) playable(tx *records.Tx, id string) bool {
	scene, err := s.Host.Read(tx, id)
	return err == nil && scene.Round != nil && len(scene.Match.Turns) > 0 && !scene.Match.Turns[0].Deadline.Passed(scene.Now())
}

func (s *Service) resume(tx *records.Tx, ix *chat.Interaction, id string) (match.Scene, error) {
	scene, err := s.Host.Resume(tx, ix, id)
	if err != nil {
		return scene, err
	}
	if scene.Match.Creator != ix.User.ID {
		return scene, games.Refuse("You opened today's puzzle before you had your data deleted, and there is one attempt a day. The next comes %s.",
			markup.Relative(s.next()))
	}
	enter(tx, ix, scene.Match)
	return scene, nil
}

// enter puts a finished puzzle on the leaderboard of the interaction's server.
func enter(tx *records.Tx, ix *chat.Interaction, m *records.Match) {
	records.Meet(tx, ix.GuildID, ix.User.ID, ix.User.Name, ix.User.Username)
	stats.EnterDaily(tx, ix.GuildID, ix.User.ID, m.Game, m.Daily)
}

// Share returns a person's finished puzzle, to be posted. It does so once.
func (s *Service) Share(ctx context.Context, ix *chat.Interaction, id string) (scene match.Scene, err error) {
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		scene, err = s.Host.Read(tx, id)
		switch m := scene.Match; {
		case err != nil:
			return err
		case m.Daily == "" || m.Creator != ix.User.ID || m.Phase != records.Over:
			return games.Refuse("You can share a daily puzzle of your own, once it is finished. Play today's with `/daily`.")
		case m.Shared:
			return games.Refuse("You have shared this result already. The next puzzle comes %s.", markup.Relative(s.next()))
		}
		enter(tx, ix, scene.Match)
		scene, err = s.Host.Annotate(tx, id, func(m *records.Match) { m.Shared = true })
		return err
	})
	return scene, err
}

// next is when the next puzzle comes.
func (s *Service) next() time.Time {
	return records.PuzzleCloses(s.Clock.Now()).Add(-records.PuzzleGrace)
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
