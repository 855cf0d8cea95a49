package chess

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
)

// fenLock guards every call by which the library reads a FEN, since it splits the
// ranks in a global buffer.
var fenLock sync.Mutex

// position is a position as the library and the engine each hold it. It is stored as
// its FEN, never changes, and may be shared between goroutines.
type position struct {
	fen     string
	library *chess.Position
	engine  engine.Position
	// moves lists the legal moves, by kind of piece and then by square. The library
	// keeps them in the position too, so nothing else may ask it for them.
	moves func() []move
	// dead says that too little material is left for any mate.
	dead bool
}

// move is a move of a piece.
type move struct {
	piece    chess.PieceType
	from, to chess.Square
	library  *chess.Move
	// san is standard algebraic notation. So is name, except where that would be
	// ambiguous in lower case.
	san  string
	name games.Move
}

var opening = sync.OnceValue(func() *position {
	fenLock.Lock()
	start := chess.StartingPosition()
	fenLock.Unlock()
	return reached(start)
})

// reached wraps a position that legal moves have led to.
func reached(library *chess.Position) *position {
	p := new(position)
	if err := p.set(library); err != nil {
		panic(err)
	}
	return p
}

func (p *position) set(library *chess.Position) (err error) {
	p.fen, p.library, p.moves = library.String(), library, sync.OnceValue(p.listMoves)
	if p.engine, err = engine.Parse(p.fen); err != nil {
		return err
	}
	if board, _, _ := strings.Cut(p.fen, " "); strings.ContainsAny(board, "PRQprq") {
		return nil
	}
	// Only a whole game of the library's will judge the material.
	fenLock.Lock()
	defer fenLock.Unlock()
	from, err := chess.FEN(p.fen)
	p.dead = err == nil && chess.NewGame(from).Method() == chess.InsufficientMaterial
	return err
}

func (p *position) MarshalText() ([]byte, error) { return []byte(p.fen), nil }

func (p *position) UnmarshalText(fen []byte) error {
	library := new(chess.Position)
	fenLock.Lock()
	err := library.UnmarshalText(fen)
	fenLock.Unlock()
	if err != nil {
		return err
	}
	return p.set(library)
}

func (p *position) turn() chess.Color { return p.library.Turn() }

func (p *position) at(square chess.Square) chess.Piece { return p.library.Board().Piece(square) }

// number is that of the move to be made, which White's and Black's share.
func (p *position) number() int { return (p.library.Ply() + 1) / 2 }

func (p *position) listMoves() []move {
	valid := p.library.ValidMoves()
	moves := make([]move, len(valid))
	for i := range valid {
		m := &valid[i]
		san := chess.AlgebraicNotation{}.Encode(p.library, m)
		moves[i] = move{piece: p.at(m.S1()).Type(), from: m.S1(), to: m.S2(), library: m, san: san, name: games.Move(san)}
	}
	for i, m := range moves {
		// "B2c3" would read as a move from b2.
		byRank := m.piece == chess.Bishop && m.san[1] <= '8'
		if byRank || m.beginsWithB() && slices.ContainsFunc(moves, func(o move) bool { return o.to == m.to && o.piece != m.piece && o.beginsWithB() }) {
			moves[i].name = m.long()
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int {
		return cmp.Or(cmp.Compare(a.piece, b.piece), byFile(a.from, b.from), byFile(a.to, b.to))
	})
	return moves
}

func byFile(a, b chess.Square) int {
	return cmp.Or(cmp.Compare(a.File(), b.File()), cmp.Compare(a, b))
}

// find returns the first legal move that passes a test.
func (p *position) find(test func(move) bool) (move, bool) {
	if i := slices.IndexFunc(p.moves(), test); i >= 0 {
		return p.moves()[i], true
	}
	return move{}, false
}

// victim is the piece that a move takes, if any.
func (p *position) victim(m move) chess.Piece {
	if m.library.HasTag(chess.EnPassant) {
		return chess.NewPiece(chess.Pawn, p.turn().Other())
	}
	return p.at(m.to)
}

// beginsWithB says whether a move is a bishop's, or a capture by the b-pawn.
func (m move) beginsWithB() bool {
	return m.piece == chess.Bishop || strings.HasPrefix(m.san, "bx")
}

// long spells a move with the square that it leaves: "Bd2xc3" or "b2xc3".
func (m move) long() games.Move {
	separator := "-"
	if m.captures() {
		separator = "x"
	}
	return games.Move(letterOf(m.piece) + m.from.String() + separator + m.san[strings.LastIndex(m.san, m.to.String()):])
}

func (m move) captures() bool { return strings.Contains(m.san, "x") }

func (m move) promotes() bool { return strings.Contains(m.san, "=") }

func (m move) castles() bool { return strings.HasPrefix(m.san, "O") }

// coordinates spells a move as engines do: "e2e4" or "a7a8q".
func (m move) coordinates() string {
	return m.from.String() + m.to.String() + m.library.Promo().String()
}

// discreet is a move's name without the sign of a check, which could give a mate away.
func (m move) discreet() string { return strings.TrimRight(string(m.name), "+#") }

// letterOf is a piece's letter in algebraic notation, where a pawn has none.
func letterOf(piece chess.PieceType) string {
	if piece == chess.Pawn {
		return ""
	}
	return strings.ToUpper(piece.String())
}

// fenLetter is a capital for White's pieces, and a small letter for Black's.
func fenLetter(piece chess.Piece) string {
	if piece.Color() == chess.White {
		return strings.ToUpper(piece.Type().String())
	}
	return piece.Type().String()
}

// index numbers White 0 and Black 1, as the engine does.
func index(color chess.Color) int { return int(color - chess.White) }
