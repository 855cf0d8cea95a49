package board

import (
	"cmp"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/daily"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Puzzle draws a person's finished daily puzzle, for them alone.
func (a *Artist) Puzzle(scene match.Scene, ix *chat.Interaction, result daily.Result) chat.Message {
	p := locale.Printer(ix.Locale)
	msg := a.Panel(scene, ix, Panel{Note: puzzleScore(p, scene.Match, result)})
	msg.Footer = p.Sprintf("The next puzzle comes %s.", markup.Relative(result.Next)) + "\n" + msg.Footer
	if ix.GuildID != "" {
		last := &msg.Rows[len(msg.Rows)-1]
		last.Buttons = append(last.Buttons, leaderboardButton(p, scene.Match))
	}
	return msg
}

// SharedPuzzle draws a result in a form that gives nothing of the answer away. The
// language is the server's choice, if it has made one.
func (a *Artist) SharedPuzzle(scene match.Scene, ix *chat.Interaction, result daily.Result, language string) chat.Message {
	d := a.begin(locale.Printer(cmp.Or(language, ix.Locale)), scene, ix.GuildID, ix.Channel.ID)
	d.head = append(d.head, d.bold(0)+" · "+puzzleScore(d.p, d.m, result))
	var body string
	if d.round != nil && d.round.Status().Result != nil {
		body = d.round.Share(d.viewer(records.Look{}))
	}
	buttons := []chat.Button{{ID: control.Spell(control.Puzzle, d.m.Game), Label: d.sprintf("Play today's"), Style: chat.Primary}}
	if ix.GuildID != "" {
		buttons = append(buttons, leaderboardButton(d.p, d.m))
	}
	return d.frame(body, nil, []chat.Row{{Buttons: buttons}})
}

func puzzleScore(p *message.Printer, m *records.Match, r daily.Result) string {
	if side := m.Sides[0]; side.Outcome == games.Win {
		return p.Sprintf("Solved in **%d** · par %d · streak %d (best %d)", side.Score, r.Par, r.Streak.Current, r.Streak.Best)
	}
	return p.Sprintf("Not solved · par %d", r.Par)
}

func leaderboardButton(p *message.Printer, m *records.Match) chat.Button {
	return chat.Button{ID: control.Spell(control.Standings, m.Game, m.Daily), Label: p.Sprintf("The day's board")}
}
