package bot

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// team is one channel's side of a match.
type team struct {
	playtest.Channel
	board   Message
	members []playtest.Person
}

// teams starts a match between two channels with three members each, and returns
// the one in the first seat first.
func (s *stage) teams(game string) (first, second team) {
	s.t.Helper()
	red, blue := team{Channel: s.Red}, team{Channel: s.Blue}
	for i := range 3 {
		red.members = append(red.members, s.Person(s.AddPerson(fmt.Sprint("red", i), s.Home), s.Red))
		blue.members = append(blue.members, s.Person(s.AddPerson(fmt.Sprint("blue", i), s.Home), s.Blue))
	}
	red.board = red.members[0].Slash("versus channel", Args{"game": game, "opponent": s.Blue.ID}).Public("challenges")
	blue.board = blue.members[0].Click(s.Blue.Wait(offers("Accept")), "Accept").Public("to move")
	red.board = s.Red.WaitOn(red.board, has("to move"))
	if s.stored(red.board).Sides[0].Channel == s.Red.ID {
		return red, blue
	}
	return blue, red
}

// decide has a team's first member vote for a cell, and lets the vote close.
func (s *stage) decide(t team, cell int) {
	s.t.Helper()
	step := s.stored(t.board).Sides[0].Step + s.stored(t.board).Sides[1].Step
	t.members[0].Slash("move", Args{"text": fmt.Sprint(cell)}).Privately("Your vote")
	s.skip(21 * time.Second)
	s.eventually("the vote has closed", func() bool { m := s.stored(t.board); return m.Sides[0].Step+m.Sides[1].Step > step })
}

func showing(crosses, noughts int) func(Message) bool {
	return func(m Message) bool { x, o := marks(m); return x == crosses && o == noughts }
}

func TestChannelsVoteAMatchToItsEndAndPlayAgain(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	mark(o.members[0], o.board, 5).Refused("not your turn")
	for i, cell := range firstWins {
		s.decide([]team{x, o}[i%2], cell)
	}
	for _, side := range []team{x, o} {
		if final := side.WaitOn(side.board, has("wins!", "'s rating:")); !showing(3, 2)(final) {
			t.Errorf("a board ends as\n%s", final)
		}
	}
	o.members[1].Click(o.board, "Rematch").Public("challenges")
	rematch := x.members[1].Click(x.Wait(offers("Accept")), "Accept").Public("Matches won **0–1**")
	if m := s.stored(rematch); m.Sides[0].Channel != o.ID || len(m.Sides[0].Voters) > 0 {
		t.Errorf("the rematch has the sides %+v", m.Sides)
	}
}

func TestAVoteIsChangeableSecondedAndWonByTheEarliestOnATie(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	a, b, c := x.members[0], x.members[1], x.members[2]
	a.Slash("move text:b2").Privately("Your vote for `5` is in")
	mark(b, x.board, 1).Privately("Your vote for `1` is in")
	c.Click(x.WaitOn(x.board, has("`5` ×1, `1` ×1")), "Vote 1").Privately()
	x.WaitOn(x.board, has("`1` ×2, `5` ×1"))
	// A side's first vote runs its full time, majority or not.
	s.skip(6 * time.Second)
	mark(c, x.board, 9).Public()
	s.solePanel(c, has("Your vote for `9` is in", "You can still change it"))
	x.WaitOn(x.board, has("`5` ×1, `1` ×1, `9` ×1"))
	if other := s.Latest(o.board); other.Has("Votes") || other.Edits != o.board.Edits {
		t.Errorf("the other channel was shown the vote:\n%s", other)
	}
	s.skip(15 * time.Second)
	if board := o.WaitOn(o.board, showing(1, 0)); board.Controls()[4].Caption() != "❌" {
		t.Errorf("the tie went to\n%s", board)
	}
}

func TestAMajorityClosesAVoteEarlyButNeverWithinFiveSeconds(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	for _, member := range x.members[1:] {
		mark(member, x.board, 5)
	}
	s.decide(x, 5)
	s.decide(o, 1)
	length := func() time.Duration {
		vote := s.stored(x.board).Turns[0].Vote
		return vote.Closes.Sub(vote.Opened)
	}
	x.members[0].Slash("move text:9")
	if got := length(); got != 20*time.Second {
		t.Errorf("with one of three voters the vote lasts %s", got)
	}
	x.members[1].Slash("move text:9")
	if m := s.stored(x.board); m.Sides[0].Step == 1 && length() != 5*time.Second {
		t.Errorf("with two of three voters the vote lasts %s", length())
	}
	s.skip(5 * time.Second)
	o.WaitOn(o.board, showing(2, 1))
}

