package needle

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/typed"
)

func (p point) move() games.Move { return games.Move(fmt.Sprintf("%d %d", p[x], p[y])) }

// pointOf reads only what [point.move] spells for a point of the field.
func pointOf(move games.Move) (at point, ok bool) {
	east, north, _ := strings.Cut(string(move), " ")
	// What is not a number spells another move.
	at[x], _ = strconv.Atoi(east)
	at[y], _ = strconv.Atoi(north)
	return at, wholeField().holds(at) && at.move() == move
}

func (rules) Parse(_ state, _ games.Seat, text string) (games.Move, error) {
	at, gaveUp, err := readPoint(text)
	switch {
	case err != nil:
		return "", err
	case gaveUp:
		return games.Resign, nil
	}
	return at.move(), nil
}

var (
	// In "50-50" and "50x50" the sign between the numbers only separates them.
	joined = regexp.MustCompile(`^(\d+)(?:-|- | - | ?x ?)(\d+)$`)
	// coordinate matches the axis, if it is named, and the number.
	coordinate = regexp.MustCompile(`(?:([xy]) ?[=:]? ?)?([-+]?\d+)`)
)

// readPoint reads a guess, or that the player gives up.
func readPoint(input string) (at point, gaveUp bool, err error) {
	text := strings.Trim(input, "()[]{}<> ")
	if slices.Contains([]string{"giveup", "quit", "resign"}, typed.Key(text)) {
		return at, true, nil
	}
	text = joined.ReplaceAllString(text, "$1 $2")
	found := coordinate.FindAllStringSubmatch(text, -1)
	between := strings.Trim(coordinate.ReplaceAllString(text, ""), " ,;:/|()")
	if between != "" && between != "and" || len(found) == 0 || len(found) > len(at) {
		return at, false, unreadable(input)
	}
	for i, match := range found {
		// A number too long for an int comes back as the nearest one.
		at[i], _ = strconv.Atoi(match[2])
	}
	switch {
	case at[x] == -1, at[y] == -1, at[x] < 0 && text[0] == '-':
		return at, true, nil
	case at[x] < 0, at[y] < 0:
		// In "50 -7" and "x-50 y-7" the dash is likelier a separator than a sign.
		return at, false, games.Refuse("%s has a negative number, so it was not counted. "+
			"Type a point without dashes, such as `50 7`, or type `-1` to give up.", games.Quote(input))
	}
	if len(found) < len(at) || found[0][1] != "" && found[0][1] == found[1][1] {
		return at, false, unreadable(input)
	}
	for i, n := range at {
		if n >= side {
			return at, false, games.Refuse("%s is off the field, so that was not counted. Give x and y from 0 to 99.", games.Quote(found[i][2]))
		}
	}
	if found[0][1] == "y" || found[1][1] == "x" {
		at[x], at[y] = at[y], at[x]
	}
	return at, false, nil
}

func unreadable(input string) error {
	return games.Refuse("%s is not a point. Give two whole numbers from 0 to 99, x and then y, such as `50 50`.", games.Quote(input))
}
