package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// slowSync is what each sync is delayed by, to stand for a slow disk.
const slowSync = 10 * time.Millisecond

// votes has a whole channel vote on one match at the same moment.
func (b *bench) votes(ctx context.Context) error {
	b.printf("\nvotes: %d people vote on one match at once\n", b.Voters)
	b.row("", "counted", "deferred", "late/lost", "answered by", "told by")
	if _, err := b.poll(ctx, "this disk"); err != nil {
		return err
	}
	strace, err := exec.LookPath("strace")
	if err != nil || b.Postgres != "" {
		b.printf("  A slow disk is not measured: that takes strace, and a store in a file.\n")
		return nil
	}
	// With -D the bot stays this process's child.
	p, err := b.poll(ctx, fmt.Sprintf("%v more a sync", slowSync), strace, "-D", "-f", "--seccomp-bpf", "-o", os.DevNull,
		"-e", "trace=fdatasync,fsync", "-e", fmt.Sprint("inject=fdatasync,fsync:delay_exit=", slowSync.Microseconds()))
	if err == nil {
		b.target(len(p.receipts) == b.Voters, "every vote answered within 3 s and counted: %d of %d", len(p.receipts), b.Voters)
	}
	return err
}

// ballots is how a vote went. An answer may be a mere acknowledgement.
type ballots struct {
	answers, receipts    waits
	deferred, unanswered int
}

func (b *bench) poll(ctx context.Context, name string, wrapper ...string) (p ballots, err error) {
	opts := b.standIn()
	opts.History = 2 * b.Voters
	err = b.with(ctx, b.parlor, opts, func(r *rig) error {
		r.command = slices.Concat(wrapper, r.command)
		if err := r.start(ctx); err != nil {
			return err
		}
		board, err := r.channelMatch(ctx)
		if err != nil {
			return err
		}
		var (
			mu     sync.Mutex
			voters sync.WaitGroup
		)
		defer voters.Wait()
		for i := range b.Voters {
			action, err := r.AddPerson(fmt.Sprint("Voter", i), r.Home).ClickStale(board, board.Controls()[i%len(script)].CustomID)
			if err != nil {
				return err
			}
			voters.Go(func() {
				first, took, counted := receipt(ctx, action)
				mu.Lock()
				defer mu.Unlock()
				switch p.answers = append(p.answers, first.Latency); first.Type {
				case 0:
					p.unanswered++
				case playground.DeferUpdate:
					p.deferred++
				}
				if counted {
					p.receipts = append(p.receipts, took)
				}
			})
		}
		return nil
	})
	if err == nil {
		b.row(name, strconv.Itoa(len(p.receipts)), strconv.Itoa(p.deferred), strconv.Itoa(p.unanswered),
			millis(p.answers.percentile(100)), millis(p.receipts.percentile(100)))
	}
	return p, err
}

// receipt waits until a voter is told that the vote is in. The first answer is
// zero if none came in time.
func receipt(ctx context.Context, vote *playground.Action) (first playground.Answer, took time.Duration, counted bool) {
	ctx, cancel := context.WithTimeout(ctx, outcomeWithin)
	defer cancel()
	first, err := vote.Wait(ctx)
	told, acknowledged := first.Message, time.Now()
	if first.Type == playground.DeferUpdate {
		told, err = vote.FollowUp(ctx)
	}
	return first, first.Latency + time.Since(acknowledged), err == nil && told.Has("Your vote")
}

// channelMatch starts a match between two channels, and returns the board of the
// one that is to move.
func (r *rig) channelMatch(ctx context.Context) (board playground.Message, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if _, err := r.Alex.Slash(r.Red, "/versus channel game:tictactoe", playground.Args{"opponent": r.Blue.ID}); err != nil {
		return board, err
	}
	invitation, err := r.Blue.Wait(ctx, func(m playground.Message) bool { return len(m.Rows) > 0 })
	if err != nil {
		return board, fmt.Errorf("wait for the invitation: %w", err)
	}
	if _, err := r.Sam.Click(invitation, "Accept"); err != nil {
		return board, err
	}
	for _, channel := range []*playground.Channel{r.Red, r.Blue} {
		board, err = channel.Wait(ctx, func(m playground.Message) bool { return m.Has("to move") })
		if err != nil || board.Has("can vote") {
			break
		}
	}
	return board, err
}
