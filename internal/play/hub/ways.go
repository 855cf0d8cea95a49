package hub

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/challenge"
)

// Way is with whom a match is played. It is a part of control ids.
type Way string

// The ways.
const (
	Alone    Way = "alone"
	Private  Way = "private"
	Together Way = "together"
	Bot      Way = "bot"
	Person   Way = "person"
	Open     Way = "open"
	Queue    Way = "queue"
)

// Request is what a command would ask for, to play a variant in this way.
func (w Way) Request(pick catalog.Pick, level games.Level, slow bool) challenge.Request {
	return challenge.Request{
		Game: pick.Game, Options: pick.Variant.Options, Level: level, Slow: slow,
		Together: w == Together, Private: w == Private,
	}
}

// Ways returns the ways in which a variant can be played where a person is, and the
// levels at which the bot plays it. They come from the game's own plans.
func Ways(ix *chat.Interaction, pick catalog.Pick) (ways []Way, levels []games.Level) {
	for _, level := range append([]games.Level{games.Easy, games.Medium, games.Expert}, pick.Game.Info().Levels...) {
		if _, _, err := Bot.Request(pick, level, false).Plan(true); err == nil {
			levels = append(levels, level)
		}
	}
	offer := func(w Way, possible bool) {
		contest := w == Person || w == Open || w == Queue
		plan, terms, err := w.Request(pick, "", false).Plan(contest)
		if possible && err == nil && (w != Alone || plan.Mode != games.Contest) && (w != Queue || terms.MinSeats <= 2) {
			ways = append(ways, w)
		}
	}
	offer(Alone, true)
	offer(Private, !ix.Alone())
	offer(Together, ix.GuildID != "")
	offer(Person, !ix.Alone())
	offer(Open, !ix.Alone())
	offer(Queue, ix.GuildID != "")
	return ways, levels
}

// Variants returns a game's variants, or only those that are played against an opponent.
func Variants(game games.Game, contest bool) []games.Variant {
	return slices.DeleteFunc(slices.Clone(game.Info().Variants), func(v games.Variant) bool {
		if !contest {
			return false
		}
		_, _, err := challenge.Request{Game: game, Options: v.Options}.Plan(true)
		return err != nil
	})
}

// Stamp tells one drawing of a page from the next. It is made from the interaction that
// the page answers.
func Stamp(ix *chat.Interaction) string { return match.DeriveID([]byte(ix.Token), ix.ID, "hub") }

// Once returns a copy of a click to start a match with. Every click on one drawing of a
// page gives the same id and token, so a double tap is taken for a repeated delivery, by
// any process. The token is of no use with Discord.
func Once(ix *chat.Interaction, stamp string) *chat.Interaction {
	same := *ix
	same.Token = ix.User.ID + "/" + ix.MessageID + "/" + stamp
	same.ID = match.DeriveID([]byte(same.Token), "click")
	return &same
}
