package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/playground"
)

// usualAddress is tried first, so that a bookmark of the playground stays good.
const usualAddress = "127.0.0.1:7275"

// Playground hosts the games on a stand-in for Discord until the context ends,
// and prints the URL of its web client. The address must be on loopback, and if
// it is empty a free port is taken. It never calls Discord, and ignores
// cfg.Discord. Its data is in playground.db unless cfg.Storage says otherwise, and
// its messages are beside that, in playground.db.messages. No clock runs until the
// web client is opened. How far that has moved the clock on is in playground.db.clock.
func Playground(ctx context.Context, address string, cfg Config, hosted ...games.Game) error {
	skipper := new(clock.Skipper)
	server, err := playground.Start(playground.Options{Addr: cmp.Or(address, usualAddress), Now: skipper.Now, NoCallLog: true})
	if err != nil && address == "" {
		server, err = playground.Start(playground.Options{Now: skipper.Now, NoCallLog: true})
	}
	if err != nil {
		return fmt.Errorf("start the playground: %w", err)
	}
	defer server.Close()
	cfg.Discord = DiscordConfig{Token: playground.Token, APIURL: server.APIURL()}
	cfg.Storage.Path = cmp.Or(cfg.Storage.Path, "playground.db")
	cfg.Log.Level = cmp.Or(cfg.Log.Level, "warn")
	if cfg, err = config.Resolve(cfg); err != nil {
		return err
	}
	s := newService(cfg, hosted)
	s.installEmoji = server.AddEmoji
	out := s.out
	s.out = io.Discard // the invite link would lead nowhere
	s.arrival = server.Visited()
	s.clock = skipper
	server.AddElsewhere()
	server.Simulate(s.simulation(server.World, skipper))
	defer s.keepMessages(server)()

	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error { return s.run(ctx) })
	both.Go(func() error {
		if _, err := server.WaitStats(ctx, func(now playground.Stats) bool { return now.Registrations > 0 }); err != nil {
			return nil //nolint:nilerr // the bot has stopped, and says why
		}
		_, err := fmt.Fprintf(out, "The playground is open at %s\nIt is a stand-in, not Discord. Ctrl-C stops it.\n", server.URL())
		return err
	})
	return both.Wait()
}

// besideStore names a file that goes with the store, and removes one that has outlived it.
func (s *service) besideStore(suffix string) string {
	path := s.cfg.Storage.Path + suffix
	if _, err := os.Stat(s.cfg.Storage.Path); errors.Is(err, fs.ErrNotExist) && s.cfg.Storage.URL == "" {
		_ = os.Remove(path) // most often there is none
	}
	return path
}

// keepMessages brings back the messages of the playground's last run, and saves
// those of this one until stop, which closes the playground. Messages are only
// copies of what the store holds, so losing them is no reason to stop.
func (s *service) keepMessages(server *playground.Server) (stop func()) {
	path := s.besideStore(".messages")
	if err := server.LoadMessages(path); err != nil {
		s.log.Warn("the playground starts without its messages; /board brings a match back", "error", err)
	}
	var saving sync.WaitGroup
	saving.Go(func() {
		if err := server.SaveMessages(path); err != nil {
			s.log.Warn("the playground's messages will not outlast this run", "error", err)
		}
	})
	return func() {
		server.Close()
		saving.Wait()
	}
}
