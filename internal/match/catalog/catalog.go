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
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/locale"
)

// Catalog is the games, in the order in which they were given.
type Catalog []games.Game

// New checks that the games can be told apart, and takes in their own translations.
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
		if info.Translations != nil {
			if err := locale.Add(info.ID, info.Translations); err != nil {
				return nil, fmt.Errorf("the translations of the game %q: %w", info.ID, err)
			}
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
		return locale.Text(info.Name).In(printer)
	}
	return locale.Text(info.Name).In(printer) + " · " + locale.Text(p.Variant.Name).In(printer)
}

// spellings lists the texts that name the pick.
func (p Pick) spellings(printer *message.Printer) []string {
	if p.Whole {
		return []string{p.Value(), p.Name(printer), p.Game.Info().Name}
	}
	return []string{p.Value(), p.Name(printer), p.Name(locale.English.Printer()), p.Variant.ID, p.Variant.Name, locale.Text(p.Variant.Name).In(printer)}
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
func (c Catalog) Resolve(printer *message.Printer, text string) (Pick, error) {
	picks, want := c.Picks(), key(text)
	// An exact value comes first, since two games may differ only in punctuation.
	if i := slices.IndexFunc(picks, func(p Pick) bool { return p.Value() == text }); i >= 0 {
		return picks[i], nil
	}
	for _, p := range picks {
		if slices.ContainsFunc(p.spellings(printer), func(name string) bool { return key(name) == want }) {
			return p, nil
		}
	}
	ids := make([]string, len(c))
	for i, g := range c {
		ids[i] = "`" + g.Info().ID + "`"
	}
	return Pick{}, games.Refuse("There is no game called %s. Pick one from the list: %s.", games.Quote(text), locale.List(ids))
}

// Suggest autocompletes a `game` option with the picks that keep allows. Curiosities come
// last, and only once something is typed.
func (c Catalog) Suggest(printer *message.Printer, text string, keep func(Pick) bool) []chat.Choice {
	// Half a number word, as in "fou", has yet to become a digit.
	part, whole := typed.Key(text), key(text)
	begun := func(name string) bool {
		return strings.Contains(typed.Key(name), part) || strings.Contains(key(name), whole)
	}
	var usual, curious []chat.Choice
	for _, p := range c.Picks() {
		redundant := !p.Whole && len(p.Game.Info().Variants) == 1
		if redundant || keep != nil && !keep(p) || !slices.ContainsFunc(p.spellings(printer), begun) {
			continue
		}
		choice := chat.Choice{Name: p.Name(printer), Value: p.Value()}
		switch {
		case p.Whole || !p.Variant.Curiosity:
			usual = append(usual, choice)
		case part != "":
			curious = append(curious, choice)
		}
	}
	all := slices.Concat(usual, curious)
	return all[:min(len(all), chat.MaxChoices)]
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
	return printer.Sprintf("%s · Custom", locale.Text(g.Info().Name))
}

// numerals lets "connect four" name connect4, and "4 in a row" name Four in a row.
var numerals = strings.NewReplacer("three", "3", "four", "4", "five", "5", "six", "6", "seven", "7", "eight", "8", "nine", "9")

// key is what the spellings of a name have in common.
func key(name string) string { return numerals.Replace(typed.Key(name)) }
