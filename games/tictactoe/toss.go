package tictactoe

import (
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/odds"
)

// toss is the gamble in which a throw spins the cell that it hits.
type toss struct{}

func throwsLeft(s state) int { return odds.Throws - len(s.moves()) }

func (toss) cells() int                   { return 9 }
func (toss) aims(state) grid.Set          { return grid.All }
func (toss) chances(s state) odds.Chances { return odds.Toss(s.small(0), throwsLeft(s)) }
func (toss) obvious(s state) grid.Set     { return odds.LastToss(s.small(0)).Best(grid.All) }

func (toss) shoot(_ state, aim int, rng *rand.Rand) shot {
	faces := [...]byte{lines.Marks[0], lines.Marks[1], lines.Empty}
	switch n := rng.IntN(10); {
	case n < odds.Hits:
		return shot{aim: aim, hit: aim, mark: faces[rng.IntN(len(faces))]}
	case n < odds.Hits+odds.Strays:
		return shot{aim: aim, hit: odds.Neighbours[aim].Draw(rng), mark: faces[rng.IntN(len(faces))]}
	}
	return shot{aim: aim, hit: none}
}

// land looks for one seat's line only: a throw changes one cell, so both cannot get one at once.
func (toss) land(s *state, sh shot) error {
	if s.Last = sh.hit; sh.hit != none {
		s.put(sh.hit, sh.mark)
	}
	if s.Line = finishedLine(*s, 0); s.Line != nil {
		s.end(seatOf(sh.mark))
	} else if throwsLeft(*s) == 1 { // This throw is not in the log yet.
		s.end(games.NoSeat)
	}
	return nil
}

func (t toss) board(s state, v games.Viewer) games.View {
	var note string
	switch p := v.Printer; {
	case s.drawn():
		note = p.Sprintf("That was the last throw, and nobody has a line.")
	case s.Over:
		note = verdict(s, v, pad{}.spell)
	case throwsLeft(s) > odds.Throws-2:
		note = p.Sprintf("Throw at any cell, even a marked one. The cell that you hit turns to X, O or blank. A line wins for its owner.")
	default:
		note = "-# " + p.Sprintf("Throws left before a draw: %d.", throwsLeft(s))
	}
	return games.View{Text: kit.Paragraph(lastShots(t, s, v), note), Rows: s.smallButtons(v, 0)}
}

func (toss) tiles(s state, v games.Viewer, pointed int) string {
	return s.smallTiles(v, 0, pointed, &pieces.numbered)
}

func (toss) tell(v games.Viewer, seat games.Seat, sh shot) string {
	p, thrower := v.Printer, markOf(v, seat)
	switch owner := seatOf(sh.mark); {
	case sh.hit == none:
		return p.Sprintf("%s threw at **%s**, and missed the board.", thrower, digit(sh.aim))
	case sh.hit == sh.aim && owner == games.NoSeat:
		return p.Sprintf("%s hit **%s**, which came up blank.", thrower, digit(sh.hit))
	case sh.hit == sh.aim:
		return p.Sprintf("%s hit **%s**, which came up %s.", thrower, digit(sh.hit), markOf(v, owner))
	case owner == games.NoSeat:
		return p.Sprintf("%s threw at %s but hit **%s**, which came up blank.", thrower, digit(sh.aim), digit(sh.hit))
	default:
		return p.Sprintf("%s threw at %s but hit **%s**, which came up %s.", thrower, digit(sh.aim), digit(sh.hit), markOf(v, owner))
	}
}
