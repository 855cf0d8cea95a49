package records

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/parlor/parlor/storage"
)

// ErrUnsure marks a failed [Update] that may have been committed all the same.
// Whoever asked for it should look before trying again. After any other error,
// nothing was committed.
var ErrUnsure = errors.New("it is not known whether the change was saved")

// commitOnce commits the writes, and finds out what became of a commit whose
// answer was lost.
func commitOnce(ctx context.Context, store storage.Store, writes []storage.Write) error {
	first := store.Commit(ctx, writes)
	if first == nil || errors.Is(first, storage.ErrConflict) || errors.Is(first, ctx.Err()) {
		return first
	}
	// Reading alone would miss a commit that is still on its way. Sending it again
	// settles that, and is safe: both expect the same values, so at most one is made.
	second := store.Commit(ctx, writes)
	if second == nil {
		return nil
	}
	var written, unchanged, kept int
	for _, w := range writes {
		switch value, err := store.Get(ctx, w.Key); {
		case err != nil:
			return fmt.Errorf("%w: %w", ErrUnsure, first)
		case bytes.Equal(value, w.New):
			written++
		case bytes.Equal(value, w.Old):
			unchanged++
			if value != nil {
				kept++
			}
		}
	}
	switch {
	case written == len(writes):
		return nil
	case unchanged == len(writes) && !inDoubt(first) && !inDoubt(second):
		return first
	case written == 0 && kept > 0 && errors.Is(second, storage.ErrConflict):
		// A value that the commit would have replaced is still there, so another got in first.
		return second
	}
	return fmt.Errorf("%w: %w", ErrUnsure, first)
}

// inDoubt says whether the store has marked a failed commit as one that the
// server may still make.
func inDoubt(err error) bool {
	var marked interface{ InDoubt() }
	return errors.As(err, &marked)
}
