package discord

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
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
// lasts until it is ended, once the attempt has an outcome: timing the
// next from then holds however long this one spent on the way. An error ends
// every shard, and so need not end the turn.
func (s *shard) awaitIdentify(ctx context.Context, t turn) (address string, err error) {
	var wait time.Duration
	if t.after != nil {
		select {
		case ended := <-t.after:
			wait = time.Until(ended.Add(s.waits.identify))
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	for {
		if err := sleep(ctx, wait); err != nil {
			return "", err
		}
		advice, err := s.advice(ctx)
		if err != nil {
			return "", err
		}
		if s.quota.spend() {
			return advice.URL, nil
		}
		wait = max(time.Duration(advice.SessionStartLimit.ResetAfter)*time.Millisecond, s.waits.identify)
		s.log.Error("the daily quota of gateway logins is spent; waiting for it to reset", "shard", s.id, "wait", wait)
	}
}

// endTurn lets the next shard go, at once if this one never got to identify.
func (s *shard) endTurn(t turn, identified bool) {
	s.quota.pending.Add(-1)
	var at time.Time
	if identified {
		at = time.Now()
	}
	t.done <- at
}

// quota tracks the day's identifies. Discord resets the token of a bot that
// exceeds them, and it alone knows what other processes have spent, or this one
// before a crash.
type quota struct {
	shared  bool         // with processes that run the other shards
	pending atomic.Int64 // identifies under way, which Discord has yet to count

	mu     sync.Mutex
	advice discordgo.GatewayBotResponse // less what has been spent since
	asked  time.Time
}

func (q *quota) spend() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	limit, reserve := &q.advice.SessionStartLimit, 0
	if q.shared { // two processes can both be told of the last one
		reserve = limit.Total / 100
	}
	if limit.Total > 0 && limit.Remaining <= reserve { // a proxy may report no quota
		return false
	}
	limit.Remaining--
	q.pending.Add(1)
	return true
}

// advice asks where and how to connect, until Discord says. Shards that identify
// together share one answer, since the route's own limit is low.
func (g *gateway) advice(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	q := &g.quota
	q.mu.Lock()
	defer q.mu.Unlock()
	if time.Since(q.asked) < g.waits.identify {
		return q.advice, nil
	}
	for failures := 0; ; failures++ {
		var advice discordgo.GatewayBotResponse
		pending := int(q.pending.Load())
		err := g.get(ctx, "gateway", "/gateway/bot", &advice)
		if err == nil {
			advice.SessionStartLimit.Remaining -= pending
			q.advice, q.asked = advice, time.Now()
		}
		if err == nil || errors.Is(err, ErrBadToken) || ctx.Err() != nil {
			return advice, err
		}
		g.log.Warn("cannot find the gateway; trying again", "error", err)
		if err := sleep(ctx, backoff(g.waits.reconnect, failures)); err != nil {
			return advice, err
		}
	}
}
