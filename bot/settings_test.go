package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// govern opens a page of an admin's panel.
func govern(admin playtest.Person, page string) Message {
	return admin.Click(admin.Slash("settings").Privately("Server settings"), page).Privately()
}

func (s *stage) homeSettings() (settings records.Settings) {
	s.t.Helper()
	s.read(func(tx *records.Tx) { settings = records.SettingsKey(s.Home.ID).Get(tx) })
	return settings
}

func TestEveryControlOfTheSettingsTakesManageServer(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Sam, s.Riley)
	s.Alex.Slash("profile name:Ace").Privately("Saved")
	if _, err := s.Sam.Person.Slash(s.General.Channel, "settings", nil); err == nil {
		t.Error("a member is offered /settings")
	}
	s.Sam.Raw(`{"data":{"id":"1","name":"settings","type":1}}`).Refused("**Manage Server**")
	s.Alex.InDM().Raw(`{"data":{"id":"1","name":"settings","type":1}}`).Refused("belong to a server")

	pages := []Message{s.Alex.Slash("settings").Privately()}
	for _, button := range pages[0].Controls() {
		pages = append(pages, govern(s.Alex, button.CustomID))
	}
	pages = append(pages,
		championsPage(s.Alex),
		s.Alex.Click(govern(s.Alex, "Names"), "Clear all").Privately(),
		s.Alex.Click(govern(s.Alex, "End a match"), "End 1").Privately(),
		s.Alex.Pick(govern(s.Alex, "Reset stats"), "Reset a player…", "Sam").Privately(),
		s.Alex.Pick(govern(s.Alex, "Reset stats"), "Reset a leaderboard…", "tictactoe").Privately())
	s.Home.Revoke(s.Alex.Person, playground.ManageGuild)
	for _, page := range pages {
		for _, c := range page.Controls() {
			s.Alex.Forge(page, c.CustomID).Refused("**Manage Server**")
		}
	}
	if len(s.traces("guild/"+s.Home.ID+"/settings")) > 0 || len(s.traces(`"Ace"`)) == 0 || s.stored(board).Phase != records.Live {
		t.Error("a refused control changed something")
	}
}

func TestSettingsRefuseWhatThePanelNeverOffered(t *testing.T) {
	s := open(t)
	elsewhere := s.challenge(s.Kai, s.Noor)
	page := s.Alex.Slash("settings").Privately()
	for _, forged := range [][]string{
		{"channels", "<@1>"}, {"roles", "a/b"}, {"games-on", "chess"}, {"clock:live", "1"}, {"clock:sundial", "60"},
		{"winners-channel", s.Lobby.ID}, {"name-clear", "1"}, {"player-ask", "1"}, {"player-reset:"}, {"player-reset:1/card"},
		{"matches:player:a/b"}, {"nonsense"}, {"threads-for", "some"}, {"queue-role", "1"}, {"organisers", "a/b"},
		{"results-channel", s.Lobby.ID}, {"champion-role", "a/b"},
	} {
		s.Alex.Forge(page, control.Spell("settings", forged[0]), forged[1:]...).Refused("not one of the choices")
	}
	s.Alex.Forge(page, control.Spell("settings", "board-reset", "chess")).Refused("no game called")
	s.Alex.Forge(page, control.Spell("settings", "end", s.matchID(elsewhere))).Refused("not played in this server")
	s.Alex.Forge(page, control.Spell("settings", "matches", "player", s.Kai.ID)).Privately("No match under way fits")
	if len(s.traces("/settings")) > 0 || s.stored(elsewhere).Phase != records.Live {
		t.Error("a refused control changed something")
	}
}

