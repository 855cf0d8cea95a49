package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// fillerSize is about that of a finished match.
const fillerSize = 1000

// fillStore gives a rig a store of some bytes.
func (r *rig) fillStore(ctx context.Context, size int) error {
	store, err := storage.OpenFile(filepath.Join(r.dir, "parlor.db"))
	if err != nil {
		return err
	}
	var filler iter.Seq2[storage.Entry, error] = func(yield func(storage.Entry, error) bool) {
		for i := range size / fillerSize {
			value := fmt.Appendf(nil, `{"n":%d,"text":%q}`, i, strings.Repeat("x", fillerSize-50))
			if !yield(storage.Entry{Key: fmt.Sprintf("a-filler/%09d", i), Value: value}, nil) {
				return
			}
		}
		yield(storage.Entry{Key: "meta/format", Value: fmt.Append(nil, records.Format)}, nil)
	}
	return errors.Join(store.Replace(ctx, filler), store.Close())
}

// export compares the memory that `parlor export` takes for a store and for ten times as much.
func (b *bench) export(ctx context.Context) error {
	b.printf("\nexport: a store of %d MB, and one of ten times as much\n", b.Megabytes/10)
	b.row("", "took", "own memory", "peak memory")
	var own [2]float64
	for i, megabytes := range []int{b.Megabytes / 10, b.Megabytes} {
		err := b.with(ctx, b.parlor, b.standIn(), func(r *rig) error {
			if err := r.fillStore(ctx, megabytes*1e6); err != nil {
				return err
			}
			began := time.Now()
			peak, private, err := r.export(ctx)
			if own[i] = private; err == nil {
				b.row(fmt.Sprint(megabytes, " MB"), millis(time.Since(began)), mebibytes(private), mebibytes(peak))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	b.target(own[1] <= 1.25*own[0], "its own memory stays flat, within a quarter: %.2fx", own[1]/own[0])
	return nil
}

// export runs `parlor export`, and returns the most memory that it was seen to take.
func (r *rig) export(ctx context.Context) (peak, private float64, err error) {
	p, err := launch(r.dir, nil, r.command[0], "export", filepath.Join(r.dir, "export.jsonl"))
	if err != nil {
		return 0, 0, err
	}
	for {
		select {
		case <-p.exited:
			return peak, private, errors.Join(p.stop(), os.Remove(filepath.Join(r.dir, "export.jsonl")))
		case <-ctx.Done():
			return peak, private, errors.Join(ctx.Err(), p.stop())
		case <-time.After(2 * time.Millisecond):
		}
		// A process that has just ended has no figures.
		if nowPeak, nowPrivate, err := p.memory(); err == nil {
			peak, private = max(peak, nowPeak), max(private, nowPrivate)
		}
	}
}
