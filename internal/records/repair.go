package records

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/parlor/parlor/storage"
)

// Report counts what [Repair] did.
type Report struct {
	// Checked is the records that were read, and SetAside those that were damaged.
	Checked, SetAside int
	// Reindexed is the writes that brought the indexes into line with the records.
	Reindexed int
}

// Repair checks every record, sets aside the damaged ones, and rebuilds the
// indexes of matches and the chores that follow from a record. It writes nothing
// to a sound store, and can be interrupted and run again. The stats have a Repair
// of their own, to be run after it. No bot may be using the store meanwhile.
func Repair(ctx context.Context, store storage.Store) (report Report, err error) {
	err = sweepRange(ctx, store, storage.Range{}, func(tx *Tx, e storage.Entry) {
		if err := CheckRecord(e.Key, e.Value); errors.Is(err, ErrDamaged) {
			tx.setAsideEntry(e)
		} else {
			tx.Fail(err)
		}
	}, func(tx *Tx, entries []storage.Entry) {
		report.Checked += len(entries)
		report.SetAside += len(tx.damaged)
	})
	if err != nil {
		return report, err
	}
	count := func(tx *Tx, _ []storage.Entry) { report.Reindexed += len(tx.writes()) }
	for _, pass := range []func(*Tx, storage.Entry){dropStaleEntries, addMissingEntries} {
		if err := sweepRange(ctx, store, storage.Range{}, pass, count); err != nil {
			return report, err
		}
	}
	return report, nil
}

// dropStaleEntries removes from an index the matches that do not belong in it.
func dropStaleEntries(tx *Tx, e storage.Entry) {
	owners := kindOf(e.Key).owners
	if owners == nil {
		return
	}
	for _, id := range owners(tx, e.Key) {
		want := MatchKey(id).Get(tx).Entries()
		switch {
		case slices.ContainsFunc(want.all, func(in entry) bool { return in.key(id) == e.Key }):
		case want.code != "" && e.Key == string(CodeKey(want.code)):
		case want.wake != 0 && e.Key == string(MatchQueue.key(want.wake, id)):
		case bytes.HasPrefix(e.Value, []byte("[")):
			List(e.Key).Remove(tx, id)
		default:
			tx.Delete(e.Key)
		}
	}
}

// addMissingEntries writes the index entries and chores that a record calls for.
func addMissingEntries(tx *Tx, e storage.Entry) {
	parts := strings.Split(e.Key, "/")
	is := func(pattern string) bool { ok, _ := path.Match(pattern, e.Key); return ok }
	switch {
	case parts[0] == "match":
		m := Decode[*Match](tx, e)
		reindex(tx, m.ID, Entries{}, m.Entries())
		if first := m.earliest(); first != 0 && (m.Wake <= 0 || first < m.Wake) {
			before := m.Entries()
			m.Wake = 0
			SaveMatch(tx, m, before)
		}
	case is("guild/*/member/*"):
		MembershipKey(parts[3], parts[1]).Put(tx, true)
	case is("guild/*/tournament/*"):
		if t := Decode[Tournament](tx, e); t.Wake > 0 {
			t.index(tx)
		}
	case is("guild/*/departure"):
		Chore{Kind: Purge, Subject: parts[1], At: Decode[Departure](tx, e).Due}.Add(tx)
	case is("user/*/blocks"):
		for _, b := range Decode[[]Block](tx, e) {
			if b.User != "" {
				Key[bool](Blockers(b.User)+parts[1]).Put(tx, true)
			} else if b.Expires != 0 {
				Chore{Kind: ExpireBlocks, Subject: parts[1], At: b.Expires}.Add(tx)
			}
		}
	case e.Key == string(RollCallKey):
		for queued := range tx.Walk("due/" + string(ChoreQueue) + "/") {
			if strings.Contains(queued.Key, "/"+string(RollCall)+"/") {
				return
			}
		}
		RollCallKey.Delete(tx) // so that the next start queues it again
	}
}
