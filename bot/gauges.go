package bot

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/parlor/parlor/internal/ops/archive"
	"github.com/parlor/parlor/internal/ops/operate"
	"github.com/parlor/parlor/internal/records"
)

const (
	gaugeTimeout = 3 * time.Second
	// serversEvery spaces out the calls to Discord for the number of servers.
	serversEvery = 5 * time.Minute
	// gaugeRest is how many times as long as it took to read a gauge's value is
	// reused, so that scraping a large store takes little from play.
	gaugeRest = 50
)

// addGauges adds the metrics that are read when they are scraped.
func (s *service) addGauges() {
	in := promauto.With(s.metrics.registry)
	in.NewGauge(prometheus.GaugeOpts{
		Name: "parlor_build_info", Help: "1, with the version as a label.", ConstLabels: prometheus.Labels{"version": operate.Version()},
	}).Set(1)
	in.NewGaugeFunc(prometheus.GaugeOpts{Name: "parlor_connected", Help: "1 while interactions can reach this process."}, func() float64 {
		if s.connected.Load() {
			return 1
		}
		return 0
	})
	gauge := func(name, help string, reuse time.Duration, read func(context.Context) (int64, error)) {
		var (
			mu    sync.Mutex
			value float64
			stale time.Time
		)
		in.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			mu.Lock()
			defer mu.Unlock()
			began := time.Now()
			if began.Before(stale) {
				return value
			}
			ctx, cancel := context.WithTimeout(context.Background(), gaugeTimeout)
			defer cancel()
			n, err := read(ctx)
			value, stale = float64(n), began.Add(max(reuse, gaugeRest*time.Since(began)))
			if err != nil {
				s.log.Debug("a metric could not be read", "metric", name, "error", err)
				value = math.NaN()
			}
			return value
		})
	}
	gauge("parlor_matches_live", "Matches and invitations that are open in a channel, over all processes.", 0, s.liveMatches)
	gauge("parlor_store_bytes", "The room that the store takes on disk.", 0, func(ctx context.Context) (int64, error) {
		return records.Size(ctx, s.store)
	})
	gauge("parlor_servers", "Servers that the bot is in, as Discord estimates.", serversEvery, func(ctx context.Context) (int64, error) {
		n, err := s.client.Servers(ctx)
		return int64(n), err
	})
	if dir := s.cfg.Backup.Dir; dir != "" {
		gauge("parlor_last_backup_timestamp_seconds", "When the newest whole backup was begun, or 0.", 0, func(context.Context) (int64, error) {
			at, err := archive.LastBackup(dir)
			return max(0, at.Unix()), err
		})
	}
}

// liveMatches counts a match between two channels once.
func (s *service) liveMatches(ctx context.Context) (int64, error) {
	live := map[string]bool{}
	err := records.View(ctx, s.store, func(tx *records.Tx) error {
		for e := range tx.Walk(string(records.ChannelMatches(""))) {
			for _, id := range records.Decode[[]string](tx, e) {
				live[id] = true
			}
		}
		return nil
	})
	return int64(len(live)), err
}
