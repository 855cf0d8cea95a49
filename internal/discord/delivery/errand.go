package delivery

import "context"

// Errand makes a call that belongs to a place and paints nothing, unless one for that
// place is under way. It does not block, and takes its turn in the backlog. A failed
// errand is left to its owner's wake-up.
func (c *Courier) Errand(at Place, do func(context.Context) error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.errands[at] {
		return
	}
	c.errands[at] = true
	c.spawn(func() {
		// Errands are not under the limit of the channel's messages, so they line up apart.
		e := &entry{Place: Place{Topic: at.Topic, Channel: at.Channel + "/errands"}}
		turn, admitted := c.queue(e)
		if admitted {
			ctx, cancel := context.WithTimeout(c.ctx, attemptTimeout)
			defer cancel()
			if err := do(ctx); err != nil && c.ctx.Err() == nil {
				c.log.Warn("a call is still owed, and will be tried again", "subject", at.Topic, "channel", at.Channel, "error", err)
			}
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if delete(c.errands, at); turn {
			c.backlog.leave(e.Channel)
		}
	})
}
