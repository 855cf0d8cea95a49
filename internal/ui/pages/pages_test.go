package pages

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

func (w *world) leaderboard(v Viewer, l stats.Ladder, kind stats.Kind, period stats.Period, number int) (shown page, own int) {
	w.look(v, func(r reader) { shown, own = r.leaderboardPage(r.leaderboard(l, kind, period), number) })
	return shown, own
}

func (w *world) stats(v Viewer, user string, number int, pictures bool) (shown page, picture image.Image) {
	if pictures {
		v.Channel.App = chat.AttachFiles
	}
	w.look(v, func(r reader) {
		var drawn *ratingChart
		if shown, drawn = r.statsPage(chat.User{ID: user}, stats.Scope{}, number); drawn != nil {
			picture = drawn.image
		}
	})
	return shown, picture
}

func (w *world) history(v Viewer, user string, s stats.Scope, number int) (shown page, ids []string) {
	w.look(v, func(r reader) { shown, ids = r.historyPage(chat.User{ID: user}, s, number) })
	return shown, ids
}

func (w *world) dailyLeaderboard(guild, user string) string {
	lines, err := w.pages.DailyLeaderboard(w.Context(), locale.Printer(""), guild, "hunt", mondayDate, user)
	w.must(err)
	return strings.Join(lines, "\n")
}

// everyPage draws all that a viewer can see of a person and of the leaderboards.
func (w *world) everyPage(v Viewer, user string) (texts []string) {
	turn := func(draw func(number int) page) {
		for number, more := 0, true; more; number++ {
			shown := draw(number)
			texts, more = append(texts, shown.text), shown.more
		}
	}
	turn(func(n int) page { shown, _ := w.stats(v, user, n, false); return shown })
	turn(func(n int) page { shown, _ := w.history(v, user, stats.Scope{}, n); return shown })
	w.look(v, func(r reader) {
		turn(r.championsPage)
		titles, _ := stats.Titles(r.tx, v.Guild, 0, 1)
		for _, t := range titles {
			post, err := w.pages.Announcement(w.Context(), v.Guild, t)
			w.must(err)
			texts = append(texts, post.Content)
		}
		for _, field := range Fields() {
			turn(func(n int) page { return r.overview(r.filled(field, stats.AllTime), field, stats.AllTime, n) })
			for _, b := range append(r.possible(stats.Scope{}, field, stats.AllTime), r.leaderboard(stats.Overall, stats.Players, stats.AllTime)) {
				turn(func(n int) page { shown, _ := r.leaderboardPage(b, n); return shown })
			}
		}
	})
	return append(texts, w.dailyLeaderboard(v.Guild, v.User.ID))
}

