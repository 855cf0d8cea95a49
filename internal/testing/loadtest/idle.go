package main

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/playground"
)

// matchesPerPerson is the most that Parlor lets one person have open.
const matchesPerPerson = 20

// rest is how a bot starts, and what it takes while nobody plays.
type rest struct {
	start time.Duration
	window
	footprint
}

// idle compares a bot whose store is empty with one that holds many slow matches.
func (b *bench) idle(ctx context.Context) error {
	b.printf("\nidle: a start, and %v without a click\n", b.Span)
	b.row("", "start-up", "CPU", "heap", "goroutines", "peak memory")
	opts := b.standIn()
	opts.NoRateLimits = true // or a start would wait 5 s from the one before
	return b.with(ctx, b.parlor, opts, func(r *rig) error {
		var tables []*table
		for range (b.IdleMatches + matchesPerPerson - 1) / matchesPerPerson {
			tables = append(tables, r.addTable())
		}
		none, err := b.restart(ctx, r, "no match")
		if err != nil {
			return err
		}
		if err := fill(ctx, tables, b.IdleMatches); err != nil {
			return err
		}
		many, err := b.restart(ctx, r, fmt.Sprint(b.IdleMatches, " matches"))
		if err != nil {
			return err
		}
		b.target(many.start < time.Second, "start-up under 1 s: %s", millis(many.start))
		b.target(many.cpu <= none.cpu+b.Span/1000 && many.heap <= none.heap+mebibyte,
			"CPU and heap as with none, to within 0.1%% of a core and 1 MiB")
		return nil
	})
}

func (b *bench) restart(ctx context.Context, r *rig, name string) (s rest, err error) {
	if err := r.stop(); err != nil {
		return s, err
	}
	began := time.Now()
	if err := r.connect(ctx); err != nil {
		return s, err
	}
	if s.start = time.Since(began); !r.plain {
		if err := r.settle(ctx); err != nil {
			return s, err
		}
	}
	// The gateway goes on to announce every server.
	if err := sleep(ctx, b.Span/10); err != nil {
		return s, err
	}
	if s.window, err = r.measure(ctx, b.Span); err != nil {
		return s, err
	}
	// An idle bot keeps the garbage of its start, until being asked makes enough more. Pools
	// are emptied by the second collection, and that has been swept before the third.
	s.footprint, err = r.bot.lowest(ctx, time.Millisecond, func(first, now footprint) bool { return now.collections >= first.collections+3 })
	if err != nil {
		return s, err
	}
	b.row(name, millis(s.start), millis(s.cpu), mebibytes(s.heap), fmt.Sprint(s.goroutines), mebibytes(s.peak))
	return s, nil
}

// fill has the tables' hosts start slow matches against the bot.
func fill(ctx context.Context, tables []*table, matches int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(200)
	for i := 0; i < matches && ctx.Err() == nil; i++ {
		t := tables[i%len(tables)]
		group.Go(func() error {
			action, err := t.host.Slash(t.channel, "/tictactoe", playground.Args{"pace": "slow"})
			if err != nil {
				return err
			}
			answer, err := outcome(action)
			if err == nil && answer.Type == playground.Reply && answer.Private {
				err = fmt.Errorf("a match was refused: %s", answer.Message.Content)
			}
			return err
		})
	}
	return group.Wait()
}
