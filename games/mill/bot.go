package mill

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

const (
	// manWorth is the unit of an estimate.
	manWorth = 100
	// winningLead is the estimate at which a review calls a side winning.
	winningLead = 2 * manWorth
)

// What an estimate counts besides men.
const (
	// stepWorth is for each step that a side's men could make.
	stepWorth = 13
	// flightSteps stands for the steps of a side that moves anywhere.
	flightSteps = 10
	// crampedSteps is the number of steps below which each that is missing counts again.
	crampedSteps = 5
	// millWorth is for each mill that stands, and threatWorth for each that a move could close.
	millWorth, threatWorth = 5, 10
	// takeWorth is for a man that is about to be taken. If it were near manWorth, a
	// shallow search would put off taking him for ever.
	takeWorth = 55
)

// Score estimates only nine men's morris. The search sees far enough on the small boards.
func (p position) Score() int {
	var lead int
	switch winner := p.winner(); {
	case winner == p.Next:
		lead = 1
	case winner != games.NoSeat:
		lead = -1
	case p.Rules.takes():
		lead = p.lead()
	}
	if p.Next == 1 {
		return -lead
	}
	return lead
}

// lead estimates how far the seat to move is ahead.
func (p *position) lead() int {
	own, ownThreats := p.assets(p.Next)
	enemy, enemyThreats := p.assets(1 - p.Next)
	switch {
	case ownThreats > 0:
		own += takeWorth
	case enemyThreats > 1: // Only one can be blocked.
		enemy += takeWorth
	}
	return own - enemy
}

// assets values a seat's men, and counts the points at which it could close a mill in one move.
func (p *position) assets(seat games.Seat) (worth, threats int) {
	b, men, free := p.Rules.board, p.Men[seat], p.free()
	anywhere := p.Hand[seat] > 0 || p.flies(seat)
	for gap := range (b.gaps(men) & free).all() {
		if anywhere || b.neighbours[gap]&men&^b.closed(men, gap) != 0 {
			threats++
		}
	}
	steps := 0
	for man := range men.all() {
		steps += (b.neighbours[man] & free).count()
	}
	switch {
	case p.Hand[seat] > 0:
	case anywhere:
		steps = flightSteps
	case steps < crampedSteps:
		steps -= crampedSteps - steps
	}
	mills, _ := b.full(men)
	return manWorth*p.left(seat) + stepWorth*steps + millWorth*mills + threatWorth*threats, threats
}

// searching is the kit's game, with the work that a round's variant needs.
func (g rules) searching(s state) kit.TwoPlayer[position] {
	g.Work = s.Position.Rules.work
	return g.TwoPlayer
}

// Think is the kit's, except that easy never overlooks a mill or a win of its own.
func (g rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	if bot.Level == games.Easy && slices.ContainsFunc(s.Position.Moves(), s.Position.gains) {
		bot.Level = games.Medium
	}
	return g.searching(s).Think(ctx, s, bot, rng)
}

// gains says whether a move takes a man or wins.
func (p position) gains(move games.Move) bool {
	next := p.Play(move)
	return next.left(next.Next) < p.left(next.Next) || next.winner() == p.Next
}

func (g rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	return g.searching(final).Review(ctx, final, page, v)
}
