package live

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// threadPatience is how long a match waits for a thread that Discord neither starts
// nor refuses. It is then played in its channel.
const threadPatience = time.Minute

// tendThread starts or archives the thread of a channel's board, if that is still owed.
func (c *Courier) tendThread(ctx context.Context, id, channel string) error {
	scene, err := c.host.Scene(ctx, id)
	if errors.Is(err, match.ErrGone) {
		return nil
	} else if err != nil {
		return err
	}
	switch b := scene.Match.Board(channel); {
	case b == nil || !b.OwesThread():
		return nil
	case b.Thread == records.ThreadWanted:
		return c.startThread(ctx, scene, b)
	}
	// Discord archives an idle thread by itself in the end, so a refusal is final.
	if err := c.client.ArchiveThread(ctx, channel); err != nil && !refused(err) {
		return err
	}
	return c.host.Archived(ctx, id, channel)
}

func (c *Courier) startThread(ctx context.Context, scene match.Scene, b *records.Board) error {
	m := scene.Match
	// Time must be left to store the outcome.
	call, cancel := context.WithTimeout(ctx, threadPatience/3)
	defer cancel()
	thread, err := c.client.StartThread(call, b.Channel, b.Message, c.artist.ThreadName(m, b))
	if err != nil {
		if !refused(err) && scene.Now().Sub(m.Began) < threadPatience {
			return err
		}
		c.log.Info("a match gets no thread, and is played in its channel", "match", m.ID, "channel", b.Channel, "error", err)
	}
	return c.host.Threaded(ctx, m.ID, b.Channel, thread)
}

// refused says whether the same call would only fail again.
func refused(err error) bool {
	return errors.Is(err, discord.ErrNoAccess) || errors.Is(err, discord.ErrInvalid) ||
		errors.Is(err, discord.ErrMessageGone) || errors.Is(err, discord.ErrChannelGone)
}
