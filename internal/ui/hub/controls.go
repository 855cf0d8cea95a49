package hub

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/hub"
	"github.com/parlor/parlor/internal/ui/control"
)

// The verbs of the hub.
const (
	// ShelfVerb shows a [Shelf].
	ShelfVerb = "hub"
	// ListVerb lists news. Its arguments are the [Topic], and how many items to pass over.
	ListVerb = "hub-list"
	// GameVerb shows the page of a [Choice], and StartVerb starts that.
	GameVerb  = "hub-game"
	StartVerb = "hub-start"
	// JoinVerb accepts an invitation. Its arguments are the match and the page's stamp.
	JoinVerb = "hub-join"
)

// Shelf is a page of games. The first is the hub's home.
type Shelf struct {
	// From is how many games come before it.
	From     int
	Opponent string
}

// id takes a word that tells controls with the same effect apart.
func (s Shelf) id(name string) string {
	return control.Spell(ShelfVerb, strconv.Itoa(s.From), s.Opponent, name)
}

// ReadShelf reads the id of a [ShelfVerb].
func ReadShelf(id control.ID) Shelf { return Shelf{From: id.Int(0), Opponent: id.Arg(1)} }

// HomeID is the id of a button that opens the hub.
func HomeID() string { return Shelf{}.id("home") }

func listID(topic Topic, from int) string {
	return control.Spell(ListVerb, string(topic), strconv.Itoa(from))
}

// Choice is what has been chosen so far.
type Choice struct {
	Pick catalog.Pick
	Slow bool
	// Opponent is the id of someone who was chosen first.
	Opponent string
	// Way, Level and the page's Stamp are set on a control that starts the match.
	Way   hub.Way
	Level games.Level
	Stamp string
}

const slowMark = "s"

// ID is the id of the control that shows the choice or, if it has a Way, starts it. A
// menu of games or variants has no Pick.
func (c Choice) ID() string {
	pace, pick := "", ""
	if c.Slow {
		pace = slowMark
	}
	if c.Pick.Game != nil {
		pick = valueOf(c.Pick)
	}
	if c.Way == "" {
		return control.Spell(GameVerb, pick, pace, c.Opponent)
	}
	return control.Spell(StartVerb, pick, pace, c.Opponent, string(c.Way), short(string(c.Level)), c.Stamp)
}

// ReadChoice reads a control of a choice, with the entry that was picked if it is a menu of
// games or variants.
func ReadChoice(all catalog.Catalog, id control.ID, picked string) (Choice, error) {
	c := Choice{Slow: id.Arg(1) == slowMark, Opponent: id.Arg(2), Way: hub.Way(id.Arg(3)), Stamp: id.Arg(5)}
	picks := all.Picks()
	i := slices.IndexFunc(picks, func(p catalog.Pick) bool { return valueOf(p) == cmp.Or(id.Arg(0), picked) })
	if i < 0 {
		return c, games.Refuse("I no longer have that game. `/play` shows those that I have.")
	}
	c.Pick, c.Level = picks[i], games.Level(id.Arg(4))
	for _, level := range c.Pick.Game.Info().Levels {
		if short(string(level)) == id.Arg(4) {
			c.Level = level
		}
	}
	return c, nil
}

func valueOf(pick catalog.Pick) string { return short(pick.Value()) }

// short keeps a name within its share of a control's id.
func short(name string) string {
	const longest = 28
	if len(name) > longest {
		return match.DeriveID(nil, name)
	}
	return name
}
