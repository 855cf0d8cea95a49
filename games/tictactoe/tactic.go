package tictactoe

import (
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/odds"
)

// tactic is the gamble in which a mark may roll astray, played over several grids. The state
// has two boards: the grid in play, and then the one that was cleared last.
type tactic struct{}

const clearedGrid = 1

func tally(s state) odds.Tally {
	return odds.Tally{Mine: s.score(s.Turn), Theirs: s.score(1 - s.Turn), Cleared: s.Cleared}
}

// justCleared says whether the last roll finished a grid.
func justCleared(s state) bool { return s.Last >= clearedGrid*9 }

func (tactic) cells() int                   { return 2 * 9 }
func (tactic) aims(s state) grid.Set        { return s.small(0).Free() }
func (tactic) chances(s state) odds.Chances { return odds.Tactic(s.small(0), tally(s)) }
func (tactic) obvious(s state) grid.Set     { return grid.LineWins.Medium(s.small(0)) }

func (t tactic) shoot(s state, aim int, rng *rand.Rand) shot {
	sh := shot{aim: aim, hit: aim, mark: lines.Marks[s.Turn]}
	if others := t.aims(s) &^ grid.Of(aim); s.free(aim) && others != 0 && rng.IntN(3) >= odds.Lands {
		sh.hit = others.Draw(rng)
	}
	return sh
}

func (tactic) land(s *state, sh shot) error {
	if err := s.mark(sh.hit, games.Move(digit(sh.hit))); err != nil {
		return err
	}
	s.Line = nil
	winner, finished := s.smallResult(0)
	if !finished {
		return nil
	}
	s.Cells = strings.Repeat(string(lines.Empty), 9) + s.Cells[:9]
	s.Last, s.Line, s.Cleared = clearedGrid*9+sh.hit, finishedLine(*s, clearedGrid), s.Cleared+1
	if winner == games.NoSeat {
		s.award(0)
	} else {
		s.award(1)
	}
	if tally(*s).Over() {
		s.end(s.leader())
	}
	return nil
}

func (t tactic) board(s state, v games.Viewer) games.View {
	p := v.Printer
	if s.Over {
		view := games.View{Text: kit.Paragraph(lastShots(t, s, v), t.balls(s, v)), Rows: s.smallButtons(v, 0)}
		if justCleared(s) {
			view.Rows = s.smallButtons(v, clearedGrid)
		}
		if s.Cleared == odds.Grids {
			view.Text = kit.Paragraph(view.Text, p.Sprintf("That was the last grid, so the most balls win."))
		}
		return view
	}
	// A bot rolls at once, so a cleared grid stays in sight until both sides have rolled in the next.
	var note string
	switch fresh := t.aims(s).Len() > 7; {
	case fresh && s.Cleared > 0:
		note = t.cleared(s, v)
	case fresh:
		note = p.Sprintf("Roll at a free cell. Your mark lands there 2 times in 3. A line earns a ball, and five balls win.")
	}
	count := "-# " + p.Sprintf("Grid %d of at most %d.", s.Cleared+1, odds.Grids)
	return games.View{Text: kit.Paragraph(note, lastShots(t, s, v), t.balls(s, v), count), Rows: s.smallButtons(v, 0)}
}

// cleared draws the grid that was cleared last, and says what it earned.
func (tactic) cleared(s state, v games.Viewer) string {
	s.Line = finishedLine(s, clearedGrid)
	result := v.Printer.Sprintf("Grid %d filled up with no line.", s.Cleared)
	if winner, _ := s.smallResult(clearedGrid); winner != games.NoSeat {
		result = v.Printer.Sprintf("%s earned a ball in grid %d.", markOf(v, winner), s.Cleared)
	}
	return kit.Paragraph(s.smallTiles(v, clearedGrid, none, &pieces.blank), result)
}

// balls draws a row for each seat.
func (tactic) balls(s state, v games.Viewer) string {
	row := func(seat games.Seat) string {
		return markOf(v, seat) + " " + strings.Repeat(v.Piece(pieces.ball), s.score(seat)) + strings.Repeat(v.Piece(pieces.socket), odds.Balls-s.score(seat))
	}
	return kit.Paragraph(row(0), row(1))
}

func (t tactic) tiles(s state, v games.Viewer, pointed int) string {
	if justCleared(s) {
		return kit.Paragraph(t.cleared(s, v), t.balls(s, v))
	}
	return kit.Paragraph(s.smallTiles(v, 0, pointed, &pieces.numbered), t.balls(s, v))
}

func (tactic) tell(v games.Viewer, seat games.Seat, sh shot) string {
	if sh.hit == sh.aim {
		return v.Printer.Sprintf("%s rolled at **%s**, and landed there.", markOf(v, seat), digit(sh.aim))
	}
	return v.Printer.Sprintf("%s rolled at %s, but landed in **%s**.", markOf(v, seat), digit(sh.aim), digit(sh.hit))
}
