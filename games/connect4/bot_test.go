package connect4

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
	"github.com/parlor/parlor/games/connect4/internal/testset"
)

// tally is how the stronger level did: by who started, and then by outcome.
type tally struct {
	first, second map[games.Outcome]int
	slowest       time.Duration
}

func (t tally) count(o games.Outcome) int { return t.first[o] + t.second[o] }

// match plays seeded games with alternating starts.
func match(t testing.TB, stronger, weaker games.Level, rounds int) tally {
	r, result := rules{newSolvers()}, tally{first: map[games.Outcome]int{}, second: map[games.Outcome]int{}}
	for i := range rounds {
		rng, s := rand.New(rand.NewPCG(uint64(i), 4)), state{First: games.Seat(i % 2)}
		for !s.over() {
			seat, began := s.mover(len(s.Moves)), time.Now()
			thought := r.Think(t.Context(), s, games.Bot{Seat: seat, Level: []games.Level{stronger, weaker}[seat]}, rng)
			result.slowest = max(result.slowest, time.Since(began))
			var err error
			if s, err = r.Apply(s, seat, thought.Move, nil); err != nil {
				t.Fatal(err)
			}
		}
		[]map[games.Outcome]int{result.first, result.second}[s.First][r.Status(s).Result.Outcomes[0]]++
	}
	if stronger == games.Expert && result.first[games.Win] != rounds/2 {
		t.Errorf("moving first against %s, the expert has %v", weaker, result.first)
	}
	if result.count(games.Win) <= result.count(games.Loss) {
		t.Errorf("%s does not outscore %s: %+v", stronger, weaker, result)
	}
	return result
}

func TestLevelsAreInOrder(t *testing.T) {
	match(t, games.Medium, games.Easy, 100)
	match(t, games.Expert, games.Medium, 8)
}

func BenchmarkStrength(b *testing.B) {
	for _, pair := range [][2]games.Level{
		{games.Medium, games.Easy}, {games.Expert, games.Easy}, {games.Expert, games.Medium},
	} {
		b.Run(fmt.Sprintf("%s-%s", pair[0], pair[1]), func(b *testing.B) {
			var result tally
			for b.Loop() {
				result = match(b, pair[0], pair[1], 200)
			}
			for _, outcome := range []games.Outcome{games.Win, games.Draw, games.Loss} {
				b.ReportMetric(float64(result.first[outcome]), "first-"+string(outcome))
				b.ReportMetric(float64(result.second[outcome]), "second-"+string(outcome))
			}
			b.ReportMetric(result.slowest.Seconds(), "s/slowest-move")
		})
	}
}

func TestWinsAndBlocksInOne(t *testing.T) {
	r, rng := rules{newSolvers()}, rand.New(rand.NewPCG(1, 1))
	wins, blocks := 0, 0
	for range 300 {
		for s := (state{}); !s.over(); {
			p := s.position()
			want := p.Wins()
			if len(want) > 0 {
				wins++
			} else if want = p.Safe(); len(want) == 1 {
				blocks++
			}
			// The expert, given no time, has only what Medium has.
			for level, ctx := range map[games.Level]context.Context{games.Medium: t.Context(), games.Expert: expired()} {
				move := r.Think(ctx, s, games.Bot{Level: level}, rand.New(rand.NewPCG(uint64(wins), 2))).Move
				if len(want) > 0 && !slices.Contains(want, int(move[0]-'1')) {
					t.Fatalf("after %s, %s plays %s", s.Moves, level, move)
				}
			}
			s.Moves += string(moveOf(p.Open()[rng.IntN(len(p.Open()))]))
		}
	}
	if wins < 100 || blocks < 100 {
		t.Errorf("only %d wins and %d blocks came up", wins, blocks)
	}
}

