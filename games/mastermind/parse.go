package mastermind

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat/typed"
)

// typedWords are those that Parse reads, for the host to translate.
var typedWords = []string{
	"red", "orange", "yellow", "green", "blue", "purple", "brown", "pink", "cyan", "gold", "blank (an empty slot)",
	"black (marks, or bulls)", "white (marks, or cows)", "none (no marks)", "right (the guess is my code, or yes)", "wrong (it is not my code, or no)",
	"error (a hint was false)", "random", "skip", "undo",
}

func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	word, now := typed.Key(text), s.phase()
	says := func(words ...string) bool { return slices.Contains(words, word) }
	switch {
	case says("giveup", "resign", "quit", "end", "endgame"):
		return games.Resign, nil
	case now == guessing && says("error") && s.Role != duel && s.Role != codemaker:
		return callError, nil
	case now == settingCodes && says("random"):
		return pickRandom, nil
	case now == revealing && says("skip"):
		return skipReveal, nil
	case s.Role == codemaker && says("undo", "back", "takeback", "takebackmarks"):
		return takeBack, nil
	case (now == marking || now == confirming) && says("right", "correct", "yes", "y", "win", "thatsit", "thatsmycode"):
		return callRight, nil
	case now == confirming && says("no", "n", "wrong", "notmycode"):
		return callWrong, nil
	case now == confirming:
		return "", s.unanswered()
	case now == marking:
		marks, err := readMarks(text)
		return marksMove(marks), err
	case now == pickingTrial:
		trial, err := readTrial(text)
		return games.Move(strconv.Itoa(trial)), err
	case now == settingCodes, now == revealing:
		c, err := readCode(s.Rule, text)
		return games.Move(c.String()), err
	}
	guess, err := readGuess(s.Rule, text)
	if err != nil && now == recalling {
		if move, ok := readMarkedGuess(s.Rule, text); ok {
			return move, nil
		}
	}
	return games.Move(guess.String()), err
}

func readTrial(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < firstTrial || n > lastTrial {
		return 0, games.Refuse("The bot cannot start at guess %s. Give a number from %d to %d.", games.Quote(text), firstTrial, lastTrial)
	}
	return n, nil
}

// separates says whether a character may stand between pegs or numbers.
func separates(r rune) bool {
	return strings.ContainsRune(" ,;:./-|()[]`", r)
}

// readGuess reads digits, colour names and emoji, with or without separators.
func readGuess(r code.Rule, text string) (code.Code, error) {
	words := strings.FieldsFunc(text, separates)
	// Where each peg is a word of its own, "10" is the tenth colour.
	spaced := !slices.ContainsFunc(words, func(word string) bool {
		_, rest, _ := cutPeg(word)
		return rest != "" && word != "10"
	})
	var pegs []code.Peg
	for _, word := range words {
		for rest := either(spaced && word == "10", "0", word); rest != ""; {
			p, after, ok := cutPeg(rest)
			if !ok {
				return 0, games.Refuse("%s is not a colour. Type %d pegs as digits, names or emoji, such as `%s`.",
					games.Quote(word), r.Slots, example(r))
			}
			pegs, rest = append(pegs, p), after
		}
	}
	if len(pegs) != r.Slots {
		if r.Blanks {
			return 0, games.Refuse("This game has %d slots, and you filled %d. Type one for each, with `b` for a blank.", r.Slots, len(pegs))
		}
		return 0, games.Refuse("This game takes %d pegs, and you gave %d. Type one for each, such as `%s`.", r.Slots, len(pegs), example(r))
	}
	var guess code.Code
	for _, p := range pegs {
		switch {
		case r.Offers(p):
			guess = guess.Append(p)
		case p == code.Blank:
			return 0, games.Refuse("This game has no blanks. Put a colour in every slot, such as `%s`.", example(r))
		default:
			return 0, games.Refuse("%s `%s` is not in this game. Use the colours 1 to %d.", looks[p].emoji, p, r.Colors)
		}
	}
	return guess, nil
}

