package commands

import (
	"context"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/match/typing"
	"github.com/parlor/parlor/internal/play/challenge"
)

const (
	maxFirstTo = 5
	// maxTyped bounds any text that is typed into an option.
	maxTyped = typing.MaxLength
)

// choices offers values under their own names.
func choices[S ~string](values ...S) []chat.Choice {
	all := make([]chat.Choice, len(values))
	for i, v := range values {
		all[i] = chat.Choice{Name: string(v), Value: string(v)}
	}
	return all
}

func gameOption(description string, required bool) chat.Option {
	return chat.Option{Name: "game", Description: description, Required: required, Autocomplete: true}
}

// suggestGames autocompletes a `game` option with the picks that keep allows,
// or with all of them.
func (r *router) suggestGames(keep func(catalog.Pick) bool) handler {
	return func(_ context.Context, q *request) (reply, error) {
		return suggestions(r.catalog.Suggest(q.printer, q.Options["game"], keep)), nil
	}
}

func firstToOption() chat.Option {
	return chat.Option{Name: "first_to", Description: "Play a series: the wins that take it (default 1)", Type: chat.IntegerOption, Min: 1, Max: maxFirstTo}
}

func paceOption() chat.Option {
	return chat.Option{Name: "pace", Description: "live is minutes a move (default), slow is a day a move", Choices: choices("live", "slow")}
}

func clockOption() chat.Option {
	return chat.Option{Name: "clock", Description: "The time for a move, such as 15s, 2m or 12h", Max: maxTyped}
}

func ratedOption() chat.Option {
	return chat.Option{Name: "rated", Description: "False keeps the result off ratings and leaderboards", Type: chat.BooleanOption}
}

// pick reads an option that takes one of some values, of which the first is the
// default. A client's copy of a command can be out of date, so Discord's own
// check is not enough.
func (q *request) pick(name string, values ...string) (string, error) {
	value, set := q.Options[name]
	switch {
	case !set:
		return values[0], nil
	case !slices.Contains(values, value):
		return "", games.Refuse("`%s` cannot be %s. Pick a value from the list.", name, games.Quote(value))
	}
	return value, nil
}

// terms reads the options that every way of starting a match has.
func (q *request) terms(game games.Game, options games.Options) (challenge.Request, error) {
	req := challenge.Request{Game: game, Options: options, Level: games.Level(q.Options["difficulty"])}
	if text, set := q.Options["first_to"]; set {
		if req.FirstTo, _ = strconv.Atoi(text); req.FirstTo < 1 || req.FirstTo > maxFirstTo {
			return req, games.Refuse("`first_to` cannot be %s. Give a number from 1 to %d.", games.Quote(text), maxFirstTo)
		}
	}
	req.Together, req.Private, req.Unrated = q.Options["together"] == "true", q.Options["private"] == "true", q.Options["rated"] == "false"
	if text, set := q.Options["clock"]; set {
		req.Clock, _ = typed.Duration(q.timeOption("clock"))
		if req.Clock < challenge.ShortestClock || req.Clock > challenge.LongestClock {
			return req, games.Refuse("`clock` cannot be %s. Give a time from 15 seconds to 7 days, such as `30s`, `2m` or `12h`.", games.Quote(text))
		}
	}
	pace, err := q.pick("pace", "live", "slow")
	req.Slow = pace == "slow"
	return req, err
}
