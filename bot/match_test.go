package bot

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

func TestAChallengeBecomesABoardAndEndsInTheStats(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe opponent:Sam symbol:X").Public("**Alex** challenges", "**Alex** will start")
	if !slices.Equal(invitation.Pinged, []string{s.Sam.ID}) {
		t.Errorf("the invitation pinged %v, want only Sam", invitation.Pinged)
	}
	board := s.Sam.Click(invitation, "Accept").Public("**Alex** to move", "<t:")
	if board.ID != invitation.ID {
		t.Error("the invitation did not become the board")
	}
	board = alternate(s.Alex, s.Sam, board, 1, 4, 2, 5, 3)
	if !board.Has("**Alex** wins", "'s rating:") || !offers("Rematch")(board) {
		t.Errorf("the finished board is\n%s", board)
	}
	if won, lost := s.against(s.Alex.ID), s.against(s.Sam.ID); won != (stats.Tally{Won: 1}) || lost != (stats.Tally{Lost: 1}) {
		t.Errorf("the stats are %+v and %+v", won, lost)
	}
	if alex, sam := len(s.Alex.Pings()), len(s.Sam.Pings()); alex != 0 || sam != 1 {
		t.Errorf("Alex had %d pings and Sam %d, want only the challenge", alex, sam)
	}
}

func TestAClickedMoveIsStoredFirstAndCostsOneCall(t *testing.T) {
	t.Parallel()
	for name, moves := range map[string]int{"against a person": 1, "with the bot's reply": 2} {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			board := s.Alex.Slash("tictactoe difficulty:expert").Public()
			if moves == 1 {
				board = s.challenge(s.Alex, s.Sam)
			}
			steps := make(chan int, 1)
			s.SetFault(func(call playground.Call) playground.Fault {
				if m, err := records.MatchKey(s.matchID(board)).Read(t.Context(), s.bot.store); err == nil && call.Route == playground.RouteCallback {
					steps <- m.Sides[0].Step + m.Sides[1].Step
				}
				return playground.Fault{}
			})
			calls := s.costOf(board, func() {
				answer := mark(s.Alex, board, 5)
				if x, o := marks(answer.Public()); answer.Type != playground.Update || x+o != moves {
					t.Errorf("the answer is of type %d, with %d marks", answer.Type, x+o)
				}
			})
			if len(calls) != 1 {
				t.Errorf("the move cost %d calls: %+v", len(calls), calls)
			}
			if stored := <-steps; stored != moves {
				t.Errorf("%d moves were stored when the board was sent, want %d", stored, moves)
			}
		})
	}
}

func TestNineClicksAtOnceLeaveOneMark(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("tictactoe").Public()
	var actions []*playground.Action
	for _, cell := range board.Controls()[:9] {
		action, err := s.Alex.Person.ClickStale(board, cell.CustomID)
		if err != nil {
			t.Fatal(err)
		}
		actions = append(actions, action)
	}
	refused := 0
	for _, action := range actions {
		if s.Await(action, nil).Private {
			refused++
		}
	}
	s.settled(board)
	if x, o := marks(s.Latest(board)); x != 1 || o != 1 || refused != 8 {
		t.Errorf("%d clicks were refused, and the board is\n%s", refused, s.Latest(board))
	}
}

func TestARedeliveredInteractionDoesNothingTwice(t *testing.T) {
	s := open(t)
	start := s.Alex.Slash("needle")
	id := s.matchID(start.Public())
	guess := s.Alex.Slash("guess text:0 0")
	if s.peek(id).Match.Phase == records.Over {
		t.Skip("the needle lay at the one point guessed")
	}
	// The first time the process remembers them, and the second only the store.
	for _, forget := range []func(){func() {}, s.restart} {
		forget()
		start.Action.Redeliver()
		guess.Action.Redeliver()
		s.Sam.Slash("help")
	}
	s.stop()
	s.start()
	s.read(func(tx *records.Tx) {
		if live := records.ChannelMatches(s.General.ID).Get(tx); len(live) != 1 {
			t.Errorf("the channel has the matches %v", live)
		}
	})
	if steps := s.peek(id).Match.Sides[0].Step; steps != 1 {
		t.Errorf("the guess was made %d times", steps)
	}
}

