package pages

import (
	"context"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// DailyLeaderboard draws a server's leaderboard for a game's puzzle of a day,
// without a heading: the first ten, then the viewer if they stand lower, then how
// many played. The viewer's id may be empty. There are no lines if nobody has
// played, and none gives anything of the answer away.
func (ps *Pages) DailyLeaderboard(ctx context.Context, p *message.Printer, guild, game, day, viewer string) (lines []string, err error) {
	err = records.View(ctx, ps.Store, func(tx *records.Tx) error {
		lines = ps.reader(tx, Viewer{Printer: p, Guild: guild, User: chat.User{ID: viewer}}).dailyLines(game, day)
		return nil
	})
	return lines, err
}

func (r reader) dailyLines(game, day string) (lines []string) {
	p := r.Printer
	rows, played := stats.DailyRows(r.tx, r.Guild, game, day, r.User.ID, pageRows)
	users := make([]chat.User, len(rows))
	for i, row := range rows {
		users[i].ID = row.User
	}
	names := r.names(users...)
	for _, row := range rows {
		switch name := listed(p, names[row.User], row.User == r.User.ID); {
		case !row.Solved:
			lines = append(lines, p.Sprintf("❌ %s · not solved", name))
		case row.Higher:
			lines = append(lines, medal(row.Rank)+" "+name+" · "+p.Sprintf("score %d", row.Score))
		default:
			lines = append(lines, medal(row.Rank)+" "+name+" · "+locale.Count(p, row.Score, "%d guess", "%d guesses", row.Score))
		}
	}
	if played > pageRows {
		lines = append(lines, locale.Count(p, played, "-# %d person played.", "-# %d people played.", played))
	}
	return lines
}
