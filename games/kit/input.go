package kit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
)

// listedMoves is how many moves a refusal names.
const listedMoves = 12

var (
	// word is a run of letters, a number, an emoji, or a leading minus sign, which
	// keeps "-5" from being read as 5.
	word = regexp.MustCompile(`^-|\pL+|\pN+|\p{So}`)
	// rowFirst is a cell typed with its row before its column.
	rowFirst = regexp.MustCompile(`(\d+)(\pL)`)
	fillers  = []string{"from", "to", "and", "cell"}
)

// words returns the parts of a move that matter, in lower case.
func words(text string) []string {
	return slices.DeleteFunc(word.FindAllString(strings.ToLower(text), -1), func(w string) bool { return slices.Contains(fillers, w) })
}

// MatchMove returns the legal move that a typed text names. It forgives letter
// case, spaces, punctuation, words such as "to", and a row typed before its
// column, so "2d to 4D" is "d2-d4". It refuses a text that names no move, or
// that could name several.
func MatchMove(text string, legal []games.Move) (games.Move, error) {
	if slices.Contains(legal, games.Move(text)) {
		return games.Move(text), nil
	}
	spaced := strings.Join(words(text), " ")
	joined := strings.ReplaceAll(spaced, " ", "")
	for _, reading := range []struct{ typed, separator string }{{spaced, " "}, {joined, ""}, {rowFirst.ReplaceAllString(joined, "$2$1"), ""}} {
		matches := slices.DeleteFunc(slices.Clone(legal), func(move games.Move) bool {
			return reading.typed == "" || strings.Join(words(string(move)), reading.separator) != reading.typed
		})
		if len(matches) == 1 {
			return matches[0], nil
		}
		if len(matches) > 1 {
			return "", games.Refuse("%s could be several moves. Type one of these: %s.", games.Quote(text), listMoves(matches))
		}
	}
	return "", illegal(text, legal)
}

func illegal(text string, legal []games.Move) error {
	if len(legal) > listedMoves {
		return games.Refuse("%s is not a move that you can make now. Type one such as %s.", games.Quote(text), listMoves(legal[:3]))
	}
	return games.Refuse("%s is not a move that you can make now. Type one of these: %s.", games.Quote(text), listMoves(legal))
}

func listMoves(moves []games.Move) locale.List {
	var quoted []string
	for _, move := range moves[:min(len(moves), listedMoves)] {
		quoted = append(quoted, games.Quote(string(move)))
	}
	return quoted
}
