package stats

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/clocktest"
)

func (w *world) why(m *records.Match) records.Unrated {
	return read(w, func(tx *records.Tx) records.Unrated { return WhyUnrated(tx, m, w.now) })
}

// play records a match, and fails unless it was rated just as foretold.
func (w *world) play(want records.Unrated, sides ...records.Side) *records.Match {
	w.Helper()
	m := w.match(classic, sides...)
	same(w, "the reason", w.why(m), want)
	w.finish(m)
	rated := slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Rating != nil })
	same(w, fmt.Sprintf("rated, with the reason %q", want), rated, want == "" || want == records.UnratedSomePairs)
	return m
}

// farm has ann beat bob, who then deletes his data if told to.
func (w *world) farm(erase bool, reasons ...records.Unrated) {
	w.Helper()
	for _, want := range reasons {
		w.play(want, person("ann", games.Win), person("bob", games.Loss))
		if erase {
			w.must(Erase(w.Context(), w.store, "bob", w.now))
		}
	}
}

func thread(parent, id string, outcome games.Outcome) records.Side {
	side := team(home, id, outcome)
	side.Parent = parent
	return side
}

const limited = records.UnratedDailyLimit

func TestWhyAMatchIsUnrated(t *testing.T) {
	w := newWorld(t)
	ann, zed := person("ann", games.Win), person("zed", games.Loss)
	zed.Guild = abroad
	w.play(records.UnratedCrossServer, ann, zed)
	w.play(records.UnratedBot, ann, records.Side{Kind: records.Bot, Guild: home})
	w.play(records.UnratedOpponentGone, ann, person("", games.Loss))
	w.play(records.UnratedTogether, ann, person("bob", games.Win))
	w.play(records.UnratedTogether, person("ann", games.Loss), person("bob", games.Loss), person("cy", games.Loss))
	same(t, "places", w.keysWith("/rank/"), nil)

	custom, alone, inDM := w.match(Ladder{Game: "lines"}, ann, person("bob", games.Loss)), w.soloGame("ann", 3), w.soloGame("ann", 3)
	inDM.Sides[0].Guild = ""
	same(t, "custom, alone and in a DM", []records.Unrated{w.why(custom), w.why(alone), w.why(inDM)},
		[]records.Unrated{records.UnratedCustom, "", records.UnratedDM})
}

func TestAnInvitationKnowsTheDailyLimit(t *testing.T) {
	w := newWorld(t)
	ann, bob, vacant := person("ann", ""), person("bob", ""), records.Side{Kind: records.Vacant}
	why := func(sides ...records.Side) records.Unrated {
		m := w.match(classic, sides...)
		m.Phase, m.End, m.Versus = records.Invited, nil, false
		return w.why(m)
	}
	w.farm(false, "", "")
	same(t, "the third", why(ann, bob), "")
	w.farm(false, "")
	same(t, "the fourth", why(bob, ann), limited)
	same(t, "open to anyone", why(ann, vacant), "")
	same(t, "with a seat left", why(ann, bob, vacant), records.UnratedSomePairs)
}

func TestDeletingDoesNotResetTheDailyLimit(t *testing.T) {
	w := newWorld(t)
	w.farm(true, "", "", "", limited, limited, limited, limited, limited)
	same(t, "half points", w.card(home, "ann", classic).Standings[Players][Week].Sum, 2*DailyPairLimit)
	same(t, "traces", w.keysWith("bob"), []string{"guild/home/member/bob", "user/bob/guild/home"})
	w.play("", person("cy", games.Win), person("bob", games.Loss))
	w.now = w.now.Add(oneDay)
	w.farm(false, "", "", "", limited)
}

func TestDeletingDayAfterDayEndsThePairsRatedPlay(t *testing.T) {
	w := newWorld(t)
	w.farm(true, "")
	w.now = w.now.Add(oneDay)
	w.farm(true, "", records.UnratedErased)
	w.now = w.now.Add((ErasedDays - 1) * oneDay)
	w.farm(false, records.UnratedErased)
	w.now = w.now.Add(oneDay)
	w.farm(false, "")
}

