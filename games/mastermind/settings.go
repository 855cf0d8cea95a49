package mastermind

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/breaker"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// role is the way in which a round is played.
type role string

const (
	codebreaker role = "codebreaker"
	codemaker   role = "codemaker"
	watch       role = "watch"
	duel        role = "duel"
)

// demo is a value of the option role. Each of its rounds is a watched one.
const demo = "demo"

// settings are what the options say, apart from the role.
type settings struct {
	Rule   code.Rule `json:"rule"`
	Middle bool      `json:"middle,omitempty"`
	Lying  bool      `json:"lying,omitempty"`
}

// readSettings reads checked options, with the classic game as the default.
func readSettings(o games.Options) settings {
	r := code.Rule{Colors: 6, Slots: 4, Fixed: o["order"] == "fixed"}
	if n, err := strconv.Atoi(o["colors"]); err == nil {
		r.Colors = n
	}
	length, blanks := strings.CutPrefix(o["length"], "3-")
	if n, err := strconv.Atoi(length); err == nil {
		r.Slots, r.Blanks = n, blanks
	}
	if o["repeats"] == "none" {
		r.Limit = 1
	} else if n, err := strconv.Atoi(o["repeats"]); err == nil && n < r.Slots {
		r.Limit = n
	}
	return settings{Rule: r, Middle: o["start"] == "middle", Lying: o["hints"] == "lying"}
}

// options spells the settings in full. Equal settings give equal options.
func (s settings) options() games.Options {
	r := s.Rule
	return games.Options{
		"colors":  strconv.Itoa(r.Colors),
		"length":  either(r.Blanks, "3-", "") + strconv.Itoa(r.Slots),
		"order":   either(r.Fixed, "fixed", "any"),
		"repeats": either(r.Limit > 1, strconv.Itoa(r.Limit), either(r.Limit == 1, "none", "any")),
		"start":   either(s.Middle, "middle", "beginning"),
		"hints":   either(s.Lying, "lying", "honest"),
	}
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// overlay returns the options of base, with those of top in their place.
func overlay(base, top games.Options) games.Options {
	merged := games.Options{}
	maps.Copy(merged, base)
	maps.Copy(merged, top)
	return merged
}

// expand replaces a preset with the options that it stands for.
func expand(o games.Options) games.Options {
	var base games.Options
	for _, v := range presets() {
		if v.ID == o["preset"] {
			base = readSettings(v.Options).options()
		}
	}
	merged := overlay(base, o)
	delete(merged, "preset")
	return merged
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	options := expand(req.Options)
	asked := options["role"]
	if asked == demo && !req.Contest {
		// Whatever is left open is drawn for each round, so it is enough that the
		// loosest choice has a code.
		loosest := readSettings(overlay(games.Options{"colors": "10", "length": "3"}, options))
		return games.Plan{Mode: games.Demo, Options: options, Seats: 1}, checkRule(loosest.Rule)
	}
	s := readSettings(options)
	if err := s.check(asked, req.Contest); err != nil {
		return games.Plan{}, err
	}
	plan := games.Plan{Options: s.options(), Seats: 1, Quick: breaker.Quick(s.Rule, !s.Middle && !s.Lying)}
	for _, v := range presets() {
		if readSettings(v.Options) == s {
			plan.Variant = v.ID
		}
	}
	// Start takes two seats without a role option for a duel.
	switch {
	case req.Contest:
		plan.Mode, plan.Seats = games.Contest, 2
	case asked == string(codemaker):
		plan.Mode, plan.Seats, plan.TimeLimit, plan.Options["role"] = games.Practice, 2, time.Hour, asked
	case asked == string(watch):
		plan.Mode, plan.Options["role"] = games.Watch, asked
	default:
		plan.Mode, plan.TimeLimit, plan.Options["role"] = games.Solo, time.Hour, string(codebreaker)
	}
	return plan, nil
}

func (s settings) check(asked string, contest bool) error {
	switch {
	case contest && asked != "":
		return games.Refuse("In a duel each side both makes and breaks a code, so `role` does not go with an opponent. Leave one of them out.")
	case contest && s.Lying:
		return games.Refuse("A duel's hints are always honest. Use `hints:honest`, or play without an opponent.")
	case contest && s.Middle:
		return games.Refuse("A duel always starts at the first guess. Use `start:beginning`, or play without an opponent.")
	case asked == string(codemaker) && s.Lying:
		return games.Refuse("As codemaker you give the hints, so the bot cannot put errors in them. Use `hints:honest`, or `role:codebreaker`.")
	}
	return checkRule(s.Rule)
}

// checkRule refuses a rule with no code. Only one without repeats can lack
// colours, since five colours twice over fill every length.
func checkRule(r code.Rule) error {
	if r.Size() > 0 {
		return nil
	}
	return games.Refuse("No code of %[1]d pegs can be made from %[2]d colours without repeats. "+
		"The nearest settings that work are `colors:%[1]d`, `length:%[2]d` or `repeats:2`.", r.Slots, r.Colors)
}

// drawSettings picks a demo's settings at random, keeping those that were asked for.
func drawSettings(asked games.Options, rng *rand.Rand) settings {
	for {
		random := settings{
			Rule: code.Rule{
				Colors: 5 + rng.IntN(code.MaxColors-4),
				Slots:  code.MinColored + rng.IntN(code.MaxSlots-code.MinColored+1),
				Fixed:  rng.IntN(5) == 0,
				Limit:  max(rng.IntN(6)-2, 0),
			},
			Middle: rng.IntN(4) == 0,
			Lying:  rng.IntN(4) == 0,
		}
		random.Rule.Blanks = random.Rule.Slots > code.MinColored && rng.IntN(4) == 0
		if s := readSettings(overlay(random.options(), asked)); s.Rule.Size() > 0 {
			return s
		}
	}
}
