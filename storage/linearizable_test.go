package storage

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/anishathalye/porcupine"
)

// cells is the whole state of a store whose keys are "0", "1" and "2".
type cells [3]string

func (c cells) count() (n int) {
	for _, value := range c {
		if value != "" {
			n++
		}
	}
	return n
}

// call is an operation and its outcome, as a step from one state to the next.
type call func(before cells) (possible bool, after cells)

var cellModel = porcupine.Model{
	Init: func() any { return cells{} },
	Step: func(state, input, _ any) (bool, any) { return input.(call)(state.(cells)) },
}

type client struct {
	store Store
	rng   *rand.Rand
	// belief is what the client last saw, which others keep making stale.
	belief          cells
	made, conflicts int
}

func (c *client) act(ctx context.Context, unique string) (call, error) {
	switch c.rng.IntN(8) {
	case 0:
		i := c.rng.IntN(len(c.belief))
		value, err := c.store.Get(ctx, fmt.Sprint(i))
		c.belief[i] = string(value)
		return func(s cells) (bool, cells) { return s[i] == string(value), s }, err
	case 1:
		n, err := c.store.Count(ctx, Range{})
		return func(s cells) (bool, cells) { return s.count() == n, s }, err
	case 2, 3, 4:
		entries, err := c.store.Scan(ctx, Range{}, len(c.belief))
		var seen cells
		for _, e := range entries {
			seen[e.Key[0]-'0'] = string(e.Value)
		}
		c.belief = seen
		return func(s cells) (bool, cells) { return s == seen, s }, err
	}
	return c.commit(ctx, unique)
}

// commit mixes writes, deletions and bare checks, so that write skew would show.
func (c *client) commit(ctx context.Context, unique string) (call, error) {
	var writes []Write
	for _, i := range c.rng.Perm(len(c.belief))[:1+c.rng.IntN(2)] {
		writes = append(writes, swap(fmt.Sprint(i), c.belief[i], []string{unique, "", c.belief[i]}[c.rng.IntN(3)]))
	}
	err := c.store.Commit(ctx, writes)
	conflict := errors.Is(err, ErrConflict)
	if conflict {
		c.conflicts++
		err = nil
	} else {
		c.made++
	}
	return func(before cells) (bool, cells) {
		after := before
		for _, w := range writes {
			if before[w.Key[0]-'0'] != string(w.Old) {
				return conflict, before
			}
			after[w.Key[0]-'0'] = string(w.New)
		}
		return !conflict, after
	}, err
}

func testLinearizable(t *testing.T, s Store) {
	var (
		clock   atomic.Int64
		wg      sync.WaitGroup
		clients [6]client
		history [len(clients)][]porcupine.Operation
	)
	for id := range clients {
		clients[id] = client{store: s, rng: rand.New(rand.NewPCG(7, uint64(id)))}
		wg.Go(func() {
			for i := range 120 {
				began := clock.Add(1)
				step, err := clients[id].act(t.Context(), fmt.Sprint(id, "/", i))
				if err != nil {
					t.Error(err)
					return
				}
				history[id] = append(history[id], porcupine.Operation{ClientId: id, Input: step, Call: began, Return: clock.Add(1)})
			}
		})
	}
	wg.Wait()
	var all []porcupine.Operation
	made, conflicts := 0, 0
	for id, c := range clients {
		all, made, conflicts = append(all, history[id]...), made+c.made, conflicts+c.conflicts
	}
	if made == 0 || conflicts == 0 {
		t.Errorf("%d commits and %d conflicts prove nothing", made, conflicts)
	}
	if !porcupine.CheckOperations(cellModel, all) {
		t.Error("no order of the calls explains their outcomes")
	}
}
