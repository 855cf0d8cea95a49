package match

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

var (
	// ErrStale comes with a refusal whose cause is a message that is out of date.
	ErrStale = errors.New("stale board")
	// ErrGone is the refusal for a match that is not stored.
	ErrGone = games.Refuse("This match is no longer stored. Start a new one: `/help` lists the games.")

	// errFault marks what would fail the same way every time: a panic, or a
	// game that breaks its contract.
	errFault   = errors.New("fault")
	errOverdue = errors.New("overdue")
)

func stale(refusal error) error { return errors.Join(ErrStale, refusal) }

// contain turns a panic into a fault. Defer it.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: panic: %v\n%s", errFault, cause, debug.Stack())
	}
}

// recentInteractions is how many a match remembers. A click also names the step
// that it is for, so only typed moves rely on them.
const recentInteractions = 6

// change is one attempt to move a match on. It runs again after a conflict.
type change struct {
	Scene
	host   *Host
	tx     *records.Tx
	before records.Entries
	// boardBefore is the first board, as it was stored.
	boardBefore records.Board
	// obsolete is a redraw that the change has replaced or dropped.
	obsolete records.Redraw
	// unreadable says why a match that has started has no Round.
	unreadable error
	// actor is the seat whose interaction this is, if it is one.
	actor games.Seat

	moved, touched, finished, deleted bool
}

func (h *Host) begin(tx *records.Tx, m *records.Match) *change {
	now := h.time.within(tx)
	scene := Scene{Match: m, game: h.opts.Catalog.Game(m.Game), now: now, wall: h.Wall(now)}
	return &change{Scene: scene, host: h, tx: tx, actor: games.NoSeat}
}

func (h *Host) load(tx *records.Tx, id string) (*change, error) {
	m, found := records.FindMatch(tx, id)
	if !found {
		return nil, ErrGone
	}
	if !m.Whole(id) {
		tx.SetAside(string(records.MatchKey(id)))
		return nil, ErrGone
	}
	c := h.begin(tx, m)
	h.time.extend(m)
	m.NoteRedrawn(tx)
	c.stored = records.MatchKey(id).Raw(tx)
	switch {
	case c.game == nil:
		c.unreadable = fmt.Errorf("the game %q is not hosted", m.Game)
	case m.State.Data != nil:
		c.Round, c.unreadable = restore(c.game, m.State)
	}
	return c, nil
}

// restore loads a state. A panic spoils only that match, and not whatever else
// was being read with it.
func restore(game games.Game, state records.Snapshot) (round games.Round, err error) {
	defer contain(&err)
	return game.Load(state.Version, state.Data)
}

func (c *change) save() error {
	m := c.Match
	if c.deleted {
		records.DeleteMatch(c.tx, m.ID, c.before)
		return nil
	}
	if c.moved {
		snapshot, err := c.snapshot()
		if err != nil {
			return err
		}
		m.State = snapshot
	}
	c.planRedraw()
	records.SaveMatch(c.tx, m, c.before)
	c.stored = records.MatchKey(m.ID).Raw(c.tx)
	return nil
}

func (c *change) snapshot() (records.Snapshot, error) {
	data, err := c.Round.Save()
	if err != nil {
		return records.Snapshot{}, fmt.Errorf("%w: save the state: %w", errFault, err)
	}
	return records.Snapshot{Version: c.game.Info().Version, Data: data}, nil
}

// commit changes a stored match, whatever is overdue. The caller holds its lock.
func (h *Host) commit(ctx context.Context, id string, act func(*change) error) (Scene, error) {
	var c *change
	err := records.Update(ctx, h.opts.Store, func(tx *records.Tx) (err error) {
		c, err = h.edit(tx, id, act)
		return err
	})
	if err != nil {
		return Scene{}, err
	}
	h.decoded.keep(c.Scene)
	if c.obsolete.By != 0 {
		h.dequeueSoon(c.obsolete.Wakeup(id))
	}
	if c.finished {
		h.opts.Finished(c.Match)
	}
	if c.Match.Wake.Passed(c.now.Add(pollEvery)) {
		signal(h.nudge)
	}
	return c.Scene, nil
}

// edit loads a match, lets act change it, and saves it.
func (h *Host) edit(tx *records.Tx, id string, act func(*change) error) (c *change, err error) {
	defer contain(&err)
	if c, err = h.load(tx, id); err != nil {
		return nil, err
	}
	if c.before = c.Match.Entries(); len(c.Match.Boards) > 0 {
		c.boardBefore = c.Match.Boards[0]
	}
	if err := act(c); err != nil {
		return nil, err
	}
	return c, c.save()
}

