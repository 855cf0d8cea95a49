package bot

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/parlor/parlor/internal/records"
)

const (
	readTimeout   = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	healthTimeout = 3 * time.Second
)

// listen opens the HTTP port, if one is configured, so that a taken one fails
// the start before Discord is called.
func (s *service) listen(ctx context.Context) (net.Listener, error) {
	if s.cfg.HTTP.Listen == "" {
		return nil, nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.cfg.HTTP.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w: stop what is using that address, or change http.listen", err)
	}
	return listener, nil
}

// serve answers HTTP until the context ends. The endpoint may be nil.
func (s *service) serve(ctx context.Context, listener net.Listener, endpoint http.Handler) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.health)
	mux.Handle("GET /metrics", s.metrics.handler())
	if endpoint != nil {
		mux.Handle("/interactions", endpoint)
	}
	server := &http.Server{
		Handler: mux, ReadTimeout: readTimeout, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
	}
	s.log.Info("serving HTTP", "address", listener.Addr().String())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP: %w", err)
	case <-ctx.Done():
	}
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if server.Shutdown(closing) != nil {
		return server.Close()
	}
	return nil
}

// health says whether people can play through this process. It names the part
// that fails, and leaves the details to the log.
func (s *service) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
	defer cancel()
	switch {
	case !s.connected.Load():
		http.Error(w, "not connected to Discord", http.StatusServiceUnavailable)
	case s.client.TokenRefused():
		http.Error(w, "Discord refuses the bot's token", http.StatusServiceUnavailable)
	case records.Check(ctx, s.store) != nil || s.host.StoreFailing():
		http.Error(w, "the store is failing", http.StatusServiceUnavailable)
	default:
		_, _ = fmt.Fprintln(w, "ok") // it fails only if the client has gone
	}
}
