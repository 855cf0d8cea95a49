package bot

import (
	"sync"
	"time"
)

// crewRest is how long a goroutine of a crew waits for another job.
const crewRest = 100 * time.Millisecond

// crew is like a [sync.WaitGroup] whose goroutines take one job after another. A new
// goroutine would copy its stack three times before that was deep enough for a click.
type crew struct {
	jobs    chan func()
	done    chan struct{}
	members sync.WaitGroup
}

func newCrew() *crew { return &crew{jobs: make(chan func()), done: make(chan struct{})} }

// start begins a job at once, on a new goroutine if none is free.
func (c *crew) start(job func()) {
	select {
	case c.jobs <- job:
	default:
		c.members.Go(func() { c.work(job) })
	}
}

func (c *crew) work(job func()) {
	for rest := time.NewTimer(crewRest); ; {
		job()
		rest.Reset(crewRest)
		select {
		case job = <-c.jobs:
		case <-rest.C:
			return
		case <-c.done:
			return
		}
	}
}

// finish waits for the jobs that have been started. No more may be.
func (c *crew) finish() {
	close(c.done)
	c.members.Wait()
}
