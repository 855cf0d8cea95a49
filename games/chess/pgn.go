package chess

import (
	"fmt"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
)

// A line of PGN is under 80 characters long, and a page leaves a view room for its heading.
const pgnLine, pgnPage = 79, 1150

// markLetters has White's mark and Black's.
var markLetters = [2]string{"X", "O"}

// tagValue turns a name in markdown into text that can end neither a tag nor a code block.
var tagValue = strings.NewReplacer(`\\`, "/", `\`, "", "`", "'", `"`, "'", "<", "(", ">", ")")

// pgn returns the lines of a finished round in Portable Game Notation. Marks are comments.
func (s state) pgn(names []string) []string {
	_, winner := s.ending()
	result := map[games.Seat]chess.Outcome{s.seat(chess.White): chess.WhiteWon, s.seat(chess.Black): chess.BlackWon, games.NoSeat: chess.Draw}[winner]
	name := func(color chess.Color) string {
		if seat := s.seat(color); int(seat) < len(names) {
			return markup.Plain(tagValue.Replace(names[seat]))
		}
		return "?"
	}
	event := "Chess"
	if s.Grid != nil {
		event = "Tic-tac-chess"
	}
	var lines []string
	for _, tag := range [][2]string{
		{"Event", event}, {"Site", "Parlor"}, {"Date", "????.??.??"}, {"Round", "-"},
		{"White", name(chess.White)}, {"Black", name(chess.Black)}, {"Result", result.String()},
	} {
		lines = append(lines, fmt.Sprintf(`[%s "%s"]`, tag[0], tag[1]))
	}
	var words []string
	plies, commented := 0, false
	for entry := range strings.FieldsSeq(s.Moves) {
		_, marks := cellOf(entry)
		switch {
		case marks:
			plies--
			entry = "{" + markLetters[plies%2] + entry + "}"
		case plies%2 == 0:
			entry = fmt.Sprintf("%d. %s", plies/2+1, entry)
		case commented:
			entry = fmt.Sprintf("%d... %s", plies/2+1, entry)
		}
		words, plies, commented = append(words, entry), plies+1, marks
	}
	return append(append(lines, ""), pack(append(words, result.String()), " ", pgnLine)...)
}

func (s state) pgnPages(names []string) []string { return pack(s.pgn(names), "\n", pgnPage) }

// pack joins parts in order, into as few texts as keep within a length.
func pack(parts []string, separator string, limit int) []string {
	texts := []string{parts[0]}
	for _, part := range parts[1:] {
		if longer := texts[len(texts)-1] + separator + part; markup.Length(longer) <= limit {
			texts[len(texts)-1] = longer
		} else {
			texts = append(texts, part)
		}
	}
	return texts
}
