package match

import "sync"

// locks lines up this process's changes to one match. Commits are safe without
// them, but 200 votes at once would each be computed up to 200 times.
type locks struct {
	mu   sync.Mutex
	held map[string]*lock
}

type lock struct {
	sync.Mutex
	users int
}

func (l *locks) lock(id string) (unlock func()) {
	l.mu.Lock()
	entry := l.held[id]
	if entry == nil {
		if l.held == nil {
			l.held = make(map[string]*lock)
		}
		entry = new(lock)
		l.held[id] = entry
	}
	entry.users++
	l.mu.Unlock()

	entry.Lock()
	return func() {
		entry.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		if entry.users--; entry.users == 0 {
			delete(l.held, id)
		}
	}
}
