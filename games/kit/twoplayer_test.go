package kit_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/testing/dicegame"
)

// pile is Nim: take one to three sticks, and the last one wins. To leave a multiple of four wins.
type pile struct {
	Sticks int
	Next   games.Seat
}

func (p pile) Turn() games.Seat    { return p.Next }
func (p pile) Moves() []games.Move { return []games.Move{"1", "2", "3"}[:min(3, p.Sticks)] }
func (p pile) Key() uint64         { return uint64(p.Sticks*2 + int(p.Next)) }

func (p pile) Play(move games.Move) pile { return pile{p.Sticks - int(move[0]-'0'), 1 - p.Next} }

func (p pile) Score() int {
	if p.Sticks > 0 {
		return 0
	}
	return 2*int(p.Next) - 1
}

func (p pile) Draw(v games.Viewer, better games.Move) games.View {
	return games.View{Text: v.Printer.Sprintf("%d sticks [%s]", p.Sticks, better)}
}

var nim = kit.TwoPlayer[pile]{
	About: games.Info{
		ID: "nim", Name: "Nim", Emoji: "🥢", Summary: "Take the last stick", Help: "100% skill.",
		Variants: []games.Variant{{ID: "short", Name: "Short"}, {ID: "long", Name: "Long"}},
	},
	Symbols: [2]string{"🔴", "🟨"},
	Opening: func(setup games.Setup, _ *rand.Rand) pile {
		return pile{Sticks: map[string]int{"short": 9, "long": 21}[setup.Options["variant"]], Next: setup.First}
	},
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func played(t *testing.T, sticks int, moves string) kit.State[pile] {
	t.Helper()
	s := kit.State[pile]{Opening: pile{Sticks: sticks}, Position: pile{Sticks: sticks}}
	for _, move := range moves {
		var err error
		if s, err = nim.Apply(s, s.Position.Next, games.Move(move), nil); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestTwoPlayerKeepsTheContract(t *testing.T) {
	gametest.Run(t, games.New(nim), games.Request{Level: games.Expert})
}

func TestTwoPlayerRefusals(t *testing.T) {
	for want, c := range map[string]struct {
		moves string
		seat  games.Seat
		move  games.Move
	}{"Wait for 🔴": {"", 1, "1"}, "`1`, `2`.": {"3", 1, "3"}, "`/nim`": {"32", 0, games.Resign}} {
		if _, err := nim.Apply(played(t, 5, c.moves), c.seat, c.move, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", c, err, want)
		}
	}
}

// Without its key, a search of 39 sticks would not end within the work allowed.
func TestExpertPlaysNimPerfectly(t *testing.T) {
	for sticks := 1; sticks < 40; sticks++ {
		move := nim.Think(t.Context(), played(t, sticks, ""), games.Bot{Level: games.Expert}, seeded(sticks)).Move
		if sticks%4 != 0 && int(move[0]-'0') != sticks%4 {
			t.Errorf("of %d sticks the expert takes %s", sticks, move)
		}
	}
}

func TestReviewOfNim(t *testing.T) {
	for _, c := range []struct {
		sticks int
		moves  string
		page   int
		want   string
	}{
		{9, "2313", 0, "**The turning point**, before move 1:\n9 sticks [1]\nMove 1: 🔴 Ada played **2**. That turned a win into a loss: **1** would have won."},
		{9, "2313", 2, "**Move 2 of 4:** 🟨 Ben played **3**.\n4 sticks []\nWith best play from here, 🟨 wins."},
		{9, "2313", 99, "**Move 4 of 4:**"},
		{9, "12213", 0, "0 sticks []\nNo move threw away a win or a draw."},
		{15, "13131321", 0, "Earlier mistakes, shown on their own pages: 3."},
	} {
		view, pages := nim.Review(t.Context(), played(t, c.sticks, c.moves), c.page, viewer)
		if pages != len(c.moves)+1 || !strings.Contains(view.Text, c.want) {
			t.Errorf("page %d of %d after %s lacks %q:\n%s", c.page, pages, c.moves, c.want, view.Text)
		}
	}
	s := played(t, 4, "13")
	s.Moves[1] = "4"
	if view, pages := nim.Review(t.Context(), s, 1, viewer); pages != 1 || !strings.Contains(view.Text, "no longer be replayed") {
		t.Errorf("moves that are no longer legal give %d pages:\n%s", pages, view.Text)
	}
}

func TestMonteCarloLooksAhead(t *testing.T) {
	bot := kit.MonteCarlo[kit.State[pile]]{
		Rules: nim, Work: 5000,
		Moves: func(s kit.State[pile], _ games.Seat) []games.Move { return s.Position.Moves() },
	}
	for _, sticks := range []int{3, 5, 6, 7, 9, 10} {
		if move := bot.Think(t.Context(), played(t, sticks, ""), games.Bot{Level: games.Expert}, seeded(sticks)).Move; int(move[0]-'0') != sticks%4 {
			t.Errorf("of %d sticks the expert takes %s", sticks, move)
		}
	}
}

// dice is the dice game, played by Monte Carlo search.
type dice struct{ dicegame.Rules }

func (g dice) Think(ctx context.Context, s dicegame.State, bot games.Bot, rng *rand.Rand) games.Thought {
	return kit.MonteCarlo[dicegame.State]{
		Rules: g, Work: 2000,
		Moves: func(dicegame.State, games.Seat) []games.Move { return []games.Move{dicegame.Keep, dicegame.Roll} },
		Guess: func(s dicegame.State, seat games.Seat, rng *rand.Rand) dicegame.State {
			s.Dice = slices.Clone(s.Dice)
			for other := range s.Dice {
				if games.Seat(other) != seat {
					s.Dice[other] = 1 + rng.IntN(6)
				}
			}
			return s
		},
	}.Think(ctx, s, bot, rng)
}

func TestMonteCarloWithChanceSecretsAndManySeats(t *testing.T) {
	gametest.Run(t, games.New(dice{}), games.Request{Options: games.Options{"seats": "8"}})
	for _, seats := range []int{2, 3, 8} {
		for die, want := range map[int]games.Move{1: dicegame.Roll, 2: dicegame.Roll, 5: dicegame.Keep, 6: dicegame.Keep} {
			s := dice{}.Start(games.Setup{Seats: seats, First: 1}, seeded(die))
			s.Dice[1] = die
			if got := (dice{}).Think(t.Context(), dice{}.Redact(s, 1), games.Bot{Seat: 1, Level: games.Expert}, seeded(die)).Move; got != want {
				t.Errorf("with a %d among %d seats, the expert plays %s", die, seats, got)
			}
		}
	}
}
