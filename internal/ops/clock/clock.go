// Package clock is where the bot reads the time, so that tests and the playground can skip ahead.
package clock

import "time"

// Clock tells the time, and waits.
type Clock interface {
	Now() time.Time
	After(time.Duration) <-chan time.Time
}

// System is the machine's clock.
type System struct{}

// Now is [time.Now].
func (System) Now() time.Time { return time.Now() }

// After is [time.After].
func (System) After(d time.Duration) <-chan time.Time { return time.After(d) }

// Skipped is how far a clock has been skipped ahead. That is time which has
// passed, unlike a step of the time of day. It is zero for [System].
func Skipped(c Clock) time.Duration {
	if skipper, ok := c.(interface{ Skipped() time.Duration }); ok {
		return skipper.Skipped()
	}
	return 0
}
