package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// diceTable is a match of Liar's Dice between people, on plain boards.
type diceTable struct {
	*stage
	board Message
	// seats has the people by seat, and out the seats that should be out, earliest first.
	seats []playtest.Person
	out   []int
	// private has the tokens of the interactions that were answered in private.
	private []string
}

func (s *stage) diceTable(board Message, people ...playtest.Person) *diceTable {
	s.t.Helper()
	d := &diceTable{stage: s, board: board}
	for _, side := range s.stored(board).Sides {
		d.seats = append(d.seats, people[slices.IndexFunc(people, func(p playtest.Person) bool { return p.ID == side.User })])
	}
	return d
}

// rolls has the digits of each hand of each roll so far, as they were sealed.
func (d *diceTable) rolls() (rolls [][]string) {
	round := d.peek(d.matchID(d.board)).Round
	for _, secret := range append([]string{round.Secret()}, round.Secrets()...) {
		rolls = append(rolls, strings.Split(secret, "/"))
	}
	return rolls
}

// hands is the roll in play.
func (d *diceTable) hands() []string {
	rolls := d.rolls()
	return rolls[len(rolls)-1]
}

func (d *diceTable) turn() int { return int(d.stored(d.board).Turns[0].Seat) }

// inPrivate requires a private answer, and exempts it from the search for hidden dice.
func (d *diceTable) inPrivate(answer playtest.Answer, texts ...string) Message {
	d.t.Helper()
	d.private = append(d.private, answer.Action.Token)
	return answer.Privately(texts...)
}

func asKeycaps(digits string) string {
	return strings.Join(append(strings.Split(digits, ""), ""), "\ufe0f\u20e3")
}

// bidAndCall plays a roll in which the opener claims that every die is a six.
func (d *diceTable) bidAndCall() {
	d.t.Helper()
	hands, loser := d.hands(), d.turn()
	all := strings.Join(hands, "")
	d.board = d.seats[loser].Slash("move", Args{"text": fmt.Sprint(len(all), " sixes")}).Public()
	caller := d.turn()
	if strings.Trim(all, "16") == "" {
		loser = caller
	}
	d.board = d.seats[caller].Click(d.board, "Liar!").Public("called")
	if len(hands[loser]) == 1 {
		d.out = append(d.out, loser)
	}
}

var (
	diceRound = regexp.MustCompile(`\*\*Round (\d+)\*\*`)
	// diceInSpeech matches the dice that are nobody's: those of a bid, of a button and of the rule on ones.
	diceInSpeech = regexp.MustCompile(`(×\**|"name":")\d\x{fe0f}\x{20e3}|\d\x{fe0f}\x{20e3} is wild`)
	diceInHand   = regexp.MustCompile(`(\p{So}?)[ \[]*((?:\d\x{fe0f}\x{20e3}[\[\]]*)+)`)
	notDigits    = regexp.MustCompile(`\D`)
)

// wantNoHiddenDie reads all that the bot has sent, except as a private answer. While a roll is in
// play, every die in a message must be among those that its seat had in the roll before.
func (d *diceTable) wantNoHiddenDie() {
	d.t.Helper()
	rolls, symbols, seen := d.rolls(), d.stored(d.board).Symbols, 0
	for _, call := range d.Calls() {
		original := call.Route == playground.RouteCallback || strings.HasSuffix(call.Path, "@original")
		private := original && slices.ContainsFunc(d.private, func(token string) bool { return strings.Contains(call.Path, token) })
		body := string(call.Body)
		if private || strings.Contains(body, "Places: ") {
			continue
		}
		shown := make([]string, len(symbols))
		if heading := diceRound.FindStringSubmatch(body); heading != nil {
			if number, _ := strconv.Atoi(heading[1]); number > 1 {
				shown = slices.Clone(rolls[number-2])
			}
		}
		for _, hand := range diceInHand.FindAllStringSubmatch(diceInSpeech.ReplaceAllString(body, ""), -1) {
			seat := slices.Index(symbols, hand[1])
			for _, die := range notDigits.ReplaceAllString(hand[2], "") {
				if seen++; seat < 0 || !strings.ContainsRune(shown[seat], die) {
					d.t.Fatalf("%q shows a hidden die in %s %s:\n%s", hand[0], call.Method, call.Pattern, body)
				}
				shown[seat] = strings.Replace(shown[seat], string(die), "", 1)
			}
		}
	}
	if seen == 0 {
		d.t.Error("no die was found even at a showdown, so the search is blind")
	}
}

func TestEightPeoplePlayLiarsDice(t *testing.T) {
	s := open(t, hostingEveryGame())
	people := []playtest.Person{s.Alex}
	board := s.Alex.Slash("liars-dice open:true").Public("up to 7 opponents")
	for i := range 7 {
		people = append(people, s.Person(s.AddPerson(fmt.Sprint("guest", i), s.Home), s.General))
		board = people[i+1].Click(board, "Accept").Public()
	}
	d := s.diceTable(board, people...)
	s.Sam.Click(board, "My dice").Refused("someone else's match")
	for seat, p := range d.seats {
		panel := d.inPrivate(p.Click(board, "My dice"), "Yours: "+asKeycaps(d.hands()[seat]))
		d.inPrivate(p.Click(panel, "6️⃣"), "You played")
	}

	// The last seat leaves while its bid stands, and its dice still count.
	question := d.seats[7].Slash("resign").Privately()
	d.seats[7].Click(question, "Resign").Privately("You have left")
	d.out = append(d.out, 7)
	s.General.WaitOn(board, has("(left)", "40 dice"))
	d.board = d.seats[0].Click(board, "Liar!").Public("**Round 2**")
	d.bidAndCall()

	late, hands := d.turn(), d.hands()
	s.restart()
	d.inPrivate(d.seats[late].Click(d.board, "My dice"), "Yours: "+asKeycaps(hands[late]))
	s.skip(5*time.Minute + time.Second)
	s.General.WaitOn(d.board, has("Round 3 ended with no call"))
	d.out = append(d.out, late)

	for len(d.out) < 7 {
		d.bidAndCall()
	}
	m := s.stored(d.board)
	for i, seat := range d.out {
		if m.Sides[seat].Place != 8-i || !d.board.Has(fmt.Sprintf("%d.\u00a0%s\u00a0%s", 8-i, m.Symbols[seat], d.seats[seat].Name())) {
			t.Errorf("the seats went out in the order %v, but seat %d is placed %d:\n%s", d.out, seat, m.Sides[seat].Place, d.board)
		}
	}
	d.wantNoHiddenDie()
}

