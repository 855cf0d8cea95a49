package bot

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// earns gives the marks of a guess without blanks.
func earns(code, guess string) (black, white int) {
	for _, colour := range "1234567890" {
		white += min(strings.Count(code, string(colour)), strings.Count(guess, string(colour)))
	}
	for i := range len(code) {
		if code[i] == guess[i] {
			black++
		}
	}
	return black, white - black
}

// unlike is a guess that is not the code.
func unlike(code string) string {
	if code[0] == '1' {
		return "2" + code[1:]
	}
	return "1" + code[1:]
}

func TestNeedleKeepsAPlayersTotals(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("needle").Public()
	s.Alex.Slash("guess text:100 5").Refused("99")
	board = s.giveUp(s.Alex, s.Alex.Slash("guess text:-1 5"), board)
	if board.Has("Average") || !has("**Alex** gave up", "total games: 0", "Only solved games")(board) {
		t.Errorf("with no game finished the board is\n%s", board)
	}
	for _, game := range []struct {
		misses int
		totals string
	}{{3, "total games: 1 · best score: 4\nAverage score: 4.0"}, {0, "total games: 2 · best score: 1\nAverage score: 2.5 (less is better)"}} {
		board = s.Alex.Click(board, "Play again").Public()
		var x, y int
		if _, err := fmt.Sscanf(s.secretOf(board), "%d,%d", &x, &y); err != nil {
			t.Fatal(err)
		}
		for i := range game.misses {
			board = s.Alex.Slash("guess", Args{"text": fmt.Sprintf("x=%d y=%d", (x+1+i)%100, y)}).Public("No, the needle is")
		}
		board = s.Alex.Submit(s.Alex.Click(board, "Type a guess"), fmt.Sprintf("(%d, %d)", x, y)).Public("Yes, you found it!", game.totals)
	}
}

func TestACodeIsBrokenWithButtonsAndItsSealChecksOut(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind").Public()
	code, seal := s.secretOf(board), regexp.MustCompile("Seal ([0-9a-f]{16})").FindStringSubmatch(board.Content)[1]
	s.Alex.Forge(board, "1:review:"+s.matchID(board)).Refused("once it is over")
	s.Sam.Click(board, "1").Refused("someone else's")

	s.Alex.Click(s.Alex.Click(board, "1").Public(), "Undo")
	for _, guess := range []string{unlike(code), code} {
		for _, peg := range guess {
			s.Alex.Click(board, string(peg)).Public()
		}
		board = s.Alex.Click(board, "Submit").Public()
	}
	if !board.Has("Broken in 2 guesses", "Time used", "best score: 2") {
		t.Errorf("the game ends as\n%s", board)
	}

	review := s.Alex.Click(board, "Review").Privately("page 1 of")
	opened := regexp.MustCompile("`([0-9a-f]{32}:" + code + ")`").FindStringSubmatch(review.Content)
	if opened == nil {
		t.Fatalf("the review opens no commitment:\n%s", review)
	}
	if sum := sha256.Sum256([]byte(opened[1])); !strings.HasPrefix(hex.EncodeToString(sum[:]), seal) {
		t.Errorf("%s hashes to %x, but the seal was %s", opened[1], sum, seal)
	}
	if next := s.Alex.Click(review, "Next").Privately("page 2 of"); next.ID != review.ID {
		t.Error("the next page is a new message")
	}
	s.Kai.Forge(s.Kai.Slash("help").Privately(), "1:review:"+s.matchID(board)).Refused("not yours to review")
}

func TestDisplayAndInputChangeInMidGame(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind preset:grand start:middle").Public("▫️", "`(1)`")
	if digits := s.Alex.Slash("move text:digits").Public(); digits.Has("▫️") {
		t.Errorf("in digits the board is\n%s", digits)
	}
	s.General.WaitGone(board)
	s.Alex.Click(s.Alex.Slash("move text:both").Public("▫️"), "Use typing").Public("Type a guess")
}

var botGuess = regexp.MustCompile("The bot guesses `([0-9]+)`")

// markHonestly marks the bot's guesses against a code until one is right.
func markHonestly(s *stage, p playtest.Person, board Message, code string) Message {
	for {
		board = p.Here.WaitOn(board, func(m Message) bool { return botGuess.MatchString(m.Content) })
		guess := botGuess.FindStringSubmatch(board.Content)[1]
		if guess == code {
			return p.Click(board, "That's my code").Public()
		}
		black, white := earns(code, guess)
		board = p.Pick(s.Latest(board), "", fmt.Sprintf("%d black, %d white", black, white)).Public()
	}
}

