package games

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

func (g *game[S]) Plan(req Request) (Plan, error) {
	req.Level = cmp.Or(req.Level, Medium)
	plan, err := g.plan(req)
	if err != nil {
		return Plan{}, err
	}
	err = plan.check(g.info, req)
	if err == nil {
		err = g.checkStable(plan, req)
	}
	if err != nil {
		return Plan{}, fmt.Errorf("%s made a malformed plan for %+v: %w", g.info.ID, req, err)
	}
	return plan, nil
}

// plan refuses options and levels that the game does not declare, and then asks the rules.
func (g *game[S]) plan(req Request) (Plan, error) {
	for _, o := range g.info.Options {
		if value, set := req.Options[o.Name]; set {
			if err := o.check(value); err != nil {
				return Plan{}, err
			}
		}
	}
	if !slices.Contains([]Level{Easy, Medium, Expert}, req.Level) && !slices.Contains(g.info.Levels, req.Level) {
		return Plan{}, Refuse("%s has no difficulty %s. Pick one from the list.", locale.Text(g.info.Name), Quote(string(req.Level)))
	}
	req.Options = maps.Clone(req.Options)
	return g.rules.Plan(req)
}

func (o Option) check(value string) error {
	if len(o.Choices) > 0 {
		if !slices.Contains(o.Choices, value) {
			return Refuse("`%s` cannot be %s. Pick one of: %s.", o.Name, Quote(value), strings.Join(o.Choices, ", "))
		}
		return nil
	}
	if n, err := strconv.Atoi(value); err != nil || n < o.Min || n > o.Max {
		return Refuse("`%s` cannot be %s. Give a number from %d to %d.", o.Name, Quote(value), o.Min, o.Max)
	}
	return nil
}

// checkStable plans a plan's own options, as a rematch will.
func (g *game[S]) checkStable(plan Plan, req Request) error {
	req.Options = plan.Options
	again, err := g.plan(req)
	if err != nil {
		// The refusal is not wrapped, since it is no fault of the player's.
		return errors.New("its own options are refused: " + err.Error())
	}
	if !reflect.DeepEqual(again, plan) {
		return fmt.Errorf("its own options give another plan: first %+v, then %+v", plan, again)
	}
	return nil
}

// check names the first fault of a plan, if it has one.
func (p Plan) check(info Info, req Request) error {
	most := max(p.Seats, p.OpenSeats)
	switch {
	case !slices.Contains([]Mode{Contest, Solo, Practice, Watch, Demo}, p.Mode):
		return fmt.Errorf("the mode %q is unknown", p.Mode)
	case req.Contest && p.Mode != Contest:
		return fmt.Errorf("a contest was asked for, but the mode is %q", p.Mode)
	case p.Seats < 1 || most > MaxSeats:
		return fmt.Errorf("it has Seats %d and OpenSeats %d, but a match has 1 to %d seats", p.Seats, p.OpenSeats, MaxSeats)
	case p.Mode == Solo && most > 1:
		return fmt.Errorf("a solo game has one seat, not %d", most)
	case p.Mode == Contest && p.Seats < 2:
		return errors.New("a contest needs at least two seats")
	case p.OpenSeats != 0 && p.OpenSeats <= p.Seats:
		return fmt.Errorf("OpenSeats, %d, must be more than Seats, %d", p.OpenSeats, p.Seats)
	case p.MinSeats != 0 && (p.MinSeats < 2 || p.MinSeats > p.Seats):
		return fmt.Errorf("MinSeats, %d, must be from 2 to Seats, %d", p.MinSeats, p.Seats)
	case p.Mode == Solo && info.PoorScore <= 0 && !info.HigherScores:
		return errors.New("a solo game needs Info.PoorScore")
	case p.Variant != "" && !slices.ContainsFunc(info.Variants, func(v Variant) bool { return v.ID == p.Variant }):
		return fmt.Errorf("the variant %q is not in Info.Variants", p.Variant)
	case len(p.Symbols) != 0 && len(p.Symbols) < most:
		return fmt.Errorf("it has %d symbols for %d seats", len(p.Symbols), most)
	case slices.ContainsFunc(p.Symbols, func(s string) bool { return !markup.IsEmoji(s) }):
		return fmt.Errorf("one of the symbols %+q is not one fully qualified emoji", p.Symbols)
	case p.Claim != nil && (*p.Claim < 0 || int(*p.Claim) >= most):
		return fmt.Errorf("it claims the seat %d, which does not exist", *p.Claim)
	case p.TimeLimit < 0:
		return errors.New("the time limit is negative")
	}
	return nil
}
