package tictactoe

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/plane"
	"github.com/parlor/parlor/internal/chat"
)

// marchAway spells moves that each lie as far out as the rules allow.
func marchAway(marks int) string {
	var moves strings.Builder
	for i := 1; i <= marks; i++ {
		fmt.Fprintf(&moves, "%d,%d ", -4*i, 4*i)
	}
	return moves.String()
}

func TestEndlessLines(t *testing.T) {
	for moves, line := range map[string]string{
		"0,0 0,1 -1,0 1,1 -2,0 2,1 1,0 -3,3 2,0":               "(-2,0), (-1,0), (0,0), (1,0), (2,0)",
		"0,0 4,0 0,1 4,1 0,2 4,2 0,4 4,4 0,5 4,5 0,3":          "(0,0), (0,1), (0,2), (0,3), (0,4), (0,5)",
		"4,4 0,0 8,8 0,1 7,9 0,2 9,7 0,3 10,6 1,1 6,10":        "(6,10), (7,9), (8,8), (9,7), (10,6)",
		"-4,-4 0,0 -5,-5 0,1 -6,-6 0,2 -7,-7 0,3 -8,-8":        "(-8,-8), (-7,-7), (-6,-6), (-5,-5), (-4,-4)",
		"0,0 2,0 1,0 0,4 3,0 2,4 4,0 4,4 5,0 1,4 6,0 -4,4 7,0": "(3,0), (4,0), (5,0), (6,0), (7,0)",
	} {
		s := then(t, begin("endless", 2), moves)
		text := rules{}.View(s, viewer()).Text
		if wantOutcomes(t, s, games.Win, games.Loss); !strings.Contains(text, line) || strings.Count(text, "X") != len(s.Line) {
			t.Errorf("after %s, want all of %s in view:\n%s", moves, line, text)
		}
	}
}

func TestEndlessDrawsAt400Marks(t *testing.T) {
	t.Parallel()
	s := then(t, begin("endless", 2), marchAway(plane.Marks-1))
	view := rules{}.View(s, viewer())
	if s.Over || !strings.Contains(view.Text, "Marks out of view: 396 of 399.") || len(view.Rows[1].Buttons) != chat.MaxItems {
		t.Errorf("before the last mark:\n%s\n%+v", view.Text, view.Rows)
	}
	move := rules{}.Think(t.Context(), s, games.Bot{Seat: s.Turn, Level: games.Medium}, seeded(1)).Move
	wantOutcomes(t, then(t, s, string(move)), games.Draw, games.Draw)
}

func TestEndlessViewMovesOnlyWhenItMust(t *testing.T) {
	for moves, want := range map[string]plane.Point{"4,-3 0,0": {}, "4,0 7,1": {X: 3}, "4,0 7,1 0,0": {X: 3}, "4,0 7,1 0,0 -3,-4 -3,-6": {X: 1, Y: -3}} {
		s := then(t, begin("endless", 2), moves)
		if got := following(s, endless{}.position(s)).Centre; got != want {
			t.Errorf("after %s the view is round %v, want %v", moves, got, want)
		}
	}
}

func TestEveryEndlessMoveCanBeTapped(t *testing.T) {
	t.Parallel()
	s, want := then(t, begin("endless", 2), marchAway(4)), map[string]bool{}
	for x := -25; x <= 5; x++ {
		for y := -5; y <= 25; y++ {
			if _, err := submit(s, plane.Point{X: x, Y: y}.String()); err == nil {
				want[plane.Point{X: x, Y: y}.String()] = true
			}
		}
	}
	// Four squares of 81 cells overlap in three of 25, and four cells are taken.
	if got := tappable(s); !maps.Equal(got, want) || len(want) != 4*81-3*25-4 {
		t.Errorf("taps lead to %d moves, and the rules allow %d", len(got), len(want))
	}
}

// BenchmarkEndlessClick is the game's share of a click with a reply by the medium bot, on the fullest board.
func BenchmarkEndlessClick(b *testing.B) {
	s, v := then(b, begin("endless", 2), marchAway(plane.Marks-3)), viewer()
	b.ReportAllocs()
	for b.Loop() {
		next := then(b, s, "-1,1")
		next = then(b, next, string(rules{}.Think(b.Context(), next, games.Bot{Seat: next.Turn, Level: games.Medium}, seeded(1)).Move))
		rules{}.Status(next)
		rules{}.View(next, v)
	}
}
