package stats

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Leaderboard is one of a server's rankings.
type Leaderboard struct {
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
	ID   string
	// ChannelName is as typed. It is empty if only the channel's threads have played.
	ChannelName string
	Standing
	// Rating is nil on an unrated ladder.
	Rating *Rating
}

func (b Leaderboard) places() string { return places(b.Guild, b.Ladder, b.Kind, b.Period.span(b.Now)) }

// Rows returns up to limit rows after the first skip, and whether more follow.
// Its cost grows with skip.
func (b Leaderboard) Rows(tx *records.Tx, skip, limit int) (rows []Row, more bool) {
	placed := scanPlaces(tx, b.places(), skip+limit+1)
	more = len(placed) > skip+limit
	placed = placed[:min(skip+limit, len(placed))]
	for i := skip; i < len(placed); {
		if row, ok := b.row(tx, placed[i].id); ok && row.Order == placed[i].order {
			rows = append(rows, row)
			i++
			continue
		}
		// Either the card was damaged, or the place has moved since the scan and
		// there is nothing left to set aside.
		tx.SetAside(placed[i].key)
		placed = slices.Delete(placed, i, i+1)
	}
	for i := range rows {
		rows[i].Rank = rankAmong(placed, rows[i].Order)
	}
	return rows, more
}

// Find returns the row of a person or a channel, if it has one.
func (b Leaderboard) Find(tx *records.Tx, id string) (Row, bool) {
	row, ok := b.row(tx, id)
	if ok {
		row.Rank = rankAt(tx, b.places(), row.Order)
	}
	return row, ok
}

// Above counts the rows that are listed before one, up to limit. The row's rank
// must be within the limit.
func (b Leaderboard) Above(tx *records.Tx, row Row, limit int) int {
	equals := orderPrefix(b.places(), row.Order)
	return row.Rank - 1 + len(tx.Scan(storage.Range{From: equals, To: equals + row.ID}, limit-row.Rank+1))
}

// Empty says whether nobody is ranked.
func (b Leaderboard) Empty(tx *records.Tx) bool {
	return len(tx.Scan(records.Under(b.places()), 1)) == 0
}

// Provisional says whether a row ranks lower until it covers more matches.
func (b Leaderboard) Provisional(row Row) bool {
	if b.Kind.Averaged() {
		return row.Games < MinSoloGames
	}
	return b.Kind != AgainstBot && b.Period == AllTime && row.Rating != nil && row.Rating.Provisional()
}

func (b Leaderboard) row(tx *records.Tx, id string) (Row, bool) {
	card, _ := owner{guild: b.Guild, id: id, channel: b.Kind.OfChannels()}.readCard(tx, b.Ladder)
	span := b.Period.span(b.Now)
	// Last week's standing is filed as this week's until the card's next match.
	for _, standing := range card.Standings[b.Kind] {
		if standing.Span == span {
			return Row{ID: id, ChannelName: card.Name, Standing: standing, Rating: card.Rating}, true
		}
	}
	return Row{}, false
}

// placing is a place on a leaderboard, that of a daily puzzle included.
type placing struct {
	key, id string
	order   int64
}

// rankAt counts in the store, and rankAmong in the first places of a leaderboard.
func rankAt(tx *records.Tx, prefix string, order int64) int {
	return 1 + tx.Count(storage.Range{From: prefix, To: orderPrefix(prefix, order)})
}

func rankAmong(first []placing, order int64) int {
	return 1 + slices.IndexFunc(first, func(p placing) bool { return p.order == order })
}

// scanPlaces sets a malformed key aside.
func scanPlaces(tx *records.Tx, prefix string, limit int) []placing {
	entries := tx.Scan(records.Under(prefix), limit)
	placed := make([]placing, 0, len(entries))
	for _, e := range entries {
		digits, _, _ := strings.Cut(e.Key[len(prefix):], "/")
		order, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			tx.SetAside(e.Key)
			continue
		}
		placed = append(placed, placing{key: e.Key, id: lastPart(e.Key), order: order})
	}
	return placed
}
