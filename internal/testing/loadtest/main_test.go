package main

import (
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
)

// tiny is a benchmark that is over in moments, and in which no click is late.
func tiny(t *testing.T) (*bench, *strings.Builder) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark reads /proc")
	}
	out := new(strings.Builder)
	b := &bench{out: out, answerWithin: time.Minute}
	_, err := kong.Must(&b.options).Parse(append(strings.Fields(`--matches=2 --most-matches=5 --pace=10ms --span=60ms --latency=2ms
		--experts=1 --voters=5 --idle-matches=45 --interactions=100 --entrants=4 --ponder=1ms --megabytes=1 --plain
		--run=steady,leisurely,disk,ramp,experts,tournament,votes,export,idle,soak,swiss --dir`), t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	return b, out
}

func TestBothBotsGetTheSameClicksAndParlorPlaysThemOut(t *testing.T) {
	b, out := tiny(t)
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

	b.Binary = b.parlor.command[0]
	if err := b.run(t.Context()); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, want := range []string{
		`no click late or lost: 0 of [1-9]\d*, and 0 faults`, `baseline 2 `, `Parlor afterwards `, `other people `,
		`50, Parlor +50 `, `played 3 rounds`, `1 MB `, `45 matches `, `heap and goroutines end flat`, `none lost on time: 6 of 6`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("the report lacks %q:\n%s", want, out)
		}
	}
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
