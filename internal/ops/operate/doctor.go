package operate

import (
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

// Doctor checks what the bot needs in order to start, and writes a line on each
// subject, with the remedy for any fault. It creates no data file.
func Doctor(ctx context.Context, out io.Writer, configPath string, environ []string) error {
	var r report
	cfg, _, err := config.Load(configPath, environ)
	if r.note("settings", "are valid", err) {
		r.discord(ctx, cfg)
		r.store(ctx, cfg.Storage)
		if cfg.Backup.Dir != "" {
			r.note("backups", "can be written to "+cfg.Backup.Dir, writable(cfg.Backup.Dir, "backup.dir"))
		}
		if cfg.HTTP.Listen != "" {
			r.note("http", cfg.HTTP.Listen+" is free", free(ctx, cfg.HTTP.Listen))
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
	if absent(cfg) {
		r.note("storage", cfg.Path+" will be made at the first start", writable(filepath.Dir(cfg.Path), "storage.path"))
		return
	}
	store, err := records.Open(ctx, cfg)
	if err != nil {
		r.note("storage", "", err)
		return
	}
	matches, err := store.Count(ctx, records.Under("match/"))
	r.note("storage", fmt.Sprintf("opens; matches stored: %d", matches), errors.Join(err, store.Close()))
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

func free(ctx context.Context, address string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w: stop the bot if it is running, or change http.listen", err)
	}
	return listener.Close()
}
