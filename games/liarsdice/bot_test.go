package liarsdice

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/strength"
)

var levels = []games.Level{games.Easy, games.Medium, games.Expert}

func think(t *testing.T, s state, level games.Level, seed uint64) games.Move {
	t.Helper()
	return rules{}.Think(t.Context(), s, games.Bot{Seat: s.Turn, Level: level}, seeded(seed)).Move
}

// tally counts a level's moves in a position, over 100 seeds.
func tally(t *testing.T, s state, level games.Level) map[games.Move]int {
	t.Helper()
	moves := map[games.Move]int{}
	for seed := range uint64(100) {
		moves[think(t, rules{}.Redact(s, s.Turn), level, seed)]++
	}
	return moves
}

func TestOdds(t *testing.T) {
	t.Parallel()
	r := dealt("14566/22222").current()
	for b, want := range map[bid]float64{{2, 4}: 1, {3, 4}: 211.0 / 243, {5, 4}: 51.0 / 243, {7, 4}: 1.0 / 243, {8, 4}: 0} {
		if got := r.odds(0, b); math.Abs(got-want) > 1e-12 {
			t.Errorf("the odds of %s are %v, want %v", b.move(), got, want)
		}
	}
	// With no bids to go by, the hands that the expert weighs give the same odds.
	unread := styles[0].read(r, 1)
	if got := unread.spread(5, 4).tail().atLeast(3); len(unread) != 252 || math.Abs(got-51.0/243) > 1e-12 {
		t.Errorf("%d hands give the odds %v", len(unread), got)
	}
}

// The bot is handed the whole state here, so this holds even if Redact should fail.
func TestNoBotSeesAHiddenDie(t *testing.T) {
	t.Parallel()
	for _, seats := range []int{2, 4} {
		rng := seeded(uint64(seats))
		for s, n := (rules{}).Start(games.Setup{Seats: seats}, rng), uint64(0); !s.over(); n++ {
			other := s.current()
			other.Hands = slices.Clone(other.Hands)
			for seat, h := range other.Hands {
				if games.Seat(seat) != s.Turn {
					other.Hands[seat] = throw(len(h), rng)
				}
			}
			for _, level := range levels {
				want := think(t, rules{}.Redact(s, s.Turn), level, n)
				if seeing, misled := think(t, s, level, n), think(t, s.with(other), level, n); seeing != want || misled != want {
					t.Fatalf("%s plays %s, but %s or %s with the hidden dice in sight: %+v", level, want, seeing, misled, s)
				}
			}
			s = play(t, s, think(t, s, games.Medium, n))
		}
	}
}

func TestRedactLeavesOnlyOnesOwnHand(t *testing.T) {
	t.Parallel()
	s := playAs(t, dealt("12/345/6"), 2, games.Resign)
	for seat, want := range map[games.Seat]string{games.NoSeat: "??/???/?", 0: "12/???/?", 1: "??/345/?"} {
		if got := (rules{}).Redact(s, seat).current().secret(); got != want {
			t.Errorf("seat %d sees %s, want %s", seat, got, want)
		}
	}
}

func TestNoBotCallsWhatItHoldsOrBelievesTheImpossible(t *testing.T) {
	t.Parallel()
	for _, level := range levels {
		if moves := tally(t, play(t, dealt("23/14445"), "4x4"), level); moves[call] > 0 {
			t.Errorf("with four fours in hand, %s answers 4x4 with %v", level, moves)
		}
		if moves := tally(t, play(t, dealt("23/22356"), "3x4"), level); moves[call] < 100 {
			t.Errorf("with two dice unseen and no four, %s answers 3x4 with %v", level, moves)
		}
	}
}

func TestTheExpertReadsTheBids(t *testing.T) {
	t.Parallel()
	// Two players have named fives. By the plain odds there are six 38 times in 100.
	s := play(t, dealt("15556/12555/23446/22346"), "5x5", "6x5")
	e, believed := newExpert(rules{}.Redact(s, 2)), 0.0
	for i, weight := range e.belief {
		believed += weight * e.holds(bid{6, 5}, e.holdings[i])
	}
	if plain := s.current().odds(2, bid{6, 5}); believed < plain+0.2 {
		t.Errorf("the expert believes 6x5 with the chance %.2f, and its plain odds are %.2f", believed, plain)
	}
	if medium, expert := tally(t, s, games.Medium), tally(t, s, games.Expert); medium[call] < 100 || expert[call] > 50 {
		t.Errorf("medium answers with %v, and expert with %v", medium, expert)
	}
}

func TestTheExpertLearnsWhoBluffs(t *testing.T) {
	t.Parallel()
	honest, bluffed := play(t, dealt("44456/22356"), "2x4").Rolls, play(t, dealt("44456/22356"), "2x3").Rolls
	if a, b := styleOf(0, slices.Repeat(honest, 12)), styleOf(0, slices.Repeat(bluffed, 4)); a.bluffs > 0.1 || b.bluffs < 0.8 {
		t.Errorf("an honest player is taken for %+v, and a bluffer for %+v", a, b)
	}
}

func TestTheExpertSometimesBluffs(t *testing.T) {
	t.Parallel()
	s := dealt("44456/22356")
	if medium := tally(t, s, games.Medium); medium["2x4"] != 100 {
		t.Errorf("with three fours, medium opens with %v", medium)
	}
	if expert := tally(t, s, games.Expert); len(expert) < 3 || expert["2x2"]+expert["2x3"] < 5 {
		t.Errorf("with three fours, expert opens with %v", expert)
	}
}

func BenchmarkStrength(b *testing.B) { strength.Ladder(b, New(), strength.Outscores) }

// BenchmarkTable seats one bot among bots of the level below, and takes turns to start.
func BenchmarkTable(b *testing.B) {
	const rounds = 200
	for _, seats := range []int{4, 8} {
		for i, level := range levels[1:] {
			b.Run(fmt.Sprintf("%d/%s-%s", seats, level, levels[i]), func(b *testing.B) {
				var won, places int
				for b.Loop() {
					won, places = 0, 0
					for n := range rounds {
						place := placeAmong(b, games.Setup{Seats: seats, First: games.Seat(n % seats)}, level, levels[i], seeded(uint64(n)))
						if places += place; place == 1 {
							won++
						}
					}
				}
				b.ReportMetric(float64(won), "won")
				b.ReportMetric(float64(places)/rounds, "mean-place")
				if won <= rounds/seats {
					b.Errorf("it won %d games of %d, which is no more than its share", won, rounds)
				}
			})
		}
	}
}

// placeAmong plays a game with one level in seat 0, and returns that seat's place.
func placeAmong(b *testing.B, setup games.Setup, level, others games.Level, rng *rand.Rand) int {
	b.Helper()
	round := New().Start(setup, rng)
	for round.Status().Result == nil {
		seat, player := round.Status().Turns[0].Seat, strength.Bot(others)
		if seat == 0 {
			player = strength.Bot(level)
		}
		var err error
		if round, err = round.Apply(seat, player(round, seat, rng), rng); err != nil {
			b.Fatal(err)
		}
	}
	return round.Status().Result.Places[0]
}