func TestTwoHundredVotesMakeOneMoveAndAHandfulOfEdits(t *testing.T) {
	s := open(t, deferring(), standIn(func(o *playground.Options) { o.NoRateLimits = false }))
	x, o := s.teams("tictactoe")
	var ballots []*playground.Action
	for i := range 200 {
		ballot, err := s.AddPerson(fmt.Sprint("voter", i), s.Home).ClickStale(x.board, x.board.Controls()[i%3*i%9].CustomID)
		if err != nil {
			t.Fatal(err)
		}
		ballots = append(ballots, ballot)
	}
	began := time.Now()
	for _, ballot := range ballots {
		answer := s.Await(ballot, nil)
		// The last of the crowd may be acknowledged first, and get their receipt after.
		if answer.Type == playground.DeferUpdate {
			answer.Message = answer.FollowUp()
		}
		if !answer.Message.Private || !answer.Message.Has("Your vote") {
			t.Fatalf("a ballot was answered with\n%s", answer.Message)
		}
	}
	cast := 0
	vote := s.stored(x.board).Turns[0].Vote
	for _, p := range vote.Proposals {
		cast += len(p.Voters)
	}
	s.skip(20 * time.Second)
	o.WaitOn(o.board, showing(1, 0))
	edits := x.WaitOn(x.board, showing(1, 0)).Edits - x.board.Edits
	// One edit for every rest of a second and a half, and the first and the last.
	allowed := 3 + int(time.Since(began)/(1500*time.Millisecond))
	if cast != 200 || edits > allowed || s.Stats().RateLimited > 0 {
		t.Errorf("%d ballots counted, with %d edits (%d allowed) and %d rate limits", cast, edits, allowed, s.Stats().RateLimited)
	}
}

func TestAFirstVoteBindsAPersonToTheirSide(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	s.decide(x, 5)
	both := x.members[0].In(o.Channel)
	mark(both, o.WaitOn(o.board, showing(1, 0)), 1).Refused("voted for the other side")
	both.Slash("move text:1").Refused("voted for the other side")
	both.Click(o.board, "Resign").Refused("voted for the other side")
}

func TestResigningTakesAMajorityOfASidesVoters(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	for _, member := range x.members[1:] {
		mark(member, x.board, 5)
	}
	s.decide(x, 5)
	s.decide(o, 1)
	resign := func(p playtest.Person) playtest.Answer {
		return p.Click(p.Slash("resign").Privately("majority"), "Vote to resign")
	}
	resign(s.Riley.In(x.Channel)).Refused("those who have voted")
	resign(x.members[0]).Privately("1 of the 2 needed")
	resign(x.members[0]).Privately("1 of the 2 needed")
	x.WaitOn(x.board, has("Votes to resign: 1 of the 2"))
	resign(x.members[2])
	o.WaitOn(o.board, has("resigned, by a vote of 2 of its 3 players", "wins!"))
}

func TestAChannelWhereNobodyVotesLoses(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	s.decide(x, 5)
	s.decide(o, 1)
	s.skip(6 * time.Minute)
	o.WaitOn(o.board, has("ran out of time", "wins!"))
	if m := s.stored(o.board); m.Sides[1].Outcome != games.Win {
		t.Errorf("the sides are %+v", m.Sides)
	}
}

func TestChannelsGetADrawnSecretEach(t *testing.T) {
	s := open(t)
	first, second := s.teams("mastermind/grand")
	codes := strings.Split(s.secretOf(first.board), "/")
	if len(codes) != 2 || codes[0] == codes[1] {
		t.Fatalf("the codes are %v", codes)
	}
	first.members[0].Slash("guess", Args{"text": codes[0]}).Privately("Your vote")
	second.members[0].Slash("guess", Args{"text": codes[0]}).Privately("Your vote")
	s.skip(21 * time.Second)
	second.WaitOn(second.board, has("wins!"))
}

