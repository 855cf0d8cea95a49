package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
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

func (c *cup) play(m *records.Match, cells []int) {
	c.t.Helper()
	alternate(c.people[c.rank(m.Sides[0])], c.people[c.rank(m.Sides[1])], c.board(m), cells...)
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
func (c *cup) shows(texts ...string) {
	c.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !c.Latest(c.card).Has(texts...); time.Sleep(20 * time.Millisecond) {
		if c.skip(250 * time.Millisecond); time.Now().After(deadline) {
			c.t.Fatalf("the card never showed %q:\n%s", texts, c.Latest(c.card))
		}
	}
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

func TestEveryGameCanBeATournament(t *testing.T) {
	forEachGame(t, func(s *stage, _ *testing.T, game string) {
		c := s.cup(Args{"game": game}, s.Alex, s.Sam).begin()
		c.eventually("the tournament is over", func() bool {
			for _, m := range c.matches(underWay) {
				// After a draw, a typed move could be a late one for the game before.
				s.Alex.Click(c.card, "My match").Public()
				s.Sam.Click(c.card, "My match").Public()
				s.playOut(m.ID, s.Alex, s.Sam)
			}
			return c.record().Phase == records.Over
		})
		c.shows("is the champion")
	})
}

func TestSeedsFollowRatingsAndTheTopSeedHasTheBye(t *testing.T) {
	s := open(t)
	s.beat(s.Riley, s.Alex)
	c := s.cup(nil, s.Alex, s.Sam, s.Riley).begin()
	c.shows("`1` Riley awaits an opponent", "`2` Sam vs `3` Alex")
	s.Riley.Click(c.card, "My match").Privately("no match just now")
	s.Jordan.Click(c.card, "My match").Refused("not in this tournament")
	board := c.board(c.playing(1)[0])
	s.Sam.Click(c.card, "My match").Public("Sam", "Alex", "round 1")
	s.General.WaitGone(board)
}

func TestADrawnTieIsReplayedUntilTheSecondPlayerWinsADraw(t *testing.T) {
	s := open(t)
	c := s.cup(nil, s.Alex, s.Sam).begin()
	for range 3 {
		c.play(c.playing(1)[0], wonByNeither)
	}
	decider := c.playing(1)[0]
	second := c.people[c.rank(decider.Sides[1])]
	s.General.WaitOn(c.board(decider), has("a draw sends **"+second.Name()+"** through"))
	c.play(decider, wonByNeither)
	c.wonBy(second)
}

func TestPairingsKeepTheTermsAndGetTheirThreads(t *testing.T) {
	s := withMatchThreads(t, records.PairingThreads)
	c := s.cup(Args{"first_to": "2", "clock": "2m"}, s.Alex, s.Sam).begin()
	c.shows("first to 2", "2 minutes a move")
	m := c.playing(1)[0]
	if m.FirstTo != 2 || m.MoveTime.Duration() != 2*time.Minute || m.Boards[0].Parent != s.General.ID {
		t.Errorf("the match is %+v", m)
	}
	s.Sam.Click(c.card, "My match").Privately("<#" + m.Boards[0].Channel + ">")
}

func TestAnArenaPairsAgainAtOnceUntilItsTimeIsUp(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"format": "arena", "length": "10m", "clock": "20m"}, s.Alex).begin()
	c.people = append(c.people, s.Sam)
	if note := s.Sam.Click(c.card, "Join").FollowUp(); !note.Has("You are in") {
		t.Errorf("a latecomer is told\n%s", note)
	}
	for range 2 {
		c.strongerWins(c.playing(1)[0])
	}
	third := c.playing(1)[0]
	s.Sam.Click(c.card, "Pause").Public("Sam · **0** · paused", "Alex · **4** 🔥")
	s.Sam.Click(c.card, "Pause").Refused("not being paired")
	c.strongerWins(third)
	c.shows("Alex · **8**", "0 matches in play")

	// An hour in which nobody could play takes nothing from the ten minutes.
	s.stop()
	s.clock.Step(time.Hour)
	s.restart()
	s.Sam.Slash("tournament join").Privately("You are in")
	last := c.playing(1)[0]
	s.skip(10 * time.Minute)
	c.shows("Time is up")
	s.Riley.Click(c.card, "Join").Refused("time is up")
	c.play(last, wonByNeither)
	c.wonBy(s.Alex)
	c.shows("Alex · **10**", "Sam · **1**")
}

// vote plays a match between channels, which the first seat wins.
func (c *cup) vote(m *records.Match) {
	c.t.Helper()
	for i, cell := range wonByFirst {
		at := m.Board(m.Sides[i%2].Channel)
		board := c.Latest(Message{ID: at.Message, ChannelID: at.Channel})
		c.eventually("the board shows the last move", func() bool {
			c.skip(100 * time.Millisecond)
			crosses, noughts := marks(c.Latest(board))
			return crosses+noughts == i
		})
		mark(c.people[i%2], board, cell)
		c.skip(21 * time.Second)
	}
}

func TestALeagueIsPlayedInItsChannelsAndOutlivesThem(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"format": "round-robin", "entrants": "channels", "pace": "slow", "name": "League"})
	c.people = []playtest.Person{s.Sam, s.Riley}
	s.Sam.Pick(s.Sam.Click(c.card, "Join").Privately("Channels play"), "", s.Red.ID).Privately("You are in")
	s.Sam.In(s.Blue).Slash("tournament join").Refused("only an organiser can enter several")
	s.Riley.In(s.Red).Slash("tournament join").Refused("already in")
	s.Blue.Deny(s.Riley.Person, playground.SendMessages)
	s.Riley.Pick(s.Riley.Click(c.card, "Join").Privately(), "", s.Blue.ID).Refused("Send Messages")
	s.Blue.Allow(s.Riley.Person, playground.SendMessages)
	s.Riley.In(s.Blue).Slash("tournament join").Privately("You are in")
	s.Alex.In(s.Games).Slash("tournament join").Privately("You are in")
	s.Jordan.Click(c.card, "Leave").Refused("entered no channel")
	c.shows(`\#red-team, \#blue-team, \#games`)
	c.begin()
	s.Jordan.Click(c.card, "My match").Privately("board of its own")

	s.Games.Delete()
	s.General.Delete()
	c.eventually("the league has lost a channel and its card", func() bool {
		return c.record().Card.Channel == "" && len(c.matches(func(m *records.Match) bool { return m.Phase == records.Live && m.Board(s.Games.ID) != nil })) == 0
	})
	c.card = s.Alex.In(s.Voice).Slash("tournament show").Public("#games~~", "left")
	m := c.matchOf(s.Red.ID)
	c.vote(m)
	c.shows(`**\#` + m.Sides[0].ChannelName + "** is the champion")
	if titles := c.titles(); len(titles) != 1 || titles[0].Champions[0].Channel != m.Sides[0].Channel {
		t.Errorf("the titles are %+v", titles)
	}
}
