package tictactoe

import (
	"context"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

// successors tries every move that could be spelt, without the bots' help.
func successors(s state) (next []state) {
	moves := len(s.Cells)
	switch s.Variant.form.(type) {
	case threeMen:
		moves = 90
	case entangled:
		moves = 81
	}
	for move := range moves {
		if read, err := s.Variant.read(s, string(s.Variant.spell(move))); err == nil && read == move {
			if after, err := s.after(move); err == nil {
				next = append(next, after)
			}
		}
	}
	return next
}

func canWin(s state, seat games.Seat) bool {
	if s.Over || s.Turn != seat {
		return s.Over && s.Winner == seat
	}
	if g, ok := s.Variant.form.(lineGame); ok && g.solved == 0 && g.pairGoal == lines.FirstLine {
		for _, cell := range lines.Free(s.Cells) {
			if g.shape.Completes(s.Cells, cell, lines.Marks[seat]) != nil {
				return true
			}
		}
		return false
	}
	for _, next := range successors(s) {
		if next.Over && next.Winner == seat {
			return true
		}
	}
	return false
}

// TestWinsAndBlocks walks through careless games, and asks the bots for a move,
// with no time to think, wherever one is needed.
func TestWinsAndBlocks(t *testing.T) {
	expired, cancel := context.WithCancel(t.Context())
	cancel()
	for _, v := range variants {
		if v.id == "four-grids" || v.id == "hypercube" {
			continue // No line ends these.
		}
		if _, ok := v.form.(coached); !ok || slices.Contains([]string{"5x5x5", "gemedet", "endless"}, v.id) {
			continue // Nobody is sure of a cell in these, or there are too many to try. They have tests of their own.
		}
		rng, needed := seeded(1), 0
		for needed < 6 {
			for s := begin(v.id, 2); !s.Over; {
				me, wins, safe, all := s.Turn, 0, 0, successors(s)
				for _, next := range all {
					if next.Over && next.Winner == me {
						wins++
					}
					if !canWin(next, 1-me) {
						safe++
					}
				}
				if wins > 0 || safe > 0 && safe < len(all) {
					needed++
					for _, level := range []games.Level{games.Medium, games.Expert} {
						next := then(t, s, string(rules{}.Think(expired, s, games.Bot{Seat: me, Level: level}, rng).Move))
						if wins > 0 && !next.Over || canWin(next, 1-me) {
							t.Errorf("%s at %s misses a win or a block: %s", v.id, level, next.Log)
						}
					}
				}
				s = then(t, s, string(rules{}.Think(expired, s, games.Bot{Seat: me, Level: games.Easy}, rng).Move))
			}
		}
	}
}

func TestWinsAndBlocksOnTheLargestBoards(t *testing.T) {
	expired, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct{ variant, moves, want string }{
		{"5x5x5", "1a1 1b1 2b2 1c1 4d4 2a1 5e5", "3c3"},
		{"5x5x5", "1a1 1a5 2b2 2a5 4d4 3a5 5e5 4a5", "3c3"},
		{"gemedet", "4d4 3c3 5e5 1a9 6f6 1c9 7g7 1e9 8h8", "9i9"},
		{"gemedet", "4d4 3c3 5e5 1a9 6f6 1b9 7g7 1c9 9a1 1d9 8h8 1e9", "9i9"},
		// The four on row 0 lies far from the last move.
		{"endless", "0,0 -1,0 1,0 4,4 2,0 8,8 3,0 12,12 16,16 20,20 24,24 28,28 32,32", "4,0"},
		{"endless", "0,0 -1,0 1,0 0,2 2,0 1,2 3,0 2,2 -3,-3 3,2", "4,0"},
	} {
		s := then(t, begin(c.variant, 2), c.moves)
		for _, level := range []games.Level{games.Medium, games.Expert} {
			if got := (rules{}).Think(expired, s, games.Bot{Seat: s.Turn, Level: level}, seeded(1)).Move; string(got) != c.want {
				t.Errorf("%s at %s plays %s after %s, want %s", c.variant, level, got, c.moves, c.want)
			}
		}
	}
}

// TestExpertMeetsEveryReply follows every move of the opponent.
func TestExpertMeetsEveryReply(t *testing.T) {
	var follow func(s state, bot games.Seat, end func(state))
	follow = func(s state, bot games.Seat, end func(state)) {
		switch {
		case s.Over:
			end(s)
		case s.Turn == bot:
			follow(then(t, s, string(rules{}.Think(t.Context(), s, games.Bot{Seat: bot, Level: games.Expert}, seeded(1)).Move)), bot, end)
		default:
			for _, next := range successors(s) {
				follow(next, bot, end)
			}
		}
	}
	for _, variant := range []string{"classic", "misere", "fifteen", "words"} {
		for bot := range games.Seat(2) {
			follow(begin(variant, 2), bot, func(s state) {
				if s.Winner == 1-bot {
					t.Fatalf("the expert loses %s: %s", variant, s.Log)
				}
			})
		}
	}
	follow(begin("y", 2), 0, func(s state) {
		if s.Winner != 0 {
			t.Fatalf("the expert does not win y when it starts: %s", s.Log)
		}
	})
	for opening, allowed := range map[string][]games.Seat{"1": {1, games.NoSeat}, "2": {1}} {
		follow(then(t, begin("y", 2), opening), 1, func(s state) {
			if !slices.Contains(allowed, s.Winner) {
				t.Fatalf("the expert falls short of the value of y: %s", s.Log)
			}
		})
	}
	follow(begin("cube", 2), 0, func(s state) {
		if s.Winner != 0 || len(lines.Free(s.Cells)) < 27-7 {
			t.Fatalf("the expert does not win the cube by its fourth move: %s", s.Log)
		}
	})
}

func TestCrowdBlocksTheNextPlayerFirst(t *testing.T) {
	s := then(t, begin("hypercube", 4), "1a1 2a1 3a1 4a1 6b3 2b1 3b1 4b1")
	if got := (rules{}).Think(t.Context(), s, games.Bot{Level: games.Medium}, seeded(1)).Move; got != "2c1" {
		t.Errorf("got %s, want 2c1", got)
	}
}

func TestLearnerRepeatsAWin(t *testing.T) {
	memory := rules{}.Learn(then(t, begin("classic", 2), "1 2 5 3 9"), 0, nil)
	s := then(t, begin("four-grids", 2), "a 1 4 2 5 3 b 3 6 5 9")
	got := rules{}.Think(t.Context(), s, games.Bot{Seat: s.Turn, Level: learner, Memory: memory}, seeded(1))
	if want := (games.Thought{Move: "7", Reason: "The learner repeated a move from a game that it won."}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// BenchmarkClick is the game's share of a click on a classic board.
func BenchmarkClick(b *testing.B) {
	game, rng, v := New(), seeded(1), viewer()
	data, _ := game.Start(games.Setup{Seats: 2}, rng).Save()
	b.ReportAllocs()
	for b.Loop() {
		r, err := game.Load(1, data)
		if err != nil {
			b.Fatal(err)
		}
		r, _ = r.Apply(0, "5", rng)
		r, _ = r.Apply(1, r.Think(b.Context(), games.Bot{Seat: 1, Level: games.Expert}, rng).Move, rng)
		r.Status()
		r.View(v)
		if _, err := r.Save(); err != nil {
			b.Fatal(err)
		}
	}
}
