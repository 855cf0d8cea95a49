package quarto

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/parlor/parlor/games"
)

var (
	// typedTurn matches a cell, either way round, and whatever follows it.
	typedTurn = regexp.MustCompile(`^\W*(?:(?:place|cell|on|at|in) )*\W*([a-d]\W*[1-4]|[1-4]\W*[a-d])(\D.*)?$`)
	fillers   = []string{"and", "then", "give", "pick", "the", "piece", "with"}
)

// Parse reads a cell, a piece, or a cell and then a piece.
func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	p, match := s.Position, typedTurn.FindStringSubmatch(text)
	if match == nil && !p.placing() {
		return p.readPiece(text)
	}
	var (
		cell   int
		isCell bool
	)
	if match != nil {
		cell, isCell = grid.Cell(games.Move(match[1]))
	}
	if !isCell {
		if described(text) != 0 {
			return "", placeFirst(p)
		}
		return "", games.Refuse("%s is not a cell. Type a column from a to %s and a row from 1 to %d, such as `%s`.", games.Quote(text), "d", side, p.example())
	}
	move, rest := grid.Name(cell), strings.TrimSpace(match[2])
	if err := p.check(move); err != nil {
		return "", err
	}
	// After a win, or with the last piece handed over, there is nothing to pick.
	if p.place(cell); len(words(rest)) == 0 || p.placing() || len(p.Moves()) == 0 {
		return move, nil
	}
	picked, err := p.readPiece(rest)
	if err != nil {
		return "", err
	}
	return move + " " + picked, nil
}

// readPiece takes any description that fits just one of the pieces that are left.
func (p position) readPiece(text string) (games.Move, error) {
	fitting := described(text)
	switch left := fitting & p.Left; {
	case fitting == 0:
		return "", games.Refuse("%s is not a piece. Say if it is big or small, dark or light, round or square, and hollow or filled. Letters will do, such as `%s`.", games.Quote(text), p.example())
	case left == 0:
		return "", games.Refuse("No piece like %s is left. Pick another, such as `%s`.", games.Quote(text), p.example())
	case left.count() > 1:
		var listed []string
		for candidate := range left.all() {
			listed = append(listed, games.Quote(string(names[candidate])))
		}
		return "", games.Refuse("%s could be several moves. Type one of these: %s.", games.Quote(text), strings.Join(listed, ", "))
	default:
		return names[left.first()], nil
	}
}

// words splits a text at anything but letters and digits.
func words(text string) []string {
	all := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(all, func(word string) bool { return slices.Contains(fillers, word) })
}

// described is the pieces that fit some words and letters. It is empty unless all can be read.
func described(text string) (fitting set) {
	for i, word := range words(text) {
		if i == 0 {
			fitting = ^set(0)
		}
		if named := withQuality(word); named != 0 {
			fitting &= named
			continue
		}
		for _, letter := range word {
			fitting &= withQuality(string(letter))
		}
	}
	return fitting
}

// withQuality is the pieces that have the quality of one word or letter, in lower case.
func withQuality(word string) set {
	for trait, pair := range qualities {
		for value, q := range pair {
			if strings.EqualFold(word, string(q.letter)) || slices.Contains(q.typed, word) {
				return having[trait][value]
			}
		}
	}
	return 0
}
