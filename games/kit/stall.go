package kit

import (
	"slices"

	"github.com/parlor/parlor/games"
)

// A round with [TwoPlayer.Progress] is drawn when one position comes up this often, or
// after this many moves without progress.
const (
	drawingRepeats = 3
	drawingMoves   = 50
	// warningMoves is how long before the second of those the view counts down.
	warningMoves = 10
)

// keyed is a position that has a hash.
type keyed interface{ Key() uint64 }

// keyOf returns a position's own hash, if it has one.
func keyOf[P Position[P]](p *P) (key uint64, ok bool) {
	if k, ok := any(p).(keyed); ok {
		return k.Key(), true
	}
	return 0, false
}

// seenAfter returns [State.Seen] as it is once a move has led to the next position.
func (g TwoPlayer[P]) seenAfter(s State[P], next P) []uint64 {
	if g.Progress == nil || g.Progress(s.Position, next) {
		return nil
	}
	key, _ := keyOf(&s.Position)
	return append(slices.Clip(s.Seen), key)
}

// occurrences counts how often the present position has come up, this time included.
func occurrences[P Position[P]](s State[P]) int {
	if len(s.Seen) == 0 {
		return 1
	}
	key, _ := keyOf(&s.Position)
	return 1 + count(s.Seen, key)
}

func count(keys []uint64, key uint64) (n int) {
	for _, other := range keys {
		if other == key {
			n++
		}
	}
	return n
}

// stalled says whether a round that could go on is drawn, since it is getting nowhere.
func stalled[P Position[P]](s State[P]) bool {
	return (len(s.Seen) >= drawingMoves || occurrences(s) >= drawingRepeats) && len(s.Position.Moves()) > 0
}

// stallNote says why a round was drawn, or warns that it soon will be.
func stallNote[P Position[P]](s State[P], v games.Viewer) string {
	p, repeats, left := v.Printer, occurrences(s), drawingMoves-len(s.Seen)
	switch {
	case s.Left != nil || len(s.Seen) == 0 || len(s.Position.Moves()) == 0:
		return ""
	case repeats >= drawingRepeats:
		return p.Sprintf("This position has come up for the third time.")
	case left <= 0:
		return p.Sprintf("Nothing has been placed or taken for %d moves.", drawingMoves)
	case repeats > 1:
		return "-# " + p.Sprintf("If this position comes up again, it is a draw.")
	case left <= warningMoves:
		return "-# " + p.Sprintf("Moves left before a draw: %d.", left)
	}
	return ""
}
