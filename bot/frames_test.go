package bot

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// postAsReleased posts a board the way that the released version did: plain, with a picture.
func (s *stage) postAsReleased(board Message) Message {
	client, err := discord.New(discord.Options{Token: playground.Token, APIURL: s.APIURL()})
	must(s.t, err)
	defer client.Close()
	old := chat.Message{Content: "an old board", Files: []chat.File{{Name: "board.png", ContentType: "image/png", Data: []byte("old")}}}
	for _, row := range board.Rows {
		var buttons []chat.Button
		for _, c := range row.Controls {
			buttons = append(buttons, chat.Button{ID: c.CustomID, Label: c.Label})
		}
		old.Rows = append(old.Rows, chat.Row{Buttons: buttons})
	}
	id, err := client.Send(s.t.Context(), board.ChannelID, "", old)
	must(s.t, err)
	return s.Latest(Message{ID: id, ChannelID: board.ChannelID})
}

func TestAPlainBoardIsFramedByItsNextClick(t *testing.T) {
	s := open(t)
	old := s.postAsReleased(s.challenge(s.Alex, s.Sam))
	board := mark(s.Alex, old, 5).Public("**Sam** to move")
	if old.Framed() || !board.Framed() || board.ID != old.ID || len(board.Files) > 0 {
		t.Errorf("the old board became\n%s", board)
	}
}

func TestAPlainBoardIsFramedByAWorker(t *testing.T) {
	s := open(t)
	first := s.challenge(s.Alex, s.Sam)
	s.settled(first)
	old := s.postAsReleased(first)
	m := s.stored(first)
	_, err := s.bot.host.Delivered(t.Context(), m.ID, match.Receipt{Channel: old.ChannelID, Message: old.ID, Shown: m.Board(old.ChannelID).Rev})
	must(t, err)
	s.restart()
	s.skip(m.MoveTime.Duration() + time.Minute)
	if board := s.General.WaitOn(old, has("ran out of time")); !board.Framed() || len(board.Files) > 0 {
		t.Errorf("the old board became\n%s", board)
	}
}

func TestTheAccentShowsTheState(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam)
	invitation := s.Riley.Slash("tictactoe open:true").Public()
	states := map[int]string{}
	for state, m := range map[string]Message{
		"live": board, "waiting": invitation,
		"void":  s.Riley.Click(invitation, "Cancel").Public(),
		"won":   alternate(s.Alex, s.Sam, board, 1, 4, 2, 5, 3),
		"drawn": alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 2, 3, 5, 4, 6, 8, 7, 9),
		"page":  s.Alex.Slash("stats").Public(),
	} {
		if other, taken := states[m.Accent()]; taken || m.Accent() == 0 {
			t.Errorf("%s has the accent %x, as has %q", state, m.Accent(), other)
		}
		states[m.Accent()] = state
	}
	if refusal := s.Riley.Slash("resign").Privately(); refusal.Framed() {
		t.Errorf("a refusal is framed:\n%s", refusal)
	}
}

func TestAFrameOnAPhone(t *testing.T) {
	s := open(t)
	b := playtest.OpenBrowser(t, s.URL())
	b.Resize(390, 720, 1)
	s.begun("tictactoe variant:5x5")
	b.WaitText("to move", "Resign")
	const frame = `[...pane.querySelectorAll('.container')].at(-1)`
	if got := b.Eval(`[...` + frame + `.querySelectorAll('.row')].map((row) => new Set([...row.children].map((c) => c.offsetTop)).size).join('')`); got != "111111" {
		t.Errorf("the rows take %s lines", got)
	}
	if got := b.Eval(`getComputedStyle(` + frame + `, '::before').backgroundColor`); got != "rgb(59, 165, 93)" {
		t.Errorf("the accent is %s", got)
	}
}
