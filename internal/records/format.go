package records

import (
	"context"
	"fmt"
	"strconv"

	"github.com/parlor/parlor/storage"
)

// Format is the version of the stored format that this build writes.
const Format = 1

const formatKey Key[int] = "meta/format"

// Prepare stamps a new store with the format, and refuses a store of a newer one.
func Prepare(ctx context.Context, store storage.Store) error {
	return Update(ctx, store, func(tx *Tx) error {
		stored, found := formatKey.Find(tx)
		if !found {
			formatKey.Put(tx, Format)
			return nil
		}
		return checkFormat(stored)
	})
}

// Check refuses a store of a newer format, and writes nothing.
func Check(ctx context.Context, store storage.Store) error {
	stored, err := formatKey.Read(ctx, store)
	if err != nil {
		return err
	}
	return checkFormat(stored)
}

// CheckEntry refuses an entry of an export that this build must not take in.
func CheckEntry(key string, value []byte) error {
	if key != string(formatKey) {
		return nil
	}
	stored, err := strconv.Atoi(string(value))
	if err != nil {
		return fmt.Errorf("%s should be a number", key)
	}
	return checkFormat(stored)
}

func checkFormat(stored int) error {
	if stored > Format {
		return fmt.Errorf("the data has format %d and this Parlor reads up to %d: run the newer Parlor that wrote it", stored, Format)
	}
	return nil
}
