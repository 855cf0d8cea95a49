package chess

import (
	"regexp"
	"slices"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
)

// listedMoves is how many moves a refusal names.
const listedMoves = 8

var (
	// moveNumber is the "12." or "12..." of a score sheet.
	moveNumber = regexp.MustCompile(`^\d+ ?[.…]+`)
	// simplifier leaves the letters and digits that tell a move. It writes a capital B
	// for what can only be a bishop.
	simplifier = strings.NewReplacer(
		"kingside", "oo", "queenside", "ooo", "short", "oo", "long", "ooo", "castles", "castle", "0", "o",
		"king", "k", "queen", "q", "rook", "r", "bishop", "B", "knight", "n", "pawn", "p",
		"♔", "k", "♕", "q", "♖", "r", "♗", "B", "♘", "n", "♙", "p", "♚", "k", "♛", "q", "♜", "r", "♝", "B", "♞", "n", "♟", "p",
		"from", "", "to", "", "takes", "", "checkmate", "", "check", "", "mate", "", "e.p.", "", " ep", "",
		" ", "", "x", "", ":", "", "-", "", ",", "", ">", "", "→", "", "=", "", "/", "", "(", "", ")", "", "+", "", "#", "", "!", "", "?", "",
	)
	// simpleMove has groups for the piece, the square left and the square reached.
	simpleMove = regexp.MustCompile(`^([kqrBnp]?|b)(?:([a-h][1-8])|[a-h1-8])?([a-h][1-8])[qrbBn]?$`)
	castling   = regexp.MustCompile(`^(?:castle|(?:castle)?ooo?|ooo?castle)$`)
	typedCell  = regexp.MustCompile(`^(?:cell|mark|[xo])?[ #]*([1-9])$`)
)

func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	if text == "resign" || text == "give up" {
		return games.Resign, nil
	}
	if !s.Marking {
		return s.Position.read(text)
	}
	if match := typedCell.FindStringSubmatch(text); match != nil {
		return games.Move(match[1]), nil
	}
	return "", s.noCell(text)
}

func (s state) noCell(text string) error {
	return games.Refuse("%s is not a cell. Your capture has earned a mark on the grid, so give a number from 1 to 9, such as `%s`.",
		games.Quote(text), cellName(s.freeCell()))
}

func simplify(text string) string {
	simple := simplifier.Replace(moveNumber.ReplaceAllString(text, ""))
	if simple != "castle" && castling.MatchString(simple) {
		return strings.ReplaceAll(simple, "castle", "")
	}
	return simple
}

// read returns the one legal move that a text in lower case can mean.
func (p *position) read(text string) (games.Move, error) {
	simple := simplify(text)
	matches := p.filter(func(m move) bool { return m.spelledBy(simple) })
	if len(matches) == 0 {
		matches = p.filter(func(m move) bool { return m.piece == chess.Bishop && simplify(strings.ToLower(m.san)) == simple })
	}
	switch len(matches) {
	case 0:
		return "", p.explain(text, simple)
	case 1:
		return matches[0].name, nil
	}
	return "", games.Refuse("%s could be several moves. Type one of these: %s.", games.Quote(text), list(matches))
}

func (p *position) filter(keep func(move) bool) []move {
	var kept []move
	for _, m := range p.moves() {
		if keep(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// spelledBy says whether a simplified text can mean a move. One that names no piece
// to promote to means them all.
func (m move) spelledBy(simple string) bool {
	if m.castles() {
		ontoRook := m.from.String() + "h" + m.from.Rank().String()
		if m.to < m.from {
			ontoRook = m.from.String() + "a" + m.from.Rank().String()
		}
		if simple == "castle" || simple == ontoRook || simple == simplify(strings.ToLower(m.san)) {
			return true
		}
	}
	if m.promotes() {
		simple = strings.TrimSuffix(strings.ToLower(simple), m.library.Promo().String())
	}
	origin, ok := strings.CutSuffix(simple, m.to.String())
	if !ok {
		return false
	}
	from, letter := m.from.String(), m.piece.String()
	file, rank := from[:1], from[1:]
	switch m.piece {
	case chess.Pawn:
		if m.from.File() == m.to.File() && origin == "" || m.from.File() != m.to.File() && origin == file {
			return true
		}
	case chess.Bishop:
		if origin == "b"+rank {
			return origin == from
		}
		origin = strings.Replace(origin, "B", "b", 1)
	}
	return slices.Contains([]string{from, letter, letter + file, letter + rank, letter + from}, origin)
}

// explain refuses a text that means no legal move, with the reason.
func (p *position) explain(text, simple string) error {
	typed, parts := games.Quote(text), simpleMove.FindStringSubmatch(simple)
	if parts == nil && !castling.MatchString(simple) {
		return p.noMove(text)
	}
	if p.engine.InCheck() {
		return games.Refuse("Your king is in check, and %s does not save it. Type a move that does, such as %s.", typed, list(p.moves()))
	}
	if parts == nil {
		return games.Refuse("You cannot castle that way now. The king and the rook must not have moved, the squares between them must be empty, " +
			"and the king must not cross or reach an attacked square. Pick another move.")
	}
	for _, coordinates := range p.engine.Exposing() {
		from, to := squareOf(coordinates), squareOf(coordinates[2:])
		if (move{piece: p.at(from).Type(), from: from, to: to}).spelledBy(strings.TrimRight(simple, "qrbBn")) {
			return games.Refuse("%s would put your king in check. Pick another move.", typed)
		}
	}
	piece, from, to := parts[1], parts[2], parts[3]
	others := p.filter(func(m move) bool {
		return m.piece.String() == strings.ToLower(piece) || piece == "" && m.piece == chess.Pawn
	})
	if from != "" {
		if p.at(squareOf(from)).Color() != p.turn() {
			return games.Refuse("You have no piece on %s. Check the square, and try again.", from)
		}
		others = p.filter(func(m move) bool { return m.from.String() == from })
	}
	switch {
	case p.at(squareOf(to)).Color() == p.turn():
		return games.Refuse("Your own piece is on %s. Pick another square.", to)
	case len(others) == 0:
		return games.Refuse("%s is not legal: you have no such piece that can move now. Pick another piece.", typed)
	}
	// The likeliest meant are those that end nearest.
	slices.SortStableFunc(others, func(a, b move) int { return gap(a.to, squareOf(to)) - gap(b.to, squareOf(to)) })
	return games.Refuse("%s is not legal: the piece cannot get there. The nearest legal moves are %s.", typed, list(others[:min(len(others), 3)]))
}

func (p *position) noMove(text string) error {
	m := p.example()
	return games.Refuse("%s is not a move that you can make now. Type one such as `%s`, or its two squares: `%s`.", games.Quote(text), m.discreet(), m.coordinates())
}

// example is a legal move that shows the notation well: a knight's, if there is one.
func (p *position) example() move {
	if m, ok := p.find(func(m move) bool { return m.piece == chess.Knight && m.to.File() > chess.FileA }); ok {
		return m
	}
	return p.moves()[0]
}

func list(moves []move) string {
	var quoted []string
	for _, m := range moves[:min(len(moves), listedMoves)] {
		quoted = append(quoted, games.Quote(m.discreet()))
	}
	return strings.Join(quoted, ", ")
}

// squareOf reads the square with which a text is known to begin.
func squareOf(text string) chess.Square {
	return chess.NewSquare(chess.File(text[0]-'a'), chess.Rank(text[1]-'1'))
}

// gap is the square of the distance between two squares.
func gap(a, b chess.Square) int {
	across, up := int(a.File()-b.File()), int(a.Rank()-b.Rank())
	return across*across + up*up
}
