package records

import (
	"slices"
	"strconv"
	"strings"
)

// RedrawQueue has the redraws that are not known to be made.
const RedrawQueue Queue = "redraw"

// Redraw is a revision that a match's only board is owed, and the time by which it is to
// be shown. It is in the [RedrawQueue] until then. If it has left the queue while the match
// still names it, it was made. So the receipt for most moves is one deleted key, and leaves
// the match alone.
type Redraw struct {
	Rev int     `json:"rev"`
	By  Instant `json:"by"`
}

// Wakeup is the redraw's entry in the queue.
func (r Redraw) Wakeup(match string) Wakeup {
	return Wakeup{At: r.By, ID: match + "/" + strconv.Itoa(r.Rev)}
}

// RedrawnMatch returns the id of the match that an entry of the [RedrawQueue] is for.
func RedrawnMatch(w Wakeup) string {
	id, _, _ := strings.Cut(w.ID, "/")
	return id
}

// NoteRedrawn takes in that the match's redraw was made, if it was. Until this is called,
// the board's Shown may be behind. The boards that the match had are left as they are.
func (m *Match) NoteRedrawn(tx *Tx) {
	if m.Redraw.By == 0 || len(m.Boards) != 1 {
		return
	}
	if w := m.Redraw.Wakeup(m.ID); RedrawQueue.key(w.At, w.ID).Exists(tx) {
		return
	}
	// A redraw that the match has given up since it was read leaves the queue unmade.
	if tx.viewing && tx.changedSince(string(MatchKey(m.ID))) {
		return
	}
	m.Boards = slices.Clone(m.Boards)
	m.Boards[0].Shown, m.Redraw = max(m.Boards[0].Shown, m.Redraw.Rev), Redraw{}
}

// OwesOnlyRedraw says whether all that is owed is an edit of the match's one board, and
// nothing waits for that edit.
func (m *Match) OwesOnlyRedraw() bool {
	if len(m.Boards) != 1 || m.Held || len(m.Notices) > 0 || slices.ContainsFunc(m.Cards, m.owes) {
		return false
	}
	b := &m.Boards[0]
	return b.Shown < b.Rev && b.Playable() && !b.Missed && !b.OwesThread() && len(m.StaleReminders(b.Channel)) == 0
}
