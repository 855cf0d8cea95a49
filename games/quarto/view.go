package quarto

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// trayPieces is how many of the pieces that are left go on a line.
const trayPieces = 8

// plain says that pieces must be spelled in letters: no 16 Unicode emoji show four traits.
func plain(v games.Viewer) bool { return len(v.Pieces) == 0 }

// View keeps the board in the text, while the buttons are the cells or the pieces by turns. The
// text has the same lines for both, so that the buttons do not shift under a double tap.
func (r rules) View(s state, v games.Viewer) games.View {
	p := s.Position
	board := kit.Paragraph(p.board(v, ""), p.lastMove(v))
	switch {
	case r.Status(s).Result != nil:
		return games.View{Text: kit.Paragraph(board, p.verdict(v))}
	case p.placing():
		return games.View{Text: kit.Paragraph(board, p.tray(v), p.hand(v)), Rows: p.cellButtons(v)}
	}
	text := kit.Paragraph(board, p.tray(v), v.Printer.Sprintf("Pick a piece for %s to place.", symbols[1-p.Next]))
	if plain(v) {
		return games.View{Text: text, Rows: p.pieceMenu(v)}
	}
	return games.View{Text: text, Rows: p.pieceButtons(v)}
}

// Draw draws the position for a review.
func (p position) Draw(v games.Viewer, better games.Move) games.View {
	if verdict := p.verdict(v); verdict != "" {
		return games.View{Text: kit.Paragraph(p.board(v, better), verdict)}
	}
	return games.View{Text: kit.Paragraph(p.board(v, better), p.tray(v), p.hand(v))}
}

// marked is the cells that stand out: a winning line, or else the last that was filled.
func (p position) marked() set {
	if line := p.winning(); line != 0 || p.Last == noCell {
		return line
	}
	return 1 << p.Last
}

func (p position) board(v games.Viewer, better games.Move) string {
	if plain(v) {
		return p.letters(better) + legend(v)
	}
	var b strings.Builder
	b.WriteString(v.Piece(art.corner))
	for _, label := range art.columns {
		b.WriteString(v.Piece(label))
	}
	for cell := range cells {
		if cell%side == 0 {
			b.WriteString("\n" + v.Piece(art.rows[cell/side]))
		}
		b.WriteString(v.Piece(p.tile(cell, better)))
	}
	return b.String()
}

func (p position) tile(cell int, better games.Move) games.Piece {
	switch {
	case p.marked().has(cell):
		return art.marked[p.at(cell)]
	case p.Taken.has(cell):
		return art.placed[p.at(cell)]
	case grid.Name(cell) == better:
		return art.better
	}
	return art.empty
}

// letters is the plain board, with the marked cells in brackets and a star for a better one.
func (p position) letters(better games.Move) string {
	var b strings.Builder
	b.WriteString("```\n    a     b     c     d")
	for cell := range cells {
		if cell%side == 0 {
			fmt.Fprintf(&b, "\n%d ", cell/side+1)
		}
		switch {
		case p.marked().has(cell):
			fmt.Fprintf(&b, "[%s]", names[p.at(cell)])
		case p.Taken.has(cell):
			fmt.Fprintf(&b, " %s ", names[p.at(cell)])
		case grid.Name(cell) == better:
			b.WriteString("  *   ")
		default:
			b.WriteString("  .   ")
		}
	}
	return b.String() + "\n```"
}

func legend(v games.Viewer) string {
	pairs := make([]string, traits)
	for trait, q := range qualities {
		pairs[trait] = fmt.Sprintf("%c\u00a0%s, %c\u00a0%s", q[0].letter, q[0].word.In(v.Printer), q[1].letter, q[1].word.In(v.Printer))
	}
	return "\n-# " + strings.Join(pairs, " · ")
}

func (p position) lastMove(v games.Viewer) string {
	if p.Last == noCell {
		return ""
	}
	placer := p.Next
	if p.placing() {
		placer = 1 - placer
	}
	return v.Printer.Sprintf("Last move: %s **%s**.", symbols[placer], grid.Name(int(p.Last)))
}

