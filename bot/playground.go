package bot

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/playground"
)

// usualAddress is tried first, so that a bookmark of the playground stays good.
const usualAddress = "127.0.0.1:7275"

// Playground hosts the games on a stand-in for Discord until the context ends,
// and prints the URL of its web client. The address must be on loopback, and if
// it is empty a free port is taken. It never calls Discord, and ignores
// cfg.Discord. Its data is in playground.db unless cfg.Storage says otherwise.
func Playground(ctx context.Context, address string, cfg Config, hosted ...games.Game) error {
	server, err := playground.Start(playground.Options{Addr: cmp.Or(address, usualAddress), NoCallLog: true})
	if err != nil && address == "" {
		server, err = playground.Start(playground.Options{NoCallLog: true})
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
	out := s.out
	s.out = io.Discard // the invite link would lead nowhere

	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error { return s.run(ctx) })
	both.Go(func() error {
		if server.WaitReady(ctx) != nil {
			return nil
		}
		_, err := fmt.Fprintf(out, "The playground is open at %s\nIt is a stand-in, not Discord. Ctrl-C stops it.\n", server.URL())
		return err
	})
	return both.Wait()
}
