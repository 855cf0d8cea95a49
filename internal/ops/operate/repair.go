package operate

import (
	"context"
	"fmt"
	"io"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// repairStore sets damaged records aside and rebuilds the indexes, in today's
// format. It returns a summary.
func repairStore(ctx context.Context, store storage.Store) (string, error) {
	if err := records.Prepare(ctx, store); err != nil {
		return "", err
	}
	found, err := records.Repair(ctx, store)
	if err != nil {
		return "", err
	}
	mended, err := stats.Repair(ctx, store)
	return fmt.Sprintf("records checked: %d, set aside: %d, index entries mended: %d", found.Checked, found.SetAside, found.Reindexed+mended), err
}

// Compact gives the room of deleted data back to the disk, and says how much.
func Compact(ctx context.Context, out io.Writer, cfg config.Storage) error {
	if err := checkIdle(ctx, cfg); err != nil {
		return err
	}
	before, after, err := records.Compact(ctx, cfg)
	if err != nil {
		return err
	}
	const mebibyte = 1 << 20
	_, err = fmt.Fprintf(out, "Compacted %s from %.1f MiB to %.1f MiB.\n", StoreName(cfg), float64(before)/mebibyte, float64(after)/mebibyte)
	return err
}