// tray shows the pieces that are left.
func (p position) tray(v games.Viewer) string {
	if p.Left == 0 {
		return ""
	}
	var left []string
	for i := range p.Left.all() {
		if plain(v) {
			left = append(left, string(names[i]))
		} else {
			left = append(left, v.Piece(art.loose[i]))
		}
	}
	heading := "-# " + v.Printer.Sprintf("Pieces left:")
	if plain(v) {
		return heading + " " + strings.Join(left, " ")
	}
	for line := range slices.Chunk(left, trayPieces) {
		heading += "\n" + strings.Join(line, "")
	}
	return heading
}

func (p position) hand(v games.Viewer) string {
	if !p.placing() {
		return ""
	}
	shown := v.Piece(art.loose[p.Hand]) + " " + describe(p.Hand, v, everyTrait)
	if plain(v) {
		shown = nameOf(names[p.Hand], v)
	}
	return v.Printer.Sprintf("To place: %s.", shown)
}

// nameOf is how a sentence shows a move.
func nameOf(move games.Move, v games.Viewer) string {
	if picked, ok := pieceNamed(move); ok && !plain(v) {
		return v.Piece(art.loose[picked]) + " **" + string(move) + "**"
	}
	return "**" + string(move) + "**"
}

func everyTrait(int) bool { return true }

// describe lists a piece's qualities in some of the traits.
func describe(p piece, v games.Viewer, wanted func(trait int) bool) string {
	var words []string
	for trait, pair := range qualities {
		if wanted(trait) {
			words = append(words, pair[p.value(trait)].word.In(v.Printer))
		}
	}
	return strings.Join(words, ", ")
}

// verdict names each winning line and what its pieces share, or says that there can be none.
func (p position) verdict(v games.Viewer) string {
	var said []string
	for _, line := range lines {
		if !p.completes(line) {
			continue
		}
		var places []string
		for cell := range line.all() {
			places = append(places, string(grid.Name(cell)))
		}
		shared := describe(p.at(line.first()), v, func(trait int) bool { return (p.Values[trait]&line).count()%side == 0 })
		said = append(said,
			v.Printer.Sprintf("Winning line: %s **%s**.", symbols[p.Next], strings.Join(places, ", ")),
			v.Printer.Sprintf("What all four share: **%s**.", shared))
	}
	if said == nil && p.empty() == 0 {
		return v.Printer.Sprintf("The board is full, and nobody has a line.")
	}
	return kit.Paragraph(said...)
}

// cellButtons leaves a taken cell live, for Apply to refuse: clients dim a disabled button,
// which would make a dark piece look light.
func (p position) cellButtons(v games.Viewer) []games.Row {
	return kit.Rows(cells, side, func(cell int) games.Button {
		b := games.Button{Action: games.Play, Value: string(grid.Name(cell))}
		switch {
		case !p.Taken.has(cell):
			b.Label = b.Value
		case plain(v):
			b.Label = "·"
		default:
			b.Emoji = v.Piece(art.loose[p.at(cell)])
		}
		return b
	})
}

// pieceButtons keeps each piece in one place for the whole round.
func (p position) pieceButtons(v games.Viewer) []games.Row {
	return kit.Rows(pieces, side, func(i int) games.Button {
		if !p.Left.has(i) {
			return games.Button{}
		}
		return games.Button{Emoji: v.Piece(art.loose[i]), Action: games.Play, Value: string(names[i])}
	})
}

// pieceMenu is for a plain board, where four names are too wide for a phone's row of buttons.
func (p position) pieceMenu(v games.Viewer) []games.Row {
	menu := games.Row{Menu: pickPrompt.In(v.Printer)}
	for i := range p.Left.all() {
		name := string(names[i])
		menu.Buttons = append(menu.Buttons, games.Button{Label: name + " · " + describe(piece(i), v, everyTrait), Action: games.Play, Value: name})
	}
	return []games.Row{menu}
}
