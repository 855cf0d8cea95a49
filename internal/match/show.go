package match

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// The pauses between the moves of a watched bot. At the shortest, the shows of a
// server stay within the rate limits of their interaction tokens, which outlast
// a demo.
const (
	ShortestPause = 2 * time.Second
	LongestPause  = 16 * time.Second
	defaultPause  = 4 * time.Second
	demoLength    = 10 * time.Minute
)

// Pace halves the pause between the moves of a watched bot, or doubles it.
func (h *Host) Pace(ctx context.Context, ix *chat.Interaction, id string, faster bool) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		m := c.Match
		if _, err := c.Seat(ix); err != nil || !m.ForShow() {
			return err
		}
		pause := min(m.Pause.Duration()*2, LongestPause)
		if faster {
			pause = max(m.Pause.Duration()/2, ShortestPause)
		}
		m.Pause = records.ToMillis(pause)
		for i := range m.Turns {
			m.Turns[i].Think = c.now.Add(pause)
		}
		c.touch()
		return nil
	})
}
