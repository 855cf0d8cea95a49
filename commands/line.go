package commands

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// lineWidth is how many interactions may wait for a core at once.
	lineWidth = 32
	// One that has come this promptly to a core has no work ahead of it to wait for.
	promptly = time.Millisecond
	// An interaction is turned away if it leaves the line more than longestWait after
	// it came, with shortLine or more behind it.
	shortLine   = 256
	longestWait = 1100 * time.Millisecond
	// After hopelessWait it is dropped instead. Its refusal would miss Discord's 3 s,
	// and make those behind it late too.
	hopelessWait = 2500 * time.Millisecond
)

var errHopeless = errors.New("too late for any answer")

// line is where interactions wait while the cores cannot keep up.
//
// Without it they would wait in the scheduler's queue, and so would the gateway's
// reader. The backlog would then grow in the socket, unseen until every click was
// late. Nobody holds a place while working, so a slow handler delays no other.
type line struct {
	open    sync.Once
	places  chan struct{}
	waiting atomic.Int64
}

// pass waits until the work that was ready before has had a core. It returns
// errBusy or errHopeless if the interaction should no longer be served.
//
// It refuses at the head of the line, not at its tail. A refusal costs over half
// as much as a move, and one given at once brings the next try sooner, until the
// cores do little but refuse.
func (l *line) pass(received time.Time) error {
	l.open.Do(func() { l.places = make(chan struct{}, lineWidth) })
	l.waiting.Add(1)
	l.places <- struct{}{}
	if time.Since(received) > promptly {
		runtime.Gosched()
	}
	<-l.places
	switch waited := time.Since(received); {
	case l.waiting.Add(-1) < shortLine || waited <= longestWait:
		return nil
	case waited <= hopelessWait:
		return errBusy
	}
	return errHopeless
}