func TestAllowedChannelsCoverTheirThreadsAndPosts(t *testing.T) {
	s := open(t)
	running := s.challenge(s.Alex, s.Sam)
	page := s.Alex.Pick(govern(s.Alex, "Access"), "Only in these channels…", s.Games.ID, s.Forum.ID).Privately("Saved", "<#"+s.Games.ID+">")
	s.restart()

	s.Sam.Slash("needle").Refused("keeps games out", s.Games.ID)
	s.Sam.Slash("daily").Refused("keeps games out")
	s.Sam.In(s.Games).Slash("versus channel", Args{"game": "tictactoe", "opponent": s.Red.ID}).Refused("keeps games out")
	for _, allowed := range []playtest.Channel{s.Games, s.Thread, s.Post, s.Lobby} {
		s.Sam.In(allowed).Slash("needle").Public()
	}
	mark(s.Alex, running, 5).Public()

	s.Games.Delete()
	s.Alex.Click(page, "Back").Privately(s.Forum.ID)
	s.Alex.Click(govern(s.Alex, "Access"), "Every channel").Privately("every channel")
	s.Sam.Slash("needle").Public()
}

func TestAllowedRolesHoldForStartingAcceptingAndVoting(t *testing.T) {
	s := open(t)
	first, _ := s.teams("tictactoe")
	page := s.Alex.Pick(govern(s.Alex, "Access"), "Only for these roles…", "Regulars").Privately("<@&" + s.Regulars.ID + ">")

	s.Sam.Slash("tictactoe").Refused("one of these roles")
	invitation := s.Riley.Slash("tictactoe open:true").Public()
	s.Sam.Click(invitation, "Accept").Refused("one of these roles")
	mark(first.members[1], first.board, 5).Privately("Your vote") // that match began before the limit

	s.Home.SetRoles(s.Jordan.Person, s.Regulars)
	s.Riley.Slash("versus channel", Args{"game": "tictactoe", "opponent": s.Games.ID}).Public()
	board := s.Jordan.Click(s.Games.Wait(offers("Accept")), "Accept").Public("to move")
	if s.stored(board).Sides[0].Channel != s.Games.ID {
		board = s.General.Wait(has("to move"))
	}
	mark(s.Sam, board, 5).Refused("one of these roles")
	voter := map[string]playtest.Person{s.General.ID: s.Riley, s.Games.ID: s.Jordan}[s.stored(board).Sides[0].Channel]
	mark(voter, board, 5).Privately("Your vote")
	if pings := len(s.Riley.Pings()); pings > 0 {
		t.Errorf("naming a role pinged %d times", pings)
	}

	s.Alex.Click(page, "Everyone").Privately("everyone")
	s.Sam.Click(invitation, "Accept").Public("to move")
}

func TestGamesAreSwitchedOffAndOn(t *testing.T) {
	s := open(t)
	finished := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	page := s.Alex.Pick(govern(s.Alex, "Games"), "", "needle", "connect4").Privately("Tic-tac-toe, Mastermind off")

	s.Sam.Slash("tictactoe").Refused("switched off")
	s.Sam.Click(finished, "Rematch").Refused("switched off")
	s.Sam.Slash("daily game:mastermind").Refused("switched off")
	s.Sam.Slash("daily").Privately("Daily Needle")
	s.Sam.Slash("needle").Public()
	s.Kai.Slash("tictactoe").Public()

	s.Alex.Pick(page, "").Privately("all off")
	s.Sam.Slash("daily").Refused("switched off")
	s.Alex.Pick(page, "", "tictactoe", "mastermind", "needle", "connect4").Privately("all on")
	s.Sam.Slash("tictactoe").Public()
}

func TestAServersClocksTimeItsMatches(t *testing.T) {
	s := open(t)
	page := govern(s.Alex, "Clocks")
	for i, label := range []string{"Live: 2 minutes a move", "Slow: 3 days a move", "Votes: 45 seconds"} {
		s.Alex.Pick(page, page.Controls()[i].CustomID, label).Privately("Saved")
	}
	s.Alex.Click(page, "Back").Privately("2 minutes live · 3 days slow · 45 seconds a vote")

	s.Sam.Slash("tictactoe open:true pace:slow").Public("3 days a move")
	s.Kai.Slash("tictactoe open:true").Public("5 minutes a move")
	first, _ := s.teams("tictactoe")
	mark(first.members[0], first.board, 5).Privately("Your vote")
	if vote := s.stored(first.board).Turns[0].Vote; vote.Closes.Sub(vote.Opened) != 45*time.Second {
		t.Errorf("the vote runs %v", vote.Closes.Sub(vote.Opened))
	}
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 2)
	s.skip(2*time.Minute + time.Second)
	s.General.WaitOn(board, has("**Alex** ran out of time"))
}

