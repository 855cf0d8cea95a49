package main

import (
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"
)

// tiny is a benchmark that is over in moments, and in which no click is late.
func tiny(t *testing.T) *bench {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark reads /proc")
	}
	b := &bench{answerWithin: time.Minute}
	_, err := kong.Must(&b.options).Parse(append(strings.Fields(`--matches=2 --most-matches=5 --pace=10ms --span=60ms --latency=2ms
		--experts=1 --voters=5 --idle-matches=45 --interactions=100 --entrants=4 --ponder=1ms --megabytes=1 --plain --dir`), t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestBothBotsGetTheSameClicksAndParlorPlaysThemOut(t *testing.T) {
	b := tiny(t)
	b.dir = b.Dir
	if err := b.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, who := range []contender{b.baseline, b.parlor} {
		err := b.with(t.Context(), who, b.standIn(), func(r *rig) error {
			if err := r.start(t.Context()); err != nil {
				return err
			}
			table := r.addTable()
			for range 2 * len(script) {
				table.turn()
			}
			if c, s := r.tally.take(), r.Stats(); !c.clean() || c.moves != 18 || len(c.boards) != 22 || s.Answered != 22 || s.Violations != 0 {
				t.Errorf("two matches against %s came to %+v and %+v, want 18 moves in 22 interactions", who.name, c, s)
			}
			if who.bare {
				return nil
			}
			text, err := r.bot.metrics(t.Context())
			if err != nil {
				return err
			}
			finished, err := valueOf(text, `parlor_matches_finished_total{cause="played",game="tictactoe"}`)
			if finished != 2 || !table.board.Has("wins") {
				t.Errorf("%v matches were played out, and the last board is\n%s", finished, table.board)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}

	// The scenarios mostly wait, so they run side by side.
	var running sync.WaitGroup
	for name, want := range map[string]string{
		"steady": `no click late or lost: 0 of [1-9]\d*, and 0 faults`, "leisurely": `leisurely: 20 matches(?s:.*)CPU per move`,
		"disk": `three syncs|not measured`, "ramp": `baseline 2 (?s:.*)Parlor afterwards `, "experts": `other people `,
		"tournament": `played 3 rounds`, "votes": `50, Parlor +50 `, "export": `1 MB `, "idle": `45 matches `,
		"soak": `heap and goroutines end flat`, "swiss": `none lost on time: 6 of 6`,
	} {
		running.Go(func() {
			one, out := *b, new(strings.Builder)
			one.out = out
			if err := one.scenarios()[name](t.Context()); err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
				t.Errorf("the report of %s lacks %q (%v):\n%s", name, want, err, out)
			}
		})
	}
	running.Wait()
}

func TestPercentilesAreByNearestRank(t *testing.T) {
	var w waits
	if got := w.percentile(50); got != 0 {
		t.Errorf("the median of nothing is %v", got)
	}
	for i := range 200 {
		w = append(w, time.Duration(200-i))
	}
	if median, slow, worst := w.percentile(50), w.percentile(99), w.percentile(100); median != 100 || slow != 198 || worst != 200 {
		t.Errorf("of 1 to 200 they are %d, %d and %d", median, slow, worst)
	}
}
