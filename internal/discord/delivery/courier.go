package delivery

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/ops/clock"
)

const (
	// tidyEvery is how often all entries are looked over.
	tidyEvery = 30 * time.Second
	// attention is how long after an interaction its topic skips the backlog. It
	// covers the bot's reply, and the close of a vote.
	attention = time.Minute
)

// Courier is safe for concurrent use.
type Courier struct {
	client *discord.Client
	clock  clock.Clock
	log    *slog.Logger
	// patience is how long a handler may take before its answer is deferred.
	patience time.Duration

	// ctx bounds the workers, and closing tells them to stop waiting.
	ctx     context.Context
	abandon context.CancelFunc
	closing chan struct{}
	workers sync.WaitGroup
	running atomic.Int32

	// mu guards the rest, and every entry.
	mu      sync.Mutex
	closed  bool
	backlog backlog
	// A topic is in one of topics and resting, or in neither.
	topics  map[string]*topic
	resting map[string]*resting
	// private finds the entry of a private message by the message's id.
	private map[string]*entry
	errands map[Place]bool
}

// topic holds the entries that share a [Place.Topic], oldest first.
type topic struct {
	public []*entry
	// private has the others by reader, since a whole crowd may have one each.
	private map[string][]*entry
	// awaited is until when they skip the backlog.
	awaited time.Time
}

// entries returns a new list of them all.
func (t *topic) entries() []*entry {
	all := slices.Clone(t.public)
	for _, own := range t.private {
		all = append(all, own...)
	}
	return all
}

// entry is a subject's state, and the work in progress on it.
type entry struct {
	state
	Place
	subject Subject
	// reader is who sees a private message, and indexed its key in Courier.private.
	reader, indexed string
	// asked is the latest interaction that was answered with a private message.
	asked string
	// passedOn is the latest revision that the private messages of the place were told of.
	passedOn int
	// working is set while a worker runs, and ticket is its place in the backlog.
	working bool
	ticket  *ticket
	// landed is set while a worker's paint is in flight, and closed after it.
	landed chan struct{}
	// recording is set while what is shown has yet to be stored.
	recording *time.Timer
}

func (e *entry) idle() bool { return e.answering == 0 && !e.working && e.recording == nil }

// New returns a courier. Call [Courier.Run], and [Courier.Close] at the end.
func New(client *discord.Client, clk clock.Clock, log *slog.Logger, patience time.Duration) *Courier {
	c := &Courier{
		client: client, clock: clk, log: log, patience: patience,
		closing: make(chan struct{}), topics: make(map[string]*topic), private: make(map[string]*entry),
		resting: make(map[string]*resting), errands: make(map[Place]bool),
	}
	c.ctx, c.abandon = context.WithCancel(context.Background())
	return c
}

// Run looks over the entries until the context ends.
func (c *Courier) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.clock.After(tidyEvery):
			c.tidy()
		}
	}
}

// tidy forgets what has been left alone. It resumes what a worker could not
// finish, which the store may have as shown, and checks private messages for
// changes that another process has made. A fleeting one goes while it still can.
func (c *Courier) tidy() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.clock.Now()
	for name, t := range c.topics {
		for _, e := range t.entries() {
			switch {
			case e.fleeting && e.reachable(now) && e.editor.until.Sub(now) <= lastCall:
				c.withdraw(e)
			case !e.idle():
			case e.ended, e.expired(now) && !e.wanted:
				c.forget(e)
			case e.wanted, e.private:
				c.wake(e)
			}
		}
		if len(t.public)+len(t.private) == 0 && now.After(t.awaited) {
			delete(c.topics, name)
		} else {
			c.letRest(name)
		}
	}
	maps.DeleteFunc(c.resting, func(_ string, r *resting) bool { return now.After(r.until) })
}

// Close finishes the paints in flight, stores what is shown and deletes the fleeting
// private messages, or gives up when the context ends. The next process makes up for
// whatever else is left.
func (c *Courier) Close(ctx context.Context) {
	defer context.AfterFunc(ctx, c.abandon)()
	c.mu.Lock()
	for _, t := range c.topics {
		for _, e := range t.entries() {
			if e.recording != nil {
				c.wake(e)
			} else if e.fleeting && e.reachable(c.clock.Now()) {
				c.withdraw(e)
			}
		}
	}
	c.closed = true
	close(c.closing)
	c.mu.Unlock()
	c.workers.Wait()
	c.abandon()
}

