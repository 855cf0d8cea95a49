package config

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/caarlos0/env/v11"
)

// parsers replace the library's own, which take fewer forms and quote the value.
var parsers = map[reflect.Type]env.ParserFunc{
	reflect.TypeFor[int]():           parseNumber,
	reflect.TypeFor[[]int]():         parseNumbers,
	reflect.TypeFor[time.Duration](): parseDuration,
}

func parseNumber(text string) (any, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		return nil, fmt.Errorf("should be a whole number%s", instead(text))
	}
	return n, nil
}

func parseNumbers(text string) (any, error) {
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,[]"`, r) }) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil, fmt.Errorf("should be whole numbers with commas between%s", instead(field))
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

var days = regexp.MustCompile(`^(\d{1,4})d(.*)$`)

// parseDuration reads Go's durations, and days.
func parseDuration(text string) (any, error) {
	rest, whole := strings.ToLower(strings.ReplaceAll(text, " ", "")), 0
	if m := days.FindStringSubmatch(rest); m != nil {
		whole, _ = strconv.Atoi(m[1]) // the pattern admits only digits
		rest = "0s" + m[2]
	}
	d, err := time.ParseDuration(rest)
	d += time.Duration(whole) * 24 * time.Hour
	if err != nil || d <= 0 {
		return nil, fmt.Errorf(`should be a time with its unit, such as "30m", "12h" or "7d"%s`, instead(text))
	}
	return d, nil
}

// instead ends a complaint with the value, if it is too short and plain to be a
// token or a URL with a password.
func instead(value string) string {
	if len(value) > 16 || strings.ContainsAny(value, "@=") {
		return ""
	}
	return fmt.Sprintf(", not %q", value)
}

var plainName = regexp.MustCompile(`^[\w. -]{1,40}$`)

// shown gives an unknown name for an error, unless it could be a pasted secret.
func shown(name string) string {
	if !plainName.MatchString(name) {
		return ""
	}
	return " " + name
}

// nearest returns the choice that takes the fewest edits to reach.
// A key counts as near if its last part is, since it may be in the wrong section.
func nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	tail := func(s string) string { return s[strings.LastIndexByte(s, '.')+1:] }
	edits := func(choice string) int {
		whole := levenshtein.ComputeDistance(word, choice)
		if last := levenshtein.ComputeDistance(tail(word), tail(choice)); last <= 2 && 2*last < len(tail(word)) {
			return min(whole, 1+last)
		}
		return whole
	}
	return slices.MinFunc(choices, func(a, b string) int { return edits(a) - edits(b) })
}
