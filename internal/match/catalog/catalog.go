// Package catalog holds the hosted games, and finds one by what a person typed.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
)

// Catalog is the games, in the order in which they were given.
type Catalog []games.Game

// New checks that the games can be told apart.
func New(all []games.Game) (Catalog, error) {
	if len(all) == 0 {
		return nil, errors.New("there are no games to host")
	}
	var c Catalog
	for _, g := range all {
		info := g.Info()
		if c.Game(info.ID) != nil {
			return nil, fmt.Errorf("two games have the id %q", info.ID)
		}
		if len(info.Variants) == 0 {
			return nil, fmt.Errorf("the game %q declares no variant", info.ID)
		}
		c = append(c, g)
	}
	return c, nil
}

// Game returns the game with an id, or nil.
func (c Catalog) Game(id string) games.Game {
	if i := slices.IndexFunc(c, func(g games.Game) bool { return g.Info().ID == id }); i >= 0 {
		return c[i]
	}
	return nil
}

// Pick is a game, and one of its variants.
type Pick struct {
	Game    games.Game
	Variant games.Variant
	// Whole is set if only the game was named. Variant is then its first.
	Whole bool
}

// Value is how the pick is typed: "mastermind" or "mastermind/super".
func (p Pick) Value() string {
	if p.Whole {
		return p.Game.Info().ID
	}
	return p.Game.Info().ID + "/" + p.Variant.ID
}

// Name is how the pick is shown: "Mastermind" or "Mastermind · Super".
func (p Pick) Name(printer *message.Printer) string {
	info := p.Game.Info()
	if p.Whole || len(info.Variants) == 1 {
		return printer.Sprintf(info.Name)
	}
	return printer.Sprintf(info.Name) + " · " + printer.Sprintf(p.Variant.Name)
}

// Picks lists every game, and then every variant.
func (c Catalog) Picks() []Pick {
	var whole, variants []Pick
	for _, g := range c {
		all := g.Info().Variants
		whole = append(whole, Pick{Game: g, Variant: all[0], Whole: true})
		for _, v := range all {
			variants = append(variants, Pick{Game: g, Variant: v})
		}
	}
	return append(whole, variants...)
}

// Resolve reads a `game` option, or refuses it. A bare variant that several
// games have belongs to the first of them. Clients sometimes send the name of
// a suggestion in place of its value, so names are read too.
func (c Catalog) Resolve(printer *message.Printer, typed string) (Pick, error) {
	want := fold(typed)
	for _, p := range c.Picks() {
		if want == fold(p.Value()) || want == fold(p.Name(printer)) || !p.Whole && want == fold(p.Variant.ID) {
			return p, nil
		}
	}
	ids := make([]string, len(c))
	for i, g := range c {
		ids[i] = "`" + g.Info().ID + "`"
	}
	return Pick{}, games.Refuse("There is no game called %s. Pick one from the list: %s.", games.Quote(typed), strings.Join(ids, ", "))
}

// Suggest autocompletes a `game` option with the picks that keep allows.
func (c Catalog) Suggest(printer *message.Printer, typed string, keep func(Pick) bool) []chat.Choice {
	const maxChoices = 25
	want := fold(typed)
	var choices []chat.Choice
	for _, p := range c.Picks() {
		name := p.Name(printer)
		redundant := !p.Whole && len(p.Game.Info().Variants) == 1
		if !redundant && len(choices) < maxChoices && (keep == nil || keep(p)) &&
			(strings.Contains(fold(p.Value()), want) || strings.Contains(fold(name), want)) {
			choices = append(choices, chat.Choice{Name: name, Value: p.Value()})
		}
	}
	return choices
}

// Title names a stored game and variant, even if the game is no longer hosted.
func (c Catalog) Title(printer *message.Printer, game, variant string) string {
	g := c.Game(game)
	if g == nil {
		return game
	}
	for i, v := range g.Info().Variants {
		if v.ID == variant {
			return Pick{Game: g, Variant: v, Whole: i == 0}.Name(printer)
		}
	}
	return printer.Sprintf("%s · Custom", printer.Sprintf(g.Info().Name))
}

// fold drops the case and the separators that people vary.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" -_/·", r) {
			return -1
		}
		return r
	}, strings.ToLower(s))
}
