package tictactoe

import (
	"strings"
	"testing"
)

// then plays moves, parted by spaces, each for the seat whose turn it is.
func then(tb testing.TB, s state, moves string) state {
	tb.Helper()
	for text := range strings.FieldsSeq(moves) {
		move, err := rules{}.Parse(s, s.Turn, text)
		if err == nil {
			s, err = rules{}.Apply(s, s.Turn, move, nil)
		}
		if err != nil {
			tb.Fatalf("%s after %q: %v", text, s.Log, err)
		}
	}
	return s
}
