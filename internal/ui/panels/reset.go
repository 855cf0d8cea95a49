package panels

import (
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
)

// EveryGame stands for all games in a menu of picks. No game's id has a star.
const EveryGame = "*"

// Reset is the page from which an admin resets a player or leaderboards.
func (p Panels) Reset() chat.Message {
	items := append(p.gameItems(chat.MaxItems-1), chat.Item{Value: EveryGame, Label: p.Sprintf("Every game")})
	return page([]string{
		p.Sprintf("### 🧹 Reset stats"),
		p.Sprintf("**A player** loses their stats, ratings and history here."),
		p.Sprintf("**A leaderboard** starts afresh, with its ratings."),
		p.Sprintf("-# I ask before doing either."),
	},
		chat.Row{Menu: &chat.Menu{ID: settingsID(AskResetPlayer), Kind: chat.UserMenu, Placeholder: p.Sprintf("Reset a player…")}},
		chat.Row{Menu: &chat.Menu{ID: settingsID(AskResetLeaderboards), Items: items, Placeholder: p.Sprintf("Reset a leaderboard…")}},
		row(p.back()),
	)
}

// AskResetPlayer asks before a player's stats are reset.
func (p Panels) AskResetPlayer(user chat.User) chat.Message {
	text := p.Sprintf("Reset **%s** (%s)? Their stats, ratings, history and places in this server go, and cannot be brought back.",
		markup.Escape(user.Name), markup.Escape(user.Username))
	return p.question(upperRow, text, "Reset the player", settingsID(ResetPlayer, user.ID), settingsID(ResetPage))
}

// PlayerReset is the page after a player's stats are reset.
func (p Panels) PlayerReset() chat.Message {
	return Noted(p.Reset(), p.Sprintf("✅ The player starts afresh."))
}

// AskResetLeaderboards asks before leaderboards are reset. The zero pick is every game.
func (p Panels) AskResetLeaderboards(pick catalog.Pick) chat.Message {
	value, text := EveryGame, p.Sprintf("Reset the leaderboards of **every game**?")
	var variants chat.Menu
	if pick.Game != nil {
		info := pick.Game.Info()
		value, text = pick.Value(), p.Sprintf("Reset the leaderboards of **%s**?", pick.Name(p.Printer))
		variants = chat.Menu{ID: settingsID(AskResetLeaderboards), Picked: []string{value}, Items: []chat.Item{{Value: info.ID, Label: p.Sprintf("All variants")}}}
		for _, v := range info.Variants[:min(len(info.Variants), chat.MaxItems-1)] {
			variants.Items = append(variants.Items, chat.Item{Value: catalog.Pick{Game: pick.Game, Variant: v}.Value(), Label: p.Sprintf("Only %s", locale.Text(v.Name))})
		}
	}
	text += " " + p.Sprintf("Ratings and places go, of players and channels, and cannot be brought back. Counts of matches and histories stay.")
	m := p.question(upperRow, text, "Reset the leaderboards", settingsID(ResetLeaderboards, value), settingsID(ResetPage))
	if pick.Game != nil && len(pick.Game.Info().Variants) > 1 {
		m.Rows = slices.Insert(m.Rows, 0, chat.Row{Menu: &variants})
	}
	return m
}

// LeaderboardsReset is the page after leaderboards are reset. The zero pick is every game.
func (p Panels) LeaderboardsReset(pick catalog.Pick) chat.Message {
	if pick.Game == nil {
		return Noted(p.Reset(), p.Sprintf("✅ The leaderboards of **every game** start afresh."))
	}
	return Noted(p.Reset(), p.Sprintf("✅ The leaderboards of **%s** start afresh.", pick.Name(p.Printer)))
}
