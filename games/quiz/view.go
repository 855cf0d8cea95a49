package quiz

import (
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/quiz/internal/question"
)

var symbols = [2]string{"❌", "⭕"}

// warnedQuestions is how near the limit on questions must be for the board to mention it.
const warnedQuestions = 10

// View shows the board as buttons, except during a question, when the buttons are its answers.
func (rules) View(s state, v games.Viewer) games.View {
	t, tiles := s.current(), s.tiles()
	if s.over() {
		return games.View{Text: kit.Paragraph(s.recap(v), s.ending(v)), Rows: cellButtons(tiles, v)}
	}
	var warning string
	if left := maxQuestions - len(s.Turns) + 1; left <= warnedQuestions && !t.answered() {
		warning = v.Printer.Sprintf("-# Questions left before a draw: %d.", left)
	}
	if !t.asking() {
		return games.View{Text: kit.Paragraph(s.recap(v), s.invitation(v), warning), Rows: cellButtons(tiles, v)}
	}
	return games.View{Text: kit.Paragraph(s.recap(v), tileText(tiles, v), ask(t.Question, v), warning), Rows: answerButtons(t.Question, v)}
}

// tiles returns the piece of each cell, in reading order.
func (s state) tiles() (tiles [cellCount]games.Piece) {
	b, t := s.board(), s.current()
	_, winning := s.winner()
	newest := b.free() ^ s.boardAfter(max(0, s.lastFinished())).free()
	for i := range tiles {
		c := cell(i + 1)
		switch seat := b.owner(c); {
		case c == s.Hidden && winning.has(c):
			tiles[i] = pieces.winning[0]
		case c == s.Hidden:
			tiles[i] = pieces.revealed
		case winning.has(c):
			tiles[i] = pieces.winning[seat]
		case newest.has(c):
			tiles[i] = pieces.newest[seat]
		case seat != games.NoSeat:
			tiles[i] = pieces.held[seat]
		case t.asking() && c == t.Cell:
			tiles[i] = pieces.atStake
		case s.Variant == secretX && middleColumn.has(c) && !s.over():
			tiles[i] = pieces.curtain
		case s.Kinds != nil && !s.over():
			tiles[i] = pieces.kinds[s.Kinds[i]]
		default:
			tiles[i] = pieces.blank
		}
	}
	return tiles
}

// lastFinished counts turns from 0, and is -1 before any has finished.
func (s state) lastFinished() int {
	if s.current().finished() {
		return len(s.Turns) - 1
	}
	return len(s.Turns) - 2
}

func tileText(tiles [cellCount]games.Piece, v games.Viewer) string {
	var rows [3]string
	for i, tile := range tiles {
		rows[i/3] += v.Piece(tile)
	}
	return strings.Join(rows[:], "\n")
}

// cellButtons leaves taken cells live, for Apply to refuse, since clients dim a disabled
// button. They keep their numbers, so that the columns stay in line.
func cellButtons(tiles [cellCount]games.Piece, v games.Viewer) []games.Row {
	return kit.Rows(cellCount, 3, func(i int) games.Button {
		move := string(cell(i + 1).move())
		return games.Button{Label: move, Emoji: v.Piece(tiles[i]), Action: games.Play, Value: move}
	})
}

func answerButtons(q *question.Question, v games.Viewer) []games.Row {
	moves := answers(q)
	return kit.Rows(len(moves), 2, func(i int) games.Button {
		b := games.Button{Action: games.Play, Value: string(moves[i])}
		switch {
		case moves[i] == agree:
			b.Emoji, b.Label = "👍", v.Printer.Sprintf("Agree")
		case moves[i] == disagree:
			b.Emoji, b.Label = "👎", v.Printer.Sprintf("Disagree")
		case len(v.Pieces) == 0:
			// Unicode has no emoji for all four letters.
			b.Label = lettered(q, i)
		default:
			b.Emoji, b.Label = v.Piece(pieces.letters[i]), q.Spell(q.Choices[i])
		}
		return b
	})
}

// ask puts a question to the player.
func ask(q *question.Question, v games.Viewer) string {
	lines := q.Lines("?")
	if len(lines) == 1 {
		lines[0] = "### " + lines[0]
	}
	var claim string
	if answers(q)[0] == agree {
		claim = v.Printer.Sprintf("🎤 The host says **%s**. Do you agree?", q.Spell(q.Choices[0]))
	}
	return kit.Paragraph("**"+q.Instruction().In(v.Printer)+"**", strings.Join(lines, "\n"), claim)
}

// invitation asks for a cell.
func (s state) invitation(v games.Viewer) string {
	p := v.Printer
	switch {
	case s.Variant == secretX && len(s.Turns) == 1:
		return p.Sprintf("An X is hidden in the middle column, and a line through it wins. Place your free X on the left or the right.")
	case s.Variant == secretX:
		return p.Sprintf("That earns another X. Place it on the left or the right.")
	case s.Variant == teacher:
		return p.Sprintf("That earns a move. Pick any free cell.")
	case len(s.Turns) <= 2:
		return p.Sprintf("Pick a cell. Its picture shows the kind of question.")
	}
	return p.Sprintf("Pick a cell.")
}

// ending says how the round ended on the board.
func (s state) ending(v games.Viewer) string {
	p := v.Printer
	winner, winning := s.winner()
	var names []string
	for _, c := range winning.list() {
		names = append(names, string(c.move()))
	}
	switch list := strings.Join(names, ", "); {
	case s.Variant == secretX && winner != games.NoSeat:
		return p.Sprintf("🏆 The secret X was in cell **%d**, and your line runs through it! Score: **%d**.", s.Hidden, s.result().Scores[0])
	case s.Variant == secretX && s.Left == nil:
		return p.Sprintf("The secret X was in cell **%d**, and you have no line through it.", s.Hidden)
	case s.Variant == secretX:
		return p.Sprintf("The secret X was in cell **%d**.", s.Hidden)
	case winning.inLines() != 0:
		return p.Sprintf("Winning line: %s **%s**.", v.Symbol(symbols[winner]), list)
	case winner != games.NoSeat:
		return p.Sprintf("Five cells win: %s **%s**.", v.Symbol(symbols[winner]), list)
	case s.Left != nil:
		return ""
	case s.open() == 0:
		return p.Sprintf("The board is full, and nobody has a line.")
	}
	return p.Sprintf("Nobody has won in %d questions, which is the limit.", maxQuestions)
}
