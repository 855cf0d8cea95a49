package mill

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

// morrisOutline has a dot for each point. It is as small as it is to fit a narrow phone.
const morrisOutline = `   a  b  c  d  e  f  g
1  .--------.--------.
   |        |        |
2  |  .-----.-----.  |
   |  |     |     |  |
3  |  |  .--.--.  |  |
4  .--.--.     .--.--.
5  |  |  .--.--.  |  |
   |  |     |     |  |
6  |  .-----.-----.  |
   |        |        |
7  .--------.--------.`

var (
	letters  = [...]string{whiteMan: "O", redMan: "X", whiteStar: "O*", redStar: "X*", neutralPawn: "#", noToken: ""}
	brackets = [looks]string{moved: "[]", inLine: "{}", taken: "><", offered: "()"}
)

// sketch draws the board as a code block, for those who see neither pieces nor pictures.
func (s *scene) sketch(v games.Viewer) string {
	if s.Rules.board == morrisBoard {
		return "```\n" + s.morrisSketch() + "\n```" // A phone has no room for a legend too.
	}
	shown := []token{whiteMan, redMan}
	for at := range s.Special.all() {
		shown = append(shown, s.token(at))
	}
	var legend []string
	for _, t := range shown {
		legend = append(legend, "`"+letters[t]+"` "+v.Piece(pieces.bare[t]))
	}
	return "```\n" + s.numberedSketch() + "\n```\n-# " + strings.Join(legend, " · ")
}

func (s *scene) bracketed(at point, text string) string {
	if pair := brackets[s.look(at)]; pair != "" {
		return pair[:1] + text + pair[1:]
	}
	return text
}

func (s *scene) morrisSketch() string {
	// Each line gets room for a bracket at its end.
	text, column := []byte(strings.ReplaceAll(morrisOutline, ".\n", ". \n")+" "), 0
	for at := range s.Rules.every.all() {
		column += bytes.IndexByte(text[column:], '.')
		mark := s.bracketed(at, cmp.Or(letters[s.token(at)], "+"))
		copy(text[column-len(mark)/2:], mark)
	}
	return strings.NewReplacer("+", "·", " \n", "\n").Replace(strings.TrimRight(string(text), " "))
}

// numberedSketch lays out the points, each as its number and piece. Where the lines are
// not those of tic-tac-toe, it lists them.
func (s *scene) numberedSketch() string {
	const width, linesAcross = 25, 3
	b := s.Rules.board
	pitch := min(7, width/b.size.X)
	rows := make([][]byte, b.size.Y)
	for at := range b.every.all() {
		mark, place := b.names[at], b.places[at]
		if letter := letters[s.token(at)]; letter != "" {
			mark += ":" + letter
		}
		mark = s.bracketed(at, mark)
		start := place.X*pitch + pitch/2 - len(mark)/2
		rows[place.Y] = fmt.Appendf(rows[place.Y], "%*s", start+len(mark)-len(rows[place.Y]), mark)
	}
	if b != squareBoard {
		rows = append(rows, nil)
		for lines := range slices.Chunk(b.lines, linesAcross) {
			var row []byte
			for _, line := range lines {
				row = fmt.Appendf(row, "%-7s", b.list(line, "-"))
			}
			rows = append(rows, bytes.TrimSpace(row))
		}
	}
	return string(bytes.Join(rows, []byte("\n")))
}
