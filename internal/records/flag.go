package records

import "github.com/parlor/parlor/storage"

// flag is the value of an index entry, whose key says everything.
var flag = []byte("true")

// AddFlag writes an index entry that is expected to be absent. Most of the keys that a
// match writes are such entries, so a first attempt does not read them. If one turns out
// to be there, the commit conflicts, and the next attempt reads.
func AddFlag(tx *Tx, key Key[bool]) { tx.presume(string(key), nil).New = flag }

// RemoveFlag deletes an index entry that is expected to be there. See [AddFlag].
func RemoveFlag(tx *Tx, key Key[bool]) { tx.presume(string(key), flag).New = nil }

func (tx *Tx) presume(key string, stored []byte) *storage.Write {
	if _, known := tx.cells[key]; known || !tx.presuming {
		return tx.cell(key)
	}
	return tx.addCell(key, stored)
}
