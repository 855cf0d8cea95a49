package question

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// notation is how the answers of a kind are written and typed.
type notation struct {
	spell func(answer int) string
	read  func(text string) (answer int, ok bool)
}

var (
	decimal = notation{strconv.Itoa, readNumber}
	// timeOfDay is for minutes since midnight.
	timeOfDay = twoParts("%d:%02d", minutesPerHour, regexp.MustCompile(`^(\d\d?) ?[:.h]? ?([0-5]\d)$`))
	// pegs is for the marks of a guess.
	pegs = twoParts("%d✓ %d⇄", placedMark, regexp.MustCompile(`^(\d) ?[✓b]?[ ,/-]*(\d) ?[⇄w]?$`))

	// typedNumber lets a number have its thousands set apart.
	typedNumber = regexp.MustCompile(`^[= ]*(\d{1,6}|\d{1,3}[ ,.']\d{3})$`)
	separators  = strings.NewReplacer(" ", "", ",", "", ".", "", "'", "")
)

func readNumber(text string) (int, bool) {
	match := typedNumber.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(separators.Replace(match[1]))
	return n, err == nil
}

// twoParts writes an answer as so many of a large unit, and the rest.
func twoParts(layout string, unit int, typed *regexp.Regexp) notation {
	return notation{
		spell: func(answer int) string { return fmt.Sprintf(layout, answer/unit, answer%unit) },
		read: func(text string) (int, bool) {
			match := typed.FindStringSubmatch(text)
			if match == nil {
				return 0, false
			}
			// The pattern lets only digits through.
			large, _ := strconv.Atoi(match[1])
			rest, _ := strconv.Atoi(match[2])
			return large*unit + rest, true
		},
	}
}