func TestAChallengeToAChannelIsCheckedAtOnce(t *testing.T) {
	s := open(t)
	challenge := func(to playtest.Channel) playtest.Answer {
		return s.Sam.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": to.ID})
	}
	challenge(s.Red).Refused("cannot challenge itself")
	s.Blue.Deny(s.Bot, playground.ViewChannel)
	challenge(s.Blue).Refused("I lack the **View Channel** permission")
	s.Games.Deny(s.Bot, playground.SendInThreads)
	challenge(s.Thread).Refused("I lack the **Send Messages in Threads** permission")
	s.General.Deny(s.Sam.Person, playground.SendMessages)
	challenge(s.General).Refused("You lack the **Send Messages** permission")
	s.Sam.In(s.Red).Slash("versus channel game:liar", Args{"opponent": s.Games.ID}).Refused("honest")

	own := challenge(s.Games).Public()
	theirs := s.Games.Wait(offers("Accept"))
	s.Sam.Click(theirs, "Accept").Refused("your own challenge")
	s.Riley.Forge(own, theirs.Controls()[0].CustomID).Refused("already in")
	s.Riley.Click(theirs, "Decline").Public("declined")
	s.Red.WaitOn(own, has("declined"))
}

var inviteCode = regexp.MustCompile("`([0-9A-Z]{8})`")

func codeIn(invitation Message) string { return inviteCode.FindStringSubmatch(invitation.Content)[1] }

func TestACodeJoinsServersAndOnlyNamesOfPlacesCross(t *testing.T) {
	s := open(t)
	s.Away.Rename("**@everyone** ||x|| \u202ehttps://e.vil")
	s.Lobby.Rename("`lobby`")
	home := s.Riley.Slash("versus invite team:me").Public("/versus join")
	s.Sam.Slash("versus join", Args{"code": codeIn(home)}).Refused("cannot challenge itself")
	s.Riley.In(s.Games).Slash("versus join", Args{"code": codeIn(home)}).Refused("your own invitation")
	away := s.Kai.Slash("versus join", Args{"code": " " + strings.ToLower(codeIn(home))}).Public("Game Night")
	s.Noor.In(s.Arena).Slash("versus join", Args{"code": codeIn(home)}).Refused("used already")
	mark(s.Noor, away, 5).Refused("someone else's")

	id := s.matchID(away)
	if m := s.playOut(id, s.Riley, s.Kai); m.End.Void || m.Sides[0].Rating != nil {
		t.Errorf("the match ends as %+v", m)
	}
	s.Riley.Click(s.General.Wait(offers("Review")), "Review").Privately()
	s.Kai.Click(s.Lobby.Wait(offers("Rematch")), "Rematch").Public()
	s.Riley.Click(s.General.Wait(offers("Accept")), "Accept").Public("to move")
	for channel, hidden := range map[playtest.Channel][]string{
		s.General: {"Kai", s.Kai.ID, s.Lobby.ID, "@everyone", "||", "\u202e", "https://"},
		s.Lobby:   {"Riley", s.Riley.ID, s.General.ID},
	} {
		for _, call := range s.Calls() {
			for _, text := range hidden {
				if call.ChannelID == channel.ID && strings.Contains(string(call.Body), text) {
					t.Errorf("%q crossed over in %s", text, call.Body)
				}
			}
		}
	}
	if got := s.against(s.Riley.ID); got.Won+got.Drawn+got.Lost != 1 {
		t.Errorf("the match counted as %+v", got)
	}
}

func TestCodesExpireAndCannotBeGuessed(t *testing.T) {
	s := open(t)
	expired := s.Alex.Slash("versus invite").Public()
	s.skip(11 * time.Minute)
	s.Kai.Slash("versus join", Args{"code": codeIn(expired)}).Refused("expired")

	code := codeIn(s.Alex.Slash("versus invite game:needle").Public())
	for i := range 5 {
		s.Kai.Slash("versus join", Args{"code": fmt.Sprint("WRONG00", i)}).Refused("No invitation has the code")
	}
	s.restart()
	s.Kai.Slash("versus join", Args{"code": code}).Refused("5 wrong codes")
	if board := s.Noor.Slash("versus join", Args{"code": code}).Public("everyone here can vote"); s.stored(board).Sides[0].Kind != records.Team {
		t.Errorf("the board is\n%s", board)
	}
}