// cutPeg reads the peg at the start of a text. Names come first, since three of
// them begin with the blank's letter.
func cutPeg(text string) (code.Peg, string, bool) {
	for p := code.Peg(1); p <= code.Blank; p++ {
		for _, spelling := range append([]string{looks[p].name, looks[p].emoji, p.String()}, strings.Split(looks[p].alike, "")...) {
			if rest, ok := strings.CutPrefix(text, spelling); ok {
				return p, rest, true
			}
		}
	}
	return 0, "", false
}

// readCode reads a row that must keep the rule.
func readCode(r code.Rule, text string) (code.Code, error) {
	c, err := readGuess(r, text)
	if err != nil {
		return 0, err
	}
	return c, checkCode(r, c)
}

func checkCode(r code.Rule, c code.Code) error {
	p, excess := r.Excess(c)
	switch {
	case excess && p == code.Blank:
		return games.Refuse("`%s` cannot be the code, which has at least %d colours. One that could be is `%s`.", c, code.MinColored, example(r))
	case excess && r.Limit == 1:
		return games.Refuse("`%s` cannot be the code, in which no colour repeats. One that could be is `%s`.", c, example(r))
	case excess:
		return games.Refuse("`%s` cannot be the code, which has each colour at most %d times. One that could be is `%s`.", c, r.Limit, example(r))
	case !r.InOrder(c):
		return games.Refuse("`%s` cannot be the code, whose pegs keep the panel's order. One that could be is `%s`.", c, example(r))
	}
	return nil
}

var (
	plainMarks = regexp.MustCompile(`^(\d) ?(\d)$`)
	// colorFirst is the order of some other languages: "black 2 white 1".
	colorFirst = regexp.MustCompile(`(black|white) ?(\d) ?`)
	namedMarks = regexp.MustCompile(`^(\d) ?(blacks?|bulls?|b|whites?|cows?|w) ?(?:and )?`)
)

// readMarks reads "2 1", "21", "2b 1w", "1 white, 2 black", "2 black", "black 2" and "none".
func readMarks(text string) (code.Marks, error) {
	rest := strings.Join(strings.FieldsFunc(text, separates), " ")
	if rest == "0" || rest == "none" || rest == "nothing" {
		return code.Marks{}, nil
	}
	negative := strings.HasPrefix(text, "-") || strings.Contains(text, " -")
	if m := plainMarks.FindStringSubmatch(rest); m != nil && !negative {
		return code.Marks{Black: int(m[1][0] - '0'), White: int(m[2][0] - '0')}, nil
	}
	if strings.HasPrefix(rest, "black") || strings.HasPrefix(rest, "white") {
		rest = colorFirst.ReplaceAllString(rest, "$2 $1 ")
	}
	counts := map[bool]int{}
	for m := namedMarks.FindStringSubmatch(rest); m != nil; m = namedMarks.FindStringSubmatch(rest) {
		black := m[2][0] == 'b'
		if _, twice := counts[black]; twice {
			break
		}
		counts[black], rest = int(m[1][0]-'0'), rest[len(m[0]):]
	}
	if rest != "" || len(counts) == 0 || negative {
		return code.Marks{}, games.Refuse("%s is not a pair of marks. Type black and then white, such as `2 1`, or `right` if the guess is your code.",
			games.Quote(text))
	}
	return code.Marks{Black: counts[true], White: counts[false]}, nil
}

func marksMove(m code.Marks) games.Move {
	return games.Move(strconv.Itoa(m.Black) + " " + strconv.Itoa(m.White))
}

// readMarkedGuess reads an earlier guess and its marks in one go: "1134 2 1".
func readMarkedGuess(r code.Rule, text string) (games.Move, bool) {
	fields := strings.FieldsFunc(text, separates)
	for n := 1; n < len(fields) && n <= r.Slots; n++ {
		if guess, err := readGuess(r, strings.Join(fields[:n], " ")); err == nil {
			// A lone digit is likelier a peg too many than marks.
			marks, err := readMarks(strings.Join(fields[n:], " "))
			return games.Move(guess.String()) + " " + marksMove(marks), err == nil && !slices.Equal(fields[n:], []string{"0"})
		}
	}
	return "", false
}
