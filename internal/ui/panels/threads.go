package panels

import (
	"cmp"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

func (p Panels) threadUse(use records.ThreadUse) string {
	switch use {
	case records.PairingThreads:
		return p.Sprintf("for tournament pairings")
	case records.MatchThreads:
		return p.Sprintf("for every match")
	default:
		return p.Sprintf("off")
	}
}

// Threads is the page of which matches get a thread. Its menu's values are a
// records.ThreadUse, or Off.
func (p Panels) Threads(s Server) chat.Message {
	lines := []string{p.Sprintf("### 🧵 Threads"), p.Sprintf("**Threads:** %s", p.threadUse(s.Threads))}
	if lacks := s.Here.App.LacksForThreads(); lacks != "" {
		lines = append(lines, p.Sprintf("⚠️ I lack the **%s** permission here. Until you grant it, matches stay in the channel.", lacks))
	}
	lines = append(lines, p.Sprintf("-# A thread keeps a match's board and pings out of a busy channel, and is archived when the match is over. A channel's own match stays in the channel."))
	menu := chat.Menu{ID: settingsID(SetThreads), Picked: []string{cmp.Or(string(s.Threads), Off)}, Items: []chat.Item{
		{Value: Off, Label: p.Sprintf("No threads"), Description: p.Sprintf("The default")},
		{Value: string(records.PairingThreads), Label: p.Sprintf("For tournament pairings")},
		{Value: string(records.MatchThreads), Label: p.Sprintf("For every match")},
	}}
	return page(lines, chat.Row{Menu: &menu}, row(p.back()))
}
