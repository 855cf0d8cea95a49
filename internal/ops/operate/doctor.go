package operate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// report gathers the findings of a check-up.
type report struct {
	text   strings.Builder
	faults int
}

// note adds what was found of one subject: a fault, or else all is well.
func (r *report) note(subject, well string, fault error) bool {
	if fault != nil {
		r.faults++
		fmt.Fprintf(&r.text, "FAIL  %-12s %v\n", subject, fault)
	} else {
		fmt.Fprintf(&r.text, "ok    %-12s %s\n", subject, well)
	}
	return fault == nil
}

func (r *report) warn(subject, text string) { fmt.Fprintf(&r.text, "warn  %-12s %s\n", subject, text) }

// Doctor checks what the bot needs in order to start, or how it is if it runs, and
// writes a line on each subject, with the remedy for any fault. It creates no data
// file. With repair, it checks and mends the store alone, and needs no token.
func Doctor(ctx context.Context, out io.Writer, configPath string, repair bool) error {
	var r report
	cfg, _, err := config.Load(configPath, os.Environ(), func(text string) { r.warn("settings", text) })
	switch {
	case !r.note("settings", "are valid", err):
	case repair:
		var summary string
		err := withStore(ctx, cfg.Storage, func(store storage.Store) (err error) {
			summary, err = repairStore(ctx, store)
			return err
		})
		r.note("storage", StoreName(cfg.Storage)+": "+summary, err)
	default:
		r.discord(ctx, cfg)
		r.store(ctx, cfg.Storage)
		if cfg.Backup.Dir != "" {
			r.note("backups", "can be written to "+cfg.Backup.Dir, writable(cfg.Backup.Dir, "backup.dir"))
		}
		if cfg.HTTP.Listen != "" {
			r.http(ctx, cfg.HTTP.Listen)
		}
		if cfg.Links.Privacy == "" || cfg.Links.Report == "" {
			r.warn("links", "Discord asks for a privacy policy and a way to report problems: set links.privacy and links.report")
		}
	}
	if _, err := io.WriteString(out, r.text.String()); err != nil {
		return err
	}
	if r.faults > 0 {
		return fmt.Errorf("%d of the checks failed", r.faults)
	}
	return nil
}

func (r *report) discord(ctx context.Context, cfg config.Config) {
	app, err := login(ctx, cfg)
	if !r.note("token", "belongs to "+app.BotName, err) {
		return
	}
	var fault error
	well, key := "gets interactions over the gateway", cfg.Discord.PublicKey
	switch {
	case key == "" && app.EndpointURL != "":
		fault = errors.New("has an Interactions Endpoint URL, so nothing arrives over the gateway: clear it in the developer portal, or set discord.public_key")
	case key == "":
	case !strings.EqualFold(key, app.PublicKey):
		fault = fmt.Errorf("has another public key: set discord.public_key to %s", app.PublicKey)
	case app.EndpointURL == "":
		fault = errors.New("has no Interactions Endpoint URL: start the bot, and then enter its public address, ending in /interactions, in the developer portal")
	default:
		well = "sends interactions to " + app.EndpointURL
	}
	r.note("application", well, fault)
	r.note("invite", discord.InviteURL(app.ID), nil)
	r.note("user install", cmp.Or(app.InstallURL, "is off. To let people play in DMs and in servers without the bot, "+
		"tick User Install on the Installation page of the developer portal, and restart the bot"), nil)
}

func login(ctx context.Context, cfg config.Config) (discord.Application, error) {
	if err := config.RequireToken(cfg); err != nil {
		return discord.Application{}, err
	}
	client, err := discord.New(discord.Options{Token: cfg.Discord.Token, APIURL: cfg.Discord.APIURL})
	if err != nil {
		return discord.Application{}, err
	}
	defer client.Close()
	return client.Login(ctx)
}

func (r *report) store(ctx context.Context, cfg config.Storage) {
	name := StoreName(cfg)
	if absent(cfg) {
		r.note("storage", name+" will be made at the first start", writable(filepath.Dir(cfg.Path), "storage.path"))
		return
	}
	if bot, running := findBot(ctx, cfg); running {
		r.note("storage", name+" is open in the running bot, which is healthy", bot.health(ctx))
		return
	}
	var matches int
	err := withStore(ctx, cfg, func(store storage.Store) (err error) {
		matches, err = store.Count(ctx, records.Under("match/"))
		return err
	})
	r.note("storage", fmt.Sprintf("%s opens; matches stored: %d", name, matches), err)
}

// http passes an address that is free, or that a healthy Parlor has taken.
func (r *report) http(ctx context.Context, address string) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err == nil {
		r.note("http", address+" is free", listener.Close())
		return
	}
	bot := botAt(address)
	if page, _ := bot.text(ctx, "/metrics"); !strings.Contains(page, "parlor_connected") {
		r.note("http", "", fmt.Errorf("%w: stop what is using that address, or change http.listen", err))
		return
	}
	r.note("http", address+" is served by the running bot, which is healthy", bot.health(ctx))
}

// Health asks the running bot whether people can play. It calls nobody else, so it
// suits a container's health check.
func Health(ctx context.Context, cfg config.Config) error {
	if bot, running := findBot(ctx, cfg.Storage); running {
		return bot.health(ctx)
	}
	if cfg.HTTP.Listen == "" {
		return fmt.Errorf("no bot is found running on %s: start it, and with PostgreSQL set http.listen", StoreName(cfg.Storage))
	}
	return botAt(cfg.HTTP.Listen).health(ctx)
}

// writable tries to make a file in a folder, or in the nearest one above it that
// exists.
func writable(dir, key string) error {
	for _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	f, err := os.CreateTemp(dir, ".parlor-doctor-")
	if err != nil {
		return fmt.Errorf("cannot write in %s (%w): give this user the right to, or change %s", dir, errors.Unwrap(err), key)
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}
