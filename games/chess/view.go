package chess

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

// kindsBesideLead is how many kinds of captured piece leave room for the lead on a narrow phone.
const kindsBesideLead = 4

var (
	endings = map[ending]locale.Text{
		checkmate:     "Checkmate.",
		gridLine:      "Three in a row on the grid.",
		stalemate:     "Stalemate: there is no legal move, and no check.",
		deadPosition:  "Too little material is left for a checkmate.",
		repetition:    "The same position has appeared three times.",
		fiftyMoveRule: "Fifty moves have passed with no capture and no pawn's move.",
	}
	kindNames = map[chess.PieceType]locale.Text{
		chess.King: "King", chess.Queen: "Queen", chess.Rook: "Rook", chess.Bishop: "Bishop", chess.Knight: "Knight", chess.Pawn: "Pawn",
	}
	// pawnsWorth is the usual count of material.
	pawnsWorth = map[chess.PieceType]int{chess.Queen: 9, chess.Rook: 5, chess.Bishop: 3, chess.Knight: 3, chess.Pawn: 1}
)

func (rules) View(s state, v games.Viewer) games.View {
	var (
		view   = games.View{NamesSeats: true}
		chosen []move
		grid   string
	)
	switch over := s.over(); {
	case s.Marking && !over:
		view.Rows = s.cellButtons(v)
	case !over:
		view.Rows, chosen = s.Position.controls(v), s.Position.chosen(v.Draft)
		fallthrough
	default:
		grid = s.grid(v)
	}
	view.Text = kit.Paragraph(s.board(v, s.looks(chosen)), s.news(v, chosen), s.player(v, chess.White), s.player(v, chess.Black), grid)
	return view
}

// news says what has just happened, or what to do next.
func (s state) news(v games.Viewer, chosen []move) string {
	p := v.Printer
	how, _ := s.ending()
	switch {
	case len(chosen) > 0 && len(v.Draft) > len("e7"):
		return p.Sprintf("Pick what the pawn becomes.")
	case len(chosen) > 0:
		return p.Sprintf("Pick a square for the piece on **%s**.", chosen[0].from)
	case s.Moves == "" && how == unfinished:
		return p.Sprintf("Pick a piece, and then its square.")
	case s.Moves == "":
		return ""
	}
	san, cell := s.lastEntries()
	sentences := []string{p.Sprintf("Last move: **%s**.", s.Position.numberedBefore(san))}
	if cell >= 0 && *s.Grid == (engine.Grid{}) {
		sentences = append(sentences, p.Sprintf("The grid was full, and is cleared."))
	}
	switch {
	case endings[how] != "":
		sentences = append(sentences, endings[how].In(p))
	case how == forfeit:
	case s.Marking:
		sentences = append(sentences, p.Sprintf("The capture earns a mark: pick a cell for %s.", v.Piece(pieces.cells[index(s.actor())][resting])))
	case s.Position.engine.InCheck():
		sentences = append(sentences, p.Sprintf("Check!"))
	}
	return strings.Join(sentences, " ")
}

// numbered writes a move from this position as a score sheet would: "3. Bb5" or "3… a6".
func (p *position) numbered(name string) string {
	if p.turn() == chess.White {
		return fmt.Sprintf("%d. %s", p.number(), name)
	}
	return fmt.Sprintf("%d… %s", p.number(), name)
}

// numberedBefore is numbered for the move that led to this position.
func (p *position) numberedBefore(name string) string {
	if p.turn() == chess.White {
		return fmt.Sprintf("%d… %s", p.number()-1, name)
	}
	return fmt.Sprintf("%d. %s", p.number(), name)
}

// symbol stands for a side.
func symbol(v games.Viewer, color chess.Color) string {
	return v.Piece(pieces.men[chess.NewPiece(chess.King, color)])
}

