package stats

import (
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/records"
)

// DailyBoard draws a server's board for a game's puzzle of a day, without a
// heading: the first ten, then the viewer if they stand lower, then how many
// played. The viewer may be empty. The text is empty if nobody has played, and
// gives nothing of the answer away.
func DailyBoard(tx *records.Tx, p *message.Printer, guild, game, day, viewer string) string {
	prefix := dailyPlaces(guild, game, day)
	line := func(at placing) string {
		name := listed(p, Name(tx, guild, at.id), at.id == viewer)
		if at.order == midOrder {
			return p.Sprintf("❌ %s · not solved", name)
		}
		return medal(p, at.rank) + " " + name + " · " + count(p, at.order, "%d guess", "%d guesses")
	}
	var lines []string
	seen := viewer == ""
	for _, at := range scanPlaces(tx, prefix, pageRows) {
		lines = append(lines, line(at))
		seen = seen || at.id == viewer
	}
	if len(lines) < pageRows {
		return strings.Join(lines, "\n")
	}
	id := puzzleID{viewer, game, day}
	if own := id.key().Get(tx); !seen && id.place(guild, own).Get(tx) {
		lines = append(lines, line(placing{id: viewer, rank: rankAt(tx, prefix, own.order()), order: own.order()}))
	}
	if played := tx.Count(records.Under(prefix)); played > pageRows {
		lines = append(lines, p.Sprintf("-# %d people played.", played))
	}
	return strings.Join(lines, "\n")
}
