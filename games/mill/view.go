package mill

import (
	"cmp"
	"image"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// View is the kit's, followed by what to do next.
func (g rules) View(s state, v games.Viewer) games.View {
	s.Position.halted = g.Status(s).Result != nil
	view := g.TwoPlayer.View(s, v)
	if !s.Position.halted {
		view.Text = kit.Paragraph(view.Text, s.Position.instruction(v))
	}
	return view
}

// Draw shows the board with the move that is being picked, and the controls.
func (p position) Draw(v games.Viewer, _ games.Move) games.View {
	s := p.drafted(v.Draft)
	if p.Rules.board == squareBoard {
		return games.View{Text: p.standing(v), Rows: s.buttons(v)}
	}
	view := s.diagram(v)
	view.Text = kit.Paragraph(view.Text, p.standing(v))
	if !p.halted {
		view.Rows = p.controls(v)
	}
	return view
}

// Diagram shows the board in a review.
func (p position) Diagram(v games.Viewer, better games.Move) games.View {
	s, a := p.scene(), p.Rules.action(better)
	s.marked[offered] = a.from.set() | a.to.set() | a.take.set()
	view := s.diagram(v)
	view.Text = kit.Paragraph(view.Text, p.standing(v))
	return view
}

func (s *scene) diagram(v games.Viewer) (view games.View) {
	switch tiled := s.Rules.board == morrisBoard; {
	case tiled && len(v.Pieces) > 0:
		return games.View{Text: s.tiles(v)}
	case tiled:
		return games.View{Text: s.sketch(v)}
	case !v.Pictures:
		view.Text = s.sketch(v)
	}
	view.Picture = func() image.Image { return s.picture() }
	view.Alt = v.Printer.Sprintf("The board. White: %s. Red: %s. Free: %s.", s.listed(s.Men[0]), s.listed(s.Men[1]), s.listed(s.free()))
	return view
}

func (p *position) listed(s points) string { return cmp.Or(p.Rules.list(s, ", "), "–") }

// standing counts the men, and says what the last move took or how it won.
func (p *position) standing(v games.Viewer) string {
	printer, mover := v.Printer, 1-p.Next
	symbol := [2]string{v.Symbol(symbols[0]), v.Symbol(symbols[1])}
	var lines []string
	if p.Hand != [2]uint8{} {
		lines = append(lines, printer.Sprintf("In hand: %s %d, %s %d.", symbol[0], p.Hand[0], symbol[1], p.Hand[1]))
	} else if p.Rules.takes() {
		lines = append(lines, printer.Sprintf("Men left: %s %d, %s %d.", symbol[0], p.left(0), symbol[1], p.left(1)))
	}
	if take := p.Rules.action(p.Last).take; take != nowhere {
		lines = append(lines, printer.Sprintf("%s closed a mill, and took the man on **%s**.", symbol[mover], p.Rules.names[take]))
	}
	switch winner := p.winner(); {
	case winner == games.NoSeat:
	case p.winningLines(winner) != 0:
		for _, line := range p.Rules.lines {
			if p.Men[winner]&line == line {
				lines = append(lines, printer.Sprintf("Winning line: %s **%s**.", symbol[winner], p.Rules.list(line, ", ")))
			}
		}
	case p.left(p.Next) < fewestMen:
		lines = append(lines, printer.Sprintf("%s has too few men for a mill.", symbol[p.Next]))
	default:
		lines = append(lines, printer.Sprintf("%s is blocked, and cannot move.", symbol[p.Next]))
	}
	return kit.Paragraph(lines...)
}

// instruction says what the seat to move picks next.
func (p *position) instruction(v games.Viewer) string {
	printer, begun, pawn := v.Printer, p.drafted(v.Draft).begun, v.Piece(pieces.bare[neutralPawn])
	switch pawnMoves := p.pawn()&^p.Barred != 0; {
	case begun.to != nowhere:
		return printer.Sprintf("**%s** closes a mill. Pick the man to take.", p.Rules.spell(begun))
	case begun.from != nowhere:
		return printer.Sprintf("Pick where the piece on **%s** goes.", p.Rules.names[begun.from])
	case p.placing() && pawnMoves:
		return printer.Sprintf("Place a man, or pick the pawn %s to move it.", pawn)
	case pawnMoves:
		return printer.Sprintf("Pick a man or the pawn %s to move.", pawn)
	case p.Rules.star && p.Hand[p.Next] == 1:
		return printer.Sprintf("Place your star %s on a free point.", v.Piece(pieces.bare[whiteStar+token(p.Next)]))
	case p.placing():
		return printer.Sprintf("Place a man on a free point.")
	case p.flies(p.Next):
		return printer.Sprintf("Pick a man to move to any free point.")
	}
	return printer.Sprintf("Pick a man to step along a line.")
}

// controls offers the moves in reading order, as a man, a point and a man to take.
func (p *position) controls(v games.Viewer) []games.Row {
	b, printer, moves := p.Rules.board, v.Printer, p.Moves()
	slices.SortFunc(moves, func(m, n games.Move) int {
		x, y := b.action(m), b.action(n)
		return cmp.Or(cmp.Compare(x.from, y.from), cmp.Compare(x.to, y.to), cmp.Compare(x.take, y.take))
	})
	pickMan, pickPoint, pickTake := printer.Sprintf("Pick a man"), printer.Sprintf("Pick a point"), printer.Sprintf("Pick a man to take")
	return kit.Taps(moves, v, func(move games.Move) (taps []kit.Tap) {
		a := b.action(move)
		if p.free().count() == 1 { // The man says it all.
			return []kit.Tap{{Label: string(move), Prompt: pickMan}}
		}
		if a.from != nowhere {
			taps = append(taps, kit.Tap{Draft: b.names[a.from], Label: b.names[a.from], Prompt: pickMan})
		}
		taps = append(taps, kit.Tap{Draft: b.millDraft(a), Label: b.names[a.to], Prompt: pickPoint})
		if a.take != nowhere {
			taps = append(taps, kit.Tap{Label: "×" + b.names[a.take], Prompt: pickTake})
		}
		return taps
	})
}

// noDraft names no piece, and so puts one down again.
const noDraft = "."

// buttons draws a 3x3 board as its own controls. A piece that cannot be played stays
// live, and Apply says why not: clients would dim it if it were disabled.
func (s *scene) buttons(v games.Viewer) []games.Row {
	b, held := s.Rules.board, s.begun.from
	return kit.Rows(len(b.names), b.size.X, func(i int) games.Button {
		at := point(i)
		button := games.Button{Action: games.Play, Value: b.names[at]}
		switch t, l := s.token(at), s.look(at); {
		case t == noToken:
			button.Label = b.names[at]
		case l == moved || l == inLine:
			button.Emoji = v.Piece(pieces.lit[t])
		default:
			button.Emoji = v.Piece(pieces.bare[t])
		}
		switch {
		case s.look(at) == inLine:
			button.Style = games.Success
		case at == held:
			button.Style, button.Action, button.Value = games.Primary, games.Draft, noDraft
		case s.look(at) == offered:
			button.Style, button.Value = games.Success, string(b.spell(action{held, at, nowhere}))
		case s.movable().has(at) && s.reach(at) != 0:
			button.Action = games.Draft
		case s.free().has(at):
			button.Disabled = held != nowhere || !s.placing()
		case held != nowhere:
			button.Value = string(b.spell(action{held, at, nowhere}))
		}
		return button
	})
}
