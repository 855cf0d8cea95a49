package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// Names are cut to these lengths. A person's is long enough for a chosen name
// with the whole username after it.
const (
	personName = 60
	placeName  = 28
	nameEmoji  = 2
)

func (d *drawing) shorten(name string, limit int) string {
	name = markup.Clip(markup.Thin(name, nameEmoji), limit)
	if d.plain {
		return markup.Plain(name)
	}
	return markup.Escape(name)
}

// foreign says whether a side plays from another server. All that is shown of
// it is the names of its channel and server.
func (d *drawing) foreign(s *records.Side) bool { return d.m.Versus && s.Guild != d.guild }

// name is a side's name, as markdown.
func (d *drawing) name(seat games.Seat) string {
	s := &d.m.Sides[seat]
	switch {
	case s.Kind == records.Vacant && d.m.Versus:
		return d.sprintf("Whoever joins")
	case s.Kind == records.Vacant:
		return d.sprintf("Whoever accepts")
	case s.Kind == records.Person && d.foreign(s) && s.ChannelName == "":
		return d.sprintf("Someone in another server")
	case s.Kind == records.Team || d.foreign(s):
		name := d.sprintf("a channel")
		if s.ChannelName != "" {
			name = d.shorten("#"+s.ChannelName, placeName)
		}
		if d.foreign(s) && s.GuildName != "" {
			name = d.sprintf("%s in %s", name, d.shorten(s.GuildName, placeName))
		}
		return name
	}
	name := d.shorten(s.Name, personName)
	if name == "" {
		name = d.sprintf("Someone")
	}
	if bots := d.m.Seats(records.Bot); s.Kind == records.Bot && len(bots) > 1 && len(d.m.Sides) > 2 {
		name += " " + strconv.Itoa(1+slices.Index(bots, seat))
	}
	return name
}

func (d *drawing) bold(seat games.Seat) string { return "**" + d.name(seat) + "**" }

// marked puts a seat's symbol before a name.
func (d *drawing) marked(seat games.Seat, name string) string {
	if int(seat) < len(d.m.Symbols) {
		return d.symbol(seat) + " " + name
	}
	return name
}

// lineup names the sides of a contest.
func (d *drawing) lineup() string {
	names := make([]string, len(d.m.Sides))
	for i := range d.m.Sides {
		seat := games.Seat(i)
		names[i] = d.marked(seat, d.bold(seat))
		switch s := &d.m.Sides[i]; {
		case s.Kind == records.Bot:
			names[i] += " (" + levelName(d.m.Level).In(d.p) + ")"
		case s.Left && len(names) > 2:
			names[i] = d.sprintf("%s (out)", names[i])
		}
	}
	return d.versus(names)
}

// versus sets names against one another.
func (d *drawing) versus(names []string) string {
	line := names[0]
	for _, name := range names[1:] {
		line = d.sprintf("%s vs %s", line, name)
	}
	return line
}

// levelName is a level's name. A game's own levels are their own names.
func levelName(level games.Level) locale.Text {
	usual := map[games.Level]locale.Text{games.Easy: "easy", games.Medium: "medium", games.Expert: "expert"}
	return cmp.Or(usual[level], locale.Text(level))
}

// event names the tournament that the match belongs to.
func (d *drawing) event() {
	e := d.m.Event
	if e == nil {
		return
	}
	name := cmp.Or(d.shorten(e.Name, personName), d.sprintf("Tournament"))
	if e.Round > 0 {
		name = d.sprintf("%s · round %d", name, e.Round)
	}
	d.head = append(d.head, "-# 🏆 "+name)
	if e.Decider {
		d.head = append(d.head, d.sprintf("-# The deciding game: a draw sends %s through.", d.bold(1)))
	}
}

// summon pings the people of a match that they did not start, on its first posting.
func (d *drawing) summon() (ping []string) {
	var mentions []string
	for _, s := range d.m.Sides {
		if s.User != "" && !s.Quiet && s.Channel == d.channel {
			ping, mentions = append(ping, s.User), append(mentions, markup.User(s.User))
		}
	}
	if ping != nil {
		d.head = append(d.head, d.sprintf("%s, your match has begun.", strings.Join(mentions, " ")))
	}
	return ping
}

// scores adds the score of a series, and that of a run of rematches.
func (d *drawing) scores() {
	m := d.m
	var parts []string
	if m.FirstTo > 1 {
		parts = append(parts, d.sprintf("Series **%s** · game %d · first to %d",
			d.score(func(s records.Side) int { return s.Wins }), m.Round+1, m.FirstTo))
	}
	if slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Tally > 0 }) {
		parts = append(parts, d.sprintf("Matches won **%s**", d.score(func(s records.Side) int {
			if s.Outcome == games.Win && !m.End.Void {
				return s.Tally + 1
			}
			return s.Tally
		})))
	}
	if parts != nil {
		d.head = append(d.head, "-# "+strings.Join(parts, " · "))
	}
}

func (d *drawing) score(of func(records.Side) int) string {
	parts := make([]string, len(d.m.Sides))
	for i, s := range d.m.Sides {
		parts[i] = strconv.Itoa(of(s))
	}
	return strings.Join(parts, "–")
}

// smallPrint adds the learning bot's record, and the seal of the latest secret. A
// panel leaves both to its board.
func (d *drawing) smallPrint(viewer games.Viewer) {
	if viewer.Private && !d.m.Policy.Private {
		return
	}
	if r := d.m.Learner; r != nil {
		d.note("The learner's record here: %d won, %d drawn, %d lost", r.Won, r.Drawn, r.Lost)
	}
	if d.round == nil {
		return
	}
	if seals := match.Seals(d.m, d.m.Round, d.round); len(seals) > 0 {
		d.note("Seal %s", seals[len(seals)-1].Hash)
	}
}
