package format

import (
	"fmt"
	"strconv"
	"strings"
)

// Result is how a game ended. The values are stored.
type Result byte

// The results. Whoever is absent loses by walkover.
const (
	FirstWon     Result = '1'
	SecondWon    Result = '2'
	Draw         Result = '='
	FirstAbsent  Result = 'a'
	SecondAbsent Result = 'b'
	BothAbsent   Result = 'x'
	Bye          Result = '-' // never reported: there was no opponent
)

func (r Result) swapped() Result {
	switch r {
	case FirstWon:
		return SecondWon
	case SecondWon:
		return FirstWon
	case FirstAbsent:
		return SecondAbsent
	case SecondAbsent:
		return FirstAbsent
	}
	return r
}

// Played reports whether the result came from the board.
func (r Result) Played() bool { return r == FirstWon || r == SecondWon || r == Draw }

// Meeting is two entrants and the games between them. Outside a bracket, A starts.
type Meeting struct {
	Number  int // the round in a table, and the game's id in an arena
	A, B    Entrant
	Results string // a Result for each game, with A as the first
}

// Last is the latest result, or 0 before there is one.
func (m Meeting) Last() Result {
	if m.Results == "" {
		return 0
	}
	return Result(m.Results[len(m.Results)-1])
}

// Winner is who won the meeting or had the bye, if anyone did.
func (m Meeting) Winner() Entrant {
	switch m.Last() {
	case FirstWon, SecondAbsent:
		return m.A
	case SecondWon, FirstAbsent:
		return m.B
	case Bye:
		return max(m.A, m.B)
	}
	return 0
}

// Opponent is the side that e is not.
func (m Meeting) Opponent(e Entrant) Entrant { return m.A + m.B - e }

// Absent reports whether e lost the meeting by walkover.
func (m Meeting) Absent(e Entrant) bool {
	return m.Results != "" && !m.Last().Played() && m.Winner() != e
}

func (m *Meeting) add(r Result) { m.Results += string(rune(r)) }

// MarshalText writes the four fields on one line, as a table has thousands of meetings.
func (m Meeting) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%d %d %d %s", m.Number, m.A, m.B, m.Results), nil
}

// UnmarshalText reads what MarshalText wrote.
func (m *Meeting) UnmarshalText(text []byte) error {
	rest := string(text)
	var numbers [3]int
	for i := range numbers {
		var field string
		field, rest, _ = strings.Cut(rest, " ")
		n, err := strconv.Atoi(field)
		if err != nil {
			return fmt.Errorf("meeting %q: %w", text, err)
		}
		numbers[i] = n
	}
	*m = Meeting{Number: numbers[0], A: Entrant(numbers[1]), B: Entrant(numbers[2]), Results: rest}
	return nil
}
