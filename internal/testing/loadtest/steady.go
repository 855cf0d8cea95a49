package main

import (
	"context"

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