// update changes a stored match, after a commit of their own for whatever is
// overdue: that must stand even if act refuses.
func (h *Host) update(ctx context.Context, id string, act func(*change) error) (Scene, error) {
	defer h.locks.lock(id)()
	return h.updateLocked(ctx, id, act)
}

func (h *Host) updateLocked(ctx context.Context, id string, act func(*change) error) (Scene, error) {
	for {
		scene, err := h.commit(ctx, id, func(c *change) error {
			if c.overdue() != nil {
				return errOverdue
			}
			return act(c)
		})
		if !errors.Is(err, errOverdue) {
			return scene, err
		}
		// A vote never closes on ballots that arrived in time. A failure is for their senders to report.
		_, _ = h.countBallots(ctx, id)
		if scene, err = h.commit(ctx, id, (*change).catchUp); isFault(err) {
			scene, err = h.setAside(ctx, id, err)
		}
		if err != nil {
			return Scene{}, err
		}
		h.Announce(scene)
	}
}

// act is update for an interaction, which takes effect once however often it
// is delivered, and makes the match the person's current one.
func (h *Host) act(ctx context.Context, ix *chat.Interaction, id string, act func(*change) error) (Scene, error) {
	return h.update(ctx, id, func(c *change) error { return c.act(ix, act) })
}

func (c *change) act(ix *chat.Interaction, act func(*change) error) error {
	m := c.Match
	if slices.Contains(m.Recent, ix.ID) {
		return nil
	}
	c.actor = m.SeatOf(ix.User.ID, ix.Channel.ID)
	if c.actor != games.NoSeat {
		if err := c.admitVoter(ix); err != nil {
			return err
		}
	}
	wasLive := m.Phase == records.Live
	c.hear(ix)
	if err := act(c); err != nil {
		return err
	}
	// Turning an invitation down is not playing in it.
	if wasLive || m.Phase != records.Over && c.Belongs(ix) {
		makeCurrent(c.tx, ix.User.ID, m.ID)
	}
	return nil
}

// hear notes the actor's interaction, and what it tells of its channel.
func (c *change) hear(ix *chat.Interaction) {
	m := c.Match
	m.Recent = append(m.Recent[max(0, len(m.Recent)+1-recentInteractions):], ix.ID)
	if b := m.Board(ix.Channel.ID); b != nil {
		b.Files, b.NoThreads = ix.Channel.App.Has(chat.AttachFiles), !ix.Channel.BotCanStartThread()
	}
	if c.actor == games.NoSeat {
		return
	}
	for i := range m.Sides {
		if side := &m.Sides[i]; side.Channel == ix.Channel.ID {
			side.Unreachable = !ix.Channel.BotCanPost()
		}
	}
	if side := &m.Sides[c.actor]; side.Kind == records.Person && m.Phase == records.Live {
		side.Acted = records.Action{ID: ix.ID, Message: ix.MessageID}
	}
}

// unprompted is update for a change that nobody is waiting to see. There is no
// one to apologise to, and a fault would only recur, so it ends the match.
func (h *Host) unprompted(ctx context.Context, id string, act func(*change) error) error {
	touched := false
	scene, err := h.update(ctx, id, func(c *change) error {
		err := act(c)
		touched = c.touched
		return err
	})
	if isFault(err) {
		unlock := h.locks.lock(id)
		scene, err = h.setAside(ctx, id, err)
		touched = true
		unlock()
	}
	if err == nil && touched {
		h.Announce(scene)
	}
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}

func isFault(err error) bool { return errors.Is(err, errFault) }

// setAside ends a match that cannot go on, unrated. If not even that can be
// done, the record is moved out of the way and the match is gone.
func (h *Host) setAside(ctx context.Context, id string, cause error) (Scene, error) {
	h.opts.Log.Error("setting a match aside", "match", id, "error", cause)
	scene, err := h.commit(ctx, id, func(c *change) error {
		if c.Match.Phase == records.Over {
			return cause
		}
		c.abort(records.SetAside)
		return nil
	})
	if !isFault(err) {
		return scene, err
	}
	err = records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
		tx.SetAside(string(records.MatchKey(id)))
		return nil
	})
	if err != nil {
		return Scene{}, err
	}
	return Scene{}, ErrGone
}
