package board

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// invitation draws a match that has not started, or never did.
func (d *drawing) invitation() chat.Message {
	m := d.m
	if m.Phase == records.Over {
		d.cause()
		return d.frame("", nil, nil)
	}
	var invited, ping []string
	for i, s := range m.Sides {
		if !s.Awaited {
			continue
		}
		// Only the first posting pings, so that /board cannot be used to pester.
		if s.User != "" && !s.Quiet && s.Channel == d.channel && m.Board(d.channel).Message == "" {
			invited, ping = append(invited, markup.User(s.User)), append(ping, s.User)
		} else {
			invited = append(invited, d.bold(games.Seat(i)))
		}
	}
	switch home := d.bold(m.Home); {
	case m.Code != "":
		d.say("%s invites a channel of any server. Someone there uses `/versus join` with this code:", home)
		d.say("## `%s`", m.Code)
	case len(invited) > 0:
		d.say("%s challenges %s.", home, locale.List(invited))
		if len(m.Seats(records.Vacant)) > 0 {
			d.say("Anyone can take the other seats. In so far: %s", locale.List(d.seated()))
		}
	case len(m.Sides) > 2:
		d.say("%s is looking for up to %d opponents. Anyone can accept.", home, len(m.Sides)-1)
		d.say("In so far: %s", locale.List(d.seated()))
	default:
		d.say("%s is looking for an opponent. Anyone can accept.", home)
	}
	if opener := d.scene.Opener(); opener != games.NoSeat {
		d.say("%s will start.", d.marked(opener, d.bold(opener)))
	} else if len(m.Sides) == 2 {
		d.say("Both sides move at once.")
	}
	d.unreachable()
	d.say("-# %s · expires %s", strings.Join(d.terms(), " · "), d.when(m.Expires))
	d.unrated()
	msg := d.frame("", nil, d.answerRows())
	msg.Ping = ping
	return msg
}

func (d *drawing) seated() []string {
	var names []string
	for _, seat := range slices.Concat(d.m.Seats(records.Person), d.m.Seats(records.Bot)) {
		if !d.m.Sides[seat].Awaited {
			names = append(names, d.marked(seat, d.name(seat)))
		}
	}
	return names
}

// terms lists what someone who accepts agrees to.
func (d *drawing) terms() []string {
	m := d.m
	var terms []string
	if game := d.Catalog.Game(m.Game); game != nil && m.Variant == "" {
		for _, o := range game.Info().Options {
			if value, set := m.Options[o.Name]; set {
				terms = append(terms, markup.Escape(o.Name+" "+value))
			}
		}
	}
	if m.MinSeats > 0 && m.MinSeats < len(m.Sides) {
		terms = append(terms, d.sprintf("At least %d players", m.MinSeats))
	}
	if m.FirstTo > 1 {
		terms = append(terms, d.sprintf("First to %d", m.FirstTo))
	}
	if slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Tally > 0 }) {
		terms = append(terms, d.standing())
	}
	switch {
	case m.VoteTime != 0:
		terms = append(terms, d.sprintf("Whole channels vote"))
	case m.Versus:
		terms = append(terms, d.sprintf("One player a channel"))
	}
	return append(terms, d.sprintf("%s a move", Span(d.p, m.MoveTime.Duration())))
}

// standing is the running score before a rematch. An invitation has no line-up to
// read a bare score against.
func (d *drawing) standing() string {
	parts := make([]string, len(d.m.Sides))
	for i, s := range d.m.Sides {
		parts[i] = d.sprintf("%s %d", d.name(games.Seat(i)), s.Tally)
	}
	return d.sprintf("Matches won: %s", locale.List(parts))
}

// answerRows has an invitation's buttons. At a table the guests' come first, and the
// challenger's have a row of their own.
func (d *drawing) answerRows() []chat.Row {
	m := d.m
	if !m.OpenTable() {
		return []chat.Row{{Buttons: d.answers()}}
	}
	guests := []chat.Button{d.button(control.Accept, "Accept", chat.Success)}
	if slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Awaited }) {
		guests = append(guests, d.button(control.Decline, "Decline", chat.Danger))
	}
	if m.Seated()-len(m.Seats(records.Bot)) > 1 {
		guests = append(guests, d.button(control.Leave, "Leave", ""))
	}
	// Add a bot keeps its place, so that a second tap never lands on another button.
	own := []chat.Button{d.button(control.AddBot, "Add a bot", "", "", strconv.Itoa(m.Seated()))}
	if m.Seated() >= max(2, m.MinSeats) {
		own = append(own, d.button(control.Begin, "Begin now", chat.Primary))
	}
	return []chat.Row{{Buttons: guests}, {Buttons: append(own, d.button(control.Cancel, "Cancel", ""))}}
}

func (d *drawing) answers() []chat.Button {
	m := d.m
	accept := d.button(control.Accept, "Accept", chat.Success)
	decline := d.button(control.Decline, "Decline", chat.Danger)
	cancel := d.button(control.Cancel, "Cancel", "")
	switch open := len(m.Seats(records.Vacant)) > 0; {
	case m.Versus && m.Sides[m.Home].Channel == d.channel:
		return []chat.Button{cancel}
	case m.Versus:
		return []chat.Button{accept, decline}
	case !open:
		return []chat.Button{accept, decline, cancel}
	}
	return []chat.Button{accept, cancel}
}
