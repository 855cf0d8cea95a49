// Package chess is chess, and tic-tac-chess.
//
// Legal moves and their notation come from github.com/corentings/chess, and the bot
// and the review from the engine in this folder. White is the seat that starts, so
// the colours change places through a series, and seats have no symbols of their own.
package chess

import (
	"cmp"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

const standard, ticTacChess = "standard", "tic-tac-chess"

// New returns the game.
func New() games.Game { return games.New(rules{work: expertWork}) }

type rules struct {
	// work is how many positions the expert searches for a move.
	work int
}

func (rules) Info() games.Info {
	return games.Info{
		ID: "chess", Name: "Chess", Emoji: "♟️", Version: 1, Series: true, Pieces: pieces.all,
		Words:   []string{"king", "queen", "rook", "bishop", "knight", "pawn", "takes (captures)", "castle (the verb)", "kingside", "queenside", "check", "checkmate"},
		Summary: "Play chess against a friend, the bot or a whole channel",
		Help: "White moves first. Win by checkmate: attack the king so that it cannot escape.\n" +
			"Pick a piece, and the board shows where it can go. Or type the move, in any letter case: `/move e4`, `/move Nf3` or `/move g1f3`. " +
			"`O-O` and `O-O-O` castle, and `e8=Q` promotes.\n" +
			"The king (K) steps one square, the rook (R) slides straight, the bishop (B) diagonally and the queen (Q) both ways. " +
			"The knight (N) jumps in an L. A pawn steps forward, by two squares at first if it likes, and captures diagonally.\n" +
			"`side` picks your colour for the first game. In a series or a rematch, the colours change places.",
		Options: []games.Option{
			{Name: "variant", Description: "Which rules to play by", Choices: []string{standard, ticTacChess}},
			{Name: "side", Description: "The colour that you play. White moves first", Choices: []string{"white", "black"}},
		},
		Variants: []games.Variant{{
			ID: standard, Name: "Standard", Options: games.Options{"variant": standard},
			Help: "The usual rules, with castling, en passant and promotion. Stalemate is a draw. So are, without a claim, a position's third appearance, " +
				"fifty moves each with no capture or pawn's move, and too little material to mate. Try `/move e4`.",
		}, {
			ID: ticTacChess, Name: "Tic-tac-chess", Options: games.Options{"variant": ticTacChess}, Curiosity: true,
			Help: "Chess in which each capture also marks a cell of a 3x3 grid, where three in a row win. Checkmate wins too. " +
				"After `/move exd5`, press a cell or type its number, from 1 to 9: `/move 5` is the centre. A full grid with no line is cleared. " +
				"By Parlor's own reading, the draws are those of chess, but the mark for a capture comes first.",
		}},
	}
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	variant := cmp.Or(req.Options["variant"], standard)
	plan := games.Plan{Mode: games.Contest, Variant: variant, Options: games.Options{"variant": variant}, Seats: 2, Quick: req.Level != games.Expert}
	if side, ok := req.Options["side"]; ok {
		// Seat 0 starts a match's first round.
		plan.Options["side"], plan.Claim = side, new(games.Seat(0))
		if side == "black" {
			*plan.Claim = 1
		}
	}
	return plan, nil
}

func (rules) Start(setup games.Setup, _ *rand.Rand) state {
	return newState(setup.First, setup.Options["variant"] == ticTacChess)
}

func (rules) Status(s state) games.Status {
	if how, winner := s.ending(); how != unfinished {
		return games.Status{Result: kit.Won(2, winner)}
	}
	seat := s.seat(s.actor())
	if s.Marking {
		return games.Status{Turns: []games.Turn{{Seat: seat, Prompt: "Your cell, from 1 to 9", Example: string(cellName(s.freeCell()))}}}
	}
	return games.Status{Turns: []games.Turn{{Seat: seat, Prompt: "Your move", Example: s.Position.example().discreet()}}}
}

func (rules) Apply(s state, seat games.Seat, name games.Move, _ *rand.Rand) (state, error) {
	switch {
	case s.over():
		return s, games.Refuse("This game is over. Start another with `/%s`.", "chess")
	case kit.Forfeits(name):
		s.Left = &seat
		return s, nil
	case seat != s.seat(s.actor()):
		return s, games.Refuse("It is not your turn. Wait for the other side to move.")
	case s.Marking:
		cell, ok := cellOf(string(name))
		if !ok {
			return s, s.noCell(string(name))
		}
		if !s.Grid.Free(cell) {
			return s, games.Refuse("Cell %s is taken. Pick another.", name)
		}
		return s.mark(cell), nil
	}
	m, ok := s.Position.find(func(m move) bool { return m.name == name })
	if !ok {
		return s, s.Position.noMove(string(name))
	}
	return s.play(m), nil
}

func (rules) Redact(s state, _ games.Seat) state { return s }
