package playground

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	maxSkip = 7 * 24 * time.Hour
	// skipStep is the time that a round of steps takes within a skip. It is less than
	// the shortest clock, and more than a double tap.
	skipStep = 3 * time.Second
	// skipRest is the real time that the bot gets to notice each such step.
	skipRest = 10 * time.Millisecond
	// skipEffort is the most real time that one skip takes.
	skipEffort = 10 * time.Second
)

// skip moves the clock on. The members play through that time, so that they do not lose
// on it, and the clock stops short if that takes too long.
func (c *crowd) skip(ctx context.Context, d time.Duration) error {
	if d <= 0 || d > maxSkip {
		return errors.New("the clock moves only forward, and by a week at most")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for left, began := d, time.Now(); left > 0; c.s.sleep(skipRest) {
		step := left
		if c.round(ctx) {
			step = min(left, skipStep)
		}
		if ctx.Err() != nil || time.Since(began) > skipEffort {
			return fmt.Errorf("the clock stopped after %v, as the simulated members are still playing. Press again to go on", d-left)
		}
		if err := c.Skip(step); err != nil {
			return err
		}
		left -= step
		c.s.edit(func() {}) // which tells the pages the time
	}
	return nil
}
