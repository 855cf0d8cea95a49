// Package clocktest has a clock for tests that talk over real sockets.
package clocktest

import (
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/ops/clock"
)

// Clock runs like the machine's, and can be skipped ahead or stepped. Its zero value works.
type Clock struct {
	clock.Skipper
	stepped atomic.Int64
}

// Now is the time, with all skips and steps added.
func (c *Clock) Now() time.Time { return c.Skipper.Now().Add(time.Duration(c.stepped.Load())) }

// Step sets the time of day forward or back, as NTP or an operator would. No
// time passes, so no wait ends.
func (c *Clock) Step(d time.Duration) { c.stepped.Add(int64(d)) }