func TestLiarsDiceAgainstBotsIsPlayedOnOnePanel(t *testing.T) {
	s := open(t, hostingEveryGame())
	board := s.Alex.Slash("liars-dice").Public("Parlor 3", "20 dice", "**Alex** to move")
	panel := s.Alex.Click(board, "My dice").Privately("Yours: ")
	// The bots answer at once, so a second tap would bid again.
	first := panel
	panel = s.Alex.Click(first, "2️⃣").Privately("You played")
	s.Alex.ClickStale(first, "2️⃣").Refused("moved on")
	for s.stored(board).Phase == records.Live && !s.stored(board).Sides[0].Left {
		s.skip(time.Second) // or a click would be taken for a second tap
		button := "6️⃣"
		if offers("Liar!")(panel) {
			button = "Liar!"
		}
		panel = s.Alex.Click(panel, button).Privately()
	}
	final := s.General.WaitOn(board, has("Places: "))
	summary := s.Alex.Click(final, "Review").Privately("How often each player was right")
	s.Alex.Click(summary, "Next").Privately("Round 1: ", "% ", s.secretOf(board))
}

func TestAPanelShowsTheNewDiceByItself(t *testing.T) {
	s := open(t, hostingEveryGame())
	d := s.diceTable(s.Sam.Click(s.Alex.Slash("liars-dice opponent:Sam").Public(), "Accept").Public(), s.Alex, s.Sam)
	panel := d.seats[1].Click(d.board, "My dice").Privately("**Round 1**")
	d.bidAndCall()
	s.General.WaitOn(panel, has("**Round 2**", "Yours: "+asKeycaps(d.hands()[1])))
}

func TestATablePingsFirstTurnsAndLetsGoOfWhoeverIsOut(t *testing.T) {
	s := open(t, hostingEveryGame())
	board := s.Sam.Click(s.Alex.Slash("liars-dice open:true").Public(), "Accept").Public()
	board = s.Riley.Click(board, "Accept").Public()
	d := s.diceTable(s.Alex.Click(board, "Begin now").Public("15 dice"), s.Alex, s.Sam, s.Riley)
	d.board = d.seats[0].Click(d.board, "2️⃣").Public()
	s.General.Wait(func(m Message) bool {
		return m.Has("it is your turn") && slices.Equal(m.Pinged, []string{d.seats[1].ID})
	})
	d.board = d.seats[1].Click(d.board, "Liar!").Public()
	for len(d.out) == 0 {
		d.bidAndCall()
	}
	d.seats[d.out[0]].Click(d.board, "My dice").Refused("You are out of this match")
	if m := s.stored(d.board); m.Phase != records.Live || !m.Sides[d.out[0]].Left {
		t.Errorf("with seat %d out, the match is %s with %+v", d.out[0], m.Phase, m.Sides)
	}
}

func TestASeriesOfLiarsDiceSeatsTwo(t *testing.T) {
	s := open(t, hostingEveryGame())
	s.Riley.Slash("liars-dice first_to:2").Public("10 dice", "first to 2")
	s.Jordan.Slash("liars-dice first_to:2 players:3").Refused("A series is for two sides")
	invitation := s.Alex.Slash("liars-dice first_to:2 open:true").Public("looking for an opponent")
	d := s.diceTable(s.Sam.Click(invitation, "Accept").Public("10 dice"), s.Alex, s.Sam)
	for len(d.out) == 0 {
		d.bidAndCall()
	}
	s.Alex.Click(d.board, "Next game").Public("game 2", "10 dice", "**"+d.seats[1].Name()+"** to move")
}

func TestSeeingAChannelsDiceBindsAVoterToIt(t *testing.T) {
	s := open(t, hostingEveryGame())
	first, second := s.teams("liars-dice")
	spy := second.members[1]
	spy.Click(second.board, "My dice").Privately("Yours: ")
	spy.In(first.Channel).Click(first.board, "My dice").Refused("seen its secrets")
	spy.In(first.Channel).Click(first.board, "4️⃣").Refused("seen its secrets")

	panel := first.members[0].Click(first.board, "My dice").Privately("Yours: ")
	first.members[0].Click(panel, "4️⃣").Privately("`2x4`")
	s.skip(21 * time.Second)
	second.WaitOn(second.board, has("Beat **2×4️⃣**"))
}

func TestTheQueueAndTournamentsPairTwoForLiarsDice(t *testing.T) {
	s := open(t, hostingEveryGame())
	game := Args{"game": "liars-dice"}
	waits(s.Riley, game)
	s.wantPair(s.Jordan.Slash("queue", game).Public("10 dice"), s.Riley, s.Jordan)

	final := s.cup(game, s.Alex, s.Sam).begin().playing(1)[0]
	if view := s.peek(final.ID).Round.Redact(games.NoSeat).Secret(); view != "?????/?????" {
		t.Errorf("the tournament's match has the dice %s", view)
	}
}
