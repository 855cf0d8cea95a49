package board

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
)

// shownProposals is how many of a vote's proposals are listed, each with a
// button to second it.
const shownProposals = 4

func (d *drawing) when(t records.Instant) string { return markup.Relative(d.scene.Wall(t)) }

// status says what a live match waits for.
func (d *drawing) status(viewer games.Viewer) {
	m := d.m
	switch {
	case m.ForShow():
		d.say("-# The bot plays by itself, a move every %s.", Span(d.p, m.Pause.Duration()))
		if m.Expires != 0 {
			d.note("The demo ends %s.", d.when(m.Expires))
		}
		return
	case m.NextRound != 0:
		d.intermission()
	}
	for i, s := range m.Sides {
		switch seat := games.Seat(i); {
		case s.OffersDraw() && (d.watching || seat == viewer.Seat):
			d.say("🤝 %s offers a draw.", d.bold(seat))
		case s.OffersDraw():
			d.say("🤝 %s offers a draw. A move declines it.", d.bold(seat))
		case len(s.Drawers) > 0 && seat == viewer.Seat:
			d.say("🤝 Votes for a draw: %d of the %d needed", len(s.Drawers), s.Majority())
		}
	}
	own := m.Turn(viewer.Seat)
	voting := own != nil && own.Vote != nil
	if t := m.Turns; len(t) == 2 && !m.Held && t[0].Deadline != 0 && t[0].Deadline == t[1].Deadline && !voting {
		d.say("%s and %s to move · due %s", d.bold(t[0].Seat), d.bold(t[1].Seat), d.when(t[0].Deadline))
	} else {
		for _, t := range m.Turns {
			if !voting || t.Seat != viewer.Seat {
				d.turn(t)
			}
		}
	}
	// Only a channel's own board has its tally.
	if voting {
		d.say("🗳️ %s · closes %s", d.tally(own.Vote), d.when(own.Vote.Closes))
	} else if own != nil && m.Sides[own.Seat].Kind == records.Team && !viewer.Private {
		d.note("Pick a move: everyone here can vote.")
	}
	if m.Moved && !viewer.Private {
		d.note("This match moved here when its thread was deleted.")
	}
	d.unreachable()
	// Paired sides, and whoever plays alone, have seen no invitation to say so.
	if (m.Policy.Paired || m.Policy.Unrated) && slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Step == 0 }) {
		d.unrated()
	}
	if viewer.Seat != games.NoSeat {
		if side := &m.Sides[viewer.Seat]; len(side.Quitters) > 0 {
			d.say("🏳️ Votes to resign: %d of the %d needed", len(side.Quitters), side.Majority())
		}
	}
}

// unreachable warns the players who will get no ping.
func (d *drawing) unreachable() {
	if b := d.m.Board(d.channel); b != nil && b.Guest {
		d.guest()
	} else if d.m.Slow && slices.ContainsFunc(d.m.Sides, func(s records.Side) bool { return s.Unreachable && s.Channel == d.channel }) {
		d.say("⚠️ I cannot post here, so nobody is pinged and this board may fall behind. Check it with `/board`. To mend that, let me send messages here, or mention me if this is a private thread.")
	}
}

func (d *drawing) intermission() {
	if d.round == nil {
		return
	}
	game, next := d.m.Round+1, d.when(d.m.NextRound)
	// A round that was drawn by agreement has no result of its own.
	if winner := slices.Index(cmp.Or(d.round.Status().Result, new(games.Result)).Outcomes, games.Win); winner >= 0 {
		d.say("%s takes game %d. The next starts %s.", d.bold(games.Seat(winner)), game, next)
	} else if d.round.Status().Result == nil {
		d.say("Game %d is a draw by agreement. The next starts %s.", game, next)
	} else {
		d.say("Game %d is a draw. The next starts %s.", game, next)
	}
}

// turn says who is to move, and by when.
func (d *drawing) turn(t records.Turn) {
	m := d.m
	who := d.marked(t.Seat, d.bold(t.Seat))
	switch {
	case m.Sides[t.Seat].Kind == records.Bot:
		d.say("%s is thinking…", who)
	case m.Held && m.TimeLimit != 0:
		d.say("%s to move · %s in all", who, Span(d.p, m.TimeLimit.Duration()))
	case m.Held:
		d.say("%s to move · %s a move", who, Span(d.p, m.MoveTime.Duration()))
	case m.Daily != "":
		d.note("The puzzle closes %s, and `/daily` brings it back.", d.when(t.Deadline))
	case m.TimeLimit != 0:
		d.say("%s to move · the game ends %s", who, d.when(t.Deadline))
		d.note("Time used %s", stopwatch(d.scene.Now().Sub(m.Began)))
	default:
		d.say("%s to move · due %s", who, d.when(t.Deadline))
	}
}

// leading returns the proposals that a board lists, the leader first.
func leading(v *records.Vote) []records.Proposal {
	ranked := slices.Clone(v.Proposals)
	slices.SortStableFunc(ranked, func(a, b records.Proposal) int { return len(b.Voters) - len(a.Voters) })
	return ranked[:min(len(ranked), shownProposals)]
}

func (d *drawing) tally(v *records.Vote) string {
	var parts []string
	for _, p := range leading(v) {
		parts = append(parts, d.sprintf("%s ×%d", markup.Code(string(p.Move)), len(p.Voters)))
	}
	if more := len(v.Proposals) - len(parts); more > 0 {
		return locale.Count(d.p, more, "Votes: %s, %d more", "Votes: %s, %d more", locale.List(parts), more)
	}
	return d.sprintf("Votes: %s", locale.List(parts))
}
