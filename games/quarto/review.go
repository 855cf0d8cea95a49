package quarto

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
)

// A review gives the expert's work to a position with at most solvedCells empty cells, and
// only glanceWork to an earlier one, so that a summary of them all stays quick.
const solvedCells, glanceWork = 9, 100_000

// Review has a summary, and then a page for each placing and each pick.
func (rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	coach := kit.Coach[position]{
		Symbols:  symbols[:],
		Play:     position.Play,
		Evaluate: func(p position) kit.Outlook { return p.outlook(ctx) },
		Remark:   func(step kit.Step[position]) kit.Remark { return remark(step, v) },
		Name:     func(move games.Move) string { return nameOf(move, v) },
		Diagram:  func(p position, better games.Move) games.View { return p.Draw(v, better) },
	}
	steps, now := make([]kit.Step[position], len(final.Moves)), final.Opening
	for i, move := range final.Moves {
		if !slices.Contains(now.Moves(), move) {
			return coach.Unreplayable(final.Position, v)
		}
		steps[i] = kit.Step[position]{Before: now, After: now.Play(move), Seat: now.Next, Move: move}
		now = steps[i].After
	}
	return coach.Review(ctx, steps, now, page, v)
}

func (p position) outlook(ctx context.Context) kit.Outlook {
	t := newTrial(p)
	if winner, over := t.Winner(); over {
		return kit.Outlook{Leader: games.Seat(winner), Proven: true}
	}
	work := expertWork
	if p.empty().count() > solvedCells {
		work = glanceWork
	}
	found := search.Analyze(ctx, t, work)
	return kit.Outlook{Best: p.spell(found.Move), Leader: search.Leader(p.Next, found.Score, 0), Proven: found.Exact}
}

// remark tells of the pieces that were safe to hand over, which is what the game is about.
func remark(step kit.Step[position], v games.Viewer) kit.Remark {
	p, after := v.Printer, step.After
	switch safe := step.Before.safe(); {
	case step.Before.placing() || after.wins() == 0:
		return kit.Remark{}
	case safe == 0:
		return kit.Remark{Text: p.Sprintf("Every piece that was left makes a line.")}
	default:
		better := names[safe.first()]
		return kit.Remark{Text: p.Sprintf("That piece makes a line at once, and %s would not have.", nameOf(better, v)), Better: better, Cost: step.Before.Taken.count()}
	}
}
