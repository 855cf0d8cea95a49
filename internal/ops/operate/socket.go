package operate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/ops/archive"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/storage"
)

// The running bot has the data file locked, so other commands reach the store
// through it: by HTTP, on a Unix socket beside the file. The socket lies in a folder
// that only its owner can enter, since its own mode cannot be set as it is made.

const (
	socketName = "socket"
	// maxSocketPath is within what Linux, macOS and Windows allow.
	maxSocketPath = 100
	askTimeout    = 10 * time.Second
)

func socketFolder(dataFile string) string {
	if target, err := filepath.EvalSymlinks(dataFile); err == nil {
		dataFile = target
	}
	return dataFile + ".live"
}

// atSocket calls open with a path to the socket that is short enough for one.
func atSocket[T any](folder string, open func(path string) (T, error)) (opened T, err error) {
	if path := filepath.Join(folder, socketName); len(path) <= maxSocketPath {
		return open(path)
	}
	temporary, err := os.MkdirTemp("", "parlor")
	if err != nil {
		return opened, err
	}
	defer os.RemoveAll(temporary)
	link := filepath.Join(temporary, "link")
	if err := os.Symlink(absolute(folder), link); err != nil {
		return opened, err
	}
	return open(filepath.Join(link, socketName))
}

// Share lets the user who runs the bot export its data file and ask for its health,
// until stop is called. The caller has the file open. PostgreSQL needs no sharing.
func Share(cfg config.Storage, store storage.Store, health http.HandlerFunc, log *slog.Logger) (stop func()) {
	if cfg.URL != "" {
		return func() {}
	}
	folder := socketFolder(cfg.Path)
	listener, err := listen(folder)
	if err != nil {
		log.Warn("export and doctor cannot reach the running bot", "error", err)
		return func() {}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", health)
	mux.HandleFunc("GET /export", func(w http.ResponseWriter, r *http.Request) {
		// The reader misses the export's last line, and so knows of the failure.
		if err := archive.Export(r.Context(), store, w, nil); err != nil {
			log.Warn("an export was cut short", "error", err)
		}
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: askTimeout}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = server.Serve(listener) // it ends with an error even when it is closed
	}()
	return func() {
		_ = server.Close() // it only fails if the listener has
		<-stopped
		_ = removeSocket(folder) // the next start tries again
	}
}

func listen(folder string) (net.Listener, error) {
	if err := removeSocket(folder); err != nil { // a crash leaves it behind
		return nil, err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return nil, err
	}
	return atSocket(folder, func(path string) (net.Listener, error) {
		listener, err := net.Listen("unix", path)
		if err == nil {
			_ = os.Chmod(path, 0o600) // the folder is what keeps others out
		}
		return listener, err
	})
}

func removeSocket(folder string) error {
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
		return nil // there is none, or making one will say what is in the way
	}
	if err := os.Remove(filepath.Join(folder, socketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Remove(folder)
}

// runningBot opens connections to a bot in another process.
type runningBot func(context.Context) (net.Conn, error)

// findBot returns the bot that has the data file open, if this user can reach it.
func findBot(ctx context.Context, cfg config.Storage) (bot runningBot, running bool) {
	if cfg.URL != "" {
		return nil, false
	}
	bot = func(ctx context.Context) (net.Conn, error) {
		return atSocket(socketFolder(cfg.Path), func(path string) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", path) })
	}
	conn, err := bot(ctx)
	return bot, err == nil && conn.Close() == nil
}

// botAt is the bot on this machine whose http.listen is the address.
func botAt(address string) runningBot {
	return func(ctx context.Context) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "tcp", address) }
}

func (bot runningBot) get(ctx context.Context, path string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost"+path, nil)
	if err != nil {
		return nil, err
	}
	transport := http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return bot(ctx) }}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("the bot does not answer: %w", err)
	}
	return response, nil
}

// text fetches a short page.
func (bot runningBot) text(ctx context.Context, path string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	response, err := bot.get(ctx, path)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the running bot says %.100q: its log has more", strings.TrimSpace(string(page)))
	}
	return string(page), err
}

func (bot runningBot) health(ctx context.Context) error {
	_, err := bot.text(ctx, "/healthz")
	return err
}

// Snapshot makes the bot an [archive.Source].
func (bot runningBot) Snapshot(ctx context.Context) iter.Seq2[storage.Entry, error] {
	return func(yield func(storage.Entry, error) bool) {
		response, err := bot.get(ctx, "/export")
		if err != nil {
			yield(storage.Entry{}, err)
			return
		}
		defer response.Body.Close()
		for e, err := range archive.Read(response.Body, func(string, []byte) error { return nil }, nil) {
			if err != nil {
				err = fmt.Errorf("the running bot broke off the export, and its log says why: %w", err)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}
