package discord

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// identifyQueue is the queue of shards that share an identify key. Discord takes one
// identify from it every five seconds.
type identifyQueue struct {
	mu   sync.Mutex
	last chan time.Time // receives the time at which the latest turn ends
}

// turn is a place in an identifyQueue.
type turn struct {
	// after yields when the turn before ended, and is nil for the first.
	after <-chan time.Time
	done  chan<- time.Time
}

func (l *identifyQueue) join() turn {
	l.mu.Lock()
	defer l.mu.Unlock()
	after := l.last
	l.last = make(chan time.Time, 1)
	return turn{after, l.last}
}

// awaitIdentify waits until the shard may identify, and returns where. The caller
// ends the turn when the handshake has succeeded or failed. The next turn is timed
// from then, so a slow network cannot bring two identifies closer together. An
// error stops every shard, so the turn need not be ended after one.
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
		info, err := s.gatewayInfo(ctx)
		if err != nil {
			return "", err
		}
		if s.quota.spend() {
			return info.URL, nil
		}
		wait = max(time.Duration(info.SessionStartLimit.ResetAfter)*time.Millisecond, s.waits.identify)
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

	mu    sync.Mutex
	info  discordgo.GatewayBotResponse // less what has been spent since
	asked time.Time
}

func (q *quota) spend() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	limit, reserve := &q.info.SessionStartLimit, 0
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

// gatewayInfo asks where and how to connect, until Discord says. Shards that identify
// together share one answer, since the route's own limit is low.
func (g *gateway) gatewayInfo(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	q := &g.quota
	q.mu.Lock()
	defer q.mu.Unlock()
	if time.Since(q.asked) < g.waits.identify {
		return q.info, nil
	}
	for failures := 0; ; failures++ {
		var info discordgo.GatewayBotResponse
		pending := int(q.pending.Load())
		err := g.get(ctx, "gateway", "/gateway/bot", &info)
		if err == nil {
			info.SessionStartLimit.Remaining -= pending
			q.info, q.asked = info, time.Now()
		}
		if err == nil || errors.Is(err, ErrBadToken) || ctx.Err() != nil {
			return info, err
		}
		g.log.Warn("cannot find the gateway; trying again", "error", err)
		if err := sleep(ctx, backoff(g.waits.reconnect, failures)); err != nil {
			return info, err
		}
	}
}
