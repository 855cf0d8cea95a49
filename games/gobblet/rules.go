// Package gobblet is the game of lines in which a larger piece covers a smaller one.
//
// Nothing that a player sees tells what is covered: the view and the refusals read only the
// top of each cell, and so do the legal moves. It is no secret, though, since every move was
// public. The state is not redacted, and the bot remembers.
package gobblet

import (
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

const juniorID = "junior"

var symbols = [2]string{"🔴", "🟨"}

type state = kit.State[position]

type rules struct{ kit.TwoPlayer[position] }

// New returns the game.
func New() games.Game {
	return games.New(rules{kit.TwoPlayer[position]{
		About: games.Info{
			ID: "gobblet", Name: "Gobblet", Emoji: "😋", Series: true, Pieces: art.all,
			Summary: "Make a line with pieces that gobble smaller ones",
			Help: "Fill a row, a column or a long diagonal with your pieces. A turn brings a piece in, or moves one of yours to any cell. " +
				"A piece covers a smaller one of either side, and you must remember what is under it.\n" +
				"A move that leaves an enemy line showing loses, even if it makes yours too. " +
				"A position's third repeat is a draw, as are 50 moves with no piece brought in. " +
				"That is Parlor's own reading of the rules. The name Gobblet belongs to its owner.",
			Variants: []games.Variant{{
				ID: "standard", Name: "Standard",
				Help: "Four in a row on 4x4, with three stacks of four sizes each. You bring in the top of a stack. " +
					"It goes in an empty cell, or over a smaller enemy piece that is one of three in a line.\n" +
					"Tap a piece and then a cell, or type: `/move 4-b2` brings a size 4 in at b2, and `/move b2-c3` moves it.",
			}, {
				ID: juniorID, Name: "Junior", Unrated: true,
				Help: "Three in a row on 3x3, with two pieces each of three sizes. Any of them may be brought in, also over a smaller piece.\n" +
					"Tap a piece and then a cell, or type: `/move 3-b2` brings a size 3 in at b2, and `/move b2-c3` moves it.",
			}},
		},
		Symbols: symbols, Work: expertWork,
		Opening: func(setup games.Setup, _ *rand.Rand) position {
			return position{Next: setup.First, Junior: setup.Options["variant"] == juniorID}
		},
		Progress: func(before, after position) bool { return before.placed() != after.placed() },
	}})
}

// Apply says why a move cannot be made, where the kit would only list others.
func (r rules) Apply(s state, seat games.Seat, name games.Move, rng *rand.Rand) (state, error) {
	turns := r.Status(s).Turns
	if m, ok := s.Position.read(string(name)); ok && len(turns) > 0 && turns[0].Seat == seat {
		if err := s.Position.check(m); err != nil {
			return s, err
		}
	}
	return r.TwoPlayer.Apply(s, seat, name, rng)
}

// check refuses a move that is not legal, in words that give away nothing that is covered.
func (p position) check(m move) error {
	t, to := p.tops(), cellName(m.to)
	size, held := t.lifted(p, m.from)
	_, under := t.at(m.to)
	switch {
	case !held && m.from.offBoard() && p.spare(p.Next, size) > 0:
		return games.Refuse("No stack of yours has size %d on top. Bring in the top of a stack, or move a piece.", size+1)
	case !held && m.from.offBoard():
		return games.Refuse("You have no piece of size %d to bring in. Pick another size, or move a piece.", size+1)
	case !held:
		return games.Refuse("No piece of yours shows in `%s`. Move one that does, or bring one in.", cellName(int(m.from)))
	case int(m.from) == m.to:
		return games.Refuse("The piece is in `%s` already. Move it to another cell.", to)
	case under >= size:
		return games.Refuse("The piece in `%s` has size %d, so one of size %d cannot cover it. Pick another cell.", to, under+1, size+1)
	case !t.targets(p, m.from).has(m.to):
		return games.Refuse("A new piece can cover only an enemy piece that is one of three in a line, which `%s` is not. Pick an empty cell, or move a piece that is on the board.", to)
	}
	return nil
}