// player says who has a colour, what they have captured and by how much they lead.
func (s state) player(v games.Viewer, color chess.Color) string {
	parts := []string{symbol(v, color)}
	if seat := s.seat(color); int(seat) < len(v.Names) {
		parts = append(parts, "**"+v.Names[seat]+"**")
	}
	if len(v.Pieces) == 0 {
		// The letters of the side's own men are the plain board's legend.
		parts = append(parts, [...]string{"`KQRBNP`", "`kqrbnp`"}[index(color)])
	}
	taken := s.captures(v, color)
	if len(taken) > 0 {
		parts = append(parts, strings.TrimSpace(strings.Join(taken, "")))
	}
	if lead := s.Position.lead(color); lead > 0 && len(taken) <= kindsBesideLead {
		parts = append(parts, fmt.Sprintf("+%d", lead))
	}
	return strings.Join(parts, " ")
}

// captures shows each kind that a side has taken, with a count if that is over 1.
func (s state) captures(v games.Viewer, color chess.Color) (kinds []string) {
	for kind := chess.Queen; kind <= chess.Pawn; kind++ {
		piece := chess.NewPiece(kind, color.Other())
		shown := fenLetter(piece)
		n := strings.Count(s.Taken, shown)
		if len(v.Pieces) > 0 {
			shown = v.Piece(pieces.men[piece])
		} else {
			shown = " " + shown
		}
		if n > 1 {
			shown += superscripts.Replace(strconv.Itoa(n))
		}
		if n > 0 {
			kinds = append(kinds, shown)
		}
	}
	return kinds
}

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// lead is how many pawns' worth of material a side has more than the other.
func (p *position) lead(color chess.Color) (pawns int) {
	board, _, _ := strings.Cut(p.fen, " ")
	for kind, worth := range pawnsWorth {
		count := func(c chess.Color) int { return strings.Count(board, fenLetter(chess.NewPiece(kind, c))) }
		pawns += worth * (count(color) - count(color.Other()))
	}
	return pawns
}

// chosen lists the moves that begin with a draft, which is a piece's square or a promotion's two.
func (p *position) chosen(draft string) []move {
	return p.filter(func(m move) bool {
		return draft == m.from.String() || m.promotes() && draft == m.from.String()+m.to.String()
	})
}

// controls offers a piece, then its square, and then what a pawn becomes.
func (p *position) controls(v games.Viewer) []games.Row {
	moves := p.moves()
	names := make([]games.Move, len(moves))
	for i, m := range moves {
		names[i] = m.name
	}
	askPiece, askSquare := v.Printer.Sprintf("Pick a piece"), v.Printer.Sprintf("Pick a square")
	man := func(kind chess.PieceType) kit.Tap {
		return kit.Tap{Label: kindNames[kind].In(v.Printer), Emoji: v.Piece(pieces.men[chess.NewPiece(kind, p.turn())]), Prompt: askPiece}
	}
	return kit.Taps(names, v, func(name games.Move) []kit.Tap {
		m := moves[slices.Index(names, name)]
		from, to := m.from.String(), m.to.String()
		piece := man(m.piece)
		piece.Draft, piece.Label = from, piece.Label+" "+from
		square := kit.Tap{Draft: from + to, Label: to, Prompt: askSquare}
		switch {
		case m.castles():
			square.Label = m.discreet()
		case m.captures():
			square.Label = "×" + to
		}
		if !m.promotes() {
			return []kit.Tap{piece, square}
		}
		return []kit.Tap{piece, square, man(m.library.Promo())}
	})
}

// cellButtons is the grid, for a mark.
func (s state) cellButtons(v games.Viewer) []games.Row {
	return kit.Rows(engine.Cells, 3, func(cell int) games.Button {
		name := string(cellName(cell))
		if s.Grid.Free(cell) {
			return games.Button{Label: name, Action: games.Play, Value: name}
		}
		return games.Button{Emoji: v.Piece(s.cell(cell)), Disabled: true}
	})
}
