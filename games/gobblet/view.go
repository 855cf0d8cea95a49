package gobblet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// plain says that pieces must be spelled in text, since no Unicode emoji shows a side and a size.
func plain(v games.Viewer) bool { return len(v.Pieces) == 0 }

// spelled is a plain piece, in brackets as round or as square as its seat's symbol.
func spelled(seat games.Seat, size int) string {
	return fmt.Sprintf([2]string{"(%d)", "[%d]"}[seat], size+1)
}

// View adds the controls, which the position cannot: it does not know of a forfeit or a repeat.
// The board is in the text as well, since those who only watch get no buttons that begin a move.
func (r rules) View(s state, v games.Viewer) games.View {
	p, view := s.Position, games.View{Text: r.TwoPlayer.View(s, v).Text}
	if r.Status(s).Result != nil {
		return view
	}
	c := newControls(p, v)
	return games.View{Text: kit.Paragraph(view.Text, c.prompt()), Rows: c.rows()}
}

// Draw shows the top of each cell, and under that the spare pieces or the winning line.
func (p position) Draw(v games.Viewer, better games.Move) games.View {
	t := p.tops()
	marked, footing := p.Last, p.spares(v)
	if winner, line := t.winner(p); winner != games.NoSeat {
		marked, footing = line, p.verdict(v, winner, line)
	}
	var pointed cells
	if better != "" {
		m := decode(better)
		pointed = cells(1<<m.to | uint32(1)<<m.from) // A source off the board falls off the end.
	}
	look := func(cell int) look {
		switch {
		case pointed.has(cell):
			return suggested
		case marked.has(cell):
			return highlighted
		}
		return resting
	}
	draw := t.drawn
	if plain(v) {
		draw = t.written
	}
	return games.View{Text: kit.Paragraph(draw(v, p.layout(), look), footing), Rows: []games.Row{}}
}

func (t *tops) drawn(v games.Viewer, l *layout, lookOf func(cell int) look) string {
	text := v.Piece(art.corner)
	for _, label := range art.columns[:l.side] {
		text += v.Piece(label)
	}
	for cell := range l.area.all() {
		if cell%maxSide == 0 {
			text += "\n" + v.Piece(art.rows[cell/maxSide])
		}
		switch owner, size := t.at(cell); {
		case owner != games.NoSeat:
			text += v.Piece(art.placed[owner][size][lookOf(cell)])
		case lookOf(cell) == suggested:
			text += v.Piece(art.better)
		default:
			text += v.Piece(art.empty)
		}
	}
	return text
}

func (t *tops) written(_ games.Viewer, l *layout, lookOf func(cell int) look) string {
	text := "```\n" + "   a    b    c    d"[:5*l.side-1]
	for cell := range l.area.all() {
		if cell%maxSide == 0 {
			text += fmt.Sprintf("\n%d", cell/maxSide+1)
		}
		piece := " . "
		if owner, size := t.at(cell); owner != games.NoSeat {
			piece = spelled(owner, size)
		}
		text += " " + piece + [looks]string{resting: " ", highlighted: "*", suggested: "+"}[lookOf(cell)]
	}
	return text + "\n```"
}

// offers lists the size of each piece that a seat could bring in, from the largest.
func (p position) offers(seat games.Seat) (sizes []int) {
	for size := maxSizes - 1; size >= 0; size-- {
		sizes = append(sizes, slices.Repeat([]int{size}, p.onOffer(seat, size))...)
	}
	return sizes
}

// spares has a line for each seat that has a piece to bring in.
func (p position) spares(v games.Viewer) string {
	var lines [2]string
	for seat := range games.Seat(2) {
		for _, size := range p.offers(seat) {
			if plain(v) {
				lines[seat] += " " + spelled(seat, size)
			} else {
				lines[seat] += v.Piece(art.loose[seat][size])
			}
		}
		if plain(v) && lines[seat] != "" {
			lines[seat] = symbols[seat] + " `" + lines[seat][1:] + "`"
		}
	}
	switch {
	case lines == [2]string{}:
		return ""
	case p.Junior:
		return kit.Paragraph("-# "+v.Printer.Sprintf("Pieces to bring in:"), lines[0], lines[1])
	}
	return "-# " + v.Printer.Sprintf("Tops of the stacks:") + "\n" + strings.Trim(lines[0]+"\u2003"+lines[1], "\u2003")
}

func (p position) verdict(v games.Viewer, winner games.Seat, line cells) string {
	var names []string
	for cell := range line.all() {
		names = append(names, cellName(cell))
	}
	text := v.Printer.Sprintf("Winning line: %s **%s**.", v.Symbol(symbols[winner]), strings.Join(names, ", "))
	if winner == p.Next {
		return kit.Paragraph(text, v.Printer.Sprintf("The last move uncovered it."))
	}
	return text
}
