package breaker

import (
	_ "embed"
	"sort"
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
// and the guess to make: "/10/02 1456" follows one black, then two white. The
// lines are sorted, and only marks that some code gives have one.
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
	path := ""
	for _, h := range hints {
		if guess, ok := b.at(path); !ok || guess != h.Guess {
			return 0, false
		}
		path += "/" + h.Marks.String()
	}
	return b.at(path)
}

// at finds a line by bisection, so that a book is never parsed.
func (b book) at(path string) (code.Code, bool) {
	lineAfter := func(offset int) string {
		_, rest, _ := strings.Cut(b.lines[offset:], "\n")
		line, _, _ := strings.Cut(rest, "\n")
		return line
	}
	key := path + " "
	offset := sort.Search(len(b.lines), func(offset int) bool {
		line := lineAfter(offset)
		return line == "" || line >= key
	})
	text, found := strings.CutPrefix(lineAfter(offset), key)
	if !found {
		return 0, false
	}
	// A checkout may have turned the line ends into CRLF.
	return code.Parse(strings.TrimSpace(text))
}
