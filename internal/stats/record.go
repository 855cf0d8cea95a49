package stats

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// Record counts a match in the commit that finishes it, once its End and each
// side's Outcome and Score are set. It decides what counts, and sets the sides'
// Rating and Totals.
func Record(tx *records.Tx, m *records.Match, info games.Info) {
	switch {
	case m.Daily != "":
		recordPuzzle(tx, m)
	case m.Mode == games.Solo:
		recordSolo(tx, m, info.PoorScore)
	case m.Mode == games.Contest && !m.End.Void:
		recordContest(tx, m, info)
	}
	for _, person := range loggers(m) {
		person.logged(m).Put(tx, ladderOf(m).path())
	}
}

// Expire removes what points at a finished match, in the commit that deletes it.
func Expire(tx *records.Tx, m *records.Match) {
	if m.Daily != "" {
		expirePuzzle(tx, m)
	}
	for _, person := range loggers(m) {
		person.logged(m).Delete(tx)
	}
}

// loggers returns the people in whose history a match stands. A daily puzzle
// stands in none, since a history is public and its review gives the answer.
func loggers(m *records.Match) []owner {
	if m.End == nil || m.End.Void || m.Daily != "" || m.Mode != games.Contest && m.Mode != games.Solo {
		return nil
	}
	var people []owner
	for i := range m.Sides {
		side := &m.Sides[i]
		if o, ok := ownerOf(m, side); ok && !o.channel {
			people = append(people, o)
		}
		for voter := range side.Voters {
			people = append(people, owner{guild: side.Guild, id: voter})
		}
	}
	return people
}

func ladderOf(m *records.Match) Ladder { return Ladder{Game: m.Game, Variant: m.Variant} }

// ownerOf is false for the bot, and for a person whose data has been deleted.
func ownerOf(m *records.Match, side *records.Side) (owner, bool) {
	switch {
	case side.Kind == records.Team:
		return owner{guild: side.Guild, id: side.Channel, channel: true}, true
	case m.Versus:
		return owner{guild: side.Guild, id: side.User}, side.User != ""
	}
	return owner{guild: m.Guild(), id: side.User}, side.User != ""
}

// entrant is a side with the card that its result goes on.
type entrant struct {
	owner
	ladder Ladder
	side   *records.Side
	card   Card
}

func enter(tx *records.Tx, o owner, l Ladder, side *records.Side) *entrant {
	return &entrant{owner: o, ladder: l, side: side, card: o.card(l).Get(tx)}
}

func (e *entrant) save(tx *records.Tx) {
	if !e.channel && e.card.Played() == 1 {
		records.MembershipKey(e.id, e.guild).Put(tx, true) // how Forget finds the card
	}
	e.owner.card(e.ladder).Put(tx, e.card)
}

// ranked is false for custom settings, and in DMs, whose players are strangers
// to each other.
func (e *entrant) ranked() bool { return e.ladder.Variant != "" && e.guild != "" }

func recordSolo(tx *records.Tx, m *records.Match, poorScore int) {
	side := &m.Sides[0]
	o, ok := ownerOf(m, side)
	if !ok {
		return
	}
	e := enter(tx, o, ladderOf(m), side)
	totals := &e.card.Solo
	side.Totals = totals
	if m.End.Void {
		return
	}
	score := poorScore
	if side.Outcome == games.Win {
		score = side.Score
		if totals.Solved == 0 || score < totals.Best {
			totals.Best = score
		}
		totals.Solved++
		totals.Guesses += score
	} else {
		e.card.Unsolved++
	}
	if e.ranked() {
		e.stand(tx, Solo, m.End.At, score)
	}
	e.save(tx)
}

func recordContest(tx *records.Tx, m *records.Match, info games.Info) {
	var entrants []*entrant
	for i := range m.Sides {
		side := &m.Sides[i]
		if o, ok := ownerOf(m, side); ok {
			entrants = append(entrants, enter(tx, o, ladderOf(m), side))
		}
		for voter := range side.Voters {
			e := enter(tx, owner{guild: side.Guild, id: voter}, ladderOf(m), side)
			e.card.Team = e.card.Team.with(side.Outcome)
			e.save(tx)
		}
	}
	againstBot := len(m.Seats(records.Bot)) > 0
	if !againstBot {
		rank(tx, m, entrants, Rated(info, m.Variant))
	}
	for _, e := range entrants {
		if e.channel && e.side.ChannelName != "" {
			e.card.Name = e.side.ChannelName
		}
		if againstBot {
			if e.card.Bot == nil {
				e.card.Bot = map[games.Level]Tally{}
			}
			e.card.Bot[m.Level] = e.card.Bot[m.Level].with(e.side.Outcome)
		} else {
			e.card.Peers = e.card.Peers.with(e.side.Outcome)
		}
		e.save(tx)
	}
}

// Rated says whether a variant's contests are rated. If not, they rank by wins.
func Rated(info games.Info, variant string) bool {
	return slices.ContainsFunc(info.Variants, func(v games.Variant) bool { return v.ID == variant && !v.Unrated })
}

// rank takes a contest to the head-to-heads, ratings and leaderboards. It counts
// for a side that has an opponent with whom it is within the daily limit.
func rank(tx *records.Tx, m *records.Match, entrants []*entrant, rated bool) {
	var counted []*entrant
	for _, e := range entrants {
		fresh := false
		for _, other := range entrants {
			if other != e && rivals(e.owner, other.owner) && meet(tx, e.ladder, m.End.At, e, other) {
				fresh = true
			}
		}
		if fresh && e.ranked() {
			counted = append(counted, e)
		}
	}
	if rated && len(counted) == 2 && len(m.Sides) == 2 {
		rate(counted, m.End.At)
	}
	for _, e := range counted {
		kind := Players
		if e.channel {
			kind = Channels
		}
		e.stand(tx, kind, m.End.At, halfPoints(e.side.Outcome))
	}
}

// rivals says whether two share a pool: people have their server's, and
// channels have one among all servers.
func rivals(a, b owner) bool {
	return a.guild != "" && b.guild != "" && a.channel == b.channel && (a.channel || a.guild == b.guild)
}

func halfPoints(outcome games.Outcome) int {
	switch outcome {
	case games.Win:
		return 2
	case games.Draw:
		return 1
	}
	return 0
}
