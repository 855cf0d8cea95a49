package typing

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
)

// commonWords are read in every game, after its own.
var commonWords = []locale.Word{"from (as in: from a1 to b2)", "to (as in: a1 to b2)", "and", "cell (a square of a board)", "give up"}

// GameWords lists the words that are translated for a game's parser, given its own.
func GameWords(own []string) (words []locale.Word) {
	for _, word := range own {
		words = append(words, locale.Word(word))
	}
	return append(words, commonWords...)
}

// dictionaries has some words in a person's language, and then in that of the board
// before them, whose labels they may copy.
func dictionaries(scene match.Scene, ix *chat.Interaction, words []locale.Word) (all []typed.Dictionary) {
	languages := []*locale.Language{locale.Find(ix.Locale)}
	if b := scene.Match.Board(ix.Channel.ID); b != nil {
		languages = append(languages, locale.Find(b.Language()))
	}
	for _, l := range slices.Compact(languages) {
		if l != locale.English {
			all = append(all, typed.NewDictionary(l.Printer(), words))
		}
	}
	return all
}

// parseTranslated asks a game again about a text that it has refused, with the words in English.
func parseTranslated(scene match.Scene, ix *chat.Interaction, seat games.Seat, text string, refusal error) (games.Move, error) {
	for _, d := range dictionaries(scene, ix, GameWords(scene.Words())) {
		english := d.English(text)
		if english == text {
			continue
		}
		move, err := scene.Round.Parse(seat, english)
		if _, refused := errors.AsType[*games.Refusal](err); !refused {
			return move, err
		}
		// This refusal is nearer the cause, unless it quotes what nobody typed.
		if !strings.Contains(err.Error(), games.Quote(english)) {
			refusal = err
		}
	}
	return "", refusal
}
