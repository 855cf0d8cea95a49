package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// onSlowDisk returns Parlor with each of its syncs delayed, or says why that cannot be had.
func (b *bench) onSlowDisk(delay time.Duration) (slowed contender, ok bool) {
	strace, err := exec.LookPath("strace")
	if err != nil || b.Postgres != "" {
		b.printf("  A slow disk is not measured: that takes strace, and a store in a file.\n")
		return slowed, false
	}
	// With -D the bot stays this process's child.
	wrapper := []string{
		strace, "-D", "-f", "--seccomp-bpf", "-o", os.DevNull,
		"-e", "trace=fdatasync,fsync", "-e", fmt.Sprint("inject=fdatasync,fsync:delay_exit=", delay.Microseconds()),
	}
	return contender{name: fmt.Sprint(delay, " a sync"), command: slices.Concat(wrapper, b.parlor.command)}, true
}

// fetchPieces has Parlor upload its pieces once, so that every later stand-in starts with them.
func (b *bench) fetchPieces(ctx context.Context) error {
	opts := b.standIn()
	opts.NoRateLimits, opts.Latency = true, 0
	return b.with(ctx, b.parlor, opts, func(r *rig) error {
		// Uploads pause for a second at a time, to keep within Discord's limit.
		err := r.start(ctx)
		for had := -1; err == nil && len(b.pieces) > had; b.pieces = r.Emoji() {
			had, err = len(b.pieces), sleep(ctx, 2*time.Second)
		}
		return err
	})
}

// settle waits until the bot has done what it does at its start, such as drawing its pieces.
func (r *rig) settle(ctx context.Context) error {
	const (
		look = 300 * time.Millisecond
		idle = look / 20
	)
	for before := -look; ; {
		now, err := cpuTime(r.bot.cmd.Process.Pid)
		if err != nil || now-before <= idle {
			return err
		}
		if before = now; sleep(ctx, look) != nil {
			return ctx.Err()
		}
	}
}
