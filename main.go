// Parlor is a Discord bot that hosts games.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/parlor/parlor/bot"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/ops/operate"
	"github.com/parlor/parlor/internal/ops/tuning"
)

// version is set by the linker in a release.
var version string

// hosted lists the games. The first is the default where a command has one.
func hosted() []games.Game {
	return []games.Game{
		tictactoe.New(),
		mastermind.New(),
		needle.New(),
		connect4.New(),
	}
}

type commandLine struct {
	Config string `help:"The settings file (default: config.toml, if there is one)." placeholder:"FILE"`

	Auto       struct{} `cmd:"" default:"1" hidden:""`
	Serve      struct{} `cmd:"" help:"Connect to Discord and host the games."`
	Playground struct {
		Listen string `help:"The loopback address to serve on (default: 127.0.0.1:7275, or a free port)." placeholder:"HOST:PORT"`
		Data   string `help:"The playground's own data file." default:"playground.db" placeholder:"FILE"`
	} `cmd:"" help:"Play in a browser, against a stand-in for Discord."`
	Doctor struct{} `cmd:"" help:"Check the settings, the token, the application and the store."`
	Export struct {
		File string `arg:"" optional:"" default:"-" help:"Where to write; .gz is compressed (default: standard output)."`
	} `cmd:"" help:"Write the whole store as JSON Lines."`
	Import struct {
		File    string `arg:"" optional:"" default:"-" help:"An export or a backup (default: standard input)."`
		Replace bool   `help:"Replace a store that already holds data."`
	} `cmd:"" help:"Load an export into the store. Stop the bot first."`
	Version struct{} `cmd:"" help:"Print the version."`
}

func main() {
	var line commandLine
	parsed := kong.Parse(&line, kong.Name("parlor"),
		kong.Description("A Discord bot that hosts games. With no command it serves, or opens the playground if nothing is configured."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	if err := run(ctx, parsed.Selected().Name, &line); err != nil {
		fmt.Fprintln(os.Stderr, "parlor:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, command string, line *commandLine) error {
	playground := func() error {
		return bot.Playground(ctx, line.Playground.Listen, bot.Config{Storage: bot.StorageConfig{Path: line.Playground.Data}}, hosted()...)
	}
	switch command {
	case "version":
		fmt.Println("parlor", buildVersion())
		return nil
	case "playground":
		return playground()
	case "doctor":
		return operate.Doctor(ctx, os.Stdout, line.Config, os.Environ())
	}
	cfg, configured, err := config.Load(line.Config, os.Environ())
	switch {
	case err != nil:
		return err
	case command == "export":
		return operate.Export(ctx, cfg.Storage, line.Export.File)
	case command == "import":
		return operate.Import(ctx, cfg.Storage, line.Import.File, line.Import.Replace)
	case command == "auto" && !configured:
		fmt.Println("Nothing is configured. To go live on Discord, set DISCORD_TOKEN to your bot's token and run this again.")
		return playground()
	}
	tuning.Apply()
	return bot.Run(ctx, cfg, hosted()...)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
