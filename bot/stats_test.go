package bot

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/testing/dicegame"
)

// openAtDawn starts a stage early in a UTC day, so that no day, week or month
// ends during the test.
func openAtDawn(t *testing.T) *stage {
	s := open(t)
	now := s.clock.Now()
	s.skip(now.Truncate(24 * time.Hour).Add(25 * time.Hour).Sub(now))
	return s
}

// beat has one person win a match of tic-tac-toe against another.
func (s *stage) beat(winner, loser playtest.Person) {
	s.t.Helper()
	alternate(winner, loser, s.challenge(winner, loser), 1, 4, 2, 5, 3)
}

// rankCrowd gives the first server some players who have each won once this
// week, and as many who have lost.
func (s *stage) rankCrowd(pairs int) {
	s.t.Helper()
	guild, info := s.Home.ID, tictactoe.New().Info()
	err := records.Update(s.t.Context(), s.bot.store, func(tx *records.Tx) error {
		for pair := range pairs {
			m := &records.Match{
				ID: fmt.Sprint("crowd", pair), End: &records.End{At: s.clock.Now()},
				Terms: records.Terms{Game: info.ID, Variant: info.Variants[0].ID, Mode: games.Contest},
			}
			for _, outcome := range []games.Outcome{games.Win, games.Loss} {
				id := fmt.Sprintf("0%s%02d", outcome, pair)
				records.Meet(tx, guild, id, fmt.Sprint(outcome, pair), id)
				m.Sides = append(m.Sides, records.Side{Kind: records.Person, User: id, Guild: guild, Outcome: outcome})
			}
			stats.Record(tx, m, info)
		}
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

func TestAResultShowsInStatsLeaderboardAndHistory(t *testing.T) {
	s := openAtDawn(t)
	s.Alex.Slash("stats").Public("Alex", "No finished games", "/tictactoe")
	s.Alex.Slash("history").Public("No recent matches")
	s.Alex.Slash("leaderboard").Public("Nobody is here yet")
	s.beat(s.Alex, s.Sam)
	s.restart()

	card := s.Sam.Slash("stats player:Alex").Public("Alex's stats", "**1662?** · rank **#1**", "1 won · 0 drawn · 0 lost", "you won 0, drew 0 and lost 1")
	if len(card.Files) != 1 {
		t.Fatalf("the card has %d files", len(card.Files))
	}
	if _, err := png.Decode(bytes.NewReader(card.Files[0].Data)); err != nil {
		t.Errorf("the picture: %v", err)
	}
	s.Sam.Slash("stats game:needle").Public("No finished games", "/needle")
	s.Sam.Slash("leaderboard").Public("Leaderboards", "Tic-tac-toe", "🥇 Alex · 1662?", "🥈 **Sam** · 1338?")
	s.Sam.Slash("leaderboard game:tictactoe period:month").Public("🥇 Alex · 1 point", "Your rank: **#2**")

	history := s.Riley.Slash("history player:Sam").Public("**Lost** to Alex", "1500 → 1338?")
	s.Riley.Click(history, "Review 1").Privately("Review")
}

func TestTheTrendIsTextWhereFilesAreNotAllowed(t *testing.T) {
	s := openAtDawn(t)
	s.beat(s.Alex, s.Sam)
	s.General.Deny(s.Bot, playground.AttachFiles)
	if card := s.Alex.Slash("stats").Public("1500 `▁█` 1662"); len(card.Files) > 0 {
		t.Errorf("the card has files: %v", card.Files)
	}
}

func TestOnlyTheCallerTurnsThePublicPages(t *testing.T) {
	s := openAtDawn(t)
	s.beat(s.Sam, s.Alex)
	s.rankCrowd(15)
	first := s.Alex.Slash("leaderboard game:tictactoe").Public("🥇 win0", "Your rank: **#17**")

	own := s.Sam.Click(first, "Next").Privately("Page 2", "🥇 **Sam**", "Your rank: **#1**")
	if turned := s.Sam.Click(own, "Next").Privately("Page 3"); turned.ID != own.ID {
		t.Error("a private copy was not turned in place")
	}
	if now := s.Latest(first); now.Content != first.Content {
		t.Errorf("someone else turned the page to\n%s", now)
	}
	if last := s.Alex.Click(first, "My rank").Public("Page 4", "`17.` **Alex**"); last.ID != first.ID {
		t.Error("the caller's page was not turned in place")
	}
	s.Alex.Click(first, "Previous").Public("Page 3")
	s.Alex.Click(first, "Top").Public("🥇 win0")
}

func TestALeaderboardsControlsReachEveryOther(t *testing.T) {
	s := openAtDawn(t)
	s.beat(s.Alex, s.Sam)
	board := s.Sam.Slash("guess", s.miss(s.Sam.Slash("needle").Public(), 0)).Public()
	s.giveUp(s.Sam, s.Sam.Slash("guess text:-1"), board)

	top := s.Alex.Slash("leaderboard").Public("Tic-tac-toe", "Needle in a Haystack · Solo")
	s.Alex.Pick(top, "", "Needle in a Haystack · Solo").Public("Average guesses", "🥇 Sam", "(1 game)", "You are not on this board")
	s.Alex.Click(top, "This week").Public("Solo", "This week", "🥇 Sam")
	s.Alex.Pick(top, "", "Tic-tac-toe").Public("This week", "🥇 **Alex** · 1 point")
	s.Alex.Pick(top, "", "Channels").Public("Tic-tac-toe", "No channel is here yet")
	s.Alex.Pick(top, "", "Players").Public("🥇 **Alex**")
	s.Alex.Pick(top, "", "All games").Public("Leaderboards", "This week")

	s.skip(7 * 24 * time.Hour)
	s.Alex.Click(top, "This week").Public("Nobody is here yet")
	s.Alex.Click(top, "All time").Public("🥇 **Alex** · 1662?")
}

func TestFarmingDoesNotPay(t *testing.T) {
	s := openAtDawn(t)
	ignored := s.Alex.Slash("tictactoe opponent:Sam").Public()
	s.skip(time.Hour)
	s.eventually("the challenge lapses", func() bool { return s.stored(ignored).Phase == records.Over })
	resign := func(board Message) { s.Sam.Click(s.Sam.Click(board, "Resign").Privately(), "Resign") }
	resign(s.challenge(s.Alex, s.Sam))
	s.Alex.Slash("stats").Public("No finished games")

	for range 20 {
		s.skip(time.Minute) // challenges are limited by the minute
		resign(alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 2))
	}
	s.Alex.Slash("stats").Public("20 won", "Rating **1753?**")
	s.Alex.Slash("leaderboard game:tictactoe period:week").Public("**Alex** · 3 points")

	history := s.Alex.Slash("history").Public("`5.`", "by resignation")
	for range 2 {
		s.Alex.Click(history, "Next")
	}
	s.Alex.Click(history, "Next").Public("`20.`", "1500 → 1662?")
	s.Alex.Click(history, "Review 20").Privately()
}

func TestStallingLoses(t *testing.T) {
	s := openAtDawn(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 2, 5, 9, 4)
	s.skip(10 * time.Minute)
	s.General.WaitOn(board, has("1662?"))
	s.Sam.Slash("history").Public("**Lost** to Alex", "on time", "1500 → 1338?")
}

func TestStatsStayInTheirServer(t *testing.T) {
	s := openAtDawn(t)
	s.beat(s.Alex, s.Sam)
	here := s.Alex.Slash("leaderboard game:tictactoe").Public("Sam")

	away := s.Alex.In(s.Lobby)
	away.Slash("stats").Public("No finished games")
	away.Slash("history").Public("No recent matches")
	there := away.Slash("leaderboard").Public("Nobody is here yet")
	away.Forge(there, here.Controls()[0].CustomID).Public("Nobody is here yet")

	inDM := s.Alex.InDM().Slash("stats").Public("No finished games")
	s.Alex.Forge(inDM, "1:stats:"+s.Alex.ID+":"+s.Sam.ID).Refused("only look at your own")
	s.Alex.Forge(inDM, here.Controls()[0].CustomID).Refused("belong to servers")
}

func TestHostileNamesStayTextInStats(t *testing.T) {
	s := openAtDawn(t)
	s.Home.SetNick(s.Sam.Person, "@everyone ||`x\u202e")
	s.beat(s.Alex, s.Sam)
	pings := len(s.Riley.Pings())
	for _, line := range []string{"leaderboard", "leaderboard game:tictactoe", "history", "stats player:" + s.Sam.ID} {
		s.Alex.Slash(line).Public("@\u200beveryone \\|\\|\\`x")
	}
	if got := s.Riley.Pings(); len(got) != pings {
		t.Errorf("a bystander was pinged: %v", got)
	}
}

func TestStatsRefuseWhatTheyCannotShow(t *testing.T) {
	s := open(t)
	for _, command := range []string{"stats", "history", "leaderboard"} {
		s.Alex.Slash(command + " game:chess").Refused("no game called `chess`")
	}
	s.Alex.Slash("stats", Args{"player": s.Bot.ID}).Refused("Bots keep no stats")

	top := s.Alex.Slash("leaderboard").Public()
	mine := "1:top:" + s.Alex.ID
	s.Alex.Forge(top, mine+":all/:gone:0").Refused("no longer hosted")
	s.Alex.Forge(top, mine+":year/").Refused("do not know that leaderboard")
	s.Alex.Forge(top, mine+":all/"+strings.Repeat("x", 50)).Refused("do not know that leaderboard")
	s.Alex.Forge(top, mine+":all/::999999999").Public("Nobody is here yet")
}

func TestChannelsAreRankedAndTheirVotersCounted(t *testing.T) {
	s := openAtDawn(t)
	s.Away.Rename("**Club** @here")
	invitation := s.Riley.Slash("versus invite game:tictactoe").Public()
	s.Kai.Slash("versus join", Args{"code": s.stored(invitation).Code}).Public()
	voters := map[string]playtest.Person{s.General.ID: s.Riley, s.Lobby.ID: s.Kai}
	var winner playtest.Person
	for i, cell := range []int{1, 4, 2, 5, 3} {
		m := s.stored(invitation)
		seat := m.Turns[0].Seat
		winner = voters[m.Sides[seat].Channel]
		winner.Slash("move", Args{"text": fmt.Sprint(cell)})
		s.skip(time.Minute)
		s.eventually(fmt.Sprint("vote ", i, " closes"), func() bool { return s.stored(invitation).Sides[seat].Step > m.Sides[seat].Step })
	}
	winner.Slash("stats").Public("**In a team:** 1 won")
	winner.Slash("leaderboard of:channels game:tictactoe").Public("This channel's rank: **#1** · 1662?")
	if here := s.Riley.Slash("leaderboard of:channels").Public("general"); here.Has("lobby") {
		t.Errorf("another server's channel is listed:\n%s", here)
	}
	s.Riley.Slash("history").Public("\\#lobby in \\*\\*Club\\*\\* @\u200bhere")
}

func TestDeletingAfterEachLossDoesNotPay(t *testing.T) {
	s := openAtDawn(t)
	for range 5 {
		s.skip(time.Minute)
		s.beat(s.Alex, s.Sam)
		eraseData(s.Sam)
	}
	s.Alex.Slash("leaderboard game:tictactoe period:week").Public("**Alex** · 3 points")
	s.wantNoTrace(s.Sam.ID)
	if hashes := s.traces("/erased/"); len(hashes) != 1 {
		t.Fatalf("the deletions left %v", hashes)
	}
	s.skip(stats.ErasedDays * 24 * time.Hour)
	s.eventually("the hash is deleted", func() bool { return len(s.traces("/erased/")) == 0 })
}

func TestAStreakHoldsAcrossTimeZonesAndShowsInStats(t *testing.T) {
	s := openAtDawn(t)
	s.skip(14 * time.Hour) // 07:00 at UTC-8
	s.solvePuzzle(s.Sam, "needle", 0)
	s.skip(35 * time.Hour)
	s.Sam.Slash("stats").Public("streak 1 (best 1)", "Play today's")
	s.solvePuzzle(s.Sam, "needle", 0)
	s.Alex.Slash("stats player:Sam").Public("streak 2 (best 2)", "The next puzzle comes <t:")
}

func TestTwoPeopleWithOneNameAreToldApartInStats(t *testing.T) {
	s := openAtDawn(t)
	s.Home.SetNick(s.Alex.Person, "Robin")
	s.Home.SetNick(s.Sam.Person, "Robin")
	s.beat(s.Alex, s.Sam)
	for _, line := range []string{"leaderboard", "leaderboard game:tictactoe", "history"} {
		s.Sam.Slash(line).Public("Robin (alex)", "Robin (sam)")
	}
	s.Sam.Slash("stats player:" + s.Alex.ID).Public("Robin (alex)'s stats")
}

func TestADamagedCardBreaksNeitherALeaderboardNorADeletion(t *testing.T) {
	s := openAtDawn(t)
	s.beat(s.Sam, s.Alex)
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		records.Key[string](records.GuildPrefix(s.Home.ID)+"player/"+s.Sam.ID+"/card/tictactoe/classic").Put(tx, "garbled")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.Alex.Slash("leaderboard game:tictactoe").Public("🥇 **Alex**", "Your rank: **#1**")
	s.Sam.Slash("stats").Public("No finished games")
	eraseData(s.Sam)
	s.wantNoTrace(s.Sam.ID)
}

func TestAPairsFourthMatchSaysThatItIsUnrated(t *testing.T) {
	s := openAtDawn(t)
	for range stats.DailyPairLimit {
		s.skip(time.Minute)
		if board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3); board.Has("Unrated") {
			t.Fatalf("a match within the limit ends as\n%s", board)
		}
	}
	const why = "Unrated: only the first 3 matches of a day"
	s.skip(time.Minute)
	board := s.Sam.Click(s.Alex.Slash("tictactoe symbol:X opponent:Sam").Public(why), "Accept").Public()
	mark(s.Alex, alternate(s.Alex, s.Sam, board, 1, 4, 2, 5), 3).Public("wins", why)
	s.Alex.Slash("history").Public("Tic-tac-toe · unrated")
}

func TestAMatchOfThreeIsRatedByPlaces(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	board := s.Alex.Slash("dice seats:3 open:true").Public()
	s.Sam.Click(board, "Accept").Public()
	s.Riley.Click(board, "Accept").Public()
	people := map[string]playtest.Person{s.Alex.ID: s.Alex, s.Sam.ID: s.Sam, s.Riley.ID: s.Riley}
	for m := s.stored(board); m.Phase != records.Over; m = s.stored(board) {
		people[m.Sides[m.Turns[0].Seat].User].Slash("move text:keep").Public()
	}
	sides := s.stored(board).Sides
	for _, side := range sides {
		for _, other := range sides {
			if side.Rating == nil || other.Rating == nil || (side.Place < other.Place) != (side.Rating.After > other.Rating.After) {
				t.Fatalf("place %d is rated %+v, and place %d %+v", side.Place, side.Rating, other.Place, other.Rating)
			}
		}
		people[side.User].Slash("history").Public(fmt.Sprintf("**Place %d** of 3", side.Place))
	}
}

func TestAChannelCannotFarmItsOwnThreads(t *testing.T) {
	s := openAtDawn(t)
	thread := s.Channel(s.General.AddThread("den"))
	s.Alex.Slash("versus channel", Args{"game": "tictactoe", "opponent": thread.ID}).Public("a thread counts as the channel")
}
