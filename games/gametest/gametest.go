// Package gametest checks that a game keeps the contract of package games.
//
// [Run] plays seeded rounds of every variant as the host would, by typed moves
// and through the view's own controls, and checks along the way that:
//
//   - Info and each Plan are well formed, and a plan's options plan the same;
//   - every round ends, with each number of seats that its plan allows;
//   - equal seeds give equal rounds, and outcomes agree with places;
//   - a state survives being saved and loaded, and no method changes it;
//   - every move can be typed, and made with a button, a menu or a form;
//   - junk gets a [games.Refusal], and any seat can forfeit at any point;
//   - the bot finds a legal move at every level with no time to think;
//   - every view fits Discord's limits, for every kind of viewer, and in
//     each language if the game has translations or CI is set;
//   - a secret, whenever it is drawn, and a hidden move leave no trace in a redacted state;
//   - the optional interfaces do what their comments promise.
//
// It cannot know a game's rules or its bot's strength: test those yourself.
// [Golden] helps, by turning any change of rules or wording into a diff.
package gametest

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

// Run checks a game: each variant alone and as a contest, where the game allows
// it, each daily puzzle, and then the extra requests, which it must accept.
func Run(t *testing.T, game games.Game, extra ...games.Request) {
	t.Helper()
	var settings []setting
	if err := attempt(func() { settings = survey(game, extra) }); err != nil {
		t.Fatal(err)
	}
	// Settings run side by side, so that the race detector sees shared state.
	t.Run("contract", func(t *testing.T) {
		for _, s := range settings {
			t.Run(s.name(), func(t *testing.T) {
				t.Parallel()
				if err := s.check(); err != nil {
					t.Error(err)
				}
			})
		}
	})
	checkLanguages(t, game, settings)
}

// breach is a broken promise. A check panics with one, and attempt reports it.
type breach string

func (b breach) Error() string { return string(b) }

func failf(format string, args ...any) { panic(breach(fmt.Sprintf(format, args...))) }

// attempt returns the first breach that checks find, or the game's own panic.
func attempt(checks func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case breach:
			err = cause
		default:
			err = fmt.Errorf("the game panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	checks()
	return nil
}

// setting is an accepted request.
type setting struct {
	game  games.Game
	level games.Level
	plan  games.Plan
}

// survey checks what a game declares, and lists the distinct settings to play.
func survey(game games.Game, extra []games.Request) []setting {
	checkInfo(game)
	checkOptions(game)
	checkPieces(game.Info())
	var settings []setting
	add := func(s setting) {
		if !slices.ContainsFunc(settings, func(o setting) bool { return o.level == s.level && reflect.DeepEqual(o.plan, s.plan) }) {
			settings = append(settings, s)
		}
	}
	variants := game.Info().Variants
	if got := accepted(game, games.Request{}).plan.Variant; got != variants[0].ID {
		failf("a bare command plays the variant %q, not the first, %q", got, variants[0].ID)
	}
	for _, v := range variants {
		playable := false
		for _, contest := range []bool{false, true} {
			s, err := plan(game, games.Request{Options: v.Options, Contest: contest})
			if err != nil {
				continue
			}
			if s.plan.Variant != v.ID {
				failf("the options of the variant %q plan the variant %q", v.ID, s.plan.Variant)
			}
			playable = true
			add(s)
		}
		if !playable {
			failf("the variant %q is refused both alone and as a contest", v.ID)
		}
	}
	for day := range time.Saturday + 1 {
		if options, ok := game.Puzzle(day); ok {
			s := accepted(game, games.Request{Options: options})
			if s.plan.Mode != games.Solo {
				failf("the puzzle of %s has the mode %q, not solo", day, s.plan.Mode)
			}
			add(s)
		}
	}
	for _, req := range extra {
		add(accepted(game, req))
	}
	return settings
}

func (s setting) name() string {
	parts := []string{string(s.plan.Mode), string(s.level)}
	for _, name := range slices.Sorted(maps.Keys(s.plan.Options)) {
		parts = append(parts, name+"="+s.plan.Options[name])
	}
	return strings.Join(parts, ",")
}

// setups lists the ways in which the host may seat the setting. The first has
// no drawn seats in a contest, as between two people.
func (s setting) setups() []games.Setup {
	base := games.Setup{Options: s.plan.Options, Seats: s.plan.Seats}
	if s.plan.Mode != games.Contest {
		for seat := range games.Seat(base.Seats) {
			if seat > 0 || s.watched() {
				base.Drawn = append(base.Drawn, seat)
			}
		}
		return []games.Setup{base, base, base}
	}
	people, bot, channels := base, base, base
	people.Guest = 1
	bot.First, bot.Drawn = 1, seats(base.Seats)[1:]
	channels.Guest, channels.Drawn = 1, seats(base.Seats)
	setups := []games.Setup{people, bot, channels}
	for people.Seats = cmp.Or(s.plan.MinSeats, base.Seats); people.Seats <= max(base.Seats, s.plan.OpenSeats); people.Seats++ {
		if people.Seats != base.Seats {
			last := people
			last.First = games.Seat(people.Seats - 1)
			setups = append(setups, people, last)
		}
	}
	return setups
}

// seats lists the seats of a round.
func seats(n int) []games.Seat {
	all := make([]games.Seat, n)
	for i := range all {
		all[i] = games.Seat(i)
	}
	return all
}

func (s setting) watched() bool { return s.plan.Mode == games.Watch || s.plan.Mode == games.Demo }

// person says whether anyone but the bot can sit in a seat.
func (s setting) person(seat games.Seat) bool {
	return s.plan.Mode == games.Contest || seat == 0 && !s.watched()
}

func (s setting) playout(setup games.Setup, seed uint64, memory []byte, hidden *hiddenMoves) playout {
	return playout{setting: s, setup: setup, seed: seed, memory: memory, hidden: hidden, left: games.NoSeat, pieces: uploaded(s.game.Info())}
}

func (s setting) check() error {
	var (
		memory []byte
		hidden hiddenMoves
	)
	for i, setup := range s.setups() {
		p := s.playout(setup, uint64(i+1), memory, &hidden)
		if err := attempt(func() { p.play(); p.checkSecrets() }); err != nil {
			return fmt.Errorf("%w\nsetup: %+v\nseed %d, after the moves: %s", err, setup, p.seed, strings.Join(p.log, "; "))
		}
		memory = p.memory
	}
	return attempt(hidden.check)
}

func seeded(seed uint64, stream int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(stream))) }
