package match

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// recentMatches is how many of a person's matches are remembered as acted in.
	recentMatches = 30
	// justEnded is how long a person may take to notice that a match is over.
	justEnded = 2 * time.Minute
)

// makeCurrent makes a match a person's current one in its channel.
func makeCurrent(tx *records.Tx, user, id string) {
	key := records.CurrentKey(user)
	ids := key.Get(tx)
	if len(ids) == 0 || ids[0] != id {
		ids = slices.Insert(without(ids, id), 0, id)
		key.Put(tx, ids[:min(len(ids), recentMatches)])
	}
}

// Pick reads a match and, if it is the person's to act in, makes it their current
// one. Every change that they make to a match does that too.
func (h *Host) Pick(ctx context.Context, ix *chat.Interaction, id string) (scene Scene, err error) {
	err = records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
		scene, err = h.Read(tx, id)
		if err == nil && scene.Match.Phase != records.Over && scene.Belongs(ix) {
			makeCurrent(tx, ix.User.ID, id)
		}
		return err
	})
	return scene, err
}

// Belongs says whether the match is a person's to act in, where they are.
func (s Scene) Belongs(ix *chat.Interaction) bool {
	m := s.Match
	if seat := m.SeatOf(ix.User.ID, ix.Channel.ID); seat != games.NoSeat {
		return m.Sides[seat].Channel == ix.Channel.ID
	}
	return m.Creator == ix.User.ID && m.Sides[m.Home].Channel == ix.Channel.ID
}

// CurrentMatch returns the match that a person last acted in, in the interaction's
// channel. If that one is over, it returns one of theirs that has only just ended.
// Otherwise the scene is empty.
func (h *Host) CurrentMatch(ctx context.Context, ix *chat.Interaction) (Scene, error) {
	ids, err := records.CurrentKey(ix.User.ID).Read(ctx, h.opts.Store)
	if err != nil {
		return Scene{}, err
	}
	latest := true
	for scene, err := range h.scenes(ctx, ids) {
		switch m := scene.Match; {
		case err != nil:
			return Scene{}, err
		case !scene.Belongs(ix):
		case m.End == nil && latest, m.End != nil && scene.now.Sub(m.End.Clock) < justEnded:
			return scene, nil
		default:
			latest = false
		}
	}
	return Scene{}, nil
}

// Here reads the matches of the interaction's channel that are not over, the latest
// first. own has those that are the person's to act in, with their private ones.
func (h *Host) Here(ctx context.Context, ix *chat.Interaction) (own, others []Scene, err error) {
	all, err := h.listed(ctx, records.ChannelMatches(ix.Channel.ID), records.PrivateMatches(ix.User.ID))
	opened := func(s Scene) records.Instant { return max(s.Match.Began, s.Match.Resumed) }
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Scene) int { return cmp.Compare(opened(b), opened(a)) })
	for _, scene := range all {
		if scene.Belongs(ix) {
			own = append(own, scene)
		} else if !scene.Match.Policy.Private {
			others = append(others, scene)
		}
	}
	return own, others, err
}

// listed reads the matches of some lists.
func (h *Host) listed(ctx context.Context, lists ...records.List) (all []Scene, err error) {
	var ids []string
	err = records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		for _, list := range lists {
			ids = append(ids, list.Get(tx)...)
		}
		return nil
	})
	for scene, err := range h.scenes(ctx, ids) {
		if err != nil {
			return nil, err
		}
		all = append(all, scene)
	}
	return all, err
}

// scenes reads matches one by one, and passes over those that are gone or damaged.
func (h *Host) scenes(ctx context.Context, ids []string) iter.Seq2[Scene, error] {
	return func(yield func(Scene, error) bool) {
		for _, id := range ids {
			scene, err := h.Scene(ctx, id)
			if !errors.Is(err, ErrGone) && !yield(scene, err) {
				return
			}
		}
	}
}
