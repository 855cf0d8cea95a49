package stats

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// Card is all that a person or a channel has done on one ladder of a server.
type Card struct {
	// Name is a channel's name as last seen, as typed.
	Name string `json:"name,omitempty"`
	// Peers counts a person's matches against people, or a channel's against
	// channels. Team counts those in which a person voted for a channel.
	Peers Tally                 `json:"peers,omitzero"`
	Team  Tally                 `json:"team,omitzero"`
	Bot   map[games.Level]Tally `json:"bot,omitempty"`
	// Solo leaves out the Unsolved games.
	Solo     records.SoloTotals `json:"solo,omitzero"`
	Unsolved int                `json:"unsolved,omitempty"`

	// Rating is nil before the first rated match.
	Rating *Rating `json:"rating,omitempty"`
	// Standings has the standings on each kind of leaderboard, by what period they
	// were at the card's last match. So a card never has more than one place for
	// each kind and period. The overall card has them by span.
	Standings map[Kind]map[Period]Standing `json:"standings,omitempty"`
}

// Tally counts matches.
type Tally struct {
	Won   int `json:"won,omitempty"`
	Drawn int `json:"drawn,omitempty"`
	Lost  int `json:"lost,omitempty"`
	// Streak is the wins since the last draw or loss.
	Streak     int `json:"streak,omitempty"`
	BestStreak int `json:"best_streak,omitempty"`
}

// Played is the number of matches.
func (t Tally) Played() int { return t.Won + t.Drawn + t.Lost }

func (t Tally) with(outcome games.Outcome) Tally {
	switch outcome {
	case games.Win:
		t.Won++
		t.Streak++
		t.BestStreak = max(t.BestStreak, t.Streak)
		return t
	case games.Draw:
		t.Drawn++
	default:
		t.Lost++
	}
	t.Streak = 0
	return t
}

// Played is the number of matches and solo games of every kind.
func (c Card) Played() int {
	n := c.Peers.Played() + c.Team.Played() + c.Solo.Solved + c.Unsolved
	for _, t := range c.Bot {
		n += t.Played()
	}
	return n
}

// sound is false for a card that decodes, but holds what no match could have left.
func (c Card) sound() bool {
	for _, standings := range c.Standings {
		for _, s := range standings {
			if s.Games < 1 {
				return false
			}
		}
	}
	r := c.Rating
	return r == nil || r.Valid() && len(r.Trend) > 1 && r.Latest().Matches() > 0
}

// readCard sets a damaged card aside, and then finds none.
func (o owner) readCard(tx *records.Tx, l Ladder) (Card, bool) {
	card, found := o.card(l).Find(tx)
	if !card.sound() {
		tx.SetAside(string(o.card(l)))
		return Card{}, false
	}
	return card, found
}

// Cards returns a person's cards in a server.
func Cards(tx *records.Tx, guild, user string) map[Ladder]Card {
	prefix := owner{guild: guild, id: user}.cards()
	cards := map[Ladder]Card{}
	for path, card := range records.Values[Card](tx, prefix) {
		if !card.sound() {
			tx.SetAside(prefix + path)
		} else if l := parseLadder(path); l != Overall {
			cards[l] = card
		}
	}
	return cards
}
