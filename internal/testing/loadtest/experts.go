package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// thinking is on a board while the bot is to move.
const thinking = "is thinking"

// experts plays the steady load, while other people keep expert bots thinking.
func (b *bench) experts(ctx context.Context) error {
	b.printf("\nexperts: the steady load, while %d people play the expert bot as fast as it moves\n", b.Experts)
	return b.with(ctx, b.parlor, b.standIn(), func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		var thoughts tally
		commands := []string{"/tictactoe variant:ultimate", "/connect4"}
		for i := range b.Experts {
			t := r.addTable()
			r.players.Go(func() { t.provoke(commands[i%len(commands)], rand.New(rand.NewPCG(uint64(i), 1)), &thoughts) })
		}
		if err := r.seat(ctx, b.Matches); err != nil {
			return err
		}
		thoughts.take()
		w, err := r.measure(ctx, b.Span)
		if err != nil {
			return err
		}
		bots := thoughts.take()
		var total time.Duration
		for _, took := range bots.boards {
			total += took
		}
		b.loadHeader()
		b.loadRow("other people", w)
		b.printf("  The bots made %d moves, the slowest in %s. On average %.1f were to move, and Parlor used %.2f cores.\n",
			len(bots.boards), millis(bots.boards.percentile(100)), ratio(total, w.span), ratio(w.cpu, w.span))
		b.wantOthersServed(w)
		return nil
	})
}

func (b *bench) wantOthersServed(w window) {
	slow := w.boards.percentile(99)
	b.target(w.clean() && slow <= 200*time.Millisecond, "other people's clicks within 200 ms at the 99th percentile: %s", millis(slow))
}

// provoke plays the expert bot at random, and notes how long each reply takes.
func (t *table) provoke(command string, rng *rand.Rand, thoughts *tally) {
	// A person may act five times a second.
	const pause = 210 * time.Millisecond
	var own tally
	for next := time.Now(); t.wait(time.Until(next)); {
		next = time.Now().Add(pause)
		moves := slices.DeleteFunc(t.board.Controls(), func(c playground.Control) bool {
			return c.Disabled || !strings.Contains(c.CustomID, ":play:") && !strings.Contains(c.CustomID, ":draft:")
		})
		var action *playground.Action
		if len(moves) == 0 {
			action, _ = t.host.Slash(t.channel, command, playground.Args{"difficulty": "expert"})
		} else {
			action, _ = t.host.Click(t.board, moves[rng.IntN(len(moves))].CustomID)
		}
		if t.board, _ = own.follow(action, false); !t.board.Has(thinking) {
			continue
		}
		began := time.Now()
		ctx, cancel := context.WithTimeout(context.Background(), outcomeWithin)
		t.board, _ = t.channel.WaitMessage(ctx, t.board.ID, func(m playground.Message) bool { return !m.Has(thinking) })
		cancel()
		thoughts.mu.Lock()
		thoughts.boards = append(thoughts.boards, time.Since(began))
		thoughts.mu.Unlock()
	}
}
