package grid

import "github.com/parlor/parlor/internal/locale"

// Textbook returns the moves of the first of eight rules that applies, and a
// sentence that names the rule. It cannot be beaten in a game that it plays from
// the start, though it can miss a forced win.
func Textbook(b Board) (Set, locale.Text) {
	var opposite Set
	for corner := range (b.Theirs & Corners).Each() {
		opposite |= Of(8 - corner)
	}
	for _, rule := range []struct {
		cells Set
		name  locale.Text
	}{
		{b.Wins(), "Rule used: win."},
		{b.Swap().Wins(), "Rule used: block."},
		{b.forks(), "Rule used: fork."},
		{b.forkStoppers(), "Rule used: stop a fork."},
		{Centre, "Rule used: centre."},
		{opposite, "Rule used: opposite corner."},
		{Corners, "Rule used: corner."},
	} {
		if moves := rule.cells & b.Free(); moves != 0 {
			return moves, rule.name
		}
	}
	return b.Free(), "Rule used: side."
}

// forks returns the moves that threaten to win in two places.
func (b Board) forks() (moves Set) {
	for cell := range b.Free().Each() {
		if b.Play(cell).Swap().Wins().Len() > 1 {
			moves |= Of(cell)
		}
	}
	return moves
}

// forkStoppers prefers forcing to taking a fork cell, which loses when the
// opponent has two of them.
func (b Board) forkStoppers() Set {
	forks := b.Swap().forks()
	if forks == 0 {
		return 0
	}
	var forcing Set
	for cell := range b.Free().Each() {
		next := b.Play(cell)
		if reply := next.Swap().Wins(); reply != 0 && reply&next.forks() == 0 {
			forcing |= Of(cell)
		}
	}
	if forcing != 0 {
		return forcing
	}
	return forks
}
