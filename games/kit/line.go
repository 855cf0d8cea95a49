package kit

import (
	"slices"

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

	// progress is [TwoPlayer.Progress]. If it is set, keys has the key of each earlier
	// position that could come up again, and then of each on the stack.
	progress func(before, after P) bool
	keys     []uint64
}

type node[P any] struct {
	position P
	moves    []games.Move
	// path is a hash of the moves that led here.
	path uint64
	// quiet counts the moves since the last that made progress.
	quiet int
}

func (g TwoPlayer[P]) newLine(s State[P]) *line[P] {
	l := &line[P]{
		stack:   []node[P]{{position: s.Position, moves: s.Position.Moves(), quiet: len(s.Seen)}},
		numbers: map[games.Move]int{}, progress: g.Progress,
	}
	if l.progress != nil {
		key, _ := keyOf(&s.Position)
		l.keys = append(slices.Clone(s.Seen), key)
	}
	return l
}

func (l *line[P]) top() *node[P] { return &l.stack[len(l.stack)-1] }
func (l *line[P]) Turn() int     { return int(l.top().position.Turn()) }

func (l *line[P]) Undo(int) {
	l.stack = l.stack[:len(l.stack)-1]
	if l.progress != nil {
		l.keys = l.keys[:len(l.keys)-1]
	}
}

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
	before := l.top()
	next := before.position.Play(l.names[move])
	l.stack = append(l.stack, node[P]{position: next, moves: next.Moves(), path: search.Mix(before.path + uint64(move))})
	if l.progress == nil {
		return
	}
	key, _ := keyOf(&l.top().position)
	l.keys = append(l.keys, key)
	if !l.progress(before.position, next) {
		l.top().quiet = before.quiet + 1
	}
}

// circling says whether the round has stalled, or has come back to a position of this
// search, which whoever wants a draw could do again.
func (l *line[P]) circling() bool {
	quiet, now := l.top().quiet, len(l.keys)-1
	if quiet == 0 {
		return false
	}
	searched := min(quiet, len(l.stack)-1)
	return quiet >= drawingMoves || slices.Contains(l.keys[now-searched:now], l.keys[now]) ||
		count(l.keys[now-quiet:], l.keys[now]) >= drawingRepeats
}

func (l *line[P]) Winner() (player int, over bool) {
	switch {
	case len(l.top().moves) == 0:
		return int(winner(l.top().position)), true
	case l.circling():
		return search.Circling, true
	}
	return search.Nobody, false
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
	if key, ok := keyOf(&l.top().position); ok {
		return search.Mix(key)
	}
	return l.top().path
}
