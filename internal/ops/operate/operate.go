// Package operate has the commands with which an operator looks after the bot
// from outside: doctor, health, export, import and compact.
package operate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Release is the version that a release build was stamped with.
var Release string

// Version is [Release], or else the version that Go recorded for the main module.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && Release == "" {
		return info.Main.Version
	}
	return Release
}

// StoreName is the file's whole path, or where the database is, with no password.
func StoreName(cfg config.Storage) string {
	if cfg.URL == "" {
		return absolute(cfg.Path)
	}
	u, err := url.Parse(cfg.URL)
	// An @ further on means that part of an unescaped password was taken for the host.
	if err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "PostgreSQL"
	}
	name := "postgres://" + u.Host + u.Path
	if schema := u.Query().Get("search_path"); schema != "" {
		name += "?search_path=" + schema
	}
	return name
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// absent says whether the store is a file that has yet to be made.
func absent(cfg config.Storage) bool {
	_, err := os.Stat(cfg.Path)
	return cfg.URL == "" && errors.Is(err, fs.ErrNotExist)
}

// checkIdle refuses a store that is not there, or that a running bot has locked.
func checkIdle(ctx context.Context, cfg config.Storage) error {
	if absent(cfg) {
		return fmt.Errorf("there is no store at %s (%s): run this where the bot runs, or set storage.path", cfg.Path, StoreName(cfg))
	}
	if _, running := findBot(ctx, cfg); running {
		return fmt.Errorf("%s is in use by the running bot: stop it first", StoreName(cfg))
	}
	return nil
}

// withStore opens a store that exists, for the length of a function.
func withStore(ctx context.Context, cfg config.Storage, use func(storage.Store) error) error {
	if err := checkIdle(ctx, cfg); err != nil {
		return err
	}
	store, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	return errors.Join(use(store), store.Close())
}