// Converge has a subject's message, its notices and the private messages of its
// place brought up to date. It does not block.
func (c *Courier) Converge(snap Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	public := c.entry(snap.Subject)
	defer c.letRest(public.Topic)
	// With nothing to send, a receipt may still be missing.
	if public.owe(snap) || public.recording == nil && !public.confirm(snap) {
		c.wake(public)
	}
	// Everyone whose ballot was in a commit reports its revision.
	if snap.Rev <= public.passedOn {
		return
	}
	public.passedOn = snap.Rev
	for _, own := range c.topic(public.Topic).private {
		for _, e := range own {
			if e.Place == public.Place && (e.stage == "" || e.stage != snap.Stage) && e.owe(snap) {
				c.wake(e)
			}
		}
	}
}

// Message returns the message of a public subject: the one that is stored, unless this
// process knows of a newer.
func (c *Courier) Message(at Place, stored string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range c.topic(at.Topic).public {
		if e.Place == at && chat.Newer(e.message, stored) {
			stored = e.message
		}
	}
	return stored
}

// Busy says whether any answer, worker, errand or deletion is still under way.
func (c *Courier) Busy() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range c.topics {
		if slices.ContainsFunc(t.entries(), func(e *entry) bool { return e.answering > 0 }) {
			return true
		}
	}
	return c.running.Load() > 0
}

// Deliver makes one attempt to bring a subject up to date, and waits for it. It is
// for a caller that paces its own work, and calls again after an error.
func (c *Courier) Deliver(ctx context.Context, subject Subject) error {
	_, err := c.attempt(ctx, &entry{Place: subject.Place(), subject: subject, state: state{eager: true}})
	return err
}

// The functions below need the mutex held.

// spawn starts work that Close waits for.
func (c *Courier) spawn(work func()) {
	c.running.Add(1)
	c.workers.Go(func() {
		defer c.running.Add(-1)
		work()
	})
}

func (c *Courier) topic(name string) *topic {
	if c.topics[name] == nil {
		c.topics[name] = c.rouse(name)
	}
	return c.topics[name]
}

// entry returns the entry of a public subject.
func (c *Courier) entry(subject Subject) *entry {
	place := subject.Place()
	t := c.topic(place.Topic)
	for _, e := range t.public {
		if e.Place == place && !e.ended {
			return e
		}
	}
	e := &entry{Place: place, subject: subject}
	t.public = append(t.public, e)
	return e
}

func (c *Courier) forget(e *entry) {
	t := c.topic(e.Topic)
	isIt := func(other *entry) bool { return other == e }
	if !e.private {
		t.public = slices.DeleteFunc(t.public, isIt)
	} else if rest := slices.DeleteFunc(t.private[e.reader], isIt); len(rest) > 0 {
		t.private[e.reader] = rest
	} else {
		delete(t.private, e.reader)
	}
	c.unindex(e)
}

func (c *Courier) unindex(e *entry) {
	if c.private[e.indexed] == e {
		delete(c.private, e.indexed)
	}
}

// expedite lets a topic skip the backlog, since someone has just acted on it.
func (c *Courier) expedite(name string) {
	t := c.topic(name)
	t.awaited = c.clock.Now().Add(attention)
	for _, e := range t.public {
		e.ticket.call(false)
	}
}

// apply carries out what follows from a change to an entry's state.
func (c *Courier) apply(e *entry) {
	if e.private && e.indexed != e.message {
		c.unindex(e)
		e.indexed, c.private[e.message] = e.message, e
	}
	trash := e.trash
	// Close waits for what a worker starts, and for nothing else that is new.
	if e.trash = nil; c.closed && !e.working {
		return
	}
	for _, old := range trash {
		now := c.clock.Now()
		r := e.route(now)
		r.message, r.editor = old.id, old.editor.at(now)
		c.spawn(func() { c.remove(e.Place, r) })
	}
}
