package breaker

import (
	_ "embed"
	"strings"

	"github.com/parlor/parlor/games/mastermind/internal/code"
)

//go:generate go run ../generate books

var (
	//go:embed books/4x6.txt
	classic string
	//go:embed books/4x10-distinct.txt
	bullsAndCows string
	//go:embed books/5x8.txt
	super string
	//go:embed books/6x9.txt
	sixByNine string
	//go:embed books/8x10.txt
	grand string
)

// book is a stored strategy. After a heading, each line has the marks so far
// and the guess to make: "/10/02 1456" follows one black, then two white. Only
// marks that some code gives have a line.
type book struct {
	lines string
	// whole says that it goes on until two codes are left at most. Otherwise
	// it has the first two guesses.
	whole bool
}

func bookOf(rule code.Rule) book {
	switch rule {
	case code.Rule{Colors: 6, Slots: 4}:
		return book{classic, true}
	case code.Rule{Colors: 10, Slots: 4, Limit: 1}:
		return book{bullsAndCows, true}
	case code.Rule{Colors: 8, Slots: 5}:
		return book{super, true}
	case code.Rule{Colors: 9, Slots: 6}:
		return book{sixByNine, false}
	case code.Rule{Colors: 10, Slots: 8}:
		return book{grand, false}
	}
	return book{}
}

// lookup returns the next guess, if the game has followed the book so far.
func (b book) lookup(hints []code.Hint) (code.Code, bool) {
	// The lines are in depth-first order, so each is found after its parent.
	rest, path := b.lines, "\n"
	for i := 0; ; i++ {
		var found bool
		if _, rest, found = strings.Cut(rest, path+" "); !found {
			return 0, false
		}
		text, _, _ := strings.Cut(rest, "\n")
		guess, ok := code.Parse(strings.TrimSpace(text))
		if i == len(hints) {
			return guess, ok
		}
		if hints[i].Guess != guess {
			return 0, false
		}
		path += "/" + hints[i].Marks.String()
	}
}