func TestLeaderboardText(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.finish(w.match(classic, person("cy", games.Draw), person("di", games.Draw)))
	r := viewer(home, "bob")
	page, _ := w.leaderboard(r, classic, stats.Players, stats.AllTime, 0)
	same(t, "all time", page.text, `### 🏆 Lines
-# All time · By rating
🥇 ann · 1662? (1 win)
🥈 cy · 1500? (0 wins)
🥈 di · 1500? (0 wins)
`+"` 4.`"+` **bob** · 1338? (0 wins)

Your rank: **#4** · 1338? (0 wins)
-# A rating with a ? is provisional, and ranks lower until more matches settle it.`)

	r.User.ID = "stranger"
	page, _ = w.leaderboard(r, classic, stats.Players, stats.Week, 0)
	same(t, "week", page.text, `### 🏆 Lines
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
		r := viewer(home, fmt.Sprintf("p%02d", i))
		rank := 1 + i/4*4
		for number := range 3 {
			page, own := w.leaderboard(r, hunt, stats.Solo, stats.AllTime, number)
			row := medal(rank) + " **" + r.User.ID + "**"
			if own != i/pageRows || strings.Contains(page.text, row) != (number == own) ||
				!strings.Contains(page.text, fmt.Sprintf("**#%d**", rank)) || page.more != (number < 2) {
				t.Fatalf("%s, said to be on page %d, sees %+v", r.User.ID, own, page)
			}
		}
	}
	r := viewer(home, "")
	page, own := w.leaderboard(r, hunt, stats.Solo, stats.AllTime, 1<<29)
	same(t, "a page that is gone, and a stranger's", []int{page.number, own}, []int{0, -1})
}

func TestChooseSkipsEmptyLeaderboards(t *testing.T) {
	w := newWorld(t)
	r := viewer(home, "ann")
	chosen := func(s stats.Scope) (name string) {
		w.look(r, func(r reader) { name = r.leaderboardName(r.choose(r.possible(s, stats.Players, stats.AllTime)...)) })
		return name
	}
	w.beat(cube, "ann", "bob")
	same(t, "a game", chosen(stats.Scope{Game: "lines"}), "Lines · Cube")
	same(t, "a variant", chosen(stats.Scope{Game: "lines", Variant: "classic"}), "Lines")
	w.beat(hunt, "ann", "bob")
	same(t, "only duels", chosen(stats.Scope{Game: "hunt"}), "Hunt · Duels")
	w.solo("ann", 5)
	same(t, "both", chosen(stats.Scope{Game: "hunt"}), "Hunt · Solo")
}

func TestStatsText(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.finish(w.botMatch(games.Expert, games.Draw))
	w.finish(w.botMatch(games.Easy, games.Loss))
	w.solo("ann", 6, 7, -3)
	page, picture := w.stats(viewer(home, "bob"), "ann", 0, false)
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
	same(t, "without files", page.text, want)
	same(t, "picture without files", picture, nil)

	page, _ = w.stats(viewer(home, "bob"), "ann", 0, true)
	same(t, "with files", page.text, strings.Replace(want, trend, "", 1)+"\n-# The chart shows Lines over 1 rated match.")
}

func TestTheChartRisesForAWinnerAndFallsForALoser(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	for user, rises := range map[string]bool{"ann": true, "bob": false} {
		_, picture := w.stats(viewer(home, user), user, 0, true)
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

	r := viewer(home, "bob")
	page, _ := w.history(r, "ann", stats.Scope{}, 0)
	same(t, "more after the first page", page.more, true)
	same(t, "first page", page.text, strings.ReplaceAll(`### 📜 ann's matches
~1.~ ✅ **Solved** in 6 guesses
-# Hunt · <t:1774872006:R>
~2.~ ✅ **Won** against \#lounge in Elsewhere
-# Lines · <t:1774872005:R>
~3.~ ✅ **Won** against \#far in abroad
-# Lines · in a team · <t:1774872004:R>
~4.~ 🤝 **Drew** with the bot (easy)
-# Lines · <t:1774872003:R>
~5.~ ❌ **Lost** to bob
-# Lines · 1–2 · on time · 1500 → 1338? · <t:1774872002:R>`, "~", "`"))
	page, ids := w.history(r, "ann", stats.Scope{}, 1)
	same(t, "second page", append(ids, fmt.Sprint(page.more)), []string{oldest.ID, "false"})
	_, ids = w.history(r, "ann", stats.Scope{Game: "lines", Variant: "cube"}, 0)
	same(t, "one variant", ids, []string{oldest.ID})
}

func TestOneServerNeverSeesAnothers(t *testing.T) {
	w, untouched := newWorld(t), newWorld(t)
	w.beat(classic, "ann", "bob")
	w.solo("ann", 4)
	w.puzzle("ann", monday, 4)
	w.finish(w.match(classic, team(home, "general", games.Win, "ann"), team(home, "other", games.Loss)))
	for _, guild := range []string{abroad, "hom", ""} {
		same(t, "pages in "+guild, w.everyPage(viewer(guild, "bob"), "ann"), untouched.everyPage(viewer(guild, "bob"), "ann"))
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
			for _, l := range []stats.Ladder{classic, cube, hunt} {
				played = append(played, w.match(l, as(person("ann", games.Loss)), as(person(id, games.Win))))
			}
			played = append(played, w.match(classic, as(team(home, id, games.Win, "ann")), as(team(abroad, "far", games.Loss))))
			for _, daily := range []string{"", mondayDate} {
				m := w.soloGame(id, 5)
				m.Sides[0], m.Daily = as(m.Sides[0]), daily
				played = append(played, m)
			}
		}
		w.finish(played...)
		w.update(func(tx *records.Tx) {
			for i := range pageTitles {
				t := records.Title{ID: fmt.Sprint(i), Name: name, At: monday, Game: "lines", Variant: "cube", Entrants: 256}
				for n := range stats.MaxChampions {
					t.Champions = append(t.Champions, records.Champion{User: fmt.Sprint("p", n)}, records.Champion{Channel: "c", ChannelName: name})
				}
				stats.Award(tx, home, t)
			}
			records.SeasonsKey(home).Put(tx, records.Seasons{Kept: []records.Season{{Number: 1, Name: name}}})
		})
		return w.everyPage(viewer(home, "p9"), "ann")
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

func TestDailyLeaderboard(t *testing.T) {
	w := newWorld(t)
	same(t, "before anyone", w.dailyLeaderboard(home, "ann"), "")
	w.puzzle("quitter", monday, -1)
	w.puzzle("zed", monday, 5)
	w.puzzle("ann", monday, 5)
	w.puzzle("bob", monday, 10)
	w.puzzle("lucky", monday, 1)
	w.puzzle("late", monday.AddDate(0, 0, 1), 1)
	same(t, "leaderboard", w.dailyLeaderboard(home, "ann"),
		"🥇 lucky · 1 guess\n🥈 zed · 5 guesses\n🥈 **ann** · 5 guesses\n` 4.` bob · 10 guesses\n❌ quitter · not solved")

	same(t, "another server", w.dailyLeaderboard(abroad, "ann"), "")
	w.update(func(tx *records.Tx) {
		records.Meet(tx, abroad, "ann", "Annie", "ann")
		stats.EnterDaily(tx, abroad, "ann", "hunt", mondayDate)
		stats.EnterDaily(tx, abroad, "late", "hunt", mondayDate)
	})
	same(t, "once entered there", w.dailyLeaderboard(abroad, ""), "🥇 Annie · 5 guesses")

	for i := range 10 {
		w.puzzle(fmt.Sprint("p", i), monday, 6)
	}
	same(t, "the end of a long leaderboard", strings.Split(w.dailyLeaderboard(home, "bob"), "\n")[pageRows:],
		[]string{"`14.` **bob** · 10 guesses", "-# 15 people played."})
}
