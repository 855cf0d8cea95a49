package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// cup is a tournament on a stage, which Alex organises in General.
type cup struct {
	*stage
	id   string
	card Message
	// people are those who can be asked to move, the strongest first.
	people []playtest.Person
}

func (s *stage) four() []playtest.Person { return []playtest.Person{s.Alex, s.Sam, s.Riley, s.Jordan} }

// cup opens a tournament, of tic-tac-toe unless the options say otherwise, and has people join.
func (s *stage) cup(options Args, people ...playtest.Person) *cup {
	s.t.Helper()
	card := s.Alex.Slash("tournament create", Args{"game": "tictactoe", "format": "knockout"}, options).Public()
	c := &cup{stage: s, id: s.matchID(card), card: card, people: people}
	for _, p := range people {
		p.Click(card, "Join").Public(p.Name())
	}
	return c
}

func (c *cup) begin() *cup {
	c.t.Helper()
	c.Alex.Click(c.Alex.Click(c.card, "Start").Privately("Start"), "Start now").Privately("has started")
	c.General.WaitOn(c.card, has("in play"))
	return c
}

func (c *cup) record() (t *records.Tournament) {
	c.t.Helper()
	c.read(func(tx *records.Tx) { t = records.TournamentKey(c.Home.ID, c.id).Get(tx) })
	return t
}

// matches returns those of the tournament that meet a condition.
func (c *cup) matches(keep func(*records.Match) bool) (all []*records.Match) {
	c.t.Helper()
	c.read(func(tx *records.Tx) {
		for _, m := range records.Values[*records.Match](tx, "match/") {
			if m.Event != nil && m.Event.ID == c.id && (keep == nil || keep(m)) {
				all = append(all, m)
			}
		}
	})
	return all
}

// underWay is the condition that a match has its boards, and its clock runs.
func underWay(m *records.Match) bool { return m.Phase == records.Live && !m.Held }

// playing waits until exactly n matches are under way.
func (c *cup) playing(n int) (all []*records.Match) {
	c.t.Helper()
	c.eventually("the pairings are posted", func() bool { all = c.matches(underWay); return len(all) == n })
	return all
}

// matchOf waits for the match of a person or a channel.
func (c *cup) matchOf(id string) *records.Match {
	c.t.Helper()
	var found []*records.Match
	c.eventually("the entrant is paired", func() bool {
		found = c.matches(func(m *records.Match) bool {
			return underWay(m) && slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.User == id || s.Channel == id })
		})
		return len(found) == 1
	})
	return found[0]
}

func (c *cup) board(m *records.Match) Message {
	return c.Latest(Message{ID: m.Boards[0].Message, ChannelID: m.Boards[0].Channel})
}

func (c *cup) rank(side records.Side) int {
	return slices.IndexFunc(c.people, func(p playtest.Person) bool { return p.ID == side.User })
}

// The cells that give the first seat a win, the second a win, and a draw.
var (
	wonByFirst   = []int{1, 4, 2, 5, 3}
	wonBySecond  = []int{1, 4, 2, 5, 9, 6}
	wonByNeither = []int{1, 2, 3, 5, 4, 6, 8, 7, 9}
)

func (c *cup) play(m *records.Match, cells []int) Message {
	c.t.Helper()
	return alternate(c.people[c.rank(m.Sides[0])], c.people[c.rank(m.Sides[1])], c.board(m), cells...)
}

// strongerWins plays a match so that whoever comes first among the people wins.
func (c *cup) strongerWins(m *records.Match) {
	c.t.Helper()
	if c.rank(m.Sides[0]) < c.rank(m.Sides[1]) {
		c.play(m, wonByFirst)
	} else {
		c.play(m, wonBySecond)
	}
}

// playOut plays every match until the tournament is over.
func (c *cup) playOut() {
	c.t.Helper()
	c.eventually("the tournament is over", func() bool {
		for _, m := range c.matches(underWay) {
			c.strongerWins(m)
		}
		return c.record().Phase == records.Over
	})
}

// shows waits until the card holds some texts. Its edits are seconds apart, and
// the clock is skipped meanwhile.
func (c *cup) shows(texts ...string) Message {
	c.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !c.Latest(c.card).Has(texts...); time.Sleep(20 * time.Millisecond) {
		if c.skip(250 * time.Millisecond); time.Now().After(deadline) {
			c.t.Fatalf("the card never showed %q:\n%s", texts, c.Latest(c.card))
		}
	}
	return c.Latest(c.card)
}

func (c *cup) titles() (titles []records.Title) {
	c.read(func(tx *records.Tx) { titles, _ = stats.Titles(tx, c.Home.ID, 0, 10) })
	return titles
}

// wonBy requires that a person is named on the card and has the one title.
func (c *cup) wonBy(p playtest.Person) {
	c.t.Helper()
	c.shows("**" + p.Name() + "** is the champion")
	if titles := c.titles(); len(titles) != 1 || !slices.Equal(stats.Holders(titles[0]), []string{p.ID}) {
		c.t.Errorf("the titles are %+v", titles)
	}
}

func TestEachFormatRunsItselfToAChampion(t *testing.T) {
	for format, matches := range map[string]int{"knockout": 4, "double-knockout": 8, "round-robin": 10, "swiss": 6} {
		t.Run(format, func(t *testing.T) {
			s := open(t)
			people := append(s.four(), s.Person(s.AddPerson("Robin", s.Home), s.General))
			c := s.cup(Args{"format": format, "name": "Friday *Cup*"}, people...).begin()
			c.playOut()
			c.wonBy(s.Alex)
			card := s.Latest(c.card)
			t.Log(card)
			if got := len(c.matches(nil)); got != matches || len(card.Files) != 1 || !card.Has(`Friday \*Cup\*`) {
				t.Errorf("want %d matches, got %d and\n%s", matches, got, card)
			}
			s.General.Wait(has(s.Alex.Mention() + " wins **Friday"))
			for _, p := range people[1:] {
				played := c.matches(func(m *records.Match) bool { return m.PartOf(p.ID) >= 0 })
				if len(p.Pings()) != len(played) {
					t.Errorf("%s had %d pings for %d matches", p.Name(), len(p.Pings()), len(played))
				}
			}
			if page := s.Sam.Click(card, "Standings").Privately("← you"); !strings.Contains(page.Content, "1\\. `1` Alex") {
				t.Errorf("the standings are\n%s", page)
			}
		})
	}
}