func TestAWinThatRacesATimeoutGivesOneResult(t *testing.T) {
	s := open(t)
	const races = 8
	type race struct {
		x, o  playtest.Person
		board Message
	}
	var all []race
	for i := range races {
		x := s.Person(s.AddPerson("x"+string(rune('a'+i)), s.Home), s.General)
		o := s.Person(s.AddPerson("o"+string(rune('a'+i)), s.Home), s.General)
		all = append(all, race{x, o, alternate(x, o, s.challenge(x, o), 1, 4, 2, 5)})
	}
	var clicks sync.WaitGroup
	for i, r := range all {
		if i == races/2 {
			s.skip(6 * time.Minute)
		}
		action, err := r.x.Person.ClickStale(r.board, r.board.Controls()[2].CustomID)
		clicks.Go(func() {
			if err == nil {
				_, err = action.Wait(t.Context())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	clicks.Wait()
	for i, r := range all {
		final := s.General.WaitOn(r.board, has("wins!"))
		x, o := s.against(r.x.ID), s.against(r.o.ID)
		late := final.Has("ran out of time")
		if x.Won+x.Lost != 1 || x.Won != o.Lost || x.Lost != o.Won || late != (x.Lost == 1) || i >= races/2 && !late {
			t.Errorf("race %d has the stats %+v and %+v, and the board\n%s", i, x, o, final)
		}
	}
}

func TestInvitationsCanBeDeclinedCancelledOrLeft(t *testing.T) {
	s := open(t)
	invite := func(game string) Message { return s.Alex.Slash(game + " opponent:Sam").Public() }
	declined, cancelled, ignored := invite("tictactoe"), invite("needle"), invite("mastermind")
	s.Riley.Click(declined, "Accept").Refused("for someone else")
	s.Riley.Click(declined, "Decline").Refused("for someone else")
	s.Alex.Click(declined, "Accept").Refused("your own challenge")
	s.Sam.Click(declined, "Cancel").Refused("Only the challenger")

	s.Sam.Click(declined, "Decline").Public("**Sam** declined")
	s.Alex.Click(cancelled, "Cancel").Public("**Alex** withdrew")
	s.Sam.ClickStale(cancelled, "Accept").Refused("closed")
	// An invitation locks nobody.
	s.Sam.Slash("tictactoe").Public("to move")
	s.skip(11 * time.Minute)
	if lapsed := s.General.WaitOn(ignored, has("expired")); len(lapsed.Controls()) > 0 {
		t.Errorf("an expired invitation still has buttons:\n%s", lapsed)
	}
	if alex, sam := s.against(s.Alex.ID), s.against(s.Sam.ID); alex != (stats.Tally{}) || sam != (stats.Tally{}) {
		t.Errorf("invitations counted: %+v and %+v", alex, sam)
	}
}

func TestAnyoneAcceptsAnOpenChallengeOnce(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe open:true").Public("Anyone can accept")
	s.Riley.Click(invitation, "Accept").Public("**Alex**", "**Riley**", "to move")
	s.Sam.ClickStale(invitation, "Accept").Refused("already started")
}

func TestALateAcceptPingsTheChallenger(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe opponent:Sam").Public()
	s.skip(31 * time.Second)
	s.Sam.Slash("move text:accept").Public("to move")
	s.General.WaitGone(invitation)
	if notice := s.General.Wait(has("your challenge is accepted")); !slices.Equal(notice.Pinged, []string{s.Alex.ID}) {
		t.Errorf("the notice pinged %v", notice.Pinged)
	}
}

func TestResigningAsksFirstAndCountsOnceBothHaveMoved(t *testing.T) {
	s := open(t)
	early := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 5)
	s.Sam.Click(s.Sam.Click(early, "Resign").Privately("counts for nothing"), "Resign").Privately()
	s.General.WaitOn(early, has("**Sam** resigned", "counts for nothing"))

	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 5, 1)
	s.Riley.Click(board, "Resign").Refused("someone else's match")
	s.Sam.Click(s.Sam.Slash("resign").Privately("counts as a loss"), "Keep playing").Privately("Nothing has changed")
	s.Sam.Click(s.Sam.Slash("resign").Privately(), "Resign").Privately()
	s.General.WaitOn(board, has("**Sam** resigned", "**Alex** wins"))
	if got := s.against(s.Sam.ID); got != (stats.Tally{Lost: 1}) {
		t.Errorf("Sam's stats are %+v, want the second match alone", got)
	}
}

func TestARematchSwapsSidesAndKeepsTheScore(t *testing.T) {
	s := open(t)
	first := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	s.Riley.Click(first, "Rematch").Refused("someone else's match")
	offer := s.Alex.Click(first, "Rematch").Public("❌ **Sam** will start", "Matches won: Sam 0, Alex 1")
	s.Alex.Click(first, "Rematch").Refused("offered a rematch already")
	second := s.Sam.Click(first, "Rematch").Public("❌ **Sam** vs ⭕ **Alex**", "Matches won **0–1**")
	s.General.WaitGone(offer)
	s.Sam.Click(first, "Rematch").Refused("already under way")
	if final := alternate(s.Sam, s.Alex, second, 1, 4, 2, 5, 3); !final.Has("Matches won **1–1**") {
		t.Errorf("the second match ends as\n%s", final)
	}
	if !s.Latest(first).Has("**Alex** wins") {
		t.Errorf("the first board is now\n%s", s.Latest(first))
	}
}

func TestATypedMoveBringsTheBoardToTheBottom(t *testing.T) {
	s := open(t)
	old := s.challenge(s.Alex, s.Sam)
	if offered := s.Alex.Suggest("move", "text", "b2"); len(offered) != 1 || offered[0].Value != "b2 ← #"+s.matchID(old) {
		t.Errorf("the suggestions are %+v", offered)
	}
	typed := s.Alex.Slash("move", Args{"text": "Ｂ２"}).Public("**Sam** to move")
	s.General.WaitGone(old)
	brought := s.Sam.Slash("board").Public()
	s.General.WaitGone(typed)
	// Clients sometimes send a suggestion's name.
	named := s.Sam.Slash("guess", Args{"text": s.Sam.Suggest("guess", "text", "1")[0].Name}).Public()
	s.General.WaitGone(brought)
	if x, o := marks(named); x != 1 || o != 1 || len(s.General.Public()) != 1 {
		t.Errorf("the channel is\n%s", s.General)
	}
}

func TestSeveralMatchesShareAChannel(t *testing.T) {
	s := open(t)
	duel := s.challenge(s.Alex, s.Sam)
	code, needle := s.Alex.Slash("mastermind").Public(), s.Alex.Slash("needle").Public()
	s.Alex.Slash("move", s.miss(needle, 0)).Public("Needle")
	s.Alex.Click(s.Alex.Slash("move", s.miss(code, 0)).Refused("not a point"), "1. Mastermind").Privately("You played")
	s.Alex.Click(s.Alex.Slash("move text:b2").Refused("Tic-tac-toe"), "1. Tic-tac-toe vs Sam").Privately("You played")
	s.General.WaitOn(duel, has("**Sam** to move"))
	if refusal := s.Alex.Slash("move text:zzz").Refused("It is not your turn"); len(refusal.Controls()) > 0 {
		t.Errorf("a text that no match can take is offered to some:\n%s", refusal)
	}

	list := s.Alex.Slash("board").Privately("1. ", "3. ")
	s.Alex.Click(list, "3").Public("Tic-tac-toe")
	// Someone who only watches gets a copy, and leaves the board where it is.
	s.Riley.Click(s.Riley.Slash("board").Privately("no match here"), "3").Privately("Tic-tac-toe")
	s.Alex.Click(s.Alex.Slash("resign").Privately("Which one"), "2").Privately("Give up your game of", "Mastermind")
}

func TestButtonsCanBeTypedByTheirLabels(t *testing.T) {
	s := open(t)
	s.challenge(s.Alex, s.Sam)
	s.Sam.Slash("move text:Resign").Privately("Resign ⭕ Tic-tac-toe?")
	s.Alex.Slash("mastermind").Public()
	s.Alex.Slash("move text:Colours only").Public("Mastermind", "▫️\n")
	s.Alex.Slash("move text:give up").Privately("Give up your game of 🧠 Mastermind?")
	s.Riley.Slash("mastermind role:codemaker").Public()
	s.General.Wait(offers("That's my code"))
	s.Riley.Slash("move text:That's my code").Public("Broken at the first guess")
	s.Jordan.Slash("mastermind role:demo").Public()
	if ended := s.Jordan.Slash("move text:End").Public("stopped playing"); len(ended.Controls()) != 1 {
		t.Errorf("an ended demo has more than Play again:\n%s", ended)
	}
}

func TestFinishedMatchesExpire(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	s.settled(board)
	s.skip(91 * 24 * time.Hour)
	s.eventually("the match is deleted", func() bool { return s.stored(board) == nil })
	s.Alex.Click(board, "Rematch").Refused("no longer stored")
	if got := s.against(s.Alex.ID); got != (stats.Tally{Won: 1}) {
		t.Errorf("the stats are now %+v", got)
	}
	s.read(func(tx *records.Tx) {
		for _, prefix := range []string{"due/match/", "live/", records.Mentions(s.Alex.ID)} {
			if left := tx.Scan(records.Under(prefix), 1); len(left) > 0 {
				t.Errorf("%s is left behind", left[0].Key)
			}
		}
	})
}
