package privacy

import (
	"context"
	"sync"

	"github.com/parlor/parlor/games"
)

// maxExports is how many people can be waiting for an export from one process.
const maxExports = 16

var errExportsBusy = games.Refuse("Many people are exporting their data just now. Try again in a minute.")

// exportQueue makes exports one at a time, in the order asked, since each is held
// whole in memory. A person has one place in it. The zero value is ready to use.
type exportQueue struct {
	mu      sync.Mutex
	waiting map[string]bool
	// turn is full while an export is being made.
	turn chan struct{}
}

func (q *exportQueue) run(ctx context.Context, user string, export func() error) error {
	if err := q.join(user); err != nil {
		return err
	}
	defer q.leave(user)
	select {
	case q.turn <- struct{}{}:
		defer func() { <-q.turn }()
		return export()
	case <-ctx.Done():
		return errExportsBusy
	}
}

func (q *exportQueue) join(user string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.waiting == nil:
		q.waiting, q.turn = make(map[string]bool), make(chan struct{}, 1)
	case q.waiting[user]:
		return games.Refuse("I am already making your export. It will be here in a moment.")
	case len(q.waiting) >= maxExports:
		return errExportsBusy
	}
	q.waiting[user] = true
	return nil
}

func (q *exportQueue) leave(user string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.waiting, user)
}
