package mastermind

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

func TestThereAre7440Settings(t *testing.T) {
	game := New()
	combinations := []games.Options{{}}
	for _, o := range game.Info().Options {
		values := map[string][]string{
			"role": {"codebreaker", "codemaker", "watch"}, "colors": {"5", "6", "7", "8", "9", "10"}, "preset": {"classic"},
		}[o.Name]
		var longer []games.Options
		for _, c := range combinations {
			for _, value := range either(values == nil, o.Choices, values) {
				longer = append(longer, overlay(c, games.Options{o.Name: value}))
			}
		}
		combinations = longer
	}
	accepted, distinct, rules := 0, map[string]bool{}, map[code.Rule]bool{}
	for _, c := range combinations {
		if plan, err := game.Plan(games.Request{Options: c}); err == nil {
			accepted++
			distinct[fmt.Sprint(plan.Options)], rules[readSettings(plan.Options).Rule] = true, true
		}
	}
	if got, want := [4]int{len(combinations), accepted, len(distinct), len(rules)}, [4]int{12672, 10440, 7440, 744}; got != want {
		t.Errorf("combinations, accepted ones, distinct ones and rules are %v, want %v", got, want)
	}
	for rule := range code.Rules {
		if !rules[rule] || !rule.Allows(example(rule)) {
			t.Errorf("%+v cannot be asked for, or does not allow its example %s", rule, example(rule))
		}
	}
}

func TestPlans(t *testing.T) {
	for _, tc := range []struct {
		options, variant string
		mode             games.Mode
		limit            time.Duration
		quick            bool
	}{
		{"", "classic", games.Solo, time.Hour, true},
		{"repeats:4", "classic", games.Solo, time.Hour, true},
		{"colors:8 length:5", "super", games.Solo, time.Hour, true},
		{"preset:grand colors:8 length:5", "super", games.Solo, time.Hour, true},
		{"preset:super start:middle", "", games.Solo, time.Hour, false},
		{"preset:liar hints:honest", "classic", games.Solo, time.Hour, true},
		{"hints:lying role:watch", "liar", games.Watch, 0, true},
		{"colors:10 repeats:none role:codemaker", "bulls-and-cows", games.Practice, time.Hour, true},
		{"preset:grand role:codemaker", "grand", games.Practice, time.Hour, false},
		{"role:demo", "", games.Demo, 0, false},
	} {
		p, err := New().Plan(games.Request{Options: options(tc.options)})
		if err != nil || p.Variant != tc.variant || p.Mode != tc.mode || p.TimeLimit != tc.limit || p.Quick != tc.quick {
			t.Errorf("%q plans %+v, %v; want %+v", tc.options, p, err, tc)
		}
	}
}

func TestRefusedSettingsNameTheNearestThatWork(t *testing.T) {
	for _, tc := range []struct {
		options string
		contest bool
		mends   []string
	}{
		{"colors:5 length:7 repeats:none", false, []string{"colors:7", "length:5", "repeats:2"}},
		{"colors:5 length:6 repeats:none role:demo", false, []string{"colors:6", "length:5", "repeats:2"}},
		{"role:codemaker preset:liar", false, []string{"hints:honest", "role:codebreaker"}},
		{"preset:liar", true, []string{"hints:honest"}},
		{"start:middle", true, []string{"start:beginning"}},
	} {
		_, refusal := New().Plan(games.Request{Options: options(tc.options), Contest: tc.contest})
		for _, mend := range tc.mends {
			wantRefusal(t, refusal, "`"+mend+"`")
			if _, err := New().Plan(games.Request{Options: options(tc.options + " " + mend), Contest: tc.contest}); err != nil {
				t.Errorf("%q with %q is still refused: %v", tc.options, mend, err)
			}
		}
	}
	for _, role := range []string{"role:codebreaker", "role:demo"} {
		_, err := New().Plan(games.Request{Options: options(role), Contest: true})
		wantRefusal(t, err, "`role` does not go with an opponent")
	}
}

func TestADemoDrawsWhatWasLeftOpen(t *testing.T) {
	seen := map[settings]bool{}
	for seed := range uint64(30) {
		tb := alone(t, "role:demo colors:5 repeats:none", seed)
		if seen[tb.settings] = true; tb.Role != watch || tb.Rule.Colors != 5 || tb.Rule.Limit != 1 || !tb.Rule.Allows(tb.Hunts[0].Code) {
			t.Errorf("the demo dealt %+v", tb.state)
		}
	}
	if len(seen) < 10 {
		t.Errorf("30 rounds had only %d settings", len(seen))
	}
}

func TestPuzzlesVaryAndAreHonest(t *testing.T) {
	seen := map[settings]bool{}
	for day := range time.Saturday + 1 {
		s := readSettings(expand(rules{}.Puzzle(day)))
		if seen[s] || s.Lying || s.Middle {
			t.Errorf("%s has %+v", day, s)
		}
		seen[s] = true
	}
}
