package bot

import (
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// abroad starts a match between Riley in the home server and Kai in the other,
// and returns its id.
func (s *stage) abroad(riley playtest.Person, game string) string {
	s.t.Helper()
	invitation := riley.Slash("versus invite team:me", Args{"game": game}).Public()
	return s.matchID(s.Kai.Slash("versus join", Args{"code": codeIn(invitation)}).Public())
}

func (s *stage) steps(id string) (steps int) {
	for _, side := range s.peek(id).Match.Sides {
		steps += side.Step
	}
	return steps
}

func TestAnUnbrokenCodeIsReviewedByTheDuellistsAlone(t *testing.T) {
	s := open(t)
	const alex, sam = "1123", "4456"
	s.Sam.Click(s.Alex.Slash("mastermind opponent:Sam").Public(), "Accept").Public()
	s.Alex.Slash("guess", Args{"text": alex})
	s.Sam.Slash("guess", Args{"text": sam})
	s.Alex.Slash("guess text:1111")
	final := s.Sam.Slash("guess", Args{"text": alex}).Public("**Sam** wins")

	first := s.Riley.Click(final, "Review").Privately()
	if last := s.Riley.Click(first, "Last").Privately(); first.Has(sam) || last.Has(sam) {
		t.Errorf("a bystander was shown the code:\n%s\n%s", first, last)
	}
	// One's own guesses come first.
	s.Alex.Click(final, "Review").Privately("by Alex", sam)
	s.Sam.Click(final, "Review").Privately("by Sam", alex)
}

func TestASecretTypedForTheCurrentMatchIsNotPlayedInPublicElsewhere(t *testing.T) {
	s := open(t)
	invitation := s.Sam.Slash("mastermind opponent:Alex").Public()
	alone := s.Alex.Slash("mastermind").Public()
	duel := s.Alex.Click(invitation, "Accept").Public()
	s.Alex.Slash("guess text:1123").Privately("1123")
	// The duel now waits for Sam, and the other game is only offered.
	s.Alex.Slash("guess text:4456").Refused("not your turn", "meant for one of these")
	if inDuel, inOther := s.steps(s.matchID(duel)), s.steps(s.matchID(alone)); inDuel != 1 || inOther != 0 {
		t.Errorf("%d and %d moves were made", inDuel, inOther)
	}
}

func TestTypedGuessesFollowAPuzzleThatIsOpenedAgain(t *testing.T) {
	s := open(t)
	puzzle := s.Alex.Slash("daily game:needle").Privately()
	s.skip(time.Second)
	s.Alex.Slash("guess", s.miss(s.Alex.Slash("needle").Public(), 0)).Public()
	s.skip(time.Second)
	s.Alex.Slash("daily game:needle").Privately()
	s.Alex.Slash("guess", s.miss(puzzle, 0)).Privately("Daily")
}

func TestARedeliveredMoveDoesNotGoOnToAnotherMatch(t *testing.T) {
	s := open(t)
	older := s.challenge(s.Alex, s.Sam)
	s.skip(time.Second)
	s.challenge(s.Alex, s.Riley)
	typed := s.Alex.Slash("move text:5")
	s.restart()
	before := s.countCalls(playground.RouteCallback)
	typed.Action.Redeliver()
	s.eventually("it is answered again", func() bool { return s.countCalls(playground.RouteCallback) > before })
	if s.steps(s.matchID(older)) != 0 {
		t.Error("the move was made in both matches")
	}
}

func TestATypedAnswerFindsTheInvitationThatTakesIt(t *testing.T) {
	s := open(t)
	s.Alex.Slash("connect4 open:true").Public()
	s.Riley.Slash("move text:accept").Public("Riley", "to move")

	s.Sam.Slash("tictactoe opponent:Jordan").Public()
	s.skip(time.Second)
	s.Jordan.Slash("needle opponent:Alex").Public()
	offer := s.Jordan.Slash("move text:decline").Refused("your own challenge")
	s.Jordan.Click(offer, "1. Tic-tac-toe vs Sam").Public("Jordan** declined")
	s.Jordan.Slash("move text:decline").Refused("your own challenge")
}

func TestWithdrawingTooLateDoesNotResign(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe symbol:X opponent:Sam").Public()
	question := s.Alex.Slash("resign").Privately("Withdraw")
	board := alternate(s.Alex, s.Sam, s.Sam.Click(invitation, "Accept").Public(), 1, 2)
	s.Alex.Click(question, "Withdraw").Refused("already started")
	if m := s.stored(board); m.Phase != records.Live {
		t.Errorf("the match ended as %+v", m.End)
	}
}

func TestAnAdminCannotVoidALossToAnotherServer(t *testing.T) {
	s := open(t)
	id := s.abroad(s.Riley, "tictactoe")
	people := []playtest.Person{s.Riley, s.Kai}
	home := s.peek(id).Match.Home
	people[home].Slash("move text:1").Public()
	people[1-home].Slash("move text:2").Public()

	question := s.Alex.Click(govern(s.Alex, "End a match"), "End 1").Privately()
	s.Alex.Click(question, "End the match").Privately("is ended")
	if m := s.peek(id).Match; m.End.Void || m.Sides[1-home].Outcome != games.Win || !question.Has("loses") {
		t.Errorf("after\n%s\nthe match ended as %+v", question, m.End)
	}
	s.Lobby.Wait(has("An admin ended", "wins!"))
}

func TestARematchIsOfferedToAnotherServerOnce(t *testing.T) {
	s := open(t)
	s.playOut(s.abroad(s.Riley, "tictactoe"), s.Riley, s.Kai)
	home, away := s.General.Wait(offers("Rematch")), s.Lobby.Wait(offers("Rematch"))
	s.Kai.Click(away, "Rematch").Public()
	s.Riley.Click(s.General.Wait(offers("Decline")), "Decline").Public("declined")
	s.Kai.Click(away, "Rematch").Refused("`/versus invite`")
	s.Riley.Click(home, "Rematch").Public("challenges")
}

func TestARematchKeepsToTheOtherServersSettings(t *testing.T) {
	s := open(t)
	s.playOut(s.abroad(s.Riley.In(s.Thread), "tictactoe"), s.Riley.In(s.Thread), s.Kai)
	away := s.Lobby.Wait(offers("Rematch"))
	gamesPage, access := govern(s.Alex, "Games"), govern(s.Alex, "Access")

	s.Alex.Pick(gamesPage, "", "needle").Privately("Saved")
	s.Kai.Click(away, "Rematch").Refused("admins")
	s.Alex.Pick(gamesPage, "", "tictactoe").Privately("Saved")
	s.Alex.Pick(access, "Only in these channels…", s.Red.ID).Privately("Saved")
	s.Kai.Click(away, "Rematch").Refused("admins")
	s.Alex.Pick(access, "Only in these channels…", s.Games.ID).Privately("Saved")
	s.Kai.Click(away, "Rematch").Public("challenges")
}

func TestARematchDoesNotBringBackAClearedName(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile name:Rude").Privately()
	final := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), firstWins...)
	s.Alex.Pick(govern(s.Alex, "Names"), "", "Sam").Privately("no longer **Rude**")
	s.Alex.Click(final, "Rematch").Public("**Sam** will start")
}

