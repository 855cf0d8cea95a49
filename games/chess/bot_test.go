package chess

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/strength"
)

func TestExpertFinds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, fen, grid, moves, want string }{
		{"a mate in two", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "", "", "Ra6"},
		{"a promotion to a knight", "8/2q1P1k1/8/8/8/8/7P/4K3 w - - 0 9", "", "", "e8=N+"},
		{"a draw by repetition when lost", "rr4k1/8/8/8/8/8/8/6KN b - - 0 9", "", "Kh8 Ng3 Kg8 Nh1 Kh8 Ng3 Kg8", "Nh1"},
		{"a capture for a line, at any price", start, `"grid":[3,0]`, "e4 e5 Qh5 Nc6", "Qx"},
		{"the mark that wins", start, `"grid":[3,24]`, "e4 d5 exd5", "3"},
		{"the mark that blocks", start, `"grid":[1,24]`, "e4 d5 exd5", "6"},
	} {
		s := stateOf(t, play(t, load(t, c.fen, strings.Fields(c.grid)...), c.moves))
		if got := brief.Think(t.Context(), s, games.Bot{Level: games.Expert}, rand.New(rand.NewPCG(1, 0))).Move; !strings.HasPrefix(string(got), c.want) {
			t.Errorf("%s: played %s, want %s", c.name, got, c.want)
		}
	}
}

func TestExpertMatesWithARook(t *testing.T) {
	t.Parallel()
	s, bot := stateOf(t, load(t, "8/8/8/4k3/8/8/8/R3K3 w - - 0 9")), rules{work: 5000}
	for !s.over() {
		var err error
		if s, err = bot.Apply(s, s.seat(s.actor()), bot.Think(t.Context(), s, games.Bot{Level: games.Expert}, nil).Move, nil); err != nil {
			t.Fatal(err)
		}
	}
	if how, _ := s.ending(); how != checkmate {
		t.Errorf("no mate after %s", s.Moves)
	}
}

func TestExpertVariesItsOpening(t *testing.T) {
	t.Parallel()
	seen := map[games.Move]bool{}
	for seed := range uint64(8) {
		seen[rules{work: 3000}.Think(t.Context(), newState(0, false), games.Bot{Level: games.Expert}, rand.New(rand.NewPCG(seed, 0))).Move] = true
	}
	if len(seen) < 3 {
		t.Errorf("it opens only with %v", seen)
	}
}

// BenchmarkStrength gives the expert a tenth of its work, to keep the ladder short.
func BenchmarkStrength(b *testing.B) {
	strength.Ladder(b, games.New(rules{work: expertWork / 10}), strength.Outscores)
}

// BenchmarkExpertTime measures the expert's moves at full strength.
func BenchmarkExpertTime(b *testing.B) {
	for _, variant := range New().Info().Variants {
		b.Run(variant.ID, func(b *testing.B) {
			for b.Loop() {
				strength.Duel(b, New(), variant.Options, [2]strength.Player{strength.Bot(games.Expert), strength.Bot(games.Medium)}, 4).Report(b)
			}
		})
	}
}

// beginner stands for someone who has just learnt the rules. It mates in one if it
// can. Otherwise it counts material after its move and the dearest capture in reply,
// and picks at random among the best. One move in five, it overlooks the reply.
func beginner(b *testing.B) strength.Player {
	return func(r games.Round, _ games.Seat, rng *rand.Rand) (best games.Move) {
		s, careless, most := stateOf(b, r), rng.IntN(5) == 0, -100.0
		for _, m := range s.Position.moves() {
			if strings.HasSuffix(m.san, "#") {
				return m.name
			}
			after, loss := s.play(m).Position, 0
			if !careless {
				for _, reply := range after.library.ValidMoves() {
					loss = max(loss, pawnsWorth[after.at(reply.S2()).Type()])
				}
			}
			if worth := float64(after.lead(s.actor())-loss) + rng.Float64()/2; worth > most {
				best, most = m.name, worth
			}
		}
		return best
	}
}

func BenchmarkBeginner(b *testing.B) {
	for level, wins := range map[games.Level]bool{games.Easy: false, games.Medium: true} {
		b.Run(string(level), func(b *testing.B) {
			for b.Loop() {
				r := strength.Duel(b, New(), nil, [2]strength.Player{strength.Bot(level), beginner(b)}, strength.LadderRounds)
				if r.Report(b); wins != (r.Won > r.Lost) {
					b.Errorf("against a beginner: %+v", r)
				}
			}
		})
	}
}
