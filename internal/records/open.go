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

// maintained is what both stores can do beyond [storage.Store].
type maintained interface {
	Size(context.Context) (int64, error)
	Compact(context.Context) error
}

// Size returns the bytes that a store takes on disk, free space included. It is
// cheap. A store that a test has wrapped gives [errors.ErrUnsupported].
func Size(ctx context.Context, store storage.Store) (int64, error) {
	switch s := store.(type) {
	case *Monitor:
		return Size(ctx, s.Store)
	case maintained:
		return s.Size(ctx)
	}
	return 0, errors.ErrUnsupported
}

// Compact opens a store, gives its free space back to the disk, and returns its
// size before and after. It needs room for a second copy of the data, and is safe
// to interrupt.
func Compact(ctx context.Context, cfg config.Storage) (before, after int64, err error) {
	store, err := Open(ctx, cfg)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	s := store.(maintained)
	if before, err = s.Size(ctx); err != nil {
		return 0, 0, err
	}
	if err := s.Compact(ctx); err != nil {
		return 0, 0, err
	}
	after, err = s.Size(ctx)
	return before, after, err
}
