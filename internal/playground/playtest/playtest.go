// Package playtest runs the playground in a test, so that the test reads like
// a story:
//
//	w := playtest.Start(t, playtest.Relaxed())
//	startBot(t, w.APIURL(), playground.Token)
//	w.Ready()
//	invitation := w.Alex.Slash("tictactoe opponent:Sam").Public()
//	board := w.Sam.Click(invitation, "Accept").Public()
//	w.Riley.ClickAt(board, 1, 1).Refused("not playing")
//	w.Kai.In(w.Arena).Slash("guess", playtest.Args{"text": "50 50"})
//	w.General.Wait(playtest.Has("ran out of time"))
//
// Each helper waits for the bot's answer and fails the test if there is none,
// so it must run on the test's goroutine. To act without waiting, or from other
// goroutines, use the embedded playground values: w.Alex.Person.Click, and then
// [World.Await].
//
// At clean-up the test fails on any violation or unanswered interaction. Where
// PARLOR_TEST_DATA is set, every request is also checked against Discord's
// OpenAPI file there.
package playtest

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// patience bounds every wait. Only a failing test takes this long.
const patience = 5 * time.Minute

// Relaxed suits a test that is not about time limits: a loaded machine cannot
// make an answer late, and nothing is rate limited.
func Relaxed() playground.Options {
	return playground.Options{AnswerWithin: patience, NoRateLimits: true}
}

// World is a stand-in that belongs to a test. Its people and channels are
// those of playground.World, with helpers.
type World struct {
	*playground.Server
	// Kai and Noor act in Lobby, and the others in General.
	Alex, Sam, Riley, Jordan, Kai, Noor            Person
	General, Games, Red, Blue, Thread, Post, Voice Channel
	Lobby, Arena, Puzzles                          Channel

	t         testing.TB
	tolerated []playground.ViolationKind
}

// Start runs a stand-in until the test ends. Start it before the bot, so that
// the bot's clean-up runs first.
func Start(t testing.TB, opts playground.Options) *World {
	t.Helper()
	if opts.Inspect == nil {
		opts.Inspect = inspector(t)
	}
	s, err := playground.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	w := &World{Server: s, t: t}
	t.Cleanup(func() {
		s.Close()
		for _, v := range s.TakeViolations() {
			if !slices.Contains(w.tolerated, v.Kind) {
				t.Errorf("playground: %v", v)
			}
		}
	})
	w.General, w.Games, w.Red, w.Blue = w.Channel(s.General), w.Channel(s.Games), w.Channel(s.Red), w.Channel(s.Blue)
	w.Thread, w.Post, w.Voice = w.Channel(s.Thread), w.Channel(s.Post), w.Channel(s.Voice)
	w.Lobby, w.Arena, w.Puzzles = w.Channel(s.Lobby), w.Channel(s.Arena), w.Channel(s.Puzzles)
	w.Alex, w.Sam = w.Person(s.Alex, w.General), w.Person(s.Sam, w.General)
	w.Riley, w.Jordan = w.Person(s.Riley, w.General), w.Person(s.Jordan, w.General)
	w.Kai, w.Noor = w.Person(s.Kai, w.Lobby), w.Person(s.Noor, w.Lobby)
	return w
}

// Tolerate lets kinds of violation pass, for a test that kills or starves the bot.
func (w *World) Tolerate(kinds ...playground.ViolationKind) {
	w.tolerated = append(w.tolerated, kinds...)
}

// Ready waits until the bot has registered its commands and can be reached.
func (w *World) Ready() {
	w.t.Helper()
	w.Until(func(s playground.Stats) bool { return s.Ready })
}

// Until waits until the stand-in's counts meet a condition.
func (w *World) Until(ok func(playground.Stats) bool) playground.Stats {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	stats, err := w.WaitStats(ctx, ok)
	if err != nil {
		w.t.Fatalf("waiting on the playground: %v, with %+v", err, stats)
	}
	return stats
}

// CallsDuring returns the REST calls that the bot made while do ran.
func (w *World) CallsDuring(do func()) []playground.Call {
	start := time.Now()
	do()
	return slices.DeleteFunc(w.Calls(), func(c playground.Call) bool { return c.At.Before(start) })
}

// FailNext gives the next n calls of a route a fault. It replaces any hook.
func (w *World) FailNext(n int, route playground.Route, fault playground.Fault) {
	var seen atomic.Int64
	w.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == route && seen.Add(1) <= int64(n) {
			return fault
		}
		return playground.Fault{}
	})
}

// Clock is real time that a test can move forward. Give its Now to both the
// stand-in and the bot.
type Clock struct{ ahead atomic.Int64 }

// Now is the time with every jump so far.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// Jump moves the clock forward.
func (c *Clock) Jump(d time.Duration) { c.ahead.Add(int64(d)) }
