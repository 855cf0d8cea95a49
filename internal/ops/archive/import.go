package archive

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// ErrNotEmpty refuses an import that would discard what a store holds.
var ErrNotEmpty = errors.New("the store already holds data: import into a new one, or add --replace to discard what is there")

// Import makes the store hold exactly what an export holds, or else leaves it as
// it was, even if the process dies. Unless replace is set it returns [ErrNotEmpty]
// for a store that has been played on. progress is as for [Export].
func Import(ctx context.Context, store storage.Store, r io.Reader, replace bool, progress func(entries int)) error {
	if !replace {
		used, err := Used(ctx, store)
		if err != nil {
			return err
		}
		if used {
			return ErrNotEmpty
		}
	}
	return store.Replace(ctx, Read(r, records.CheckEntry, progress))
}

// Used says whether a store holds more than the bookkeeping and the wake-ups that
// merely starting the bot writes.
func Used(ctx context.Context, store Source) (bool, error) {
	for e, err := range store.Snapshot(ctx) {
		if err != nil || !strings.HasPrefix(e.Key, "meta/") && !strings.HasPrefix(e.Key, "due/") {
			return err == nil, err
		}
	}
	return false, nil
}