func TestTheHashOfAPairIsDeletedWhenItExpires(t *testing.T) {
	w, clock := newWorld(t), new(clocktest.Clock)
	w.now = clock.Now()
	w.farm(true, "")
	hashes := w.keysWith("/erased/")
	if len(hashes) != 1 || strings.Contains(hashes[0], "ann") {
		t.Fatalf("the deletion left %v", hashes)
	}
	chores := read(w, func(tx *records.Tx) []records.Chore { return records.NextChores(tx, 9) })
	wait := chores[0].At.Sub(records.Unix(clock.Now()))
	if len(chores) != 1 || wait > ErasedDays*oneDay+time.Second {
		t.Fatalf("the chores are %v, the first in %v", chores, wait)
	}
	for i, skip := range []time.Duration{wait - time.Hour, time.Hour} {
		clock.Skip(skip)
		_, err := Jobs(w.store, clock)[chores[0].Kind].Do(t.Context(), chores[0].Subject)
		w.must(err)
		same(t, "hashes left", len(w.keysWith("/erased/")), 1-i)
	}
}

func TestALeaderboardResetRestartsThePairsCount(t *testing.T) {
	for _, erase := range []bool{false, true} {
		w := newWorld(t)
		w.farm(erase, "", "", "")
		w.must(ResetLeaderboards(t.Context(), w.store, home, Scope{"lines", "cube"}))
		w.farm(erase, limited)
		w.must(ResetLeaderboards(t.Context(), w.store, home, Scope{Game: "lines"}))
		w.farm(erase, "", "", "", limited)
	}
}

func TestOneServersResetDoesNotLiftAnothersLimit(t *testing.T) {
	w := newWorld(t)
	for _, want := range []records.Unrated{"", "", "", limited} {
		w.play(want, team(home, "general", games.Win), team(abroad, "far", games.Loss))
		w.must(ResetLeaderboards(t.Context(), w.store, abroad, Scope{}))
	}
}

func TestAThreadPlaysAsItsChannel(t *testing.T) {
	w := newWorld(t)
	w.play("", team(home, "general", games.Win), team(home, "other", games.Loss))
	for i, want := range []records.Unrated{"", "", limited} {
		w.play(want, thread("general", fmt.Sprint("a", i), games.Win), thread("other", fmt.Sprint("b", i), games.Loss))
	}
	w.play(records.UnratedSameChannel, team(home, "general", games.Win), thread("general", "c", games.Loss))
	w.play(records.UnratedSameChannel, thread("general", "d", games.Win), thread("general", "c", games.Loss))
	same(t, "leaderboard", w.ranking(home, classic, Channels, AllTime), []string{"1 general", "2 other"})
	card := read(w, owner{guild: home, id: "general", channel: true}.card(classic).Get)
	same(t, "name and wins", fmt.Sprint(card.Name, card.Peers.Won, card.Peers.Lost), "general4 0")

	old := w.match(classic, team(home, "general", games.Win), team(home, "e", games.Loss))
	old.Boards = []records.Board{{Channel: "e", Parent: "other"}}
	same(t, "a match of format 1", w.why(old), limited)
}

func TestAResultDatedAheadIsOutlived(t *testing.T) {
	w := newWorld(t)
	w.now = monday.AddDate(1, 0, 0)
	w.farm(false, "")
	for days := range 2 {
		w.now = nth(days)
		w.farm(false, "", "", "", limited)
	}
	for _, period := range []Period{Month, Week} {
		same(t, string(period), w.ranking(home, classic, Players, period), []string{"1 ann", "2 bob"})
	}
	same(t, "the trend's start", w.card(home, "ann", classic).Rating.Trend[0].Time(), monday)
	w.checkPlaces()

	w.now = monday.AddDate(1, 0, 0)
	w.farm(true, "", "", "")
	w.now = nth(3)
	w.farm(false, "")
}

func TestALaggingClockBringsNoPeriodBack(t *testing.T) {
	w := newWorld(t)
	midnight := monday.Add(-12 * time.Hour)
	w.now = midnight
	w.farm(false, "", "")
	w.now = midnight.Add(-time.Minute)
	w.farm(false, "", limited)
	w.now = midnight
	w.farm(false, limited)
	same(t, "half points", w.card(home, "ann", classic).Standings[Players][Week].Sum, 6)
}
