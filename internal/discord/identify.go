package discord

import (
	"context"
	"sync"
	"time"
)

// lane is the queue of shards that share an identify key. Discord takes one
// identify from it every five seconds.
type lane struct {
	mu   sync.Mutex
	last chan time.Time // the done of the latest turn
}

// turn is a place in a lane.
type turn struct {
	// after yields when the turn before ended, and is nil for the first.
	after <-chan time.Time
	done  chan<- time.Time
}

func (l *lane) join() turn {
	l.mu.Lock()
	defer l.mu.Unlock()
	after := l.last
	l.last = make(chan time.Time, 1)
	return turn{after, l.last}
}

// awaitIdentify waits until the shard may identify, and returns where. The turn
// lasts until settled is called, once the attempt has an outcome: timing the
// next from then holds however long this one spent on the way. An error ends
// every shard, and so need not end the turn.
func (s *shard) awaitIdentify(ctx context.Context, t turn) (address string, settled func(), err error) {
	var wait time.Duration
	if t.after != nil {
		select {
		case ended := <-t.after:
			wait = time.Until(ended.Add(s.waits.identify))
		case <-ctx.Done():
			return "", nil, ctx.Err()
		}
	}
	for {
		if err := sleep(ctx, wait); err != nil {
			return "", nil, err
		}
		// Discord is asked each time, since other processes, and this one before
		// a crash, draw on the same daily quota. Exceeding it resets the token,
		// so the last hundredth is left for races between them.
		advice, err := s.advice(ctx)
		if err != nil {
			return "", nil, err
		}
		quota := advice.SessionStartLimit
		if quota.Remaining-int(s.pending.Add(1)) >= quota.Total/100 {
			return advice.URL, sync.OnceFunc(func() {
				s.pending.Add(-1)
				t.done <- time.Now()
			}), nil
		}
		s.pending.Add(-1)
		wait = max(time.Duration(quota.ResetAfter)*time.Millisecond, s.waits.identify)
		s.log.Error("the daily quota of gateway logins is spent; waiting for it to reset", "shard", s.id, "wait", wait)
	}
}
