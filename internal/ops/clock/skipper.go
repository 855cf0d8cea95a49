package clock

import (
	"sync"
	"time"
)

// Skipper runs like the machine's clock, and can be skipped ahead. Its zero value works.
type Skipper struct {
	mu      sync.Mutex
	skew    time.Duration
	waiters map[*time.Timer]time.Time
}

// Now is the time, with all skips added.
func (c *Skipper) Now() time.Time { return time.Now().Add(c.Skipped()) }

// Skipped is the sum of all skips.
func (c *Skipper) Skipped() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.skew
}

// After fires when d has passed or been skipped.
func (c *Skipper) After(d time.Duration) <-chan time.Time {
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
func (c *Skipper) Skip(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skew += d
	now := time.Now().Add(c.skew)
	for timer, due := range c.waiters {
		timer.Reset(due.Sub(now))
	}
}
