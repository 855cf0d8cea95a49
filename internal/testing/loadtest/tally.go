package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// outcomeWithin is how long a player waits for what an acknowledgement promised.
const outcomeWithin = 30 * time.Second

// counts says how interactions went.
type counts struct {
	// boards has the time from each click until its board was shown, and moves
	// counts those of them that were moves.
	boards waits
	moves  int
	// busy has the waits of those that the bot turned away as too many, and busyMoves
	// counts those of them that were moves.
	busy      waits
	busyMoves int
	// refused counts other private answers, and unanswered the late and the lost.
	refused, unanswered int
}

// clean says whether every click got its board.
func (c counts) clean() bool { return len(c.busy)+c.refused+c.unanswered == 0 }

type waits []time.Duration

// percentile sorts the waits. With none it is 0.
func (w waits) percentile(p int) time.Duration {
	if len(w) == 0 {
		return 0
	}
	slices.Sort(w)
	return w[max(0, (len(w)*p+99)/100-1)]
}

// tally gathers counts from many players.
type tally struct {
	mu sync.Mutex
	counts
}

// take returns the counts so far, and starts afresh.
func (t *tally) take() counts {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken := t.counts
	t.counts = counts{}
	return taken
}

// follow waits for an action's outcome and counts it. It returns the board, if
// the action got one. A nil action is one that a client could not make.
func (t *tally) follow(action *playground.Action, move bool) (board playground.Message, ok bool) {
	var (
		answer playground.Answer
		err    error
	)
	if action != nil {
		answer, err = outcome(action)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case err != nil:
		t.unanswered++
	case answer.Private && answer.Message.Has("very busy"):
		if t.busy = append(t.busy, answer.Latency); move {
			t.busyMoves++
		}
	case answer.Private || action == nil:
		t.refused++
	default:
		if t.boards = append(t.boards, answer.Latency); move {
			t.moves++
		}
		return answer.Message, true
	}
	return board, false
}

// outcome follows an acknowledgement to its answer, and adds that to its Latency.
func outcome(action *playground.Action) (playground.Answer, error) {
	// The stand-in itself gives up on a first answer.
	answer, err := action.Wait(context.Background())
	if err != nil || answer.Type != playground.DeferUpdate && answer.Type != playground.DeferReply {
		return answer, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), outcomeWithin)
	defer cancel()
	acknowledged := time.Now()
	answer, err = action.Outcome(ctx)
	answer.Latency += time.Since(acknowledged)
	return answer, err
}
