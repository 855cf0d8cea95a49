package stats

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

func (w *world) leaderboard(r Reader, b Board, number int) (page Page, own int) {
	page = read(w, func(tx *records.Tx) Page {
		page, own = r.Leaderboard(tx, b, number)
		return page
	})
	return page, own
}

func (w *world) stats(r Reader, user string, number int, pictures bool) (page Page, picture image.Image) {
	page = read(w, func(tx *records.Tx) Page {
		page, picture = r.Stats(tx, Subject{ID: user, Name: Name(tx, r.Guild, user)}, Scope{}, number, pictures)
		return page
	})
	return page, picture
}

func (w *world) history(r Reader, user string, s Scope, number int) (page Page, ids []string) {
	page = read(w, func(tx *records.Tx) Page {
		page, ids = r.History(tx, Subject{ID: user, Name: Name(tx, r.Guild, user)}, s, number)
		return page
	})
	return page, ids
}

// everyPage draws all that a reader can see of a person and of the boards.
func (w *world) everyPage(r Reader, user string) (texts []string) {
	turn := func(draw func(number int) Page) {
		for number, more := 0, true; more; number++ {
			page := draw(number)
			texts, more = append(texts, page.Text), page.More
		}
	}
	turn(func(n int) Page { page, _ := w.stats(r, user, n, false); return page })
	turn(func(n int) Page { page, _ := w.history(r, user, Scope{}, n); return page })
	for _, channels := range []bool{false, true} {
		turn(func(n int) Page {
			return read(w, func(tx *records.Tx) Page {
				return r.Overview(tx, r.Boards(tx, channels, AllTime), channels, AllTime, n)
			})
		})
		for _, b := range r.possible(Scope{}, channels, AllTime) {
			turn(func(n int) Page { page, _ := w.leaderboard(r, b, n); return page })
		}
	}
	return append(texts, w.dailyBoard(r.Guild, r.User))
}

func TestLeaderboardText(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.finish(w.match(classic, person("cy", games.Draw), person("di", games.Draw)))
	r := w.reader(home, "bob")
	page, _ := w.leaderboard(r, r.Board(classic, Players, AllTime), 0)
	same(t, "all time", page.Text, `### 🏆 Lines
-# All time · By rating
🥇 ann · 1662? (1 win)
🥈 cy · 1500? (0 wins)
🥈 di · 1500? (0 wins)
`+"` 4.`"+` **bob** · 1338? (0 wins)

Your rank: **#4** · 1338? (0 wins)
-# A rating with a ? is provisional, and ranks lower until more matches settle it.`)

	r.User = "stranger"
	page, _ = w.leaderboard(r, r.Board(classic, Players, Week), 0)
	same(t, "week", page.Text, `### 🏆 Lines
-# This week · 1 point a win, ½ a draw
🥇 ann · 1 point
🥈 cy · ½ point
🥈 di · ½ point
`+"` 4.`"+` bob · 0 points

You are not on this board yet.`)
}

func TestPagesAndOwnRanksAgree(t *testing.T) {
	const players = 2*pageRows + 5
	w := newWorld(t)
	for i := range players {
		w.solo(fmt.Sprintf("p%02d", i), 1+i/4) // ties run across pages
	}
	for i := range players {
		r := w.reader(home, fmt.Sprintf("p%02d", i))
		b, rank := r.Board(hunt, Solo, AllTime), 1+i/4*4
		for number := range 3 {
			page, own := w.leaderboard(r, b, number)
			row := medal(r.Printer, rank) + " **" + r.User + "**"
			if own != i/pageRows || strings.Contains(page.Text, row) != (number == own) ||
				!strings.Contains(page.Text, fmt.Sprintf("**#%d**", rank)) || page.More != (number < 2) {
				t.Fatalf("%s, said to be on page %d, sees %+v", r.User, own, page)
			}
		}
	}
	r := w.reader(home, "")
	page, own := w.leaderboard(r, r.Board(hunt, Solo, AllTime), 1<<29)
	same(t, "a page that is gone, and a stranger's", []int{page.Number, own}, []int{0, -1})
}

func TestChooseSkipsEmptyBoards(t *testing.T) {
	w := newWorld(t)
	r := w.reader(home, "ann")
	chosen := func(s Scope) string {
		return r.BoardName(read(w, func(tx *records.Tx) Board { return r.Choose(tx, s, false, AllTime) }))
	}
	w.beat(cube, "ann", "bob")
	same(t, "a game", chosen(Scope{Game: "lines"}), "Lines · Cube")
	same(t, "a variant", chosen(Scope{Game: "lines", Variant: "classic"}), "Lines")
	w.beat(hunt, "ann", "bob")
	same(t, "only duels", chosen(Scope{Game: "hunt"}), "Hunt · Duels")
	w.solo("ann", 5)
	same(t, "both", chosen(Scope{Game: "hunt"}), "Hunt · Solo")
}

func TestStatsText(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.finish(w.botMatch(games.Expert, games.Draw))
	w.finish(w.botMatch(games.Easy, games.Loss))
	w.solo("ann", 6, 7, -3)
	page, picture := w.stats(w.reader(home, "bob"), "ann", 0, false)
	const trend = "1500 `▁█` 1662\n"
	want := `## 📊 ann's stats
### ⭕ Lines
Rating **1662?** · rank **#1** · peak 1662
` + trend + `**People:** 1 won · 0 drawn · 0 lost
-# 1 played · win streak 1 · best streak 1
**Bot, easy:** 0 won · 0 drawn · 1 lost
-# 1 played
**Bot, expert:** 0 won · 1 drawn · 0 lost
-# 1 played
**Head-to-head:** you won 0, drew 0 and lost 1
### 📍 Hunt
Solo rank **#1**
**Solo:** 2 games · average 6.5 · best 6
-# And 1 given up or unsolved`
	same(t, "without files", page.Text, want)
	same(t, "picture without files", picture, nil)

	page, _ = w.stats(w.reader(home, "bob"), "ann", 0, true)
	same(t, "with files", page.Text, strings.Replace(want, trend, "", 1))
}

