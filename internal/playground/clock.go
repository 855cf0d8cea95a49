package playground

import (
	"context"
	"errors"
	"time"
)

const (
	maxSkip = 7 * 24 * time.Hour
	// skipStep is the time that a round of steps takes within a skip. It is less than
	// the shortest clock, and more than a double tap.
	skipStep = 3 * time.Second
	// skipEffort is the most real time for which members play within one skip.
	skipEffort = 20 * time.Second
)

// skip moves the clock on. The members play through that time, so that they do not lose on it.
func (c *crowd) skip(ctx context.Context, left time.Duration) error {
	if left <= 0 || left > maxSkip {
		return errors.New("the clock moves only forward, and by a week at most")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	playing, cancel := context.WithTimeout(ctx, skipEffort)
	defer cancel()
	for left > 0 {
		step := left
		if playing.Err() == nil && c.round(playing) {
			step = min(left, skipStep)
		}
		if err := c.Skip(step); err != nil {
			return err
		}
		left -= step
		c.s.edit(func() {}) // which tells the pages the time
	}
	return nil
}
