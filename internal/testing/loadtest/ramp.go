package main

import (
	"context"
	"strconv"
	"time"
)

// ramp adds matches until a bot cannot keep up, and then gives Parlor three times its best crowd.
func (b *bench) ramp(ctx context.Context) error {
	b.printf("\nramp: a quarter more matches at each step, until moves no longer rise\n")
	b.loadHeader()
	base, err := b.climb(ctx, b.baseline)
	if err != nil {
		return err
	}
	own, err := b.climb(ctx, b.parlor)
	if err != nil {
		return err
	}
	top, crowded := own.top().rate(), own.crowded
	b.target(top >= 0.9*base.top().rate(), "0.9x the baseline's top rate: %.0f of %.0f moves a second, %.2fx", top, base.top().rate(), top/base.top().rate())
	b.target(crowded.rate() >= 0.8*top, "at three times that crowd, 0.8 of the top rate: %.2f", crowded.rate()/top)
	b.target(crowded.unanswered == 0 && crowded.busyMoves == 0, "matches under way go first: %d moves and %d new matches were told to try again, and %d clicks were late",
		crowded.busyMoves, len(crowded.busy)-crowded.busyMoves, crowded.unanswered)
	b.target(own.after.clean(), "all is well when the crowd has gone: a median wait of %s", millis(own.after.boards.percentile(50)))
	return nil
}

// ascent is how a bot fared under a rising load, under three times its best crowd, and
// under the steady load after that.
type ascent struct {
	steps          []step
	crowded, after window
}

type step struct {
	matches int
	window
}

// top is the step with the most moves a second, of those in which every click got its board.
func (a ascent) top() (best step) {
	for _, s := range a.steps {
		if best.matches == 0 || s.clean() && s.rate() > best.rate() {
			best = s
		}
	}
	return best
}

// peaked says whether the latest step was offered far more moves than any step has made.
func (a ascent) peaked(pace time.Duration) bool {
	return len(a.steps) > 0 && float64(a.steps[len(a.steps)-1].matches)/pace.Seconds() > 1.3*a.top().rate()
}

func (b *bench) climb(ctx context.Context, who contender) (a ascent, err error) {
	err = b.with(ctx, who, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		play := func(name string, more int, span time.Duration) (w window, err error) {
			if err := r.seat(ctx, more); err != nil {
				return w, err
			}
			if w, err = r.measure(ctx, span); err == nil {
				b.loadRow(who.name+" "+name, w)
			}
			return w, err
		}
		for n := b.Matches; n <= b.MostMatches && !a.peaked(b.Pace); n += (n + 3) / 4 {
			w, err := play(strconv.Itoa(n), n-r.tables, b.Span/3)
			if err != nil {
				return err
			}
			a.steps = append(a.steps, step{n, w})
		}
		if who.bare {
			return nil
		}
		crowd := max(r.tables, 3*a.top().matches)
		if a.crowded, err = play(strconv.Itoa(crowd), crowd-r.tables, b.Span); err != nil {
			return err
		}
		r.dismiss()
		a.after, err = play("afterwards", b.Matches, b.Span/3)
		return err
	})
	return a, err
}
