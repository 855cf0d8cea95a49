package quiz

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/quiz/internal/question"
)

var (
	grid = kit.NewGrid(3, 3)
	// typedCell matches "5", "cell 5", "#5" and "(5)".
	typedCell = regexp.MustCompile(`^(?:cell|square)?[ #(]*([1-9])\)?$`)
	// typedLetter matches "b", "answer b", "b)" and "(b)".
	typedLetter = regexp.MustCompile(`^(?:answer )?\(?([a-d])\)?$`)
	judgements  = map[games.Move][]string{
		agree:    {"agree", "i agree", "a", "yes", "y", "true", "right", "👍"},
		disagree: {"disagree", "i disagree", "d", "no", "n", "false", "wrong", "bluff", "👎"},
	}
)

func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	switch t := s.current(); {
	case text == "resign", text == "give up":
		return games.Resign, nil
	case t.asking():
		return parseAnswer(t.Question, text)
	}
	if match := typedCell.FindStringSubmatch(text); match != nil {
		return games.Move(match[1]), nil
	}
	if i, ok := grid.Cell(games.Move(text)); ok {
		return cell(i + 1).move(), nil
	}
	return "", noCell(text)
}

func parseAnswer(q *question.Question, text string) (games.Move, error) {
	letter := typedLetter.FindStringSubmatch(text)
	value, isValue := q.Read(text)
	for i, move := range answers(q) {
		if words, judging := judgements[move]; judging {
			if slices.Contains(words, text) {
				return move, nil
			}
		} else if letter != nil && letter[1] == string(move) || isValue && value == q.Choices[i] {
			return move, nil
		}
	}
	return "", noAnswer(q, text)
}

func noCell(typed string) error {
	return games.Refuse("%s is not a cell. Pick one first: type a number from 1 to 9, counted in reading order.", games.Quote(typed))
}

func noAnswer(q *question.Question, typed string) error {
	if answers(q)[0] == agree {
		return games.Refuse("%s does not judge the host's answer. Type `agree` or `disagree`.", games.Quote(typed))
	}
	offered := make([]string, len(q.Choices))
	for i := range offered {
		offered[i] = lettered(q, i)
	}
	return games.Refuse("%s is not one of the answers. Type the letter of one, or the answer itself: %s.", games.Quote(typed), strings.Join(offered, ", "))
}

// lettered spells a choice after its letter.
func lettered(q *question.Question, i int) string {
	return strings.ToUpper(string(letters[i])) + ") " + q.Spell(q.Choices[i])
}
