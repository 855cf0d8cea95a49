package stats

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Board is one of a server's leaderboards.
type Board struct {
	Guild string
	Ladder
	Kind   Kind
	Period Period
	// Now picks the month or week.
	Now time.Time
}

// Row is a person or a channel on a leaderboard.
type Row struct {
	// Rank counts from 1, and equals share one.
	Rank int
	// Name is as typed.
	ID, Name string
	Standing
	// Rating is nil on an unrated ladder.
	Rating *Rating
}

func (b Board) places() string { return places(b.Guild, b.Ladder, b.Kind, b.Period.span(b.Now)) }

func (b Board) owner(id string) owner {
	return owner{guild: b.Guild, id: id, channel: b.Kind == Channels}
}

// Rows returns up to limit rows after the first skip, and whether more follow.
// Its cost grows with skip.
func (b Board) Rows(tx *records.Tx, skip, limit int) (rows []Row, more bool) {
	placed := scanPlaces(tx, b.places(), skip+limit+1)
	for _, p := range placed[min(skip, len(placed)):min(skip+limit, len(placed))] {
		// Reads are not one snapshot: a reset may have come in between.
		if row, ok := b.row(tx, p.id); ok {
			row.Rank = p.rank
			rows = append(rows, row)
		}
	}
	return rows, len(placed) > skip+limit
}

// Find returns the row of a person or a channel, if it has one.
func (b Board) Find(tx *records.Tx, id string) (Row, bool) {
	row, ok := b.row(tx, id)
	if ok {
		row.Rank = rankAt(tx, b.places(), row.Order)
	}
	return row, ok
}

// above is the number of rows above one, equals among them, up to limit.
func (b Board) above(tx *records.Tx, row Row, limit int) int {
	equals := orderPrefix(b.places(), row.Order)
	return row.Rank - 1 + len(tx.Scan(storage.Range{From: equals, To: equals + row.ID}, limit-row.Rank+1))
}

func (b Board) empty(tx *records.Tx) bool { return len(tx.Scan(records.Under(b.places()), 1)) == 0 }

func (b Board) row(tx *records.Tx, id string) (Row, bool) {
	card := b.owner(id).card(b.Ladder).Get(tx)
	row := Row{ID: id, Name: card.Name, Standing: card.Standings[b.Kind][b.Period], Rating: card.Rating}
	if row.Span != b.Period.span(b.Now) {
		return Row{}, false
	}
	if b.Kind != Channels {
		row.Name = Name(tx, b.Guild, id)
	}
	return row, true
}

// Name returns what a server's lists call a person, as typed.
func Name(tx *records.Tx, guild, user string) string {
	return records.MemberKey(guild, user).Get(tx).Shown(records.SettingsKey(guild).Get(tx))
}

// placing is a place on a leaderboard or a daily board.
type placing struct {
	id          string
	rank, order int
}

func rankAt(tx *records.Tx, prefix string, order int) int {
	return 1 + tx.Count(storage.Range{From: prefix, To: orderPrefix(prefix, order)})
}

func scanPlaces(tx *records.Tx, prefix string, limit int) []placing {
	entries := tx.Scan(records.Under(prefix), limit)
	placed := make([]placing, len(entries))
	for i, e := range entries {
		digits, _, _ := strings.Cut(e.Key[len(prefix):], "/")
		order, err := strconv.Atoi(digits)
		if err != nil {
			tx.Fail(fmt.Errorf("%w %s", records.ErrDamaged, e.Key))
		}
		placed[i] = placing{id: lastPart(e.Key), rank: i + 1, order: order}
		if i > 0 && order == placed[i-1].order {
			placed[i].rank = placed[i-1].rank
		}
	}
	return placed
}
