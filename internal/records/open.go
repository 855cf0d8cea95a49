package records

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/storage"
)

// Open opens the store that resolved settings name, and refuses one of a newer
// format.
func Open(ctx context.Context, cfg config.Storage) (store storage.Store, err error) {
	if cfg.URL != "" {
		store, err = storage.OpenPostgres(ctx, cfg.URL)
	} else {
		store, err = storage.OpenFile(cfg.Path)
	}
	if err != nil {
		return nil, err
	}
	if err := Check(ctx, store); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}
