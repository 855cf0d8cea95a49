package bot

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
)

// eventTimeout bounds what follows from a gateway event other than an interaction.
const eventTimeout = time.Minute

// intake takes interactions from the gateway or over HTTP until the context ends
// or the intake fails for good, and then waits a little for those in hand.
func (s *service) intake(ctx context.Context, listener net.Listener) error {
	handling, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	inHand := newCrew()
	sources, ctx := errgroup.WithContext(ctx)
	defer context.AfterFunc(ctx, func() { time.AfterFunc(drainTime, abandon) })()

	var endpoint http.Handler
	if key := s.cfg.Discord.PublicKey; key != "" {
		var err error
		endpoint, err = discord.Endpoint(key, time.Now, s.log, func(ix *chat.Interaction) { s.receive(handling, ix) })
		if err != nil {
			return err
		}
		s.setConnected(true)
		sources.Go(func() error {
			s.client.WatchToken(ctx)
			return nil
		})
	} else {
		shards := discord.Shards{Count: s.cfg.Discord.ShardCount, IDs: s.cfg.Discord.ShardIDs}
		sources.Go(func() error {
			if s.arrival != nil {
				select {
				case <-s.arrival:
				case <-ctx.Done():
				}
			}
			return s.client.Listen(ctx, shards, s.events(handling, inHand))
		})
	}
	if listener != nil {
		sources.Go(func() error { return s.serve(ctx, listener, endpoint) })
	}
	err := sources.Wait()
	inHand.finish()
	return err
}

// receive completes what an interaction says of its channels, and handles it.
func (s *service) receive(ctx context.Context, ix *chat.Interaction) {
	s.client.CheckThreads(ctx, ix)
	s.handle(ctx, ix)
}

// events hands each event to a goroutine, since the gateway must not wait.
func (s *service) events(ctx context.Context, inHand *crew) discord.Events {
	follow := func(what string, work func(context.Context) error) {
		inHand.start(func() {
			ctx, cancel := context.WithTimeout(ctx, eventTimeout)
			defer cancel()
			if err := work(ctx); err != nil {
				s.log.Error("an event could not be followed up", "event", what, "error", err)
			}
		})
	}
	return discord.Events{
		Interaction: func(ix *chat.Interaction) { inHand.start(func() { s.receive(ctx, ix) }) },
		ChannelGone: func(guild, channel string) {
			follow("channel deleted", func(ctx context.Context) (err error) {
				for _, gone := range s.channelGone {
					err = errors.Join(err, gone(ctx, guild, channel))
				}
				return err
			})
		},
		GuildLeft: func(guild string) {
			follow("removed from a server", func(ctx context.Context) error { return s.privacy.Left(ctx, guild) })
		},
		Connected: s.setConnected,
	}
}

func (s *service) setConnected(connected bool) {
	s.connected.Store(connected)
	s.host.SetPlayable(connected)
}
