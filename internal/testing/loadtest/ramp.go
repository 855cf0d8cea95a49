package main

import (
	"context"
	"slices"
	"strconv"
)

// ramp adds matches until a bot cannot keep up, and then some more.
func (b *bench) ramp(ctx context.Context) error {
	b.printf("\nramp: a quarter more matches at each step, until the baseline's clicks come late\n")
	b.loadHeader()
	base, err := b.climb(ctx, b.baseline, 0)
	if err != nil {
		return err
	}
	own, err := b.climb(ctx, b.parlor, len(base.steps))
	if err != nil {
		return err
	}
	b.target(own.top() >= base.top()/2, "at least half the baseline's top rate: %.0f of %.0f moves a second, %.2fx", own.top(), base.top(), own.top()/base.top())
	for _, s := range own.steps {
		if !s.clean() {
			b.target(s.unanswered == 0 && s.rate() >= own.top()/2,
				`no click late and half the top rate, with %d matches: "busy" in %s (99th percentile %s)`,
				s.matches, millis(s.busy.percentile(50)), millis(s.busy.percentile(99)))
		}
	}
	b.target(own.after.clean(), "all is well when the crowd has gone: a median wait of %s", millis(own.after.boards.percentile(50)))
	return nil
}

// ascent is how a bot fared under a rising load, and under the steady one after it.
type ascent struct {
	steps []step
	after window
}

type step struct {
	matches int
	window
}

// top is the most moves a second of a step in which every click got its board.
func (a ascent) top() (rate float64) {
	for _, s := range a.steps {
		if s.clean() {
			rate = max(rate, s.rate())
		}
	}
	return rate
}

func (a ascent) late() bool {
	return slices.ContainsFunc(a.steps, func(s step) bool { return s.unanswered > 0 })
}

// climb goes up by a number of steps, or if that is 0 until clicks come late.
func (b *bench) climb(ctx context.Context, who contender, steps int) (a ascent, err error) {
	err = b.with(ctx, who, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		play := func(name string, more int) (w window, err error) {
			if err := r.seat(ctx, more); err != nil {
				return w, err
			}
			if w, err = r.measure(ctx, b.Span/3); err == nil {
				b.loadRow(who.name+" "+name, w)
			}
			return w, err
		}
		for n := b.Matches; n <= b.MostMatches && (len(a.steps) < steps || steps == 0 && !a.late()); n += (n + 3) / 4 {
			w, err := play(strconv.Itoa(n), n-r.tables)
			if err != nil {
				return err
			}
			a.steps = append(a.steps, step{n, w})
		}
		r.dismiss()
		a.after, err = play("afterwards", b.Matches)
		return err
	})
	return a, err
}
