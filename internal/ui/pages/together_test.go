package pages

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/stats"
)

func TestAChannelAgainstTheBotShowsItsHardestLevel(t *testing.T) {
	w := newWorld(t)
	for channel, levels := range map[string][]games.Level{"general": {games.Easy, games.Easy}, "red": {games.Easy, games.Expert}} {
		for _, level := range levels {
			m := w.botMatch(level, games.Win)
			m.Sides[0] = team(home, channel, games.Win, "ann")
			w.finish(m)
		}
	}
	page, _ := w.leaderboard(viewer(home, "ann"), classic, stats.AgainstBot, stats.AllTime, 0)
	same(t, "page", page.text, `### 🏆 Lines · Against the bot
-# All time · Played together · 1 point a win, ½ a draw, hardest level first
🥇 \#red · 1 point on expert
🥈 **\#general** · 2 points on easy

This channel's rank: **#2** · 2 points on easy`)
}

func TestAWalkoverIsInTheHistoryAndOnNoLeaderboard(t *testing.T) {
	w := newWorld(t)
	w.beat(cube, "cy", "di")
	m := w.match(classic, person("ann", games.Win), person("bob", games.Loss))
	m.End.Walkover = true
	w.finish(m)
	all := strings.Join(w.everyPage(viewer(home, "cy"), "bob"), "\n")
	if !strings.Contains(all, "**Lost** to ann\n-# Lines · by walkover") || strings.Contains(all, "ann · ") {
		t.Errorf("the pages are\n%s", all)
	}
}
