// Package bot runs Parlor with any set of games. [Main] is a whole program, with
// Parlor's command line and settings:
//
//	func main() { bot.Main(tictactoe.New(), mygame.New()) }
//
// [Run] is the bot alone, for a program that has its own. It reads no settings
// but those that it is given:
//
//	cfg := bot.Config{Discord: bot.DiscordConfig{Token: token}}
//	err := bot.Run(ctx, cfg, tictactoe.New(), mygame.New())
//
// [Playground] runs the same bot against a stand-in for Discord, to be played in
// a browser.
package bot

import (
	"context"
	"io"
	"log/slog"
	"os"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/records"
)

// Config is the bot's settings, as docs/configuration.md describes them. A zero
// field stands for its default, and only the token is required.
type Config = config.Config

// The sections of a [Config].
type (
	// DiscordConfig is how the bot reaches Discord.
	DiscordConfig = config.Discord
	// StorageConfig is where matches and stats are kept.
	StorageConfig = config.Storage
	// HTTPConfig is the server for health checks, metrics and interactions.
	HTTPConfig = config.HTTP
	// LogConfig is what is logged, and how.
	LogConfig = config.Log
	// BackupConfig is the schedule of backups.
	BackupConfig = config.Backup
	// LinksConfig is the operator's web pages.
	LinksConfig = config.Links
	// BoardsConfig is how games are shown.
	BoardsConfig = config.Boards
)

// Run hosts the games on Discord until the context ends, and then finishes what
// is in flight and returns nil. It prints the invite link on standard output and
// logs to standard error. An error says what to do about it.
func Run(ctx context.Context, cfg Config, hosted ...games.Game) error {
	cfg, err := config.Resolve(cfg)
	if err == nil {
		err = config.RequireToken(cfg)
	}
	if err != nil {
		return err
	}
	return newService(cfg, hosted).run(ctx)
}

func newService(cfg Config, hosted []games.Game) *service {
	return &service{
		cfg: cfg, hosted: hosted, clock: clock.System{}, open: records.Open,
		log: newLogger(os.Stderr, cfg.Log), out: os.Stdout, patience: patience,
	}
}

func newLogger(w io.Writer, cfg LogConfig) *slog.Logger {
	levels := map[string]slog.Level{"debug": slog.LevelDebug, "warn": slog.LevelWarn, "error": slog.LevelError}
	options := &slog.HandlerOptions{Level: levels[cfg.Level]}
	if cfg.Format == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
