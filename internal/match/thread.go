package match

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// A match gets its thread in three steps, each stored before the next. Its message
// in the channel is drawn as a card. A thread is started on that message, which
// Discord allows once, so the step can be repeated. The board then moves into the
// thread, and the card stays behind. The clocks are held all the while.

// threadLinger is how long a finished match's thread stays open for a rematch.
const threadLinger = time.Minute

// wantThreads marks the boards of a starting match that are to get a thread. A
// channel's own match stays where everyone who may vote sees it, and so does a show.
func (c *change) wantThreads() {
	m := c.Match
	if m.ForShow() || len(m.Seats(records.Team)) > 0 {
		return
	}
	for i := range m.Boards {
		b := &m.Boards[i]
		if b.Guild == "" || b.Parent != "" || b.NoThreads {
			continue
		}
		if use := records.SettingsKey(b.Guild).Get(c.tx).Threads; use == records.MatchThreads || use == records.PairingThreads && m.Event != nil {
			b.Thread, m.Held = records.ThreadWanted, true
			// An invitation's message may be about to be replaced by the answer to it.
			if b.Message != "" {
				b.First = b.Rev
			}
		}
	}
}

// Threaded moves a channel's board into the thread that was started for it. With
// no thread, the match is played in the channel.
func (h *Host) Threaded(ctx context.Context, id, channel, thread string) error {
	return h.unprompted(ctx, id, func(c *change) error {
		m := c.Match
		b := m.Board(channel)
		switch {
		case b == nil || b.Thread != records.ThreadWanted:
		case thread == "":
			c.playOnCard(b)
		default:
			card := *b
			card.Thread = ""
			m.Cards = append(m.Cards, card)
			*b = records.Board{
				Guild: b.Guild, Channel: thread, Parent: channel, PublicThread: true, Thread: records.ThreadOpen,
				Files: b.Files, Look: b.Look, Locale: b.Locale, ServerLanguage: b.ServerLanguage,
			}
			c.moveSides(channel, b)
			c.touchBoard(thread)
			// The card gains a link. A round of pairings cannot spare an edit each for that.
			if m.Event == nil {
				c.touchBoard(channel)
			}
			c.touched = true
		}
		return nil
	})
}

func (c *change) moveSides(from string, to *records.Board) {
	for i := range c.Match.Sides {
		if side := &c.Match.Sides[i]; side.Channel == from {
			side.Channel, side.Parent = to.Channel, to.Parent
		}
	}
}

// playOnCard has a card redrawn as the board, and holds the clocks until it is. An
// edit pings nobody, so those who did not start the match are told.
func (c *change) playOnCard(b *records.Board) {
	m := c.Match
	c.touchBoard(b.Channel)
	b.Thread, b.First, c.touched = "", b.Rev, true
	if m.Phase != records.Live {
		return
	}
	m.Held = true
	for i, t := range m.Turns {
		if t.Deadline != 0 {
			m.Turns[i].Deadline, m.Turns[i].Warn = c.now.Add(longestHold), 0
		}
	}
	for i, side := range m.Sides {
		if side.User != "" && side.Channel == b.Channel && (m.Policy.Paired || m.Moved) {
			c.notify(records.PlayHere, games.Seat(i))
		}
	}
}

// leaveThread takes a board out of its own thread, which is gone or closed to the
// bot, and back to its card. A board with no card stays.
func (c *change) leaveThread(b *records.Board) {
	m, thread := c.Match, b.Channel
	i := slices.IndexFunc(m.Cards, func(card records.Board) bool { return card.Channel == b.Parent })
	if i < 0 {
		return
	}
	m.Moved = m.Moved || b.Message != ""
	m.Cards[i].Look = b.Look
	*b = m.Cards[i]
	m.Cards = slices.Delete(m.Cards, i, i+1)
	c.moveSides(thread, b)
	c.playOnCard(b)
}

// touchCards marks every card out of date. They show no position, so a move does not.
func (c *change) touchCards() {
	for _, card := range c.Match.Cards {
		c.touchBoard(card.Channel)
	}
}

// endThreads follows the end of a match: its cards show the result, and its threads
// are archived a little later.
func (c *change) endThreads() {
	m := c.Match
	c.touchCards()
	for i := range m.Boards {
		switch b := &m.Boards[i]; b.Thread {
		case records.ThreadWanted:
			b.Thread = ""
		case records.ThreadOpen:
			m.Archive = c.now.Add(threadLinger)
		}
	}
}

// closeThreads has a finished match's threads archived once their boards are final.
// A thread in which another match is under way is left to that one.
func (c *change) closeThreads() {
	m := c.Match
	m.Archive = 0
	for i := range m.Boards {
		switch b := &m.Boards[i]; {
		case b.Thread != records.ThreadOpen:
		case b.Shown < b.Rev:
			m.Archive = c.now.Add(threadLinger)
		case c.handOver(b.Channel):
			b.Thread = ""
		default:
			b.Thread, m.Deliver = records.ThreadClosing, c.now
		}
	}
}

func (c *change) handOver(thread string) bool {
	return slices.ContainsFunc(records.ChannelMatches(thread).Get(c.tx), func(id string) bool {
		heir, err := c.host.Annotate(c.tx, id, func(m *records.Match) {
			if b := m.Board(thread); b != nil {
				b.Thread = records.ThreadOpen
			}
		})
		return err == nil && heir.Match.Board(thread) != nil
	})
}

// Archived stores that a thread needs no more archiving.
func (h *Host) Archived(ctx context.Context, id, thread string) error {
	return h.unprompted(ctx, id, func(c *change) error {
		if b := c.Match.Board(thread); b != nil {
			b.Thread = ""
		}
		return nil
	})
}

// Elsewhere refuses someone who acts in a channel where the match has no board.
func (s Scene) Elsewhere(channel string) error {
	if thread := s.Match.ThreadIn(channel); thread != "" {
		return games.Refuse("This match is played in its thread, %s. Use its board there.", markup.Channel(thread))
	}
	return games.Refuse("This match is played in another channel. Use its board there.")
}
