// Package connect4 is four in a row, on seven columns of six.
//
// A state is the columns played, and the board is replayed from them. The bot's
// expert level and the review rest on an exact solver, and on an opening book
// for the positions that take the solver too long.
package connect4

import (
	"math/rand/v2"
	"regexp"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
	"github.com/parlor/parlor/games/kit"
)

// New returns the game.
func New() games.Game { return games.New(rules{newSolvers()}) }

type rules struct{ solvers *solvers }

type state struct {
	// Moves has a digit from 1 to 7 for each disc.
	Moves string     `json:"m"`
	First games.Seat `json:"f,omitempty"`
	// Left is the seat that resigned or ran out of time, if any.
	Left *games.Seat `json:"l,omitempty"`
}

// after replays the first n moves.
func (s state) after(n int) solver.Position {
	var p solver.Position
	for i := range n {
		p = p.Play(s.column(i))
	}
	return p
}

func (s state) position() solver.Position { return s.after(len(s.Moves)) }

// column and mover count moves from 0.
func (s state) column(move int) int       { return int(s.Moves[move] - '1') }
func (s state) mover(move int) games.Seat { return (s.First + games.Seat(move)) % 2 }

func (s state) over() bool { return s.Left != nil || s.position().Over() }

const variantID = "standard"

func (rules) Info() games.Info {
	return games.Info{
		ID: "connect4", Name: "Four in a row", Emoji: "🔴", Version: 1, Series: true, Pieces: pieces.all,
		Summary: "Drop discs into seven columns, and be the first to line up four",
		Help: "Take turns to drop a disc into one of seven columns. It falls to the lowest free cell. " +
			"Four of your own in a line win: across, up or on a diagonal. A full board with no line is a draw.\n" +
			"Press a column's number, or type it: `/move 4`. Here 🔴 wins by playing column 1 or 5:\n" +
			"🔹🟨🟨🟨🔹🔹🔹\n🔹🔴🔴🔴🔹🔹🔹\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
		Variants: []games.Variant{{
			ID: variantID, Name: "Standard",
			Help: "Whoever starts can force a win, and the `expert` bot does. Set `first_to` for a series, in which you take turns to start.",
		}},
	}
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	return games.Plan{
		Mode: games.Contest, Variant: variantID, Seats: 2,
		Symbols: []string{discs[0], discs[1]}, Quick: req.Level != games.Expert,
	}, nil
}

func (rules) Start(setup games.Setup, _ *rand.Rand) state { return state{First: setup.First} }

func (rules) Status(s state) games.Status {
	p, next := s.position(), s.mover(len(s.Moves))
	switch {
	case s.Left != nil:
		return games.Status{Result: kit.Won(2, 1-*s.Left)}
	case p.Lost():
		return games.Status{Result: kit.Won(2, 1-next)}
	case p.Over():
		return games.Status{Result: kit.Won(2, games.NoSeat)}
	}
	return games.Status{Turns: []games.Turn{{Seat: next, Prompt: "Your column, from 1 to 7", Example: string(moveOf(p.Open()[0]))}}}
}

func moveOf(column int) games.Move { return games.Move(strconv.Itoa(column + 1)) }

// typedColumn matches "4", "column 4", "#4", "(4)" and "d".
var typedColumn = regexp.MustCompile(`^(?:col(?:umn)?\.?)?[ #:=(\x60]*(?:0*([1-7])|([a-g]))[)\x60]*$`)

func (rules) Parse(_ state, _ games.Seat, text string) (games.Move, error) {
	match := typedColumn.FindStringSubmatch(text)
	switch {
	case text == "resign", text == "give up":
		return games.Resign, nil
	case match == nil:
		return "", noColumn(text)
	case match[2] != "":
		return moveOf(int(match[2][0] - 'a')), nil
	}
	return games.Move(match[1]), nil
}

func noColumn(typed string) error {
	return games.Refuse("%s is not a column. Give a number from 1 to 7, such as `4`.", games.Quote(typed))
}

func (rules) Apply(s state, seat games.Seat, move games.Move, _ *rand.Rand) (state, error) {
	switch {
	case s.over():
		return s, games.Refuse("This game is over. Start another with `/connect4`.")
	case kit.Forfeits(move):
		s.Left = &seat
		return s, nil
	case seat != s.mover(len(s.Moves)):
		return s, games.Refuse("It is not your turn. Wait for the other side's disc.")
	case len(move) != 1 || move < "1" || move > "7":
		return s, noColumn(string(move))
	case !s.position().CanPlay(int(move[0] - '1')):
		return s, games.Refuse("Column %s is full. Pick another.", move)
	}
	s.Moves += string(move)
	return s, nil
}

func (rules) Redact(s state, _ games.Seat) state { return s }
