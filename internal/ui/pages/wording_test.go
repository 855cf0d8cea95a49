package pages

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

func holds(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}

func TestHistoryOfManySeats(t *testing.T) {
	const win, draw, loss = games.Win, games.Draw, games.Loss
	for _, c := range []struct {
		outcomes []games.Outcome
		places   []int
		want     string
	}{
		{[]games.Outcome{win, loss, loss, loss}, nil, "**Won** against 3 others\n-# Lines · 4 players · 1500"},
		{[]games.Outcome{loss, win, loss, loss}, nil, "**Lost** to p1\n"},
		{[]games.Outcome{win, loss, win, loss}, nil, "**Won** against 2 others\n-# Lines · 4 players · together with p2 · 1500"},
		{[]games.Outcome{draw, draw, loss}, nil, "**Drew** with p1\n"},
		{[]games.Outcome{win, win}, nil, "**Won** together with p1\n-# Lines · <t:"},
		{[]games.Outcome{loss, loss, loss}, nil, "**Lost** together with 2 others\n"},
		{[]games.Outcome{loss, win, loss}, []int{2, 1, 3}, "**Place 2** of 3\n-# Lines · 1500 → 1500?"},
		{[]games.Outcome{win, loss}, []int{1, 2}, "**Won** against p1\n"},
	} {
		w := newWorld(t)
		var sides []records.Side
		for i, outcome := range c.outcomes {
			sides = append(sides, person(fmt.Sprint("p", i), outcome))
			if c.places != nil {
				sides[i].Place = c.places[i]
			}
		}
		w.finish(w.match(classic, sides...))
		shown, _ := w.history(viewer(home, "p0"), "p0", stats.Scope{}, 0)
		holds(t, shown.text, c.want)
	}
}

func TestHigherScoresHaveTheirOwnWords(t *testing.T) {
	w, v := newWorld(t), viewer(home, "ann")
	for _, daily := range []string{"", mondayDate} {
		for _, m := range []*records.Match{w.soloGame("ann", 90), w.soloGame("bob", 120), w.soloGame("ann", -30)} {
			m.Game, m.Daily = stack.Game, daily
			w.finish(m)
		}
	}
	all := strings.Join(w.everyPage(v, "ann"), "\n")
	holds(t, all, "Stack · Solo\n-# All time · Average score, highest first\n🥇 bob · 120.0? (1 game)\n🥈 **ann** · 45.0? (2 games)",
		"**Scored** 90", "**Lost**, with a score of 30", "best 90")
	lines, err := w.pages.DailyLeaderboard(t.Context(), v.Printer, home, stack.Game, mondayDate, "ann")
	w.must(err)
	same(t, "the day", lines, []string{"🥇 bob · score 120", "🥈 **ann** · score 90"})
}

func TestStatsShowTheStreakAndTheNextPuzzle(t *testing.T) {
	w := newWorld(t)
	text := func(guild, user string) string {
		shown, _ := w.stats(viewer(guild, user), "ann", 0, false)
		return shown.text
	}
	next := func(days int) string {
		return fmt.Sprintf("The next puzzle comes <t:%d:R>.", monday.AddDate(0, 0, days).Add(-12*time.Hour).Unix())
	}
	w.puzzle("ann", monday, 4)
	for _, shown := range []string{text(home, "ann"), text(home, "bob"), text(abroad, "ann")} {
		holds(t, shown, "**Daily Hunt:** streak 1 (best 1) · solved 1 of 1\n-# "+next(1))
	}
	holds(t, text(abroad, "bob"), "No finished games")
	w.clock.now = monday.Add(47 * time.Hour)
	holds(t, text(home, "ann"), "streak 1 (best 1)", "Play today's with `/daily`. "+next(3))
	w.clock.now = monday.Add(49 * time.Hour)
	holds(t, text(home, "ann"), "streak 0 (best 1)")
}

func TestPeopleWithOneNameAreToldApartOnEveryPage(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.puzzle("ann", monday, 4)
	w.puzzle("bob", monday, 5)
	w.update(func(tx *records.Tx) {
		records.Meet(tx, home, "ann", "Robin", "ann")
		records.Meet(tx, home, "bob", "Robin", "bob")
	})
	all := strings.Join(w.everyPage(viewer(home, "bob"), "ann"), "\n")
	holds(t, all, "Robin (ann)'s stats", "Robin (ann)'s matches", "against Robin (bob)", "🥇 Robin (ann) · 1662?", "**Robin (bob)** · 5 guesses")
	same(t, "names without a username", strings.Count(all, "Robin"), strings.Count(all, "Robin ("))
	same(t, "mentions", strings.Contains(all, "<@"), false)
}

func TestAThreadSeesItsChannelsRank(t *testing.T) {
	w, v := newWorld(t), viewer(home, "ann")
	thread := team(home, "thread", games.Win)
	thread.Parent, v.Channel = "7", chat.Channel{ID: "another", ParentID: "7"}
	w.finish(w.match(classic, thread, team(home, "other", games.Loss)))
	shown, _ := w.leaderboard(v, classic, stats.Channels, stats.AllTime, 0)
	holds(t, shown.text, "🥇 <#7> · 1662?", "This channel's rank: **#1**")
}

func TestEveryReasonHasItsOwnSentence(t *testing.T) {
	said := map[string]records.Unrated{}
	for _, reason := range []records.Unrated{
		"", "from-a-newer-build", records.UnratedCustom, records.UnratedBot, records.UnratedDM, records.UnratedCrossServer,
		records.UnratedSameChannel, records.UnratedOpponentGone, records.UnratedTogether, records.UnratedDailyLimit,
		records.UnratedErased, records.UnratedSomePairs,
	} {
		text := Unrated(locale.Printer(""), reason)
		if other, taken := said[text]; taken || (text == "") != (reason == "") {
			t.Errorf("%q is explained as %q, like %q", reason, text, other)
		}
		said[text] = reason
	}
}