func expired() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// keptValues counts the positions in which the expert's move keeps the published
// value. In a lost position every move does.
func keptValues(t testing.TB, set []testset.Solved) (kept int, slowest time.Duration) {
	r, judge, rng := rules{newSolvers()}, solver.New(solver.BotMegabytes), rand.New(rand.NewPCG(1, 1))
	for _, want := range set {
		p, began := state{Moves: want.Moves}.position(), time.Now()
		p = p.Play(r.expert(t.Context(), p, rng))
		slowest = max(slowest, time.Since(began))
		value := solver.Draw
		if p.Lost() || want.Score < 0 {
			value = solver.Win
		} else if !p.Over() {
			value = -judge.Choose(t.Context(), p, p.Open(), 1<<60).Value
		}
		if int(value) >= min(1, want.Score) {
			kept++
		}
	}
	return kept, slowest
}

func TestExpertKeepsTheValue(t *testing.T) {
	for _, name := range testset.Names() {
		set := testset.Read(t, name)
		if kept, _ := keptValues(t, set); kept != len(set) {
			t.Errorf("%s: the value is kept in %d of %d positions", name, kept, len(set))
		}
	}
}

func TestBookAgreesWithTheKnownOpenings(t *testing.T) {
	// Only the centre wins, its neighbours draw, and the other columns lose.
	for moves, want := range map[string]solver.Value{
		"": solver.Win, "1": solver.Win, "2": solver.Win, "3": solver.Draw, "4": solver.Loss, "5": solver.Draw, "6": solver.Win, "7": solver.Win,
	} {
		if got, found := book().Find(state{Moves: moves}.position()); !found || got.Value != want {
			t.Errorf("after %q the book has %+v, want the value %d", moves, got, want)
		}
	}
}

// No reply can improve on a proven value, so an entry bounds those that follow.
func TestBookIsConsistent(t *testing.T) {
	followed := 0
	for line := range strings.FieldsSeq(bookText) {
		moves, _, _ := strings.Cut(line, ":")
		p := state{Moves: moves}.position()
		choice, _ := book().Find(p)
		p = p.Play(choice.Column)
		for _, reply := range p.Open() {
			if next, found := book().Find(p.Play(reply)); found {
				followed++
				if next.Value < choice.Value {
					t.Errorf("%s is followed by %+v after column %d", line, next, reply+1)
				}
			}
		}
	}
	if followed < len(book())-5 {
		t.Errorf("only %d of %d entries follow from another", followed, len(book()))
	}
}

// BenchmarkFirstMoverWins follows the book against every reply, and then plays
// on against random ones. Every move outside the book must be a proven win.
func BenchmarkFirstMoverWins(b *testing.B) {
	s, rng := solver.New(solver.BotMegabytes), rand.New(rand.NewPCG(1, 1))
	var exits, most int64
	var seen map[uint64]bool
	var follow func(p solver.Position, inBook bool)
	follow = func(p solver.Position, inBook bool) {
		choice, found := book().Find(p)
		if seen[p.Key()] {
			return
		}
		seen[p.Key()] = true
		if !found {
			s.Reset()
			choice = s.Choose(b.Context(), p, p.Open(), expertWork)
			most = max(most, s.Searched())
			if inBook {
				exits++
			}
		}
		if !choice.Proven || choice.Value != solver.Win {
			b.Fatalf("%+v gets %+v", p, choice)
		}
		if p = p.Play(choice.Column); p.Lost() {
			return
		}
		replies := p.Open()
		if safe := p.Safe(); !inBook && len(safe) > 0 {
			replies = safe[rng.IntN(len(safe)):][:1]
		}
		for _, reply := range replies {
			follow(p.Play(reply), found)
		}
	}
	for b.Loop() {
		exits, seen = 0, map[uint64]bool{}
		follow(solver.Position{}, true)
	}
	b.ReportMetric(float64(exits), "exits")
	b.ReportMetric(float64(len(seen)), "positions")
	b.ReportMetric(float64(most), "most-searched")
}
