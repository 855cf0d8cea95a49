package delivery

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/discord"
)

// sendNotices drops a notice that Discord refuses, and leaves the channel route
// open, since a bot that may not post can still edit.
func (c *Courier) sendNotices(ctx context.Context, e *entry, notices []Notice) error {
	var r route
	c.locked(e, func(now time.Time) { r, notices = e.route(now), e.unsent(notices) })
	for _, n := range notices {
		o, err := c.post(ctx, e.Place, r, n.ID, n.Draw())
		switch {
		case errors.Is(err, discord.ErrInvalid):
			c.log.Error("Discord refused a message", "subject", e.Topic, "error", err)
		case errors.Is(err, discord.ErrNoAccess):
			c.log.Info("the bot cannot post in a channel, so a ping is dropped", "subject", e.Topic, "channel", e.Channel, "error", err)
		case err != nil:
			return err
		}
		c.locked(e, func(time.Time) { e.sent(n, o.handle) })
	}
	return nil
}

// removeNotices deletes the notices that are stale, and gives up on any that is out
// of reach.
func (c *Courier) removeNotices(ctx context.Context, e *entry, stale []string) error {
	for _, message := range stale {
		var (
			r    route
			owed bool
		)
		c.locked(e, func(now time.Time) { r, owed = e.routeToNotice(now, message) })
		if !owed {
			continue
		}
		if err := c.delete(ctx, e.Place, r); err != nil && !hopeless(err) {
			return err
		}
		c.locked(e, func(time.Time) { e.deleted(message) })
	}
	return nil
}
