package main

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// load is some matches, each with a move every so often.
type load struct {
	matches int
	pace    time.Duration
}

// run is how a bot fared under a load. Whole has the stand-in's counts from the first
// click until the bot has ended, so that no call that it puts off is left out.
type run struct {
	window
	whole playground.Stats
}

// steady plays brisk matches against both bots.
func (b *bench) steady(ctx context.Context) error {
	base, own, err := b.compare(ctx, "steady", load{b.Matches, b.Pace})
	if err != nil {
		return err
	}
	cpu := ratio(own.cpuPerMove(), base.cpuPerMove())
	b.target(cpu <= 1.25, "CPU per move within 1.25x the baseline's: %.2fx", cpu)
	b.wantWait(own, base, 1.25)
	b.target(own.whole.Calls == own.whole.Interactions, "one call a move: %d calls for %d interactions", own.whole.Calls, own.whole.Interactions)
	return nil
}

// leisurely makes as many moves as steady, at the pace of real players.
func (b *bench) leisurely(ctx context.Context) error {
	const slower = 10
	base, own, err := b.compare(ctx, "leisurely", load{slower * b.Matches, slower * b.Pace})
	if err != nil {
		return err
	}
	b.wantWait(own, base, 1.15)
	b.target(own.private <= 64*mebibyte, "64 MiB of its own memory: %s", mebibytes(own.private))
	b.printf("  CPU per move is %.2fx the baseline's.\n", ratio(own.cpuPerMove(), base.cpuPerMove()))
	return nil
}

// disk plays the steady load on this disk, and on one that is slow to sync.
func (b *bench) disk(ctx context.Context) error {
	const slowSync = 5 * time.Millisecond
	b.printf("\ndisk: the steady load, with %v more for each sync\n", slowSync)
	slowed, ok := b.onSlowDisk(slowSync)
	if !ok {
		return nil
	}
	b.loadHeader()
	quick, quickErr := b.playSteadily(ctx, b.parlor, load{b.Matches, b.Pace})
	slow, slowErr := b.playSteadily(ctx, slowed, load{b.Matches, b.Pace})
	if err := errors.Join(quickErr, slowErr); err != nil {
		return err
	}
	longer := slow.boards.percentile(50) - quick.boards.percentile(50)
	b.target(slow.clean() && longer <= 3*slowSync, "the median wait grows by no more than three syncs: %.1f", ratio(longer, slowSync))
	return nil
}

func (b *bench) wantWait(own, base run, most float64) {
	wait := ratio(own.boards.percentile(50), base.boards.percentile(50))
	b.target(wait <= most, "median wait within %.2fx the baseline's: %.2fx", most, wait)
}

// compare plays the same matches against both bots.
func (b *bench) compare(ctx context.Context, name string, l load) (base, own run, err error) {
	b.printf("\n%s: %d matches, each with a move every %v, for %v\n", name, l.matches, l.pace, b.Span)
	b.loadHeader()
	if base, err = b.playSteadily(ctx, b.baseline, l); err != nil {
		return base, own, err
	}
	if own, err = b.playSteadily(ctx, b.parlor, l); err == nil {
		b.target(own.clean() && own.whole.Violations == 0, "no click late or lost: %d of %d, and %d faults that the stand-in found",
			own.whole.Unanswered, own.whole.Interactions, own.whole.Violations)
	}
	return base, own, err
}

func (b *bench) playSteadily(ctx context.Context, who contender, l load) (played run, err error) {
	err = b.with(ctx, who, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		r.pace = l.pace
		toStart := r.Stats().Calls
		if err := r.seat(ctx, l.matches); err != nil {
			return err
		}
		if played.window, err = r.measure(ctx, b.Span); err != nil {
			return err
		}
		b.loadRow(who.name, played.window)
		r.dismiss()
		err := r.stop()
		played.whole = r.Stats()
		played.whole.Calls -= toStart
		return err
	})
	return played, err
}
