package people

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
)

// Ticks is the answer from a menu of many picks. Discord sends the whole list, not
// what changed, so the menu's id carries a [Snapshot] of what it showed. Only the
// difference is applied, and an older panel cannot undo a newer change.
type Ticks struct {
	// Shown is the snapshot. Without one, Now replaces the list.
	Shown string
	Now   []string
}

// A snapshot is its mark and then a short hash of each entry. With 25 entries it
// still fits a control's id.
const (
	snapshotMark = "~"
	hashLength   = 3
)

// Snapshot sums up the entries that a menu shows as ticked.
func Snapshot(ticked []string) string {
	hashes := make([]string, len(ticked))
	for i, entry := range ticked {
		hashes[i] = shortHash(entry)
	}
	slices.Sort(hashes)
	return snapshotMark + strings.Join(hashes, "")
}

func shortHash(entry string) string {
	sum := sha256.Sum256([]byte(entry))
	return base64.RawURLEncoding.EncodeToString(sum[:])[:hashLength]
}

func (t Ticks) wasShown(entry string) bool {
	for hash := range slices.Chunk([]byte(t.Shown[len(snapshotMark):]), hashLength) {
		if string(hash) == shortHash(entry) {
			return true
		}
	}
	return false
}

// apply returns the stored list, sorted, with what was ticked and without what was
// unticked. The hashes are consulted only if the panel was out of date.
func (t Ticks) apply(stored []string) []string {
	list := slices.Clone(t.Now)
	if strings.HasPrefix(t.Shown, snapshotMark) && t.Shown != Snapshot(stored) {
		list = slices.DeleteFunc(list, t.wasShown)
		for _, entry := range stored {
			if slices.Contains(t.Now, entry) || !t.wasShown(entry) {
				list = append(list, entry)
			}
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// IsID says whether a text is one of Discord's ids, and so safe in a key.
func IsID(id string) bool { return id != "" && len(id) <= 20 && strings.Trim(id, "0123456789") == "" }
