package solver

import (
	"fmt"
	"strings"
)

// Book holds proven choices. A position's mirror image shares its entry.
type Book map[uint64]Choice

const valueLetters = "LDW"

// BookLine spells a proven choice in the position after the moves, as in
// "4453:5W": the moves, the column, and L, D or W for the value.
func BookLine(moves string, c Choice) string {
	return fmt.Sprintf("%s:%d%c", moves, c.Column+1, valueLetters[c.Value-Loss])
}

// ReadBook reads what [BookLine] spells, separated by white space.
func ReadBook(text string) (Book, error) {
	book := Book{}
	for line := range strings.FieldsSeq(text) {
		moves, answer, _ := strings.Cut(line, ":")
		p, err := Parse(moves)
		if err != nil {
			return nil, fmt.Errorf("book line %q: %w", line, err)
		}
		if len(answer) != 2 || !p.CanPlay(int(answer[0])-'1') || !strings.Contains(valueLetters, answer[1:]) {
			return nil, fmt.Errorf("book line %q: want an open column and L, D or W after the colon", line)
		}
		key, flipped := p.canonical()
		value := Loss + Value(strings.Index(valueLetters, answer[1:]))
		book[key] = Choice{Column: flip(int(answer[0])-'1', flipped), Value: value, Proven: true}
	}
	return book, nil
}

// Find looks a position up.
func (b Book) Find(p Position) (Choice, bool) {
	key, flipped := p.canonical()
	choice, found := b[key]
	choice.Column = flip(choice.Column, flipped)
	return choice, found
}
