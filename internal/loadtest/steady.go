package main

import (
	"context"
	"strconv"

	"github.com/parlor/parlor/internal/playground"
)

// steady plays the same matches against both bots.
func (b *bench) steady(ctx context.Context) error {
	b.printf("\nsteady: %d matches, each with a move every %v, for %v\n", b.Matches, b.Pace, b.Span)
	b.loadHeader()
	base, _, err := b.playSteadily(ctx, b.baseline)
	if err != nil {
		return err
	}
	own, whole, err := b.playSteadily(ctx, b.parlor)
	if err != nil {
		return err
	}
	wait, cpu := ratio(own.boards.percentile(50), base.boards.percentile(50)), ratio(own.cpuPerMove(), base.cpuPerMove())
	b.target(own.clean() && whole.Violations == 0, "no click late or lost: %d of %d, and %d faults that the stand-in found", whole.Unanswered, whole.Interactions, whole.Violations)
	b.target(wait <= 1.25, "median wait within 1.25x the baseline's: %.2fx", wait)
	b.target(cpu <= 2, "CPU per move within 2x the baseline's: %.2fx", cpu)
	b.target(own.peak <= 64*mebibyte, "64 MiB: %s at the peak, and %s at the end without mapped files", mebibytes(own.peak), mebibytes(own.private))
	b.target(whole.Calls == whole.Interactions, "one call a move: %d calls for %d interactions", whole.Calls, whole.Interactions)
	return nil
}

// playSteadily also returns the stand-in's counts from the first click until the
// bot has ended, so that no call that it puts off is left out.
func (b *bench) playSteadily(ctx context.Context, who contender) (w window, whole playground.Stats, err error) {
	err = b.with(ctx, who, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		toStart := r.Stats().Calls
		if err := r.seat(ctx, b.Matches); err != nil {
			return err
		}
		if w, err = r.measure(ctx, b.Span); err != nil {
			return err
		}
		b.loadRow(who.name, w)
		r.dismiss()
		err := r.stop()
		whole = r.Stats()
		whole.Calls -= toStart
		return err
	})
	return w, whole, err
}

// ramp adds matches until a bot cannot keep up, and then some more.
func (b *bench) ramp(ctx context.Context) error {
	b.printf("\nramp: a quarter more matches at each step, until two steps in a row have clicks that fail\n")
	b.loadHeader()
	base, err := b.climb(ctx, b.baseline)
	if err != nil {
		return err
	}
	own, err := b.climb(ctx, b.parlor)
	if err != nil {
		return err
	}
	b.target(own.top >= base.top/2, "at least half the baseline's top rate: %.0f of %.0f moves a second, %.2fx", own.top, base.top, own.top/base.top)
	if last := own.last; !last.clean() {
		b.target(last.unanswered == 0 && last.rate() >= own.top/2,
			`beyond that no collapse: at the last step %.0f moves a second, %d clicks late or lost, and "busy" in %s (99th percentile %s)`,
			last.rate(), last.unanswered, millis(last.busy.percentile(50)), millis(last.busy.percentile(99)))
	}
	b.target(own.after.clean(), "all is well when the crowd has gone: a median wait of %s", millis(own.after.boards.percentile(50)))
	return nil
}

// ascent is how a bot fared under a rising load.
type ascent struct {
	// top is the most moves a second of a step in which every click got its board.
	top float64
	// last is the highest step, and after the first step's load once more.
	last, after window
}

func (b *bench) climb(ctx context.Context, who contender) (a ascent, err error) {
	err = b.with(ctx, who, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		step := func(name string, more int) (w window, err error) {
			if err := r.seat(ctx, more); err != nil {
				return w, err
			}
			if w, err = r.measure(ctx, b.Span/3); err == nil {
				b.loadRow(who.name+" "+name, w)
			}
			return w, err
		}
		for n, failing := b.Matches, 0; n <= b.MostMatches && failing < 2; n += (n + 3) / 4 {
			if a.last, err = step(strconv.Itoa(n), n-r.tables); err != nil {
				return err
			}
			if failing++; a.last.clean() {
				a.top, failing = max(a.top, a.last.rate()), 0
			}
		}
		r.dismiss()
		a.after, err = step("afterwards", b.Matches)
		return err
	})
	return a, err
}
