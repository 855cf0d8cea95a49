package gobblet

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
)

// expertWork is the most positions that the expert searches for a move.
const expertWork = 200_000

// The weights of an estimate.
const (
	won = 1_000_000
	// winInReach is for a seat to move that seems able to complete a line.
	winInReach = 2000
	// showing is for each piece on top, and so also for each enemy piece that is covered.
	showing = 6
)

// lineWorth is by how many cells of a line a seat still lacks.
var lineWorth = [maxSide + 1]int{1: 18, 2: 6, 3: 1}

// Think has easy take a win, and otherwise make half of its moves at random, though none that
// uncovers a line of the enemy's.
func (r rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	if bot.Level != games.Easy {
		return r.TwoPlayer.Think(ctx, s, bot, rng)
	}
	var harmless []games.Move
	for _, m := range s.Position.Moves() {
		after := s.Position.Play(m)
		t := after.tops()
		switch winner, _ := t.winner(after); winner {
		case bot.Seat:
			return games.Thought{Move: m}
		case games.NoSeat:
			harmless = append(harmless, m)
		}
	}
	if len(harmless) > 0 && rng.IntN(2) == 0 {
		return games.Thought{Move: harmless[rng.IntN(len(harmless))]}
	}
	bot.Level = games.Medium
	return r.TwoPlayer.Think(ctx, s, bot, rng)
}

func (p position) Score() int {
	t := p.tops()
	if winner, _ := t.winner(p); winner != games.NoSeat {
		return won * (1 - 2*int(winner))
	}
	return t.prospects(p, 0) - t.prospects(p, 1)
}

// prospects values the lines that a seat is building. A line is worth more for each piece
// in it that cannot be covered, and little while such a piece of the enemy's blocks it.
func (t *tops) prospects(p position, seat games.Seat) int {
	l, own := p.layout(), t.shown[seat]
	largest := t.atLeast[l.side-1]
	worth := showing * own.count()
	for _, line := range l.lines {
		lacking := line &^ own
		if lacking&largest != 0 {
			worth += lineWorth[lacking.count()] / 2
			continue
		}
		worth += lineWorth[lacking.count()] * (2 + (line & largest).count())
		if seat == p.Next && lacking.count() == 1 && t.canFill(p, line, lacking) {
			worth += winInReach
		}
	}
	return worth
}

// canFill says whether the seat to move has a piece for the one gap in a line. It does not
// look at what lifting that piece would uncover.
func (t *tops) canFill(p position, line, gap cells) bool {
	for size := range p.layout().side {
		if t.atLeast[size]&gap != 0 {
			continue
		}
		if t.shown[p.Next]&t.atLeast[size]&^line != 0 || p.onOffer(p.Next, size) > 0 && (p.Junior || t.atLeast[0]&gap == 0) {
			return true
		}
	}
	return false
}
