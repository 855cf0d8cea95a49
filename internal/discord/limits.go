package discord

import (
	"context"
	"maps"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"
)

const (
	// callsPerWindow is Discord's limit on calls with the bot's token.
	callsPerWindow = 50
	// globalBucket is the bucket of all such calls.
	globalBucket = "*"
)

// limits knows when a call may be made. Unlike discordgo's limiter it holds
// only the buckets that are empty now, and never locks one during a call.
type limits struct {
	// slots holds the time at which each idle slot is next free. A slot rests
	// for a whole window after its answer, so that however the network bunches
	// calls, Discord never counts too many.
	slots chan time.Time

	mu      sync.Mutex
	paused  map[string]time.Time // by bucket
	sweepAt int                  // the size at which past pauses are dropped
	bans    int                  // in a row
}

func newLimits() *limits {
	l := &limits{slots: make(chan time.Time, callsPerWindow), paused: map[string]time.Time{}}
	for range callsPerWindow {
		l.slots <- time.Time{}
	}
	return l
}

// acquire waits for a slot, which the caller must release.
func (l *limits) acquire(ctx context.Context) error {
	select {
	case free := <-l.slots:
		err := sleep(ctx, time.Until(free))
		if err != nil {
			l.slots <- free
		}
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *limits) release(rest time.Duration) { l.slots <- time.Now().Add(rest) }

// pause empties a bucket for at least d.
func (l *limits) pause(bucket string, d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if len(l.paused) >= l.sweepAt {
		maps.DeleteFunc(l.paused, func(_ string, until time.Time) bool { return until.Before(now) })
		l.sweepAt = 2*len(l.paused) + 64
	}
	if until := now.Add(d); until.After(l.paused[bucket]) {
		l.paused[bucket] = until
	}
}

// wait is how long a bucket stays empty.
func (l *limits) wait(bucket string) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(0, time.Until(l.paused[bucket]))
}

// ban stops calls with the bot's token, for longer each time that the ban turns
// out to be still in force.
func (l *limits) ban(first, atLeast time.Duration) {
	l.mu.Lock()
	if time.Now().After(l.paused[globalBucket]) { // calls in flight together count once
		l.bans++
	}
	d := max(atLeast, backoff(first, l.bans-1))
	l.mu.Unlock()
	l.pause(globalBucket, d)
}

// banned says whether the address was banned, with no successful call since.
func (l *limits) banned() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.bans > 0
}

func (l *limits) unban() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bans = 0
}

// backoff doubles first n times, up to 64-fold, and adds up to a quarter.
func backoff(first time.Duration, n int) time.Duration {
	d := first << min(max(n, 0), 6)
	return d + rand.N(d/4+1)
}

func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// seconds converts a wait that Discord asks for, up to an hour.
func seconds(s float64) time.Duration {
	if s > 0 {
		return time.Duration(min(s, 3600) * float64(time.Second))
	}
	return 0
}

func headerSeconds(value string) time.Duration {
	s, _ := strconv.ParseFloat(value, 64) // an absent header asks for no wait
	return seconds(s)
}
