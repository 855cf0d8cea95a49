package liarsdice

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
)

var (
	typedCall = regexp.MustCompile(`^(?:(?:i )?call(?: liar| it| bluff)?|liar|lier|lie|bluff|challenge|doubt|dudo|🤥)$`)
	// typedBid matches a count and then a face. Something must part them, since "12" may be a count alone.
	typedBid = regexp.MustCompile(`^(?:(?:i )?bid )?(\d{1,3})(?: ?(?:[x×*,/-]|of|times) ?| )(\d)(?:'?s|es)?$`)
	// compound is what numerals makes of "twenty-one" where a face follows.
	compound = regexp.MustCompile(`\b([23])0[ -]([1-9] )`)
	word     = regexp.MustCompile(`[a-z]+|[⚀-⚅]`)

	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten " +
		"eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	otherNumbers = map[string]string{
		"a": "1", "aces": "1", "ones": "1", "twos": "2", "threes": "3", "fours": "4", "fives": "5", "sixes": "6",
		"twenty": "20", "thirty": "30", "forty": "40",
		"⚀": " 1", "⚁": " 2", "⚂": " 3", "⚃": " 4", "⚄": " 5", "⚅": " 6",
	}
)

func (rules) Parse(_ state, _ games.Seat, text string) (games.Move, error) {
	if typedCall.MatchString(text) {
		return call, nil
	}
	b, err := readBid(text)
	if err != nil {
		return "", err
	}
	return b.move(), nil
}

// readBid reads a bid such as "3x4", "3 4s" or "three fours", whatever the table holds.
func readBid(text string) (bid, error) {
	var b bid
	if match := typedBid.FindStringSubmatch(numerals(text)); match != nil {
		b.Count, _ = strconv.Atoi(match[1]) // both are a few digits
		b.Face, _ = strconv.Atoi(match[2])
	}
	switch {
	case b.Count == 0:
		return b, games.Refuse("%s is not a bid. Give a count and then a face, such as `3x4` for three fours, or type `liar`.", games.Quote(text))
	case b.Face == wild:
		return b, games.Refuse("Ones are wild, so they cannot be bid. Name a face from 2 to 6.")
	case b.Face < lowestFace || b.Face > highestFace:
		return b, games.Refuse("A die has no face %d. Give the count first, and then a face from 2 to 6.", b.Face)
	}
	return b, nil
}

// numerals puts digits in the place of number words and pictures of dice.
func numerals(text string) string {
	text = word.ReplaceAllStringFunc(text, func(w string) string {
		if n := slices.Index(smallNumbers, w); n >= 0 {
			return strconv.Itoa(n)
		}
		return cmp.Or(otherNumbers[w], w)
	})
	return compound.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1$2")
}
