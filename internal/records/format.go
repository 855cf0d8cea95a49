package records

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/goccy/go-json"

	"github.com/parlor/parlor/storage"
)

// Format is the version of the stored format that this build writes.
const Format = 2

const formatKey Key[int] = "meta/format"

// Prepare brings a store to the format, and refuses one of a newer. The format is
// stamped last, so a migration that is interrupted simply runs again.
func Prepare(ctx context.Context, store storage.Store) error {
	stored, err := formatKey.Read(ctx, store)
	if err != nil || stored >= Format {
		return cmp.Or(err, checkFormat(stored))
	}
	if err := givePuzzlesTheirPolicy(ctx, store); err != nil {
		return fmt.Errorf("bring the data to format %d: %w", Format, err)
	}
	return Update(ctx, store, func(tx *Tx) error {
		if stored > 0 {
			Chore{Kind: Recount, Subject: "all", At: 1}.Add(tx)
		}
		formatKey.Put(tx, max(formatKey.Get(tx), Format))
		return nil
	})
}

// givePuzzlesTheirPolicy migrates format 1, in which a match's day alone said how
// a daily puzzle is treated. A damaged match is left to be set aside when it is read.
func givePuzzlesTheirPolicy(ctx context.Context, store storage.Store) error {
	return Sweep(ctx, store, string(MatchKey("")), func(tx *Tx, id string) {
		var m Match
		raw := MatchKey(id).Raw(tx)
		if !bytes.Contains(raw, []byte(`"daily"`)) || json.Unmarshal(raw, &m) != nil {
			return
		}
		if day, err := time.Parse(time.DateOnly, m.Daily); err == nil {
			m.Policy = PuzzlePolicy(day)
			MatchKey(id).Put(tx, &m)
		}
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
