package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/chat"
)

// Shards picks this process's share of the gateway.
type Shards struct {
	// Count is the number of shards in all processes; 0 is as Discord advises.
	Count int
	// IDs are the shards to run here; none is all.
	IDs []int
}

// Events are called from a shard's read loop, in order, and must not block.
// Different shards call them concurrently. Any may be nil.
type Events struct {
	Interaction func(*chat.Interaction)
	// ChannelGone reports a deleted channel or thread.
	ChannelGone func(guild, channel string)
	// GuildLeft reports the bot's removal from a server, and not an outage.
	GuildLeft func(guild string)
	// Connected reports each change in whether all shards here are ready.
	Connected func(bool)
}

// maxFailedResumes in a row send a shard to the gateway's main address, since its
// session's own may be what is down. As many again make it give up the session.
const maxFailedResumes = 3

// gateway supervises the shards of one Listen.
type gateway struct {
	*Client
	events Events
	count  int // of shards in all processes

	mu      sync.Mutex
	missing int // shards here that are not ready

	quota quota
}

// Listen receives events until ctx ends, and then returns nil. It reconnects for
// as long as that can help; otherwise it returns an error that says the remedy.
func (c *Client) Listen(ctx context.Context, shards Shards, events Events) error {
	g := &gateway{Client: c, events: events, count: shards.Count}
	err := g.run(ctx, shards.IDs)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (g *gateway) run(ctx context.Context, ids []int) error {
	if g.count < 0 || g.count == 0 && len(ids) > 0 {
		return errors.New("discord.shard_count must be positive, and set whenever discord.shard_ids is")
	}
	for i, id := range ids {
		if id < 0 || id >= g.count || slices.Contains(ids[:i], id) {
			return fmt.Errorf("discord.shard_ids must be distinct numbers from 0 to %d", g.count-1)
		}
	}
	info, err := g.gatewayInfo(ctx)
	if err != nil {
		return err
	}
	if g.count == 0 {
		g.count = max(info.Shards, 1)
	}
	if len(ids) == 0 {
		for id := range g.count {
			ids = append(ids, id)
		}
	}
	g.missing, g.quota.shared = len(ids), len(ids) < g.count
	group, ctx := errgroup.WithContext(ctx)
	queues := map[int]*identifyQueue{}
	for _, id := range slices.Sorted(slices.Values(ids)) {
		key := id % max(info.SessionStartLimit.MaxConcurrency, 1)
		if queues[key] == nil {
			queues[key] = &identifyQueue{}
		}
		s := &shard{gateway: g, id: id, queue: queues[key]}
		first := s.queue.join() // here, so that the shards start in order
		group.Go(func() error { return s.run(ctx, first) })
	}
	return group.Wait()
}

func (g *gateway) setReady(ready bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	defer recoverPanic(g.log, "connected")
	was := g.missing == 0
	if ready {
		g.missing--
	} else {
		g.missing++
	}
	if is := g.missing == 0; is != was && g.events.Connected != nil {
		g.events.Connected(is)
	}
}

// shard is one connection after another, and what carries over between them.
type shard struct {
	*gateway
	id      int
	queue   *identifyQueue
	session session
}

// session is what a Resume needs. Its zero value calls for an Identify.
type session struct {
	id, url  string
	sequence int64
}

func (s *shard) run(ctx context.Context, next turn) error {
	failures, failedResumes := 0, 0
	for {
		conn := &connection{shard: s, address: s.session.url, handshakeDone: func() {}}
		if s.session.id == "" {
			var err error
			if conn.address, err = s.awaitIdentify(ctx, next); err != nil {
				return err
			}
			conn.handshakeDone = sync.OnceFunc(func() { s.endTurn(next, conn.interval != 0) })
		}
		err := conn.run(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if fatal := s.handleClose(err); fatal != nil {
			return fatal
		}

		switch failedResumes++; {
		case !conn.readyAt.IsZero() || s.session.id == "":
			failedResumes = 0
		case failedResumes == maxFailedResumes:
			info, err := s.gatewayInfo(ctx) // which also waits out an outage of the network
			if err != nil {
				return err
			}
			s.session.url = info.URL
		case failedResumes == 2*maxFailedResumes:
			s.session = session{}
		}
		if !conn.readyAt.IsZero() && time.Since(conn.readyAt) >= s.waits.stable {
			failures = 0
		}
		// The first try is at once, so that clicks made meanwhile are replayed in
		// time to be answered.
		var wait time.Duration
		if failures > 0 || errors.Is(err, errInvalidated) {
			wait = backoff(s.waits.reconnect, failures-1)
		}
		failures++
		s.log.Info("reconnecting to the gateway", "shard", s.id, "cause", s.redact(err.Error(), ""),
			"resume", s.session.id != "", "wait", wait.Round(time.Millisecond))
		if err := sleep(ctx, wait); err != nil {
			return err
		}
		if s.session.id == "" {
			next = s.queue.join()
		}
	}
}

// handleClose drops the session if a close code has ended it, and returns an error if
// connecting again cannot help.
func (s *shard) handleClose(err error) error {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok {
		return nil
	}
	var remedy string
	switch closed.Code {
	case 4003, 4007, 4009:
		s.session = session{}
		return nil
	case 4004:
		s.revoked.Store(true)
		return fmt.Errorf("the gateway closed with code 4004: %w", ErrBadToken)
	case 4010:
		remedy = "the shard is invalid: correct discord.shard_count and discord.shard_ids, or leave both unset"
	case 4011:
		remedy = "the bot needs more shards: raise discord.shard_count, or leave it unset, and start again"
	case 4012:
		remedy = "Discord no longer speaks this version of its API: upgrade Parlor"
	case 4013:
		remedy = "Discord does not know the intents asked for: upgrade Parlor"
	case 4014:
		remedy = "an intent is not granted: check the Bot page of Discord's developer portal, or upgrade Parlor"
	default:
		return nil
	}
	return fmt.Errorf("the gateway closed with code %d: %s", closed.Code, remedy)
}
