package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/commands"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/board"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/clock"
	"github.com/parlor/parlor/internal/delivery"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/host"
	"github.com/parlor/parlor/internal/housekeeping"
	"github.com/parlor/parlor/internal/records"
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

	// The rest is set as the bot starts.
	metrics *metrics
	store   storage.Store
	client  *discord.Client
	host    *host.Host
	courier *delivery.Courier
	keeper  *housekeeping.Keeper
	handle  func(context.Context, *chat.Interaction)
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
	s.metrics = newMetrics(&s.connected)
	s.client, err = discord.New(discord.Options{Token: s.cfg.Discord.Token, APIURL: s.cfg.Discord.APIURL, Log: s.log, Observe: s.metrics.call})
	if err != nil {
		return err
	}
	defer s.client.Close()
	if err := s.wire(ctx, all); err != nil {
		return err
	}

	// The workers outlive the intake, since interactions in hand still need them.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	workers.Go(func() { s.host.Run(working) })
	workers.Go(func() { s.courier.Run(working) })
	workers.Go(func() { s.keeper.Run(working) })
	workers.Go(func() { archive.RunBackups(working, s.store, s.cfg.Backup, s.log) })

	err = s.intake(ctx, listener)

	stop()
	workers.Wait()
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	s.courier.Close(closing)
	return err
}

// wire logs in, builds the parts and registers the commands.
func (s *service) wire(ctx context.Context, all catalog.Catalog) error {
	app, err := s.client.Login(ctx)
	if err != nil {
		return err
	}
	s.host, err = host.New(ctx, host.Options{
		Store: s.store, Catalog: all, Clock: s.clock, Log: s.log,
		Bot:      chat.User{ID: app.BotID, Name: app.BotName, Bot: true},
		Owed:     func(scene host.Scene) { s.courier.Owed(scene) },
		Finished: s.metrics.finished,
	})
	if err != nil {
		return err
	}
	artist := &board.Artist{Catalog: all, Host: s.host, Printer: message.NewPrinter(language.English), Log: s.log}
	s.courier = delivery.New(s.client, artist, s.clock, s.log, s.patience)
	s.keeper = &housekeeping.Keeper{Store: s.store, Artist: artist, Client: s.client, Clock: s.clock, Log: s.log}
	declared, handle, err := commands.New(wiring.Parts{
		Store: s.store, Artist: artist, Courier: s.courier, Client: s.client, Clock: s.clock, Log: s.log, Observe: s.metrics.interaction,
	})
	if err != nil {
		return err
	}
	s.handle = handle
	if err := s.client.Register(ctx, declared); err != nil {
		return fmt.Errorf("register the commands: %w", err)
	}
	if app.EndpointURL != "" && s.cfg.Discord.PublicKey == "" {
		s.log.Warn("no interaction will arrive: clear the Interactions Endpoint URL in the developer portal, or set discord.public_key")
	}
	_, err = fmt.Fprintf(s.out, "%s is logged in. Add it to a server with this link:\n%s\n", app.BotName, discord.InviteURL(app.ID))
	return err
}
