package bot

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/ops/operate"
	"github.com/parlor/parlor/internal/ops/tuning"
)

type commandLine struct {
	Config string `help:"The settings file (default: config.toml, if there is one)." placeholder:"FILE"`

	Auto       struct{} `cmd:"" default:"1" hidden:""`
	Serve      struct{} `cmd:"" help:"Connect to Discord and host the games."`
	Playground struct {
		Listen string `help:"The loopback address to serve on (default: 127.0.0.1:7275, or a free port)." placeholder:"HOST:PORT"`
		Data   string `help:"The playground's own data file." default:"playground.db" placeholder:"FILE"`
	} `cmd:"" help:"Play in a browser, against a stand-in for Discord."`
	Doctor struct {
		Repair bool `help:"Check every record, set aside the damaged ones and rebuild the indexes. Stop the bot first."`
	} `cmd:"" help:"Check the settings, the token, the application and the store."`
	Health struct{} `cmd:"" help:"Ask the running bot whether people can play."`
	Export struct {
		File string `arg:"" optional:"" default:"-" help:"Where to write; .gz is compressed (default: standard output)."`
	} `cmd:"" help:"Write the whole store as JSON Lines. The bot may be running."`
	Import struct {
		File    string `arg:"" optional:"" default:"-" help:"An export or a backup (default: standard input)."`
		Replace bool   `help:"Replace a store that already holds data, and keep a copy of that."`
		DryRun  bool   `help:"Check the file and say what would happen, but write nothing."`
		Repair  bool   `help:"Load damaged records too, and then repair the store."`
	} `cmd:"" help:"Load an export into the store. Stop the bot first."`
	Compact struct{} `cmd:"" help:"Give the room of deleted data back to the disk. Stop the bot first."`
	Version struct{} `cmd:"" help:"Print the version."`
}

// Main is the whole of a program that hosts the games, with the commands and the
// settings that docs/operations.md describes. The first game is the default where
// a command has one. Main handles signals and tunes the Go runtime, and on an
// error it prints one line and exits with status 1.
func Main(hosted ...games.Game) {
	var line commandLine
	parsed := kong.Parse(&line,
		kong.Description("A Discord bot that hosts games. With no command it serves, or opens the playground if nothing is configured."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	if err := line.run(ctx, parsed.Selected().Name, hosted); err != nil {
		fmt.Fprintln(os.Stderr, "parlor:", err)
		os.Exit(1)
	}
}

func (line *commandLine) run(ctx context.Context, command string, hosted []games.Game) error {
	config.ExportDotenv()
	switch command {
	case "version":
		_, err := fmt.Println("parlor", operate.Version())
		return err
	case "playground":
		return line.playground(ctx, hosted)
	case "doctor":
		return operate.Doctor(ctx, os.Stdout, line.Config, line.Doctor.Repair)
	}
	var warnings []string
	cfg, configured, err := config.Load(line.Config, os.Environ(), func(text string) { warnings = append(warnings, text) })
	if err != nil {
		return err
	}
	for _, text := range warnings {
		newLogger(os.Stderr, cfg.Log).Warn(text)
	}
	switch {
	case command == "health":
		return operate.Health(ctx, cfg)
	case command == "export":
		return operate.Export(ctx, cfg.Storage, line.Export.File)
	case command == "import":
		return operate.Import(ctx, os.Stdout, cfg, operate.ImportOptions(line.Import))
	case command == "compact":
		return operate.Compact(ctx, os.Stdout, cfg.Storage)
	case command == "auto" && !configured:
		fmt.Println("Nothing is configured. To go live on Discord, set DISCORD_TOKEN to your bot's token and run this again.")
		return line.playground(ctx, hosted)
	}
	tuning.Apply()
	return Run(ctx, cfg, hosted...)
}

func (line *commandLine) playground(ctx context.Context, hosted []games.Game) error {
	path, err := config.ExpandPath("--data", line.Playground.Data, os.Environ(), func(text string) { fmt.Fprintln(os.Stderr, "parlor:", text) })
	if err != nil {
		return err
	}
	return Playground(ctx, line.Playground.Listen, Config{Storage: StorageConfig{Path: path}}, hosted...)
}
