package records

import (
	"context"
	"testing"

	"github.com/parlor/parlor/storage"
)

type readCounter struct {
	storage.Store
	reads int
}

func (c *readCounter) Get(ctx context.Context, key string) ([]byte, error) {
	c.reads++
	return c.Store.Get(ctx, key)
}

func TestAFlagIsReadOnlyIfItIsNotAsExpected(t *testing.T) {
	const key Key[bool] = "test/flag"
	store := &readCounter{Store: newStore(t)}
	for _, step := range []struct {
		what   string
		change func(*Tx, Key[bool])
		reads  int
		want   string
	}{
		{"adding", AddFlag, 0, "true"},
		{"adding again", AddFlag, 1, "true"},
		{"removing", RemoveFlag, 0, ""},
		{"removing again", RemoveFlag, 1, ""},
	} {
		store.reads = 0
		update(t, store, func(tx *Tx) { step.change(tx, key) })
		got, err := store.Store.Get(t.Context(), string(key))
		if string(got) != step.want || store.reads != step.reads || err != nil {
			t.Errorf("%s took %d reads and left %q (%v), want %d and %q", step.what, store.reads, got, err, step.reads, step.want)
		}
	}
}
