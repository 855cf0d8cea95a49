package stats

import (
	"cmp"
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
		recordPuzzle(tx, m, info)
	case m.Mode == games.Solo:
		recordSolo(tx, m, info)
	case m.Mode == games.Contest && !m.End.Void && !walkover(m):
		recordContest(tx, m, info)
	}
	for _, person := range historyOwners(m) {
		person.logged(m).Put(tx, ladderOf(m).path())
	}
}

// Expire removes what points at a finished match, in the commit that deletes it.
func Expire(tx *records.Tx, m *records.Match) {
	if m.Daily != "" {
		expirePuzzle(tx, m)
	}
	for _, person := range historyOwners(m) {
		person.logged(m).Delete(tx)
	}
}

// historyOwners returns the people whose history lists a match. A daily puzzle
// is in none, since a history is public and its review gives the answer.
func historyOwners(m *records.Match) []owner {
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

// ownerOf is false for the bot, a vacant seat, and a person whose data has been
// deleted. A thread plays as the channel that it is in.
func ownerOf(m *records.Match, side *records.Side) (owner, bool) {
	switch {
	case side.Kind == records.Team:
		return owner{guild: side.Guild, id: cmp.Or(parentOf(m, side), side.Channel), channel: true}, true
	case m.Versus:
		return owner{guild: side.Guild, id: side.User}, side.User != ""
	}
	return owner{guild: m.Guild(), id: side.User}, side.User != ""
}

// parentOf falls back on the side's board, which alone has it in format 1.
func parentOf(m *records.Match, side *records.Side) string {
	if board := m.Board(side.Channel); board != nil && side.Parent == "" {
		return board.Parent
	}
	return side.Parent
}

// entrant is a side with the card that its result goes on.
type entrant struct {
	owner
	ladder Ladder
	side   *records.Side
	card   Card
}

// entrantsOf returns the sides that have a card, without reading the cards.
func entrantsOf(m *records.Match) []*entrant {
	var entrants []*entrant
	for i := range m.Sides {
		if o, ok := ownerOf(m, &m.Sides[i]); ok {
			entrants = append(entrants, &entrant{owner: o, ladder: ladderOf(m), side: &m.Sides[i]})
		}
	}
	return entrants
}

func enter(tx *records.Tx, o owner, l Ladder, side *records.Side) *entrant {
	card, _ := o.readCard(tx, l)
	return &entrant{owner: o, ladder: l, side: side, card: card}
}

func (e *entrant) save(tx *records.Tx) {
	if !e.channel && e.card.Played() == 1 {
		records.MembershipKey(e.id, e.guild).Put(tx, true) // how Erase finds the card
	}
	if e.channel && e.id == e.side.Channel && e.side.ChannelName != "" {
		e.card.Name = e.side.ChannelName
	}
	e.owner.card(e.ladder).Put(tx, e.card)
}

// ranked is false for custom settings, and in DMs, whose players are strangers
// to each other.
func (e *entrant) ranked() bool { return e.ladder.Variant != "" && e.guild != "" }

func recordSolo(tx *records.Tx, m *records.Match, info games.Info) {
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
	creditVoters(tx, m)
	score := info.PoorScore
	if side.Outcome == games.Win {
		score = side.Score
		if totals.Solved == 0 || (score > totals.Best) == info.HigherScores {
			totals.Best = score
		}
		totals.Solved++
		totals.Guesses += score
	} else {
		e.card.Unsolved++
	}
	if e.ranked() && !m.Policy.Unrated {
		kind := Solo
		if e.channel {
			kind = Together
		}
		e.stand(tx, kind, m.End.At, Standing{Games: 1, Sum: score}, info.HigherScores)
	}
	e.save(tx)
}

func recordContest(tx *records.Tx, m *records.Match, info games.Info) {
	entrants := entrantsOf(m)
	if len(entrants) == 2 && entrants[0].owner == entrants[1].owner {
		entrants = nil // a channel against its own thread has neither won nor lost
	}
	for _, e := range entrants {
		e.card, _ = e.readCard(tx, e.ladder)
	}
	creditVoters(tx, m)
	if len(m.Seats(records.Bot)) > 0 {
		for _, e := range entrants {
			e.metBot(tx, m)
		}
		return
	}
	counted := rank(tx, m, entrants, Rated(info, m.Variant))
	for _, e := range entrants {
		e.card.Peers = e.card.Peers.with(e.side.Outcome)
		e.save(tx)
		if len(counted[e]) > 0 {
			e.recount(tx, map[Ladder]Card{e.ladder: e.card})
		}
	}
}

// creditVoters gives a channel's outcome to everyone who voted for it.
func creditVoters(tx *records.Tx, m *records.Match) {
	for i := range m.Sides {
		side := &m.Sides[i]
		for voter := range side.Voters {
			e := enter(tx, owner{guild: side.Guild, id: voter}, ladderOf(m), side)
			e.card.Team = e.card.Team.with(side.Outcome)
			e.save(tx)
		}
	}
}

// metBot counts a match in which the bot had a seat.
func (e *entrant) metBot(tx *records.Tx, m *records.Match) {
	if e.card.Bot == nil {
		e.card.Bot = map[games.Level]Tally{}
	}
	e.card.Bot[m.Level] = e.card.Bot[m.Level].with(e.side.Outcome)
	if rankedAgainstBot(m) && e.ranked() && !m.Policy.Unrated {
		game := scored(e.side.Outcome)
		game.Levels[slices.Index(RankedLevels[:], m.Level)] = game.Sum
		e.stand(tx, AgainstBot, m.End.At, game, false)
	}
	e.save(tx)
}

// rankedAgainstBot says whether a match with the bot is one that a leaderboard
// ranks: a channel plays it together, at one of the [RankedLevels].
func rankedAgainstBot(m *records.Match) bool {
	return len(m.Seats(records.Team)) == 1 && len(m.Seats(records.Person)) == 0 && slices.Contains(RankedLevels[:], m.Level)
}

// scored is the counts of one contest.
func scored(outcome games.Outcome) Standing {
	return Standing{Games: 1, Sum: halfPoints(outcome), Wins: halfPoints(outcome) / 2}
}

// Rated says whether a variant's contests are rated. If not, they rank by wins.
func Rated(info games.Info, variant string) bool {
	return slices.ContainsFunc(info.Variants, func(v games.Variant) bool { return v.ID == variant && !v.Unrated })
}

// rank takes a contest to the head-to-heads, ratings and leaderboards. It counts
// for a side that has an opponent with whom it is within the daily limit.
// It returns each side's such opponents.
func rank(tx *records.Tx, m *records.Match, entrants []*entrant, rated bool) map[*entrant][]*entrant {
	opponents, overall := map[*entrant][]*entrant{}, map[*entrant]bool{}
	for _, p := range pairs(tx, entrants, m.End.At) {
		if !m.Policy.Unrated {
			p.played.Today++
		}
		p.save(tx)
		if p.unrated == "" && p.a.ranked() && !m.Policy.Unrated {
			opponents[p.a] = append(opponents[p.a], p.b)
			opponents[p.b] = append(opponents[p.b], p.a)
			if !p.excess {
				overall[p.a], overall[p.b] = true, true
			}
		}
	}
	if rated {
		rate(opponents, m.End.At)
	}
	for e := range opponents {
		game := scored(e.side.Outcome)
		if !overall[e] {
			game.Excess = Points{Games: 1, Sum: game.Sum}
		}
		e.stand(tx, e.kind(), m.End.At, game, false)
	}
	return opponents
}
