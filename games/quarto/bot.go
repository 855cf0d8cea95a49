package quarto

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
)

const (
	// mediumDepth is a turn of each seat, and expertWork the most positions for a move.
	mediumDepth, expertWork = 4, 2_500_000
	// searchedCells is the most empty cells with which a deep search often proves something.
	// With more, the expert plays as medium does.
	searchedCells = 10
)

// Think has easy take a win, and otherwise play half of its moves at random.
func (rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	p, level := s.Position, bot.Level
	if level == games.Easy && p.wins() == 0 && rng.IntN(2) == 0 {
		moves := p.Moves()
		return games.Thought{Move: moves[rng.IntN(len(moves))]}
	}
	if level == games.Easy || p.empty().count() > searchedCells {
		level = games.Medium
	}
	effort := search.Effort{MediumDepth: mediumDepth, ExpertDepth: search.ToTheEnd, Work: expertWork}
	return games.Thought{Move: p.spell(search.Pick(ctx, newTrial(p), level, effort, rng))}
}

// threats yields the empty cell of each line of three, and the pieces that would win there.
func (p *position) threats(yield func(cell, winners set) bool) {
	for _, line := range &lines {
		if gap := line &^ p.Taken; gap != 0 && gap&(gap-1) == 0 && !yield(gap, p.matching(line&p.Taken)) {
			return
		}
	}
}

// wins is the cells in which the piece in hand makes a line.
func (p *position) wins() (found set) {
	for cell, winners := range p.threats {
		if p.placing() && winners.has(int(p.Hand)) {
			found |= cell
		}
	}
	return found
}

// safe is the pieces that are left, and make no line anywhere.
func (p *position) safe() set {
	found := p.Left
	for _, winners := range p.threats {
		found &^= winners
	}
	return found
}

// spell names a move of a trial.
func (p position) spell(move int) games.Move {
	if p.placing() {
		return grid.Name(move)
	}
	return names[move]
}

// trial is a [search.Position], in which a move is the number of a cell or of a piece. Unlike
// the kit's, it never misses a win, and hands over no piece that wins while another is safe.
type trial struct {
	position
	earlier []position
}

func newTrial(p position) *trial { return &trial{position: p} }

func (t *trial) Turn() int  { return int(t.Next) }
func (t *trial) Score() int { return 0 }

func (t *trial) Moves(list []int) []int {
	var choices set
	if t.placing() {
		if choices = t.wins(); choices != 0 {
			return append(list, choices.first())
		}
		choices = t.empty()
	} else if choices = t.safe(); choices == 0 {
		return append(list, t.Left.first())
	}
	return slices.AppendSeq(list, choices.all())
}

func (t *trial) Play(move int) {
	t.earlier = append(t.earlier, t.position)
	if t.placing() {
		t.place(move)
	} else {
		t.pick(piece(move))
	}
}

func (t *trial) Undo(int) {
	last := len(t.earlier) - 1
	t.position, t.earlier = t.earlier[last], t.earlier[:last]
}

func (t *trial) Winner() (player int, over bool) {
	if !t.placing() && t.winning() != 0 {
		return int(t.Next), true
	}
	return search.Nobody, t.empty() == 0
}
