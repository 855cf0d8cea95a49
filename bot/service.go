package bot

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/archive"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ops/operate"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/pieces"
	"github.com/parlor/parlor/internal/wiring"
	"github.com/parlor/parlor/storage"
)

// At shutdown, interactions in hand get drainTime, and then boards get as long.
const drainTime = 3 * time.Second

// patience is how much of an interaction's 3 s its handler may use. Deferring
// costs a second call, so it is the exception.
const patience = 1500 * time.Millisecond

// service is one run of the bot.
type service struct {
	cfg      Config
	hosted   []games.Game
	clock    clock.Clock
	open     func(context.Context, StorageConfig) (storage.Store, error)
	log      *slog.Logger
	out      io.Writer
	patience time.Duration
	// callbackWait, if set, replaces the client's own limit on an attempt to answer.
	callbackWait time.Duration
	// arrival, if set, is closed when someone comes to play. Until then the bot stays off the gateway, so no clock runs.
	arrival <-chan struct{}
	// installEmoji, if set, takes every piece at the start, so that none has to be uploaded.
	installEmoji func(name string, png []byte)

	// The rest is set as the bot starts.
	metrics *metrics
	store   storage.Store
	client  *discord.Client
	pieces  *pieces.Library
	parts
	// connected says whether interactions can arrive.
	connected atomic.Bool
}

func (s *service) run(ctx context.Context) (err error) {
	defer func() {
		// Being stopped while starting is no failure.
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			err = nil
		}
	}()
	all, err := catalog.New(s.hosted)
	if err != nil {
		return err
	}
	if s.store, err = s.open(ctx, s.cfg.Storage); err != nil {
		return err
	}
	s.store = records.Monitored(s.store, s.log)
	defer func() { err = errors.Join(err, s.store.Close()) }()
	if err := records.Prepare(ctx, s.store); err != nil {
		return err
	}
	listener, err := s.listen(ctx)
	if err != nil {
		return err
	}
	if listener != nil {
		defer func() { _ = listener.Close() }() // a second Close is harmless
	}
	s.metrics = newMetrics()
	s.client, err = discord.New(discord.Options{
		Token: s.cfg.Discord.Token, APIURL: s.cfg.Discord.APIURL, CallbackWait: s.callbackWait, Log: s.log, Observe: s.metrics.call,
	})
	if err != nil {
		return err
	}
	defer s.client.Close()
	if err := s.wire(ctx, all); err != nil {
		return err
	}

	// A start that fails says one line, so the log begins only here.
	s.log.Info("started", "version", operate.Version(), "store", operate.StoreName(s.cfg.Storage))
	s.addGauges()

	// The workers outlive the intake, since interactions in hand still need them.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	for _, work := range s.workers {
		workers.Go(func() { work(working) })
	}
	workers.Go(func() { archive.RunBackups(working, s.store, s.cfg.Backup, s.log) })
	defer operate.Share(s.cfg.Storage, s.store, s.health, s.log)()

	err = s.intake(ctx, listener)

	stop()
	workers.Wait()
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	s.courier.Close(closing)
	if err == nil {
		s.log.Info("stopped")
	}
	return err
}

func (s *service) links() wiring.Links { return wiring.Links(s.cfg.Links) }
