package grid

import (
	"bytes"
	"math/big"
	"math/rand/v2"
	"testing"
)

// odds follows every move of a bot, each as likely, against every move of a
// random opponent, and returns the bot's exact chances of winning and losing.
func odds(goal Goal, bot func(Board) Set, first bool) (win, loss *big.Rat) {
	known := map[Board][2]*big.Rat{}
	var walk func(Board, bool) [2]*big.Rat
	walk = func(b Board, botMoves bool) [2]*big.Rat {
		if sums, ok := known[b]; ok {
			return sums
		}
		sums, moves := [2]*big.Rat{{}, {}}, b.Free()
		switch line := b.Theirs.Line() != 0; {
		case line && botMoves == (goal == LineLoses):
			sums[0], moves = big.NewRat(1, 1), 0
		case line:
			sums[1], moves = big.NewRat(1, 1), 0
		case botMoves && moves != 0:
			moves = bot(b)
		}
		for cell := range moves.Each() {
			for i, chance := range walk(b.Play(cell), !botMoves) {
				sums[i].Add(sums[i], new(big.Rat).Mul(chance, big.NewRat(1, int64(moves.Len()))))
			}
		}
		known[b] = sums
		return sums
	}
	sums := walk(Board{}, first)
	return sums[0], sums[1]
}

func textbook(b Board) Set {
	moves, _ := Textbook(b)
	return moves
}

func TestOddsAgainstARandomPlayer(t *testing.T) {
	for _, c := range []struct {
		name      string
		bot       func(Board) Set
		first     bool
		win, loss string
	}{
		{"random", Board.Free, true, "737/1260", "121/420"},
		{"expert first", LineWins.Expert, true, "191/192", "0"},
		{"expert second", LineWins.Expert, false, "866/945", "0"},
		{"textbook first", textbook, true, "0.958333", "0"},
		{"textbook second", textbook, false, "0.905115", "0"},
	} {
		win, loss := odds(LineWins, c.bot, c.first)
		if win.RatString() != c.win && win.FloatString(6) != c.win || loss.RatString() != c.loss {
			t.Errorf("%s wins %s and loses %s, want %s and %s", c.name, win, loss, c.win, c.loss)
		}
	}
}

func TestMisere(t *testing.T) {
	for _, first := range []bool{true, false} {
		if _, loss := odds(LineLoses, LineLoses.Expert, first); loss.Sign() != 0 {
			t.Errorf("the expert loses %s of its games (first: %v)", loss, first)
		}
	}
	if got := LineLoses.Expert(Board{}); got != Centre || LineLoses.Value(Board{}) != 0 {
		t.Errorf("the safe openings are %v, want a draw from the centre alone", got.Cells())
	}
}

func TestSafeReplies(t *testing.T) {
	for opening, want := range map[int]Set{0: Centre, 4: Corners, 1: Of(0) | Of(2) | Of(4) | Of(7)} {
		var safe Set
		b := Board{}.Play(opening)
		for cell := range b.Free().Each() {
			if LineWins.Value(b.Play(cell)) == 0 {
				safe |= Of(cell)
			}
		}
		if safe != want {
			t.Errorf("the safe replies to %d are %v, want %v", opening, safe.Cells(), want.Cells())
		}
	}
}

func TestEveryPosition(t *testing.T) {
	seen, slips := map[Board]bool{}, 0
	var visit func(Board)
	visit = func(b Board) {
		if seen[b] || b.Over() {
			return
		}
		seen[b] = true
		if wins := b.Wins(); wins != 0 && LineWins.Expert(b) != wins {
			t.Errorf("the expert puts off a win in %+v", b)
		}
		slipped := false
		for cell := range b.Free().Each() {
			slipped = slipped || textbook(b).Has(cell) && -LineWins.Value(b.Play(cell)) < LineWins.Value(b)
			visit(b.Play(cell))
		}
		if slipped {
			slips++
		}
	}
	if visit(Board{}); len(seen) != 4520 || slips != 64 {
		t.Errorf("the textbook gives up value in %d of %d positions, want 64 of 4520", slips, len(seen))
	}
}

func TestMediumCanBeForked(t *testing.T) {
	if _, loss := odds(LineWins, LineWins.Medium, false); loss.Sign() == 0 {
		t.Error("medium never loses")
	}
}

func TestRecall(t *testing.T) {
	won, lost := Memory(nil).Keep([]int{0, 1, 4, 2, 8}, true), Memory(nil).Keep([]int{0, 1, 4, 2, 8}, false)
	for name, c := range map[string]struct {
		memory  Memory
		opening []int
		want    Set
	}{
		"nothing kept":       {nil, nil, All},
		"damaged":            {Memory("\nW0x\nL"), nil, All},
		"any corner":         {won, nil, Corners},
		"turned":             {won, []int{2, 5, 4, 8}, Of(6)},
		"part in common":     {won, []int{0, 1, 4, 3}, Of(8)},
		"the other role":     {won, []int{0}, All &^ Of(0)},
		"avoids, mirrored":   {lost, []int{0}, All &^ (Of(0) | Of(1) | Of(3))},
		"the longest counts": {won.Keep([]int{0, 4, 1, 5, 2}, true), []int{0, 4}, Of(1) | Of(3)},
	} {
		if got, _ := c.memory.Recall(c.opening); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got.Cells(), c.want.Cells())
		}
	}
}

func TestMemoryForgetsItsOldestGame(t *testing.T) {
	m := Memory(nil).Keep([]int{4, 0, 1, 2, 7}, true)
	for range keptGames {
		m = m.Keep([]int{0, 1, 4, 2, 8}, true)
	}
	if want := bytes.Repeat([]byte("W12539\n"), keptGames); !bytes.Equal(m, want) {
		t.Errorf("the memory has %d bytes and begins %.20q", len(m), m)
	}
}

func TestLearnerImproves(t *testing.T) {
	var (
		memory    Memory
		won, lost [5]int
		rng       = rand.New(rand.NewPCG(1, 1))
	)
	for game := range 1000 {
		var moves []int
		b, learners := Board{}, game%2 == 0
		for ; !b.Over(); learners = !learners {
			options := b.Free()
			if learners {
				options, _ = memory.Recall(moves)
			}
			moves = append(moves, options.Draw(rng))
			b = b.Play(moves[len(moves)-1])
		}
		if b.Theirs.Line() == 0 {
			continue
		}
		if memory = memory.Keep(moves, !learners); learners {
			lost[game/200]++
		} else {
			won[game/200]++
		}
	}
	t.Logf("in each 200 games it won %v and lost %v", won, lost)
	// A random player wins 87 of 200, give or take 7.
	if won[4] < won[0]+20 || won[4] < 130 || lost[4] >= lost[0] {
		t.Error("that is no clear rise")
	}
}
