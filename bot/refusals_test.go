package bot

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/ui/control"
)

func TestEachWrongMoveHasItsOwnRefusalAndChangesNothing(t *testing.T) {
	s := open(t)
	empty := s.challenge(s.Alex, s.Sam)
	board := alternate(s.Alex, s.Sam, empty, 5, 1)
	before := s.stored(board)

	mark(s.Riley, board, 9).Refused("someone else's match", "`/tictactoe`")
	mark(s.Sam, board, 9).Refused("not your turn", "**Alex**")
	s.Sam.Slash("move text:9").Refused("not your turn")
	s.Alex.Slash("move text:5").Refused("taken")
	s.Alex.Slash("move text:12").Refused("`12`")
	s.Alex.Slash("move", Args{"text": "**@everyone`"}).Refused("`**@everyoneˋ`")
	s.Alex.ClickStale(empty, "9").Refused("moved on")
	s.Riley.Slash("move text:9").Refused("no match")
	s.Riley.Slash("resign").Refused("no match")
	s.Kai.Slash("board").Refused("No match")

	id, position := s.matchID(board), string(before.Position())
	for _, forged := range []string{"play:!resign", "play:!timeout", "play:" + strings.Repeat("9", 60), "play:", "prefer:sepia"} {
		s.Alex.Forge(board, control.Spell(control.Game, id, position, "0", forged)).Refused()
	}
	s.Alex.Forge(board, control.Spell(control.Game, id, "", "0", "play:9")).Refused()
	s.Alex.Forge(board, control.Spell(control.Game, "nosuchmatch", position, "0", "play:9")).Refused("no longer stored")
	s.Alex.Forge(board, "9:future").Refused("do not know")
	s.Alex.Forge(s.Alex.In(s.Games).Slash("help").Privately(), board.Controls()[8].CustomID).Refused("another channel")

	after := s.stored(board)
	if !bytes.Equal(before.State.Data, after.State.Data) || !reflect.DeepEqual(after.Turns[0], before.Turns[0]) {
		t.Errorf("the match went from %+v to %+v", before, after)
	}
}

func TestAStaleClickRedrawsTheBoard(t *testing.T) {
	s := open(t)
	live := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5)
	over := mark(s.Alex, live, 3).Public("wins")
	s.settled(over)
	s.Sam.ClickStale(live, "9").Refused("is over")
	redrawn := s.General.WaitOn(over, func(now Message) bool { return now.Edits > over.Edits })
	if redrawn.Content != over.Content {
		t.Errorf("the board was redrawn as\n%s", redrawn)
	}
}

func TestBadChallengesAreRefusedWithTheCause(t *testing.T) {
	s := open(t, hostingEveryGame())
	for line, cause := range map[string]string{
		"tictactoe opponent:Alex":                      "yourself",
		"tictactoe opponent:" + s.OtherBot.ID:          "is a bot",
		"tictactoe opponent:Sam open:true":             "one of the two",
		"tictactoe opponent:Sam difficulty:easy":       "`difficulty`",
		"tictactoe variant:gomoku difficulty:textbook": "textbook",
		"liars-dice players:3 first_to:2":              "two sides",
		"mastermind role:codemaker hints:lying":        "`hints:honest`",
		"mastermind role:watch opponent:Sam":           "`role`",
		"mastermind colors:5 length:6 repeats:none":    "`colors:6`",
		"help game:backgammon":                         "no game called `backgammon`",
	} {
		s.Alex.Slash(line).Refused(cause)
	}
	s.Alex.InDM().Slash("tictactoe open:true").Refused("in a server")
	if posted := s.General.Public(); len(posted) > 0 {
		t.Errorf("a refusal was public:\n%s", s.General)
	}
	s.Alex.Slash("tictactoe opponent:" + s.Bot.ID).Public("(medium)")
}

func TestOpenMatchesAreLimited(t *testing.T) {
	s := open(t)
	var last Message
	for range 20 {
		last = s.Alex.Slash("needle").Public()
	}
	s.Alex.In(s.Games).Slash("needle").Refused("20 matches", "`/resign`")
	s.Alex.Click(s.Sam.In(s.Games).Slash("tictactoe opponent:Alex").Public(), "Accept").Refused("20 matches")
	s.giveUp(s.Alex, s.Alex.Click(last, "Give up"), last)
	s.Alex.Slash("needle").Public()

	for i := range 30 {
		s.Person(s.AddPerson(fmt.Sprint("guest", i), s.Home), s.General).Slash("needle").Public()
	}
	s.Riley.Slash("board").Privately("older ones")
	// Only one's own games stand in one's way.
	for range 3 {
		s.Riley.Slash("needle").Public()
	}
	s.Riley.Slash("needle").Refused("is busy", "3 matches")
	s.Sam.Slash("needle").Public()

	s.Riley.In(s.Red).Slash("mastermind role:demo").Public()
	s.Riley.In(s.Blue).Slash("mastermind role:demo").Refused("already playing a game for you")
	s.Sam.In(s.Red).Slash("mastermind role:demo").Public()
	s.Person(s.AddPerson("watcher", s.Home), s.Red).Slash("mastermind role:demo").Public()
	s.Jordan.In(s.Blue).Slash("mastermind role:watch").Refused("3 games for show")
	s.Kai.Slash("mastermind role:watch").Public()
}

func TestChallengesAndActionsAreLimitedByTheMinute(t *testing.T) {
	s := open(t)
	for range 10 {
		s.Alex.Slash("tictactoe opponent:Sam").Public()
	}
	s.Alex.Slash("tictactoe opponent:Sam").Refused("10 challenges")
	s.Alex.Slash("tictactoe").Public()
	s.skip(time.Minute)
	s.Alex.Slash("tictactoe opponent:Sam").Public()

	var flood []*playground.Action
	for range 310 {
		action, err := s.Riley.Person.Slash(s.Games.Channel, "resign", nil)
		if err != nil {
			t.Fatal(err)
		}
		flood = append(flood, action)
	}
	limited := 0
	for _, action := range flood {
		if s.Await(action, nil).Message.Has("300 actions") {
			limited++
		}
	}
	if limited != 10 {
		t.Errorf("%d of 310 actions were over the limit", limited)
	}
}

func TestNamesFullOfEmojiLeaveRoomForTheBoard(t *testing.T) {
	s := open(t)
	s.Home.SetNick(s.Alex.Person, "Al"+strings.Repeat("⭐", 29)+"x")
	s.Alex.Slash("needle opponent:" + s.Bot.ID).Public("**Al⭐⭐x** vs")
}

func TestNamesStayText(t *testing.T) {
	s := open(t)
	s.Home.SetNick(s.Alex.Person, "**`@everyone||\u202eevil")
	s.Home.SetNick(s.Sam.Person, "[x](https://e.vil) <@1>\n# hi")
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	for _, trick := range []string{"@everyone", "||", "\u202e", "https://", "<@1>", "\n# hi", "**`"} {
		if strings.Contains(board.Content, trick) {
			t.Errorf("%q takes effect in\n%s", trick, board)
		}
	}
	if len(board.Mentioned) > 0 || !board.Has("evil") {
		t.Errorf("the board mentions %v:\n%s", board.Mentioned, board)
	}
}
