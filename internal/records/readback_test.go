package records

import (
	"context"
	"errors"
	"syscall"
	"testing"

	"github.com/parlor/parlor/storage"
)

// flaky is a real store whose next commits are made by a script.
type flaky struct {
	storage.Store
	script []func([]storage.Write) error
	getErr error
}

func (f *flaky) Commit(ctx context.Context, writes []storage.Write) error {
	if len(f.script) == 0 {
		return f.Store.Commit(ctx, writes)
	}
	step := f.script[0]
	f.script = f.script[1:]
	return step(writes)
}

func (f *flaky) Get(ctx context.Context, key string) ([]byte, error) {
	if f.getErr != nil {
		return nil, f.getErr
	}
	return f.Store.Get(ctx, key)
}

type unanswered struct{ error }

func (unanswered) InDoubt() {}

func TestUpdateFindsOutWhatBecameOfACommit(t *testing.T) {
	type script = []func([]storage.Write) error
	var store *flaky
	made := func(w []storage.Write) error { must(t, store.Store.Commit(t.Context(), w)); return syscall.EIO }
	refused := func([]storage.Write) error { return syscall.ENOSPC }
	silent := func([]storage.Write) error { return unanswered{syscall.ETIMEDOUT} }
	rival := func([]storage.Write) error {
		update(t, store.Store, func(tx *Tx) { a.Put(tx, a.Get(tx)+10) })
		return syscall.EIO
	}
	for name, c := range map[string]struct {
		script script
		want   error
		a, b   string
	}{
		"made":                    {script{made}, nil, "2", "2"},
		"made, and then failing":  {script{made, refused}, nil, "2", "2"},
		"lost on the way":         {script{silent}, nil, "2", "2"},
		"made late":               {script{silent, made}, nil, "2", "2"},
		"refused":                 {script{refused, refused}, syscall.ENOSPC, "1", "1"},
		"perhaps still to come":   {script{silent, silent}, ErrUnsure, "1", "1"},
		"lost, and overtaken":     {script{rival}, nil, "12", "2"},
		"made, and changed again": {script{func(w []storage.Write) error { return errors.Join(made(w), rival(w)) }}, ErrUnsure, "12", "2"},
		"made, and unreadable":    {script{func(w []storage.Write) error { store.getErr = syscall.EIO; return made(w) }}, ErrUnsure, "2", "2"},
	} {
		store = &flaky{Store: newStore(t)}
		count := func(tx *Tx) error { a.Put(tx, a.Get(tx)+1); b.Put(tx, b.Get(tx)+1); return nil }
		must(t, Update(t.Context(), store, count))
		store.script = c.script
		err := Update(t.Context(), store, count)
		if !errors.Is(err, c.want) || errors.Is(err, ErrUnsure) != errors.Is(c.want, ErrUnsure) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		wantDump(t, store, "test/a="+c.a, "test/b="+c.b)
	}
}
