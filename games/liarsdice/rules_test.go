package liarsdice

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// dealt is a first roll with these hands, as a seal spells them, in which seat 0 starts.
func dealt(hands string) state {
	var r roll
	for h := range strings.SplitSeq(hands, "/") {
		r.Hands = append(r.Hands, hand(h))
	}
	return state{Rolls: []roll{r}}
}

// play makes moves for whoever is to move.
func play(t *testing.T, s state, moves ...games.Move) state {
	t.Helper()
	for _, move := range moves {
		s = playAs(t, s, s.Turn, move)
	}
	return s
}

func playAs(t *testing.T, s state, seat games.Seat, move games.Move) state {
	t.Helper()
	next, err := rules{}.Apply(s, seat, move, seeded(1))
	if err != nil {
		t.Fatalf("%s is refused: %v", move, err)
	}
	return next
}

func wantTable(t *testing.T, s state, turn games.Seat, dice ...int) {
	t.Helper()
	var got []int
	for _, h := range s.current().Hands {
		got = append(got, len(h))
	}
	if s.Turn != turn || !slices.Equal(got, dice) {
		t.Errorf("seat %d is to move with %v dice on the table, want seat %d and %v", s.Turn, got, turn, dice)
	}
}

func wantRefusal(t *testing.T, err error, text string) {
	t.Helper()
	if _, refused := errors.AsType[*games.Refusal](err); !refused || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a refusal with %q", err, text)
	}
}

func TestWhoeverWasWrongLosesADieAndStarts(t *testing.T) {
	t.Parallel()
	// There are two fours and two wild ones.
	s := dealt("124/134/256")
	wantTable(t, play(t, s, "4x4", call), 1, 3, 2, 3)
	wantTable(t, play(t, s, "5x4", call), 0, 2, 3, 3)
	wantTable(t, play(t, s, "1x2", "1x3", "2x2", call), 0, 2, 3, 3)
}

func TestPlacesFollowHowLongEachLasted(t *testing.T) {
	t.Parallel()
	s := play(t, dealt("2/3/45/66"), "1x2", call)
	wantTable(t, s, 2, 1, 0, 2, 2)
	s = playAs(t, s, 1, games.Resign)
	if out := (rules{}).Status(s).Out; !slices.Equal(out, []games.Seat{1}) {
		t.Errorf("after a seat that was out resigned, %v are out", out)
	}
	s = playAs(t, playAs(t, s, 3, games.Resign), 2, games.Timeout)
	result := rules{}.Status(s).Result
	if result == nil || !slices.Equal(result.Places, []int{1, 4, 2, 3}) || result.Outcomes[0] != games.Win {
		t.Errorf("the result is %+v", result)
	}
}

func TestLeavingOnOnesTurnDoesNotPassTheBidOn(t *testing.T) {
	t.Parallel()
	s := play(t, dealt("44/23/56"), "2x4", games.Timeout)
	wantTable(t, s, 2, 2, 0, 2)
	if bids := s.current().Bids; len(bids) > 0 {
		t.Errorf("the next player faces %v", bids)
	}
}

func TestLeavingOutOfTurnChangesNoBid(t *testing.T) {
	t.Parallel()
	s := dealt("24/23/44/56")
	t.Run("a true bid stays true", func(t *testing.T) {
		wantTable(t, play(t, playAs(t, play(t, s, "3x4"), 2, games.Resign), call), 1, 2, 1, 0, 2)
	})
	t.Run("a bluffer is not let off", func(t *testing.T) {
		wantTable(t, play(t, playAs(t, play(t, s, "4x4"), 2, games.Resign), call), 0, 1, 2, 0, 2)
	})
	t.Run("the false bid of one who left costs nobody", func(t *testing.T) {
		wantTable(t, play(t, playAs(t, play(t, s, "4x4"), 0, games.Resign), call), 1, 0, 2, 2, 2)
	})
	t.Run("the empty seat is skipped", func(t *testing.T) {
		wantTable(t, play(t, playAs(t, s, 1, games.Resign), "1x4"), 2, 2, 2, 2, 2)
	})
}

func TestRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		before     []games.Move
		move, want string
	}{
		{nil, "liar", "no bid to call yet"},
		{nil, "2x1", "Ones are wild"},
		{nil, "2x7", "no face 7"},
		{nil, "0x4", "is not a bid"},
		{nil, "7x4", "The highest count is 6."},
		{[]games.Move{"3x4"}, "3x4", "as in `4x4`"},
		{[]games.Move{"3x4"}, "2x6", "as in `3x6`"},
		{[]games.Move{"6x4"}, "6x2", "as in `6x6`"},
		{[]games.Move{"6x6"}, "6x6", "Call it with `liar`"},
	} {
		s := play(t, dealt("123/456"), c.before...)
		_, err := rules{}.Apply(s, s.Turn, games.Move(c.move), seeded(1))
		wantRefusal(t, err, c.want)
	}
}

func TestTypedMoves(t *testing.T) {
	t.Parallel()
	round := New().Start(games.Setup{Seats: 8}, seeded(1))
	for want, texts := range map[games.Move][]string{
		"3x4": {
			"3 4", "3x4", "3 X 4", "3×4", "3*4", "3,4", "3-4", "three fours", "Three 4's", "3 4s", "3 fours!", "three four", "3 of 4",
			"bid 3 4", "I bid three fours.", "3⚃", "3×4️⃣", "３ ４",
		},
		"1x6":  {"a six", "one six", "1 6"},
		"12x6": {"twelve sixes", "12 6s", "12 6es"},
		"20x2": {"twenty twos", "twenty two", "20 2"},
		"22x2": {"twenty-two twos", "twenty two 2s"},
		call:   {"liar", "Liar!", "call", "I call", "bluff", "dudo"},
	} {
		for _, text := range texts {
			if got, err := round.Parse(0, text); got != want {
				t.Errorf("%q is read as %q (%v), want %q", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"34", "fours", "3 4 5", "-3 4", "3x44"} {
		_, err := round.Parse(0, text)
		wantRefusal(t, err, "is not a bid")
	}
	_, err := round.Parse(0, "two aces")
	wantRefusal(t, err, "Ones are wild")
}

func TestTheSizeOfTheTable(t *testing.T) {
	t.Parallel()
	six := games.Options{playersOption: "6"}
	for _, c := range []struct {
		request     games.Request
		seats, open int
	}{
		{games.Request{}, 4, 0},
		{games.Request{Contest: true}, 2, 8},
		{games.Request{Options: six}, 6, 0},
		{games.Request{Options: six, Contest: true}, 6, 0},
	} {
		if plan, err := New().Plan(c.request); err != nil || plan.Seats != c.seats || plan.OpenSeats != c.open || plan.MinSeats != 2 {
			t.Errorf("%+v plans %+v (%v)", c.request, plan, err)
		}
	}
}

func TestEveryRollIsSealed(t *testing.T) {
	t.Parallel()
	s := play(t, dealt("2/345/66"), "6x6", call, "1x2", games.Timeout)
	first, later := rules{}.Secret(s), rules{}.Secrets(s)
	if want := "/" + string(s.Rolls[1].Hands[1]) + "/" + string(s.Rolls[1].Hands[2]); first != "2/345/66" || !slices.Equal(later, []string{want}) {
		t.Errorf("the secrets are %q and %q", first, later)
	}
}