func TestOneChannelCannotChangeHowTheOthersBoardIsDrawn(t *testing.T) {
	s := open(t)
	first, second := s.teams("mastermind")
	own := first.members[1].Slash("move text:digits").Public()
	if other := second.members[1].Slash("board").Public(); own.Has("🔴") || !other.Has("🔴") {
		t.Errorf("the boards are now\n%s\nand\n%s", own, other)
	}
}

func TestOnlyThoseWithARoleSpeakForAChannel(t *testing.T) {
	s := open(t)
	role := s.Home.AddRole("players", s.Sam.Person, s.Jordan.Person)
	s.Alex.Pick(govern(s.Alex, "Access"), "Only for these roles…", role.ID).Privately("Saved")
	s.Sam.In(s.Red).Slash("versus channel game:mastermind", Args{"opponent": s.Blue.ID}).Public()
	invitation := s.Blue.Wait(offers("Decline"))
	s.Riley.Click(invitation, "Decline").Refused("roles")
	s.Jordan.Click(invitation, "Accept").Public()
	s.Riley.In(s.Blue).Slash("move text:digits").Refused("roles")
}

func TestAChannelPlaysOnAfterItsGameIsSwitchedOff(t *testing.T) {
	s := open(t)
	x, _ := s.teams("tictactoe")
	s.Alex.Pick(govern(s.Alex, "Games"), "", "needle").Privately("Saved")
	mark(x.members[1], x.board, 5).Privately("Your vote")
}

func TestAGameCannotGrowForEver(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("needle").Public()
	s.settled(board)
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		key := records.MatchKey(s.matchID(board))
		m := key.Get(tx)
		m.Sides[0].Step = 999
		key.Put(tx, m)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	board = s.Alex.Slash("guess", s.miss(board, 0)).Public()
	s.Alex.Slash("guess", s.miss(board, 1)).Refused("1,000 moves")
	s.giveUp(s.Alex, s.Alex.Click(board, "Give up"), board)
}

func TestAMadeUpPeekAtAWatchedGameIsRefused(t *testing.T) {
	s := open(t)
	id := s.matchID(s.Alex.Slash("mastermind role:watch").Public())
	s.Alex.Forge(s.Alex.Slash("help").Privately(), control.Spell(control.Game, id, "0.", "0", "peek:")).Refused("by itself")
}
