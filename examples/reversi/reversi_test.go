package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/bot/bottest"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/games/kit"
)

var reversi = games.New(rules)

func TestContract(t *testing.T) {
	gametest.Run(t, reversi)
	gametest.Golden(t, reversi, games.Request{}, "testdata/medium.txt")
}

func TestKnownCountsOfGames(t *testing.T) {
	var count func(p position, depth int) int
	count = func(p position, depth int) (n int) {
		if depth == 0 {
			return 1
		}
		for _, move := range p.Moves() {
			n += count(p.Play(move), depth-1)
		}
		return n
	}
	for first := range games.Seat(2) {
		start := rules.Opening(games.Setup{First: first}, nil)
		if got := start.Moves(); !slices.Equal(got, []games.Move{"d3", "c4", "f5", "e6"}) {
			t.Errorf("the seat %d opens with %v", first, got)
		}
		for depth, want := range []int{1, 4, 12, 56, 244, 1396, 8200} {
			if got := count(start, depth); got != want {
				t.Errorf("there are %d games of %d moves, want %d", got, depth, want)
			}
		}
	}
}

func TestASeatWithNoMovePasses(t *testing.T) {
	p := position{Cells: "01......" + "........" + "01......" + strings.Repeat(".", 40)}.Play("c1")
	if p.Turn() != 0 || !slices.Equal(p.Moves(), []games.Move{"c3"}) {
		t.Errorf("the seat %d is to move, with %v", p.Turn(), p.Moves())
	}
}

// wins plays rounds between two levels, which take turns to start.
func wins(t testing.TB, g kit.TwoPlayer[position], rounds int, levels ...games.Level) (won int) {
	for i := range rounds {
		rng := rand.New(rand.NewPCG(uint64(i), 1))
		s := g.Start(games.Setup{First: games.Seat(i % 2)}, rng)
		for g.Status(s).Result == nil {
			seat := s.Position.Turn()
			var err error
			if s, err = g.Apply(s, seat, g.Think(t.Context(), s, games.Bot{Seat: seat, Level: levels[seat]}, rng).Move, rng); err != nil {
				t.Fatal(err)
			}
		}
		if g.Status(s).Result.Outcomes[0] == games.Win {
			won++
		}
	}
	return won
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	thrifty := rules
	thrifty.Work = 3000
	if medium, expert := wins(t, thrifty, 10, games.Medium, games.Easy), wins(t, thrifty, 6, games.Expert, games.Medium); medium < 8 || expert < 5 {
		t.Errorf("medium won %d of 10, and expert %d of 6", medium, expert)
	}
}

// BenchmarkExpert plays the expert against medium.
func BenchmarkExpert(b *testing.B) {
	b.ReportMetric(float64(wins(b, rules, b.N, games.Expert, games.Medium))/float64(b.N), "wins/op")
}

func want(t *testing.T, m bottest.Message, private bool, text string) {
	t.Helper()
	if m.Private != private || !strings.Contains(m.Text, text) {
		t.Fatalf("want %q with private=%t, got\n%s", text, private, m)
	}
}

func TestTwoPeoplePlayAndReview(t *testing.T) {
	b := bottest.Start(t, reversi)
	people := []*bottest.Person{b.Person("Alex"), b.Person("Sam")}
	board := people[1].Click(people[0].Slash("reversi opponent:Sam"), "Accept")
	// Either may be drawn to start.
	if people[0].Click(board, "e6").Private {
		slices.Reverse(people)
		people[0].Click(board, "e6")
	}
	want(t, people[1].Type("a1"), true, "Type one of these: `f4`, `d6`, `f6`.")
	// This is one of the shortest games: the first player takes every disc.
	for i, text := range []string{"F4", "3e", "f 6", "G5!", "d\u00a06", "“e7”", "f٥", "c5"} {
		people[(i+1)%2].Type(text)
	}
	board = b.Wait("wins", " 13")
	want(t, people[1].Click(board, "Review"), true, "turning point")
}

func TestTheBotAnswers(t *testing.T) {
	b := bottest.Start(t, reversi)
	alex := b.Person("Alex")
	board := alex.Slash("reversi difficulty:easy")
	alex.Click(board, board.Buttons[0])
	b.Wait("Discs: ⚫ 3, ⬜ 3.")
}
