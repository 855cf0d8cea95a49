package stats

import (
	"cmp"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// pageRows is the rows on a page of a board.
const pageRows = 10

// maxName is the UTF-16 units of a name in a list. It has room for a chosen name
// with the username, which must not be cut off.
const maxName = 64

// maxNameWeight is the emoji and escapes that a name may bring. A page of names
// with more would be cut off, so such a name is shown as code, which weighs one.
const maxNameWeight = 8

// named returns a name as markdown.
func named(p *message.Printer, name string) string { return listed(p, name, false) }

// listed is named, in bold on the reader's own row. Code is never made bold:
// stars inside it would end the bold, and let the rest of the name out.
func listed(p *message.Printer, name string, own bool) string {
	name = markup.Clip(cmp.Or(markup.Plain(name), p.Sprintf("Someone")), maxName)
	escaped := markup.Escape(name)
	switch {
	case markup.Weight(escaped)+strings.Count(escaped, `\`) > maxNameWeight:
		return markup.Code(name)
	case own:
		return "**" + escaped + "**"
	}
	return escaped
}

// channelNamed is listed for a channel. A link would show nothing to those who
// cannot see the channel, and nothing at all once it is deleted.
func channelNamed(p *message.Printer, name string, own bool) string {
	if name == "" {
		return listed(p, p.Sprintf("a channel"), own)
	}
	return listed(p, "#"+name, own)
}

// medal starts a row. A bare "4." would start a list, which clients renumber.
func medal(p *message.Printer, rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return p.Sprintf("`%2d.`", rank)
}

// count prints a number with the singular or the plural format.
func count(p *message.Printer, n int, one, many string) string {
	if n == 1 {
		return p.Sprintf(one, n)
	}
	return p.Sprintf(many, n)
}

// Name returns what a server's lists call a person, as typed.
func Name(tx *records.Tx, guild, user string) string {
	return records.MemberKey(guild, user).Get(tx).Shown(records.SettingsKey(guild).Get(tx))
}

// DailyBoard is replaced by pages.Pages.DailyLeaderboard.
func DailyBoard(tx *records.Tx, p *message.Printer, guild, game, day, viewer string) string {
	var lines []string
	rows, played := DailyRows(tx, guild, game, day, viewer, pageRows)
	for _, row := range rows {
		name := listed(p, Name(tx, guild, row.User), row.User == viewer)
		if row.Solved {
			lines = append(lines, medal(p, row.Rank)+" "+name+" · "+count(p, row.Score, "%d guess", "%d guesses"))
		} else {
			lines = append(lines, p.Sprintf("❌ %s · not solved", name))
		}
	}
	if played > pageRows {
		lines = append(lines, p.Sprintf("-# %d people played.", played))
	}
	return strings.Join(lines, "\n")
}
