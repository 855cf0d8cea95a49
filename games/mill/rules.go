// Package mill is nine men's morris, and four smaller games in which men are placed
// and then moved to make lines of three.
//
// One position type plays them all, and a variant is an entry of data. A move is spelled
// "d2" to place a man and "d2-d3" to move one, with "xa1" after it for the man that a mill takes.
package mill

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

type (
	rules struct{ kit.TwoPlayer[position] }
	state = kit.State[position]
)

// New returns the game.
func New() games.Game { return games.New(newRules()) }

func newRules() rules {
	about := games.Info{
		ID: "mill", Name: "Mill", Emoji: "⚪", Series: true, Pieces: pieces.all,
		Words:   []string{"takes (captures)", "pawn"},
		Summary: "Nine men's morris and its kin: place men, move them, line up three",
		Help: "Take turns to place your men on free points, and then to move them. Try to get three of your own on one line. " +
			"In nine men's morris, such a mill takes an enemy man, and a side with two men left has lost. " +
			"If you cannot move, you lose. It is a draw when a position comes up for the third time, " +
			"or after 50 moves in which no man is placed or taken.\n" +
			"Pick your move under the board, or type it: `/move d2` places a man, `/move d2-d3` moves him, and `/move d2-d3xa1` also takes the man on a1.",
	}
	for _, v := range variants {
		about.Variants = append(about.Variants, v.about)
	}
	return rules{kit.TwoPlayer[position]{
		About: about, Symbols: symbols, Margin: winningLead, Progress: progress,
		Opening: func(setup games.Setup, _ *rand.Rand) position {
			return opening(rulesetNamed(setup.Options["variant"]), setup.First)
		},
	}}
}

func (g rules) Plan(req games.Request) (games.Plan, error) {
	plan, err := g.TwoPlayer.Plan(req)
	plan.Quick = req.Level != games.Expert
	return plan, err
}

func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	return s.Position.read(text)
}

// Apply is the kit's, except that it names what is wrong with a move.
func (g rules) Apply(s state, seat games.Seat, move games.Move, rng *rand.Rand) (state, error) {
	p := s.Position
	if !kit.Forfeits(move) && seat == p.Next && g.Status(s).Result == nil && !slices.Contains(p.Moves(), move) {
		if _, err := p.read(string(move)); err != nil {
			return s, err
		}
	}
	return g.TwoPlayer.Apply(s, seat, move, rng)
}
