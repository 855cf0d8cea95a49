package kit

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
)

// line is the moves that a search is trying. It makes a [search.Position], which
// numbers its moves and takes them back, of a [Position], which does neither.
type line[P Position[P]] struct {
	// stack ends with the present position.
	stack []node[P]
	// names has the moves met so far, and numbers their places in it.
	names   []games.Move
	numbers map[games.Move]int
}

type node[P any] struct {
	position P
	moves    []games.Move
	// path is a hash of the moves that led here.
	path uint64
}

func newLine[P Position[P]](p P) *line[P] {
	return &line[P]{stack: []node[P]{{position: p, moves: p.Moves()}}, numbers: map[games.Move]int{}}
}

func (l *line[P]) top() *node[P] { return &l.stack[len(l.stack)-1] }
func (l *line[P]) Turn() int     { return int(l.top().position.Turn()) }
func (l *line[P]) Undo(int)      { l.stack = l.stack[:len(l.stack)-1] }

func (l *line[P]) Moves(list []int) []int {
	for _, move := range l.top().moves {
		number, known := l.numbers[move]
		if !known {
			number = len(l.names)
			l.names, l.numbers[move] = append(l.names, move), number
		}
		list = append(list, number)
	}
	return list
}

func (l *line[P]) Play(move int) {
	next := l.top().position.Play(l.names[move])
	l.stack = append(l.stack, node[P]{position: next, moves: next.Moves(), path: search.Mix(l.top().path + uint64(move))})
}

func (l *line[P]) Winner() (player int, over bool) {
	if len(l.top().moves) > 0 {
		return search.Nobody, false
	}
	return int(winner(l.top().position)), true
}

// Score keeps an estimate below the scores that stand for a forced result.
func (l *line[P]) Score() int {
	score := max(1-search.Decided, min(l.top().position.Score(), search.Decided-1))
	if l.Turn() == 1 {
		return -score
	}
	return score
}

func (l *line[P]) Key() uint64 {
	if keyed, ok := any(&l.top().position).(interface{ Key() uint64 }); ok {
		return search.Mix(keyed.Key())
	}
	return l.top().path
}