func TestTheBotBreaksACodeFromMarksGivenByHand(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind role:codemaker").Public()
	s.Alex.Slash("move text:3 1").Refused()
	if final := markHonestly(s, s.Alex, board, "6351"); !final.Has("Broken in", "6351") {
		t.Errorf("the game ends as\n%s", final)
	}

	s.Sam.Click(s.Sam.Slash("mastermind role:codemaker start:middle colors:7").Public(), "3")
	s.Sam.Slash("move text:1234 1 0").Public()
	board = s.Sam.Slash("move text:5566 0 1").Public()
	if final := markHonestly(s, s.Sam, board, "7275"); !final.Has("`(2)`", "Broken in") {
		t.Errorf("the game from the middle ends as\n%s", final)
	}
}

func TestTheBotStopsAtMarksThatContradict(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind role:codemaker").Public()
	for !board.Has("contradict") {
		board = s.Alex.Slash("move text:0 0").Public()
	}
	s.Alex.Slash("move text:1111").Public("were wrong")
}

// fitting counts the classic codes that fit every hint on a board.
func fitting(board Message) int {
	hints := regexp.MustCompile("`([1-6]{4}) ([0-4])B ([0-4])W`").FindAllStringSubmatch(board.Content, -1)
	n := 0
	for i := range 1296 {
		code := string([]byte{byte('1' + i/216), byte('1' + i/36%6), byte('1' + i/6%6), byte('1' + i%6)})
		if !slices.ContainsFunc(hints, func(h []string) bool {
			black, white := earns(code, h[1])
			return fmt.Sprint(black, white) != h[2]+" "+h[3]
		}) {
			n++
		}
	}
	return n
}

// conflict plays games with lying hints until one's hints conflict.
func conflict(s *stage, p playtest.Person) Message {
	for range 40 {
		board := p.Slash("mastermind preset:liar").Public()
		code := s.secretOf(board)
		for _, guess := range []string{"1122", "3344", "5566", "1234", "3456", "5612", "2143", "6521", "4365"} {
			if guess != code {
				if board = p.Slash("guess", Args{"text": guess}).Public(); fitting(board) == 0 {
					return board
				}
			}
		}
		s.giveUp(p, p.Click(board, "Give up"), board)
		s.skip(time.Minute)
	}
	s.t.Fatal("no hint was ever false")
	return Message{}
}

func TestErrorHasThreeOutcomes(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind preset:liar").Public()
	board = s.Alex.Slash("guess", Args{"text": unlike(s.secretOf(board))}).Public()
	s.Alex.Click(board, "Error").Public("too early", "still fitted")

	board = s.Sam.Click(conflict(s, s.Sam), "Error").Public("rightly called")
	if offers("Error")(board) {
		t.Errorf("after the correction the board is\n%s", board)
	}
	s.Sam.Slash("guess", Args{"text": s.secretOf(board)}).Public("Broken in")

	board = conflict(s, s.Riley)
	s.Riley.Slash("guess", Args{"text": unlike(s.secretOf(board))}).Public()
	s.Riley.Slash("guess text:error").Public("too late", "due after guess")
}

func TestASoloGameWarnsAt55MinutesAndEndsAtTheHour(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind").Public()
	code := s.secretOf(board)
	s.skip(54 * time.Minute)
	board = s.Alex.Slash("guess", Args{"text": unlike(code)}).Public("Time used 54:")
	if pings := s.Alex.Pings(); len(pings) > 0 {
		t.Errorf("before 55 minutes there were the pings %v", pings)
	}
	s.skip(time.Minute)
	if warning := s.General.Wait(has("⏰", "runs out")); !slices.Equal(warning.Pinged, []string{s.Alex.ID}) {
		t.Errorf("the warning pinged %v", warning.Pinged)
	}
	s.skip(5 * time.Minute)
	s.General.WaitOn(board, has("ran out of time", "The code was", code))
}

