package live

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// place is a match in a channel where it has a board.
type place struct {
	courier        *Courier
	match, channel string
}

func (p place) Place() delivery.Place { return delivery.Place{Topic: p.match, Channel: p.channel} }

func (p place) scene(ctx context.Context) (match.Scene, error) {
	scene, err := p.courier.host.Scene(ctx, p.match)
	if errors.Is(err, match.ErrGone) || err == nil && scene.Match.Posting(p.channel) == nil {
		return scene, delivery.ErrGone
	}
	return scene, err
}

// revision fills in what a board shares with the private views beside it.
func (p place) revision(scene match.Scene, subject delivery.Subject, draw func() chat.Message) delivery.Snapshot {
	return delivery.Snapshot{
		Subject: subject, Rev: scene.Match.Posting(p.channel).Rev, Draw: draw, Final: scene.Match.Phase == records.Over,
		Current: func(ctx context.Context) (bool, error) { return p.courier.host.Current(ctx, scene, p.channel) },
	}
}

// link is the address of the board, which may have been posted afresh since the scene
// was read. It is empty while there is none.
func (p place) link(scene match.Scene) string {
	b := scene.Match.Posting(p.channel)
	if message := p.courier.message(scene.Match, p.channel); message != "" {
		return markup.MessageURL(b.Server(), b.Channel, message)
	}
	return ""
}

// stage stays the same while only a vote's tally changes. It is empty with no vote open.
func (p place) stage(scene match.Scene) string {
	m := scene.Match
	for _, t := range m.Turns {
		if t.Vote != nil && m.Sides[t.Seat].Channel == p.channel {
			return fmt.Sprint(t.Vote.Opened, m.Position(), p.link(scene))
		}
	}
	return ""
}

func (p place) ChannelGone(ctx context.Context) error {
	// The channel's list leaves out a match that is over.
	err := p.courier.host.DropBoards(ctx, p.match, func(b records.Board) bool { return b.Channel == p.channel })
	return errors.Join(err, p.courier.host.ChannelGone(ctx, p.channel))
}

// boardSubject is a match's public message in a channel.
type boardSubject struct {
	place
	// draft is the move that is being built on the board, for as long as that stays
	// at the revision draftRev.
	draft    string
	draftRev int
}

func (c *Courier) board(scene match.Scene, channel, draft string) delivery.Snapshot {
	s := boardSubject{place: place{c, scene.Match.ID, channel}}
	if draft != "" {
		s.draft, s.draftRev = draft, scene.Match.Board(channel).Rev
	}
	return s.snapshot(scene)
}

func (s boardSubject) Load(ctx context.Context) (delivery.Snapshot, error) {
	scene, err := s.scene(ctx)
	if err != nil {
		return delivery.Snapshot{}, err
	}
	return s.snapshot(scene), nil
}

func (s boardSubject) snapshot(scene match.Scene) delivery.Snapshot {
	m := scene.Match
	b := m.Posting(s.channel)
	snap := s.revision(scene, s, func() chat.Message { return s.draw(scene, b) })
	snap.Stored = delivery.Progress{Message: b.Message, Shown: b.Shown, Missed: b.Missed}
	if m.Redraw.By != 0 && m.Board(s.channel) != nil {
		snap.Confirm = func() { s.courier.host.Redrawn(scene) }
	}
	snap.Stage = s.stage(scene)
	snap.Awaited, snap.Stale = m.Held, m.StaleReminders(s.channel)
	if snap.TokensOnly = b.Guest; m.Rivals() > 1 {
		snap.Hidden = func() chat.Message { return s.courier.artist.Hidden(scene, s.channel) }
	}
	// Whoever deleted it wanted it gone, and nobody is waiting to see it.
	snap.Optional = snap.Final && m.End.Void || m.Board(s.channel) == nil
	for _, n := range m.Notices {
		if m.Sides[n.Seat].Channel == s.channel {
			snap.Notices = append(snap.Notices, delivery.Notice{
				ID: n.ID, Fleeting: n.Kind.Reminds(), Draw: func() chat.Message { return s.courier.artist.Ping(scene, n, s.link(scene)) },
			})
		}
	}
	return snap
}

// draw draws the board without its game, should that panic: the match can then
// still be typed or resigned, and its end is shown.
func (s boardSubject) draw(scene match.Scene, b *records.Board) (msg chat.Message) {
	c, draft := s.courier, ""
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a game keeps its board from being drawn", "match", s.match, "error", fmt.Sprint(cause), "stack", string(debug.Stack()))
			scene.Round = nil
			msg = c.artist.Board(scene, s.channel, "")
			msg.Content += "\n" + locale.Printer(b.Language()).Sprintf("Sorry, this position cannot be drawn. The fault is in the log under `%s`.", s.match)
		}
	}()
	if b.Rev == s.draftRev {
		draft = s.draft
	}
	return c.artist.Board(c.posted(scene, s.channel), s.channel, draft)
}

// posted returns the scene with the board's message, which this process may know before
// the store does. Only a first posting may mention anyone, since no later one pings.
func (c *Courier) posted(scene match.Scene, channel string) match.Scene {
	if b := scene.Match.Board(channel); b != nil && b.Message == "" {
		m := *scene.Match
		m.Boards = slices.Clone(m.Boards)
		m.Board(channel).Message = c.message(&m, channel)
		scene.Match = &m
	}
	return scene
}

func (s boardSubject) Record(ctx context.Context, r delivery.Receipt) (string, error) {
	return s.courier.host.Delivered(ctx, s.match, match.Receipt{
		Channel: s.channel, Message: r.Message, Shown: r.Shown, Missed: r.Missed, Notices: r.Notices, Posted: r.Posted, Deleted: r.Deleted,
	})
}
