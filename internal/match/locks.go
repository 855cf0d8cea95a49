package match

import (
	"slices"
	"sync"
)

// locks lines up this process's changes to one match. Commits are safe without
// them, but changes that come at once would each be computed many times.
type locks struct {
	mu   sync.Mutex
	held map[string]*lock
}

type lock struct {
	// taken has a value while the lock is held.
	taken chan struct{}
	users int
	// moves are those that wait for the lock, or hold it, in the order in which they came.
	moves []*submission
}

func (l *locks) lock(id string) (unlock func()) {
	entry := l.join(id, nil)
	entry.taken <- struct{}{}
	return func() { l.release(id, entry) }
}

// lockFor is lock for a move, which whoever holds the lock meanwhile may count as a ballot.
// In that case it takes no lock, and unlock is nil.
func (l *locks) lockFor(id string, move *submission) (unlock func()) {
	entry := l.join(id, move)
	select {
	case entry.taken <- struct{}{}:
		return func() { l.release(id, entry) }
	case <-move.counted:
		l.leave(id, entry)
		return nil
	}
}

func (l *locks) join(id string, move *submission) *lock {
	l.mu.Lock()
	defer l.mu.Unlock()
	entry := l.held[id]
	if entry == nil {
		if l.held == nil {
			l.held = make(map[string]*lock)
		}
		entry = &lock{taken: make(chan struct{}, 1)}
		l.held[id] = entry
	}
	if entry.users++; move != nil {
		entry.moves = append(entry.moves, move)
	}
	return entry
}

func (l *locks) release(id string, entry *lock) {
	<-entry.taken
	l.leave(id, entry)
}

func (l *locks) leave(id string, entry *lock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if entry.users--; entry.users == 0 {
		delete(l.held, id)
	}
}

// waiting returns the moves of a match that are not yet settled. The caller holds its lock.
func (l *locks) waiting(id string) []*submission {
	l.mu.Lock()
	defer l.mu.Unlock()
	entry := l.held[id]
	entry.moves = slices.DeleteFunc(entry.moves, func(move *submission) bool { return move.settled })
	return slices.Clone(entry.moves)
}
