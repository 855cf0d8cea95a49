package records

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/storage"
)

// probeKey holds random bytes for a moment, to show that the store has room.
const probeKey Key[[]byte] = "meta/probe"

// A probe is as large as the commit that failed, with probePerKey for the pages
// that each key rewrites, and lies between minProbe and maxProbe bytes.
const (
	probePerKey = 16 << 10
	minProbe    = 128 << 10
	maxProbe    = 1 << 20
)

// Monitor is a store that remembers its failures, and logs the records that are
// set aside. On a full disk small commits still fit in free pages while moves
// fail, so no success but that of [Monitor.Recover] ends a failure.
type Monitor struct {
	storage.Store
	log *slog.Logger

	mu sync.Mutex
	// failures counts those since the last recovery, and cause is the latest.
	failures  int
	cause     error
	probeSize int
	// unsaved has the ids of the matches that could not be read or written.
	unsaved map[string]bool
}

// Monitored wraps a store in a Monitor, unless it is one.
func Monitored(store storage.Store, log *slog.Logger) *Monitor {
	if m, ok := store.(*Monitor); ok {
		return m
	}
	return &Monitor{Store: store, log: log, unsaved: map[string]bool{}}
}

// Get notes a match that cannot be read, since a move on it is lost too.
func (m *Monitor) Get(ctx context.Context, key string) ([]byte, error) {
	value, err := m.Store.Get(ctx, key)
	if err != nil && strings.HasPrefix(key, "match/") {
		m.note(err, []storage.Write{{Key: key}})
	}
	return value, err
}

// Commit notes a failure other than a conflict.
func (m *Monitor) Commit(ctx context.Context, writes []storage.Write) error {
	if err := m.Store.Commit(ctx, writes); err != nil {
		m.note(err, writes)
		return err
	}
	for _, w := range writes {
		switch key, aside := strings.CutPrefix(w.Key, damagedPrefix); {
		case !aside || w.New == nil:
		case strings.Contains(key, "/"):
			m.log.Warn("setting a damaged record aside: run `parlor doctor --repair` to rebuild the indexes", "key", key)
		default:
			m.log.Warn("setting a match aside, as its record cannot be used", "match", key)
		}
	}
	return nil
}

func (m *Monitor) note(err error, writes []storage.Write) {
	if errors.Is(err, storage.ErrConflict) || errors.Is(err, context.Canceled) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failures++
	m.cause = err
	size := 0
	for _, w := range writes {
		if id, ok := strings.CutPrefix(w.Key, "match/"); ok {
			m.unsaved[id] = true
		}
		if w.Key != string(probeKey) {
			size += len(w.New) + probePerKey
		}
	}
	m.probeSize = min(max(m.probeSize, size, minProbe), maxProbe)
}

// Err returns the latest failure, or nil if the store has recovered since.
func (m *Monitor) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.cause
}

// IsUnsaved says whether a change to a match may have failed since the last recovery.
func (m *Monitor) IsUnsaved(match string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.unsaved[match]
}

// Unsaved returns the ids for which [Monitor.IsUnsaved] holds, sorted.
func (m *Monitor) Unsaved() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.unsaved))
}

// Recover ends a failure if the store takes a probe, resave succeeds for the
// unsaved matches, and nothing else fails meanwhile. It returns nil if the store
// is now healthy.
func (m *Monitor) Recover(ctx context.Context, resave func(matches []string) error) error {
	m.mu.Lock()
	failures, probe := m.failures, make([]byte, m.probeSize)
	m.mu.Unlock()
	if failures == 0 {
		return nil
	}
	_, _ = rand.Read(probe) // it never fails. Random bytes cannot be compressed
	if err := Update(ctx, m, func(tx *Tx) error { probeKey.Put(tx, probe); return nil }); err != nil {
		return err
	}
	if err := Update(ctx, m, func(tx *Tx) error { probeKey.Delete(tx); return nil }); err != nil {
		return err
	}
	if err := resave(m.Unsaved()); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.failures == failures {
		m.failures, m.cause, m.probeSize = 0, nil, 0
		clear(m.unsaved)
	}
	return m.cause
}
