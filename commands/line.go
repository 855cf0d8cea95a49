package commands

import (
	"runtime"
	"sync"
	"time"
)

const (
	// abreast is how many interactions may wait for a core at once.
	abreast = 32
	// The line is closed while it is longer than shortLine, and whoever last left
	// it had come more than longestWait ago.
	shortLine   = 256
	longestWait = 800 * time.Millisecond
)

// line is where interactions wait while the cores cannot keep up.
//
// Without it they would wait in the scheduler's queue, and so would the gateway's
// reader. The backlog would then grow in the socket, unseen until every click was
// late. Nobody holds a place while working, so a slow handler delays no other.
type line struct {
	open   sync.Once
	places chan struct{}

	mu      sync.Mutex
	waiting int
	// front is when the latest interaction to leave the line was received.
	front time.Time
}

// pass waits until the work that was ready before has had a core. It reports
// false, at once, if the line is closed.
func (l *line) pass(received time.Time) bool {
	l.open.Do(func() { l.places = make(chan struct{}, abreast) })
	l.mu.Lock()
	if l.waiting >= shortLine && received.Sub(l.front) > longestWait {
		l.mu.Unlock()
		return false
	}
	if l.waiting++; l.waiting == 1 {
		l.front = received
	}
	l.mu.Unlock()

	l.places <- struct{}{}
	runtime.Gosched()
	<-l.places

	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting, l.front = l.waiting-1, received
	return true
}