func TestTheBotIsWatchedAtAChosenSpeed(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind role:watch preset:liar start:middle").Public("hidden from the bot", "every 4 seconds")
	s.Sam.Click(board, "Faster").Refused("someone else's")
	s.Alex.Slash("guess text:1234").Refused("by itself")
	if fastest := s.Alex.Click(board, "Faster").Public("every 2 seconds"); offers("Faster")(fastest) {
		t.Error("the bot can be made faster than the rate limit")
	}
	s.Alex.Click(board, "Slower").Public("every 4 seconds")
	s.eventually("the bot has won", func() bool {
		s.skip(time.Second)
		return s.stored(board).Phase == records.Over
	})
	s.General.WaitOn(board, has("Broken"))
}

func TestADemoPlaysOnUntilItsTimeOrUntilEnded(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind role:demo colors:5 length:3").Public("The demo ends")
	s.Alex.Click(board, "Faster")
	s.eventually("a second game has begun", func() bool {
		s.skip(200 * time.Millisecond)
		return s.stored(board).Round > 0
	})
	s.skip(10 * time.Minute)
	again := s.Alex.Click(s.General.WaitOn(board, has("has stopped")), "Play again").Public()
	s.Alex.Click(again, "End").Public("has stopped")
}

func TestADuelKeepsItsCodesPrivate(t *testing.T) {
	s := open(t)
	const alex, sam = "73190528", "28460917"
	board := s.Sam.Click(s.Alex.Slash("mastermind preset:grand opponent:Sam").Public("move at once"), "Accept").Public()
	s.Alex.Submit(s.Alex.Click(board, "Set my code"), "12").Refused("8 pegs")
	s.Alex.Submit(s.Alex.Click(board, "Set my code"), alex).Public("to move")
	// The other's simultaneous move has not made Sam's board stale.
	s.Sam.Submit(s.Sam.ClickStale(board, "Set my code"), sam)
	s.Sam.Click(s.General.WaitOn(board, offers("My code")), "My code").Privately(sam)

	pad := s.Alex.Click(board, "Guess").Privately()
	for _, peg := range "11223344" {
		s.Alex.Click(pad, string(peg)).Privately()
	}
	s.Alex.Click(pad, "Submit").Privately("You played `11223344`")
	s.Alex.Slash("guess text:11111111").Refused("not your turn")
	s.settled(board)
	if waiting := s.Latest(board); waiting.Has("11223344") {
		t.Errorf("a guess was revealed early:\n%s", waiting)
	}
	for _, m := range s.General.Messages() {
		if text := fmt.Sprint(m.Rows) + s.log.String(); strings.Contains(text, alex) || strings.Contains(text, sam) || !m.Private && (m.Has(alex) || m.Has(sam)) {
			t.Errorf("a code leaked in\n%s", m)
		}
	}
	if final := s.Sam.Slash("guess", Args{"text": alex}).Public("**Sam** wins", "11223344"); final.Has(sam) {
		t.Errorf("an unbroken code is on the board:\n%s", final)
	}
}

func TestANeedleDuelFoundInTheSameRoundIsADraw(t *testing.T) {
	s := open(t)
	board := s.Sam.Click(s.Alex.Slash("needle opponent:Sam").Public(), "Accept").Public()
	m, needles := s.stored(board), strings.Split(s.secretOf(board), "/")
	s.Alex.Slash("guess", Args{"text": needles[m.SeatOf(s.Alex.ID, "")]}).Privately("You played")
	s.Sam.Slash("guess", Args{"text": needles[m.SeatOf(s.Sam.ID, "")]}).Public("It is a draw")
	if m = s.stored(board); m.Sides[0].Outcome != games.Draw || m.Sides[0].Rating != nil {
		t.Errorf("the sides are %+v", m.Sides)
	}
}

func TestChangingTheLookKeepsAHalfBuiltGuess(t *testing.T) {
	s := open(t)
	for _, command := range []string{"mastermind", "daily"} {
		board := s.Alex.Slash(command).Message
		press := func(label string, wants ...string) {
			t.Helper()
			board = s.Alex.Click(board, label).Message
			for _, want := range wants {
				if !board.Has(want) {
					t.Errorf("after %s, %q is missing from\n%s", label, want, board)
				}
			}
		}
		press("1")
		press("2")
		press("Colours only", "🔴🟠▫️")
		press("Use typing", "🔴🟠▫️", "or type")
		press("Digits only", " 12_")
		press("Show both", "🔴🟠▫️", "12_")
		press("Use buttons", "12_")
		press("Undo")
		press("Undo")
		press("Use typing", "Type a guess")
		press("Use buttons", "Pick ")
	}
}