func TestTheChartRisesForAWinnerAndFallsForALoser(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	for user, rises := range map[string]bool{"ann": true, "bob": false} {
		_, picture := w.stats(w.reader(home, user), user, 0, true)
		depth := func(x int) int {
			for y := 70; y < picture.Bounds().Dy(); y++ {
				if r, g, b, _ := picture.At(x, y).RGBA(); canvas.Color(r>>8<<16|g>>8<<8|b>>8) == canvas.Blue {
					return y
				}
			}
			t.Fatalf("%s has no line at x=%d", user, x)
			return 0
		}
		same(t, user+" rises", depth(600) < depth(150), rises)
	}
}

func TestHistory(t *testing.T) {
	w := newWorld(t)
	oldest := w.beat(cube, "ann", "bob")
	series := w.match(classic, person("ann", games.Loss), person("bob", games.Win))
	series.FirstTo, series.Sides[0].Wins, series.Sides[1].Wins, series.End.Cause = 3, 1, 2, records.TimedOut
	w.finish(series)
	w.finish(w.botMatch(games.Easy, games.Draw))
	w.finish(w.match(classic, team(home, "general", games.Win, "ann"), team(abroad, "far", games.Loss)))
	zed := person("zed", games.Loss)
	zed.Guild, zed.GuildName, zed.ChannelName = abroad, "Elsewhere", "lounge"
	w.finish(w.match(classic, person("ann", games.Win), zed))
	w.solo("ann", 6)
	w.puzzle("ann", monday, 3)

	r := w.reader(home, "bob")
	page, _ := w.history(r, "ann", Scope{}, 0)
	same(t, "first page", page, Page{More: true, Text: strings.ReplaceAll(`### 📜 ann's matches
~1.~ ✅ **Solved** in 6 guesses
-# Hunt · <t:1774872006:R>
~2.~ ✅ **Won** against \#lounge in Elsewhere
-# Lines · <t:1774872005:R>
~3.~ ✅ **Won** against \#far in abroad
-# Lines · in a team · <t:1774872004:R>
~4.~ 🤝 **Drew** with the bot (easy)
-# Lines · <t:1774872003:R>
~5.~ ❌ **Lost** to bob
-# Lines · 1–2 · on time · 1500 → 1338? · <t:1774872002:R>`, "~", "`")})
	page, ids := w.history(r, "ann", Scope{}, 1)
	same(t, "second page", append(ids, fmt.Sprint(page.More)), []string{oldest.ID, "false"})
	_, ids = w.history(r, "ann", Scope{Game: "lines", Variant: "cube"}, 0)
	same(t, "one variant", ids, []string{oldest.ID})
}

func TestOneServerNeverSeesAnothers(t *testing.T) {
	w, untouched := newWorld(t), newWorld(t)
	w.beat(classic, "ann", "bob")
	w.solo("ann", 4)
	w.puzzle("ann", monday, 4)
	w.finish(w.match(classic, team(home, "general", games.Win, "ann"), team(home, "other", games.Loss)))
	for _, guild := range []string{abroad, "hom", ""} {
		same(t, "pages in "+guild, w.everyPage(w.reader(guild, "bob"), "ann"), untouched.everyPage(untouched.reader(guild, "bob"), "ann"))
	}
}

func TestHostileNamesLeaveEveryPageWhole(t *testing.T) {
	pages := func(name string) []string {
		w := newWorld(t)
		var played []*records.Match
		as := func(side records.Side) records.Side {
			side.Name, side.ChannelName, side.GuildName = name, name, name
			return side
		}
		for i := range 12 {
			id := fmt.Sprint("p", i)
			for _, l := range []Ladder{classic, cube, hunt} {
				played = append(played, w.match(l, as(person("ann", games.Loss)), as(person(id, games.Win))))
			}
			played = append(played, w.match(classic, as(team(home, id, games.Win, "ann")), as(team(abroad, "far", games.Loss))))
			for _, daily := range []string{"", day(monday)} {
				m := w.soloGame(id, 5)
				m.Sides[0], m.Daily = as(m.Sides[0]), daily
				played = append(played, m)
			}
		}
		w.finish(played...)
		return w.everyPage(w.reader(home, "p9"), "ann")
	}
	plain, inert := pages("Plain"), regexp.MustCompile("\\\\.|`[^`\n]+`")
	for _, name := range []string{
		"``x ||y\n@everyone <@1> https://x.gg \u202eשלום\\", strings.Repeat("😀", 7) + strings.Repeat("@", 100),
		strings.Repeat("**`😀", 30), "`**|| @everyone",
	} {
		for i, text := range pages(name) {
			parsed := inert.ReplaceAllStringFunc(text, func(s string) string { return map[byte]string{'`': "CODE", '\\': "."}[s[0]] })
			live := []string{"@everyone", "<@1>", "https://", "\u202e", "||", "`", "***", "**CODE"}
			if slices.ContainsFunc(live, func(s string) bool { return strings.Contains(parsed, s) }) ||
				strings.Count(text, "\n") != strings.Count(plain[i], "\n") || markup.Length(text) > 2000 || markup.Weight(text) > 190 {
				t.Fatalf("with the name %q, a page of length %d and weight %d:\n%s", name, markup.Length(text), markup.Weight(text), text)
			}
		}
	}
}
