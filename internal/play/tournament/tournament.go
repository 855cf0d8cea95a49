// Package tournament runs tournaments: sign-up, the start, a match for each pairing,
// and the champion. The rules of each format are in package format.
//
// A tournament is one record, and every change to it is one commit that also sets
// its next chore. A match is opened, and its result taken, in such a commit, so each
// happens once however many processes try, and a crash loses nothing.
//
// A method that takes an interaction returns a [*games.Refusal] for what the person
// may not do, and has then changed nothing.
package tournament

import (
	"context"
	"encoding/json"
	"hash/maphash"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// ErrGone is the refusal for a tournament that is not stored.
var ErrGone = games.Refuse("This tournament is no longer stored. `/tournament list` shows those under way, and `/champions` past winners.")

var errOver = games.Refuse("This tournament is over. `/tournament list` shows those under way.")

const (
	// cardGap is the least time between two revisions that no click paints. It leaves
	// the boards four of the five edits that a channel gets in that time.
	cardGap = 5 * time.Second
	// retryAfter is how long a process has for what follows its commit.
	retryAfter = 10 * time.Second
	// A running tournament is looked over unprompted each liveCheck, or slowCheck at a
	// slow pace.
	liveCheck = time.Minute
	slowCheck = 15 * time.Minute
)

// Service is safe for concurrent use. All of its exported fields are required.
type Service struct {
	Store   storage.Store
	Host    *match.Host
	Clock   clock.Clock
	Log     *slog.Logger
	BotName string
	// Owed is called with a tournament whose card or notice is owed. It must not
	// block, and reports back through [Service.Delivered].
	Owed func(*records.Tournament)
	// Nudge says that a chore is due.
	Nudge func()

	// locks spare a process conflicts with itself. Nothing relies on them.
	locks [64]sync.Mutex
}

// Ref names a tournament.
type Ref struct{ Guild, ID string }

// RefOf names a stored tournament.
func RefOf(t *records.Tournament) Ref { return Ref{t.Guild(), t.ID} }

// change is one attempt to move a tournament on. It runs again after a conflict.
type change struct {
	Scene
	service *Service
	tx      *records.Tx
	// now is the time of day, and played the time on the match clock.
	now    time.Time
	played records.Instant
	// opened has the matches to announce after the commit.
	opened []match.Scene
	// answered is set if an interaction's answer is about to show the card, and
	// urgent if the card should not wait for its turn.
	answered, urgent bool
	// tending is set if whoever commits goes on to open and end matches.
	tending bool
	deleted bool
}

func (s *Service) begin(tx *records.Tx, scene Scene) *change {
	return &change{Scene: scene, service: s, tx: tx, now: s.Clock.Now(), played: s.Host.Now()}
}

var lockSeed = maphash.MakeSeed()

func (s *Service) lock(ref Ref) (unlock func()) {
	mu := &s.locks[maphash.Comparable(lockSeed, ref)%uint64(len(s.locks))]
	mu.Lock()
	return mu.Unlock
}

// update changes a stored tournament, and sets off what follows.
func (s *Service) update(ctx context.Context, ref Ref, act func(*change) error) (c *change, err error) {
	defer s.lock(ref)()
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		scene, err := load(tx, ref)
		if err != nil {
			return err
		}
		c = s.begin(tx, scene)
		if c.Phase == records.Live && c.Rules == nil {
			c.callOff(records.Unreadable)
		}
		if c.Phase == records.Live && c.Ends.Passed(c.played) && c.Rules.TimeUp() {
			c.Closes, c.Stale = 0, true
		}
		if err := act(c); err != nil {
			return err
		}
		return c.save()
	})
	if err != nil {
		return nil, err
	}
	for _, scene := range c.opened {
		s.Host.Announce(scene)
	}
	if c.Owes() && !c.answered && !c.deleted {
		s.Owed(c.Tournament)
	}
	if !c.tending && c.Wake.Passed(records.Unix(c.now)) {
		s.Nudge()
	}
	return c, nil
}

// act is update for an interaction, which a tournament that is over refuses.
func (s *Service) act(ctx context.Context, ix *chat.Interaction, id string, act func(*change) error) error {
	_, err := s.update(ctx, Ref{ix.GuildID, id}, func(c *change) error {
		if c.Phase == records.Over {
			return errOver
		}
		// The caller answers a click on the card with the card.
		c.answered = ix.MessageID != "" && !ix.Private
		if ix.Channel.ID == c.Card.Channel {
			c.Card.Files, c.Card.NoThreads = ix.Channel.App.Has(chat.AttachFiles), !ix.Channel.BotCanStartThread()
		}
		return act(c)
	})
	return err
}

func (c *change) save() (err error) {
	if c.deleted {
		records.DeleteTournament(c.tx, c.Tournament)
		return nil
	}
	if c.Phase == records.Live && c.Rules.Over() {
		c.crown()
	}
	if c.Rules != nil {
		if c.State, err = json.Marshal(c.Rules); err != nil {
			return err
		}
	}
	if c.urgent || c.Stale && (c.answered || c.now.Sub(wall(c.Drawn)).Abs() >= cardGap) {
		c.Card.Rev++
		c.Stale, c.Drawn = false, records.Unix(c.now)
	}
	records.SaveTournament(c.tx, c.Tournament, c.nextWake())
	return nil
}

// nextWake is the earliest time at which there may be something to do.
func (c *change) nextWake() time.Time {
	times := []records.Instant{c.Expires, c.Starts, c.Remind}
	after := func(d time.Duration) { times = append(times, records.Unix(c.now.Add(d))) }
	if c.Phase == records.Live && c.Terms.Slow {
		after(slowCheck)
	} else if c.Phase == records.Live {
		after(liveCheck)
	}
	if c.Closes != 0 {
		times = append(times, records.Unix(c.service.Host.Wall(c.Ends)))
	}
	if c.Stale {
		times = append(times, c.Drawn.Add(cardGap))
	}
	switch busy := c.Blocked == 0 && len(c.unopened()) > 0 || len(c.abandoned()) > 0; {
	case busy && !c.tending:
		return c.now
	case busy, c.Owes():
		after(retryAfter)
	}
	return wall(slices.Min(slices.DeleteFunc(times, func(t records.Instant) bool { return t == 0 })))
}

func wall(unix records.Instant) time.Time { return time.UnixMilli(int64(unix)) }

// load reads a tournament, without names.
func load(tx *records.Tx, ref Ref) (Scene, error) {
	t := records.TournamentKey(ref.Guild, ref.ID).Get(tx)
	if t == nil || RefOf(t) != ref {
		return Scene{}, ErrGone
	}
	return sceneOf(t), nil
}

func sceneOf(t *records.Tournament) Scene {
	var rules format.State
	if json.Unmarshal(t.State, &rules) != nil || rules.Entrants != len(t.Entrants) {
		return Scene{Tournament: t}
	}
	return Scene{Tournament: t, Rules: &rules}
}
