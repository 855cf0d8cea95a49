package playground

import (
	"context"
	"errors"
)

var errClosed = errors.New("the playground has closed")

// signal wakes whoever waits for a change. It costs nothing while nobody does.
type signal struct {
	next  chan struct{}
	fired int
}

func (g *signal) listen() <-chan struct{} {
	if g.next == nil {
		g.next = make(chan struct{})
	}
	return g.next
}

func (g *signal) fire() {
	g.fired++
	if g.next != nil {
		close(g.next)
		g.next = nil
	}
}

// await reads a snapshot after each signal until one is accepted. Only read
// runs under the lock, so a caller's condition may use the Server.
func await[T any](ctx context.Context, s *Server, on *signal, read func() T, accept func(T) bool) (T, error) {
	for {
		s.mu.Lock()
		snapshot, changed := read(), on.listen()
		s.mu.Unlock()
		if accept(snapshot) {
			return snapshot, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return snapshot, ctx.Err()
		case <-s.closing.Done():
			return snapshot, errClosed
		}
	}
}
