package mill

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
)

// variant is one set of rules. Its zero fields are those of a game in which men step
// along lines, and there is no special piece.
type variant struct {
	about games.Variant
	*board
	// men is how many each side has.
	men uint8
	// goal is how many lines at once win. If it is 0, a line is a mill, which takes a man.
	goal int
	// roams lets a man move to any free point.
	roams bool
	// star makes each side's last man one that can swap, and pawn adds a neutral piece.
	star, pawn bool
	// work is how many positions the expert searches for a move.
	work int
}

var variants = []*variant{
	{board: morrisBoard, men: 9, work: 300_000, about: games.Variant{
		ID: "nine-men", Name: "Nine men's morris",
		Help: "Nine men each on 24 points, and every line of three, a mill, takes an enemy man. " +
			"A man in a mill can be taken only if all are in mills, and two mills at once take one man. " +
			"With three men left, you may move to any free point. With two left, you lose.\n" +
			"Place with `/move d2`, and step with `/move d2-d3`. To close a mill and take the man on a1, add him: `/move d2-d3xa1`.",
	}},
	{board: squareBoard, men: 3, goal: 1, work: 10_000, about: games.Variant{
		ID: "three-men", Name: "Three men's morris", Unrated: true,
		Help: "Three men each on 3x3, placed and then stepped along the lines, until one side has three in a row. " +
			"A step goes across, up or down, or between a corner and the centre. " +
			"The points are numbered 1 to 9: place with `/move 5`, and step with `/move 5-1`. Whoever starts can force a win.",
	}},
	{board: checkBoard, men: 5, goal: 2, work: 30_000, about: games.Variant{
		ID: "check-lines", Name: "Check lines", Curiosity: true,
		Help: "Five men each on 11 points and 12 lines, where it takes two lines at once to win. " +
			"Once all ten are placed, step a man to the free point, if that is the next on one of his lines. " +
			"Place with `/move 5`, and step with `/move 5-8`.\n" +
			"These rules are Parlor's own reading, and the game's name belongs to its owner.",
	}},
	{board: squareBoard, men: 3, goal: 1, roams: true, star: true, work: 10_000, about: games.Variant{
		ID: "star", Name: "Star", Curiosity: true,
		Help: "Three in a row on 3x3 with three men each, of which the third is a star that can swap places. " +
			"Once placed, a man moves to any free point. A star may instead swap with an enemy man that is not a star, " +
			"but not straight back on its next turn. A swap that gives your opponent a line loses, even if it gives you one too. " +
			"Place with `/move 5`, and move or swap with `/move 5-1`.\n" +
			"These rules are Parlor's own reading, and the game's name belongs to its owner.",
	}},
	{board: squareBoard, men: 3, goal: 1, roams: true, pawn: true, work: 120_000, about: games.Variant{
		ID: "mojo", Name: "Mojo", Curiosity: true,
		Help: "Three in a row on 3x3 with three men each, and a neutral pawn that gets in the way. " +
			"Once all yours are placed, a man moves to any free point. The pawn starts in the centre. " +
			"On any turn you may move it to a free point instead, unless your opponent just did. " +
			"Place with `/move 1`, and move a man or the pawn with `/move 5-9`.\n" +
			"These rules are Parlor's own reading, and the game's name belongs to its owner.",
	}},
}

func (v *variant) takes() bool { return v.goal == 0 }

// ruleset is a variant that is stored as its ID.
type ruleset struct{ *variant }

// rulesetNamed has no variant if the ID is unknown.
func rulesetNamed(id string) ruleset {
	i := slices.IndexFunc(variants, func(v *variant) bool { return v.about.ID == id })
	if i < 0 {
		return ruleset{}
	}
	return ruleset{variants[i]}
}

func (r ruleset) MarshalText() ([]byte, error) { return []byte(r.about.ID), nil }

func (r *ruleset) UnmarshalText(id []byte) error {
	*r = rulesetNamed(string(id))
	if r.variant == nil {
		return fmt.Errorf("unknown variant %q", id)
	}
	return nil
}
