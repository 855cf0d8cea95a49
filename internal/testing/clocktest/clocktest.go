// Package clocktest has a clock for tests that talk over real sockets.
package clocktest

import (
	"sync"
	"time"
)

// Clock runs like the machine's, and can be skipped ahead. Its zero value works.
type Clock struct {
	mu      sync.Mutex
	skew    time.Duration
	stepped time.Duration
	waiters map[*time.Timer]time.Time
}

// Now is the time, with all skips and steps added.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Add(c.skew + c.stepped)
}

// Step sets the time of day forward or back, as NTP or an operator would. No
// time passes, so no wait ends.
func (c *Clock) Step(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stepped += d
}

// Skipped is the sum of all skips.
func (c *Clock) Skipped() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.skew
}

// After fires when d has passed or been skipped.
func (c *Clock) After(d time.Duration) <-chan time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now().Add(c.skew)
	for timer, due := range c.waiters {
		if due.Before(now) {
			delete(c.waiters, timer)
		}
	}
	if c.waiters == nil {
		c.waiters = make(map[*time.Timer]time.Time)
	}
	timer := time.NewTimer(d)
	c.waiters[timer] = now.Add(d)
	return timer.C
}

// Skip moves the clock ahead.
func (c *Clock) Skip(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skew += d
	now := time.Now().Add(c.skew)
	for timer, due := range c.waiters {
		timer.Reset(due.Sub(now))
	}
}