func TestEitherServerCanForbidCrossServerPlay(t *testing.T) {
	s := open(t)
	early := codeIn(s.Riley.Slash("versus invite").Public())
	foreign := codeIn(s.Kai.Slash("versus invite").Public())
	page := s.Alex.Click(govern(s.Alex, "Games"), "Forbid other servers").Privately("forbidden")

	s.Riley.Slash("versus invite").Refused("switched off")
	s.Riley.Slash("versus join", Args{"code": foreign}).Refused("switched off in this server")
	s.Kai.In(s.Arena).Slash("versus join", Args{"code": early}).Refused("has since switched off")
	s.Riley.Slash("versus channel", Args{"game": "tictactoe", "opponent": s.Red.ID}).Public()

	s.Alex.Click(page, "Allow other servers").Privately("allowed")
	s.Riley.Slash("versus join", Args{"code": foreign}).Public("Puzzle Club")
}

func TestAdminsClearAndSwitchOffChosenNames(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile name:Rude").Privately()
	s.Sam.In(s.Lobby).Slash("profile name:Polite").Privately()
	s.Riley.Slash("profile name:Rook").Privately()
	s.beat(s.Riley, s.Sam)
	board := s.challenge(s.Sam, s.Riley)
	shows := func(names ...string) {
		t.Helper()
		s.skip(2 * time.Second) // a board rests between redraws
		s.General.WaitOn(board, has("**"+names[0]+"**", "**"+names[1]+"**"))
		s.Alex.Slash("leaderboard game:tictactoe").Public(names[0]+" ", names[1]+" ")
	}
	shows("Rude (sam)", "Rook (riley)")

	page := s.Alex.Pick(govern(s.Alex, "Names"), "", "Sam").Privately("no longer **Rude**")
	shows("Sam", "Rook (riley)")
	s.Alex.Pick(page, "", "Sam").Refused("has not chosen a name")

	s.Alex.Click(page, "Switch off").Privately("Saved")
	shows("Sam", "Riley")
	s.Sam.Slash("profile name:Rude").Refused("switched off")
	s.Alex.Click(page, "Switch on").Privately("Saved")
	shows("Sam", "Rook (riley)")

	s.Alex.Click(s.Alex.Click(page, "Clear all").Privately("?"), "Clear all names").Privately("cleared")
	shows("Sam", "Riley")
	s.Sam.In(s.Lobby).Slash("profile").Privately("Polite (sam)")
}

func TestAnAdminFindsAndEndsAnyMatch(t *testing.T) {
	s := open(t)
	if page := govern(s.Alex, "End a match"); !page.Has("No match is under way") {
		t.Errorf("with no match, the page is\n%s", page)
	}
	s.Home.SetNick(s.Riley.Person, strings.Repeat("*_", 16))
	board := alternate(s.Sam.In(s.Games), s.Jordan, s.challenge(s.Sam.In(s.Games), s.Jordan), 1, 2)
	for range 6 {
		s.Riley.Slash("needle").Public()
	}
	s.Sam.Slash("daily").Privately()

	page := govern(s.Alex, "End a match")
	if !page.Has("7 matches") || page.Has("Jordan") {
		t.Errorf("this channel's matches do not come first in\n%s", page)
	}
	s.Alex.Click(page, "Next").Privately("`7.`", "Jordan")
	s.Alex.Pick(page, "Only in one channel…", s.Red.ID).Privately("No match")
	s.Alex.Pick(page, "Only of one player…", "Jordan").Privately("`1.`", "Jordan")
	s.Alex.Click(page, "End 1").Privately("count for nothing", "Jordan")
	s.Alex.Click(page, "Cancel").Privately("7 matches")

	s.Alex.Pick(page, "Only in one channel…", s.Games.ID).Privately("Jordan")
	question := s.Alex.Click(page, "End 1").Privately()
	s.Alex.Click(question, "End the match").Privately("is ended", "6 matches")
	s.Games.WaitOn(board, has("An admin ended", "counts for nothing"))
	s.Alex.ClickStale(question, "End the match").Refused("over already")
	if played := s.against(s.Sam.ID).Played(); played != 0 {
		t.Errorf("the match counted %d times", played)
	}
}

