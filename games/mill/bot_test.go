package mill

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/strength"
)

// value is the result of best play for the seat to move, 1, 0 or -1, and the moves that it takes.
type value struct{ result, moves int }

// solution has every position that a variant can reach, and the value of each by its key.
type solution struct {
	positions []position
	values    map[uint64]value
}

// solve works back from the ends of games, one move at a time. What is never decided is a draw.
func solve(variant string) solution {
	s := solution{positions: []position{opening(rulesetNamed(variant), 0)}, values: map[uint64]value{}}
	index := map[uint64]int{s.positions[0].Key(): 0}
	parents, open := [][]int{nil}, []int{}
	var decided []int
	for i := 0; i < len(s.positions); i++ {
		p := s.positions[i]
		moves := p.Moves()
		open = append(open, len(moves))
		if len(moves) == 0 {
			s.values[p.Key()], decided = value{result: p.Score() * int(1-2*p.Next)}, append(decided, i)
		}
		for _, move := range moves {
			next := p.Play(move)
			j, known := index[next.Key()]
			if !known {
				j = len(s.positions)
				index[next.Key()], s.positions, parents = j, append(s.positions, next), append(parents, nil)
			}
			parents[j] = append(parents[j], i)
		}
	}
	for ; len(decided) > 0; decided = decided[1:] {
		child := s.values[s.positions[decided[0]].Key()]
		for _, i := range parents[decided[0]] {
			open[i]--
			if key := s.positions[i].Key(); s.values[key].result == 0 && (child.result < 0 || open[i] == 0) {
				s.values[key], decided = value{-child.result, child.moves + 1}, append(decided, i)
			}
		}
	}
	return s
}

// after is the value of a move for the seat that makes it.
func (s solution) after(p position, move games.Move) int { return -s.values[p.Play(move).Key()].result }

func think(tb testing.TB, s state, level games.Level, seed uint64) games.Move {
	tb.Helper()
	return newRules().Think(tb.Context(), s, games.Bot{Seat: s.Position.Next, Level: level}, rand.New(rand.NewPCG(seed, 0))).Move
}

// winsAgainstAll says whether the expert wins in a seat, whatever the other plays.
func winsAgainstAll(tb testing.TB, s state, expert games.Seat) bool {
	tb.Helper()
	if result := newRules().Status(s).Result; result != nil {
		return result.Outcomes[expert] == games.Win
	}
	moves := s.Position.Moves()
	if s.Position.Next == expert {
		moves = []games.Move{think(tb, s, games.Expert, 1)}
	}
	for _, move := range moves {
		if !winsAgainstAll(tb, play(tb, s, string(move)), expert) {
			return false
		}
	}
	return true
}

func TestTheValuesOfThreeMen(t *testing.T) {
	t.Parallel()
	solved, start := solve("three-men"), played(t, "three-men", "")
	for want, firsts := range map[int]string{1: "5", 0: "1 3 7 9", -1: "2 4 6 8"} {
		for first := range strings.FieldsSeq(firsts) {
			if got := solved.after(start.Position, games.Move(first)); got != want {
				t.Errorf("a first man on %s has the value %d, want %d", first, got, want)
			}
		}
	}
	if !winsAgainstAll(t, start, 0) {
		t.Error("the expert starts, and does not always win")
	}
	if !winsAgainstAll(t, play(t, start, "2"), 1) {
		t.Error("the expert does not always beat a first man on a side")
	}
	s := play(t, start, "1")
	// The solution knows nothing of the limit on moves, so this stops well short of it.
	for seed := uint64(0); seed < 30 && newRules().Status(s).Result == nil; seed++ {
		s = play(t, s, string(think(t, s, games.Expert, seed)))
		if solved.values[s.Position.Key()].result != 0 {
			t.Fatalf("the expert throws away the draw from a corner: %v", s.Moves)
		}
	}
}

func TestEveryLevelTakesAManOrAWin(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		for _, level := range []games.Level{games.Easy, games.Medium} {
			if move := think(t, stepping(), level, seed); !strings.HasPrefix(string(move), "g4-g1x") {
				t.Errorf("%s plays %s, and not the mill", level, move)
			}
			if move := think(t, played(t, "mojo", "1 7 2 8"), level, seed); move != "3" {
				t.Errorf("%s plays %s, and not the win", level, move)
			}
		}
	}
}

// BenchmarkValues solves each small variant, and tries the expert in positions that are
// not lost, spread evenly over all of them, and in the slowest wins.
func BenchmarkValues(b *testing.B) {
	const samples = 500
	for _, v := range variants[1:] {
		b.Run(v.about.ID, func(b *testing.B) {
			for b.Loop() {
				solved := solve(v.about.ID)
				var live []position
				longest, tried := 0, 0
				for _, p := range solved.positions {
					if value := solved.values[p.Key()]; value.result >= 0 && len(p.Moves()) > 0 {
						live, longest = append(live, p), max(longest, value.moves)
					}
				}
				for i, p := range live {
					want := solved.values[p.Key()]
					if i >= samples/5 && i%(len(live)/samples) != 0 && want.moves < longest {
						continue
					}
					tried++
					if move := think(b, state{Position: p}, games.Expert, uint64(i)); solved.after(p, move) != want.result {
						b.Errorf("the expert throws away %+v with %s in %+v", want, move, p)
					}
				}
				b.ReportMetric(float64(len(solved.positions)), "positions")
				b.ReportMetric(float64(solved.values[solved.positions[0].Key()].result), "value")
				b.ReportMetric(float64(longest), "longest-win")
				b.ReportMetric(float64(tried), "tried")
			}
		})
	}
}

func BenchmarkStrength(b *testing.B) { strength.Ladder(b, New(), strength.Outscores) }
