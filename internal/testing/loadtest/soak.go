package main

import (
	"context"
	"fmt"
	"strconv"
)

// soak plays on and on, and watches for whatever the bot fails to let go of.
func (b *bench) soak(ctx context.Context) error {
	// The bot's bounded memories fill during the first parts.
	const parts, settled = 10, 2
	b.printf("\nsoak: %d interactions in %d matches at a time\n", b.Interactions, b.Matches)
	b.row("interactions", "heap", "goroutines", "private", "late/lost")
	return b.with(ctx, b.parlor, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		if err := r.seat(ctx, b.Matches); err != nil {
			return err
		}
		var least [parts]footprint
		for part := range least {
			var err error
			least[part], err = r.bot.lowest(ctx, r.pace/5, func(_, _ footprint) bool {
				return r.Stats().Interactions >= b.Interactions*(part+1)/parts
			})
			if err != nil {
				return err
			}
			_, private, err := r.bot.memory()
			if err != nil {
				return err
			}
			r.tally.take()
			stats := r.Stats()
			b.row(strconv.Itoa(stats.Interactions), mebibytes(least[part].heap), fmt.Sprint(least[part].goroutines), mebibytes(private), strconv.Itoa(stats.Unanswered))
		}
		early, late := least[settled], least[parts-1]
		b.target(late.heap <= 1.25*early.heap && late.goroutines <= 1.25*early.goroutines,
			"heap and goroutines end flat, within a quarter of the third row's: %.2fx and %.2fx", late.heap/early.heap, late.goroutines/early.goroutines)
		return nil
	})
}