func TestResettingAPlayerAsksFirst(t *testing.T) {
	s := open(t)
	s.beat(s.Sam, s.Riley)
	s.beat(s.Sam.In(s.Lobby), s.Kai)
	page := s.Alex.Pick(govern(s.Alex, "Reset stats"), "Reset a player…", "Sam").Privately("cannot be brought back")
	s.Alex.Click(page, "Cancel").Privately("Reset stats")
	if s.against(s.Sam.ID).Won != 1 {
		t.Fatal("asking reset the player")
	}
	s.Alex.Click(s.Alex.Pick(page, "Reset a player…", "Sam").Privately(), "Reset the player").Privately("starts afresh")
	if s.against(s.Sam.ID).Played() != 0 || s.against(s.Riley.ID).Lost != 1 || s.Alex.Slash("leaderboard").Public("Riley").Has("Sam") {
		t.Error("the reset did not take exactly Sam's stats")
	}
	s.Kai.Slash("leaderboard").Public("Sam")
}

func TestResettingLeaderboardsTakesAVariantAGameOrAll(t *testing.T) {
	s := open(t)
	s.beat(s.Sam, s.Riley)
	hunt := s.Jordan.Slash("needle").Public()
	s.Jordan.Slash("guess", Args{"text": s.secretOf(hunt)}).Public()
	page := govern(s.Alex, "Reset stats")
	reset := func(picks ...string) Message {
		t.Helper()
		s.Alex.Pick(page, "Reset a leaderboard…", picks[0]).Privately("cannot be brought back")
		for _, variant := range picks[1:] {
			s.Alex.Pick(page, "", variant).Privately()
		}
		s.Alex.Click(page, "Reset the leaderboards").Privately("start afresh")
		return s.Alex.Slash("leaderboard").Public()
	}
	if left := reset("tictactoe", "tictactoe/gomoku"); !left.Has("Sam", "Jordan") {
		t.Errorf("resetting another variant leaves\n%s", left)
	}
	if left := reset("tictactoe"); left.Has("Sam") || !left.Has("Jordan") {
		t.Errorf("resetting a game leaves\n%s", left)
	}
	if left := reset("Every game"); left.Has("Jordan") || s.against(s.Sam.ID).Won != 1 {
		t.Errorf("resetting every game leaves\n%s", left)
	}
}

func TestAChannelForTheWinnersIsCheckedAtOnce(t *testing.T) {
	s := open(t)
	s.Red.Deny(s.Bot, playground.ViewChannel)
	s.Blue.Deny(s.Bot, playground.SendMessages)
	s.Games.Deny(s.Bot, playground.SendInThreads)
	page := s.Alex.Pick(govern(s.Alex, "Daily winners"), "", s.Games.ID).Privately("posted in <#"+s.Games.ID, "The next post")
	for channel, cause := range map[string]string{
		s.Red.ID: "**View Channel**", s.Blue.ID: "**Send Messages**", s.Thread.ID: "**Send Messages in Threads**", s.Forum.ID: "is a forum",
	} {
		s.Alex.Pick(page, "", channel).Refused(cause, channel)
	}
	if got := s.homeSettings().DailyChannel; got != s.Games.ID {
		t.Errorf("after the refusals the channel is %q", got)
	}
	s.Alex.Click(page, "Stop posting").Privately("not posted")
}
