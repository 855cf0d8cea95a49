package match

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// The process that makes a change has deliveryLease to show it. After that any
// process tries, every deliveryRetry.
const (
	deliveryLease = 10 * time.Second
	deliveryRetry = 30 * time.Second
)

// touch marks every board out of date.
func (c *change) touch() {
	c.touched = true
	for _, b := range c.Match.Boards {
		c.touchBoard(b.Channel)
	}
}

func (c *change) touchBoard(channel string) {
	c.Match.Posting(channel).Rev++
	c.Match.Deliver = c.now.Add(deliveryLease)
}

// notify owes a side a new message, and reports whether it does. A person may
// have asked not to be pinged, and one message at a time is enough. Where the bot is
// a guest, it cannot post unasked.
func (c *change) notify(kind records.NoticeKind, seat games.Seat) bool {
	m := c.Match
	n := records.Notice{ID: m.NoticeID(kind, seat), Kind: kind, Seat: seat}
	if slices.ContainsFunc(m.Notices, func(owed records.Notice) bool { return owed.Seat == seat }) {
		return false
	}
	if b := m.Board(m.Sides[seat].Channel); b != nil && b.Guest {
		return false
	}
	if user := n.Recipient(m); user != "" && records.ProfileKey(user).Get(c.tx).NoPings {
		return false
	}
	m.Notices = append(m.Notices, n)
	m.Deliver = c.now.Add(deliveryLease)
	return true
}

// Receipt says what a channel is no longer owed.
type Receipt struct {
	Channel string
	// Message is the board, and Shown the revision that it shows or, with Missed,
	// that was given up on.
	Message string
	Shown   int
	Missed  bool
	Notices []string
	// Posted has the messages of new reminders, by their notices' ids, and Deleted those
	// of reminders that are gone.
	Posted  map[string]string
	Deleted []string
}

// Delivered stores a receipt. Of two messages the newer is the board, and the
// one that is no longer is returned for removal.
func (h *Host) Delivered(ctx context.Context, id string, r Receipt) (surplus string, err error) {
	defer h.locks.lock(id)()
	more := false
	scene, err := h.commit(ctx, id, func(c *change) error {
		m := c.Match
		m.Notices = slices.DeleteFunc(m.Notices, func(n records.Notice) bool { return slices.Contains(r.Notices, n.ID) })
		m.AddReminders(r.Channel, r.Posted)
		m.DropReminders(r.Deleted)
		surplus = ""
		b := m.Posting(r.Channel)
		if b != nil {
			surplus = b.Delivered(r.Message, r.Shown, r.Missed)
		}
		if b != nil && b.Thread == records.ThreadOpen && b.Message == "" && b.Missed {
			c.leaveThread(b)
		}
		c.startHeldClocks()
		more = c.touched || b != nil && b.OwesThread() || len(r.Posted) > 0 && len(m.StaleReminders(r.Channel)) > 0
		switch {
		case !m.Owes():
			m.Deliver, m.Wake = 0, 0
		case m.Deliver == 0:
			m.Deliver = c.now.Add(deliveryLease)
		}
		return nil
	})
	if errors.Is(err, ErrGone) {
		return "", nil
	}
	if err == nil && more {
		h.opts.Owed(scene)
	}
	return surplus, err
}

// Current says whether a channel's board, as drawn from a scene, is still what it
// should show. So it is if the match or the board is gone.
func (h *Host) Current(ctx context.Context, scene Scene, channel string) (current bool, err error) {
	err = records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		key := records.MatchKey(scene.Match.ID)
		if current = bytes.Equal(key.Raw(tx), scene.stored); current {
			return nil
		}
		latest, err := h.Read(tx, scene.Match.ID)
		current = err != nil || latest.Match.Posting(channel) == nil || latest.Match.Posting(channel).Rev <= scene.Match.Posting(channel).Rev
		return nil
	})
	return current, err
}

// Missed reads up to limit matches whose board in a channel could not be redrawn,
// the latest first.
func (h *Host) Missed(ctx context.Context, channel string, limit int) (scenes []Scene, err error) {
	ids, err := records.Key[[]string](records.MissedBoards(channel)).Read(ctx, h.opts.Store)
	for _, id := range slices.Backward(ids[max(0, len(ids)-limit):]) {
		if scene, failure := h.Scene(ctx, id); failure == nil {
			scenes = append(scenes, scene)
		}
	}
	return scenes, err
}
