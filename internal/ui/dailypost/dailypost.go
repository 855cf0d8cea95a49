// Package dailypost draws the post of a day's puzzle winners.
package dailypost

import (
	"context"
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/pages"
)

// places is how much of each game's leaderboard the post shows.
const places = 5

// Artist draws the post.
type Artist struct {
	Catalog catalog.Catalog
	Pages   *pages.Pages
}

// Draw draws a server's post for a day, with as many games as fit in a message.
// It has no content if nobody played.
func (a Artist) Draw(ctx context.Context, guild, day, language string) (msg chat.Message, err error) {
	p := locale.Printer(language)
	text := p.Sprintf("### 🏆 Daily winners · %s", day)
	for _, game := range a.Catalog {
		info := game.Info()
		lines, err := a.Pages.DailyLeaderboard(ctx, p, guild, info.ID, day, "")
		if err != nil {
			return chat.Message{}, err
		}
		if len(lines) == 0 {
			continue
		}
		name := locale.Text(info.Name).In(p)
		text += "\n" + info.Emoji + " **" + name + "**\n" + strings.Join(lines[:min(len(lines), places)], "\n") + "\n"
		if markup.Length(text) > chat.MaxContent || len(msg.Rows) == chat.MaxRows {
			break
		}
		buttons := []chat.Button{{
			ID: control.Spell(control.Puzzle, info.ID), Emoji: info.Emoji, Style: chat.Primary,
			Label: markup.Clip(p.Sprintf("Play today's %s", name), chat.MaxButtonLabel),
		}}
		if len(lines) > places {
			buttons = append(buttons, chat.Button{ID: control.Spell(control.Standings, info.ID, day), Label: p.Sprintf("The day's board")})
		}
		msg.Accent, msg.Content, msg.Rows = chat.Won, strings.TrimSpace(text), append(msg.Rows, chat.Row{Buttons: buttons})
	}
	return msg, nil
}
