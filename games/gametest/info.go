package gametest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

var (
	idForm      = regexp.MustCompile(`^[a-z0-9-]{1,32}$`)
	optionForm  = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)
	hostOptions = []string{"opponent", "difficulty", "open", "pace", "first_to"}
	usualLevels = []games.Level{games.Easy, games.Medium, games.Expert}
)

func checkInfo(game games.Game) {
	info := game.Info()
	if !idForm.MatchString(info.ID) {
		failf("Info.ID %q is not 1 to 32 lower-case letters, digits and hyphens", info.ID)
	}
	checkLength("Info.Name", info.Name, chat.MaxDescription)
	checkLength("Info.Summary", info.Summary, chat.MaxDescription)
	checkLength("Info.Help", info.Help, chat.MaxContent)
	if !markup.IsEmoji(info.Emoji) {
		failf("Info.Emoji %+q is not one fully qualified emoji", info.Emoji)
	}
	if info.Version < 1 {
		failf("Info.Version is %d, but versions count from 1", info.Version)
	}
	if info.Version > 1 {
		// A game without an Upgrader answers the past as it answers the future.
		_, past := game.Load(info.Version-1, nil)
		_, future := game.Load(info.Version+1, nil)
		if past != nil && sameCause(past, future) {
			failf("Info.Version is %d, but the game is not an Upgrader", info.Version)
		}
	}
	checkDistinct("the level", slices.Concat(usualLevels, info.Levels))
	if len(info.Variants) == 0 {
		failf("Info.Variants is empty")
	}
	var ids, names []string
	for _, v := range info.Variants {
		ids, names = append(ids, v.ID), append(names, v.Name)
	}
	checkDistinct("the variant", ids)
	for _, v := range info.Variants {
		if !idForm.MatchString(v.ID) {
			failf("the variant ID %q is not 1 to 32 lower-case letters, digits and hyphens", v.ID)
		}
		checkLength("the name of the variant "+v.ID, v.Name, chat.MaxDescription-markup.Length(info.Name+" · "))
		checkLength("the help page of the variant "+v.ID, info.Help+v.Help+strings.Join(names, ", "), chat.MaxContent)
		for name := range v.Options {
			if !slices.ContainsFunc(info.Options, func(o games.Option) bool { return o.Name == name }) {
				failf("the variant %q sets the undeclared option %q", v.ID, name)
			}
		}
	}
}

// checkOptions checks each option's declaration, and plans each of its values.
func checkOptions(game games.Game) {
	names := slices.Clone(hostOptions)
	for _, o := range game.Info().Options {
		names = append(names, o.Name)
		if !optionForm.MatchString(o.Name) {
			failf("Discord does not take %q as an option's name", o.Name)
		}
		checkLength("the description of the option "+o.Name, o.Description, chat.MaxDescription)
		checkDistinct("the choice", o.Choices)
		values := o.Choices
		if len(values) == 0 {
			values = []string{strconv.Itoa(o.Min), strconv.Itoa(o.Max)}
		}
		if len(values) > chat.MaxChoices || len(o.Choices) == 0 && o.Min >= o.Max {
			failf("the option %q needs 1 to %d choices, or a Min below its Max", o.Name, chat.MaxChoices)
		}
		for _, value := range values {
			checkLength("a choice of the option "+o.Name, value, chat.MaxChoiceText)
			for _, contest := range []bool{false, true} {
				_, _ = plan(game, games.Request{Options: games.Options{o.Name: value}, Contest: contest})
			}
		}
	}
	checkDistinct("with the host's own, the option", names)
	if len(names) > chat.MaxOptions {
		failf("with the host's own there are %d options, and Discord takes %d", len(names), chat.MaxOptions)
	}
}

func accepted(game games.Game, req games.Request) setting {
	s, err := plan(game, req)
	if err != nil {
		failf("the request %+v is refused: %v", req, err)
	}
	return s
}

// plan returns a setting, or a checked refusal. Game.Plan checks the plan itself.
func plan(game games.Game, req games.Request) (setting, error) {
	p, err := game.Plan(req)
	if err != nil {
		checkRefusal("Plan", err)
		return setting{}, err
	}
	s := setting{game: game, level: cmp.Or(req.Level, games.Medium), plan: p}
	if p.Mode == games.Practice || s.watched() {
		s.level = games.Expert
	}
	return s, nil
}

func checkLength(what, text string, most int) {
	if n := markup.Length(text); n == 0 || n > most {
		failf("%s is %d long, and must be 1 to %d: %q", what, n, most, text)
	}
}

func checkDistinct[T ~string](what string, values []T) {
	for i, v := range values {
		if slices.Contains(values[:i], v) {
			failf("%s %q appears twice", what, v)
		}
	}
}
