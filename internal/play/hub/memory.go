package hub

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/parlor/parlor/internal/ops/clock"
)

const maxRemembered = 4096

// memory keeps values in this process for a while.
type memory[K comparable, V any] struct {
	entries *lru.Cache[K, remembered[V]]
	clock   clock.Clock
	life    time.Duration
}

type remembered[V any] struct {
	value V
	until time.Time
}

func newMemory[K comparable, V any](c clock.Clock, life time.Duration) memory[K, V] {
	entries, _ := lru.New[K, remembered[V]](maxRemembered) // only a size below one is an error
	return memory[K, V]{entries, c, life}
}

func (m memory[K, V]) put(key K, value V) {
	m.entries.Add(key, remembered[V]{value, m.clock.Now().Add(m.life)})
}

func (m memory[K, V]) get(key K) (V, bool) {
	now := m.clock.Now()
	for _, oldest, ok := m.entries.GetOldest(); ok && !now.Before(oldest.until); _, oldest, ok = m.entries.GetOldest() {
		m.entries.RemoveOldest()
	}
	// Peeking keeps the entries in the order in which they expire.
	entry, ok := m.entries.Peek(key)
	return entry.value, ok
}
