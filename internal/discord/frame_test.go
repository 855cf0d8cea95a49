package discord

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

func drawn(pixels string) chat.File {
	return chat.File{Name: "board.png", ContentType: "image/png", Data: []byte(pixels), Alt: "A board"}
}

func everyPart(pixels string) chat.Message {
	return chat.Message{
		Accent: chat.Live, Content: "head", Caption: "caption", Footer: "small\n-# print",
		Sections: []chat.Section{
			{Text: "one", Thumbnail: new(drawn("thumbnail"))}, {Text: "two"}, {Text: "three", Button: &chat.Button{ID: "s", Label: "Open"}},
		},
		Files: []chat.File{drawn(pixels), {Name: "moves.txt", ContentType: "text/plain", Data: []byte("a1")}},
		Rows:  []chat.Row{{Menu: &chat.Menu{ID: "m", Items: []chat.Item{{Value: "x", Label: "X"}}}}},
	}
}

// pictureIDs changes with each upload of a picture.
func pictureIDs(m playground.Message) (ids []string) {
	for _, f := range m.Files {
		if f.ContentType == "image/png" {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

func TestAFramedMessageIsReadBackFromAPick(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	board := s.play(s.Alex, "play", everyPart("A")).Message
	same(t, board.Content, "head\none\ntwo\nthree\ncaption\n-# small\n-# print")
	same(t, board.Accent(), accentColors[chat.Live])
	pick := s.answer(chat.Response{Kind: chat.DeferUpdate})(s.Sam.Person.Pick(board, "m", "x")).ix
	s.id(s.client.EditReply(t.Context(), pick.Token, *pick.Message))
	same(t, s.Latest(board).Layout, board.Layout)

	gone := s.answer(chat.Response{Kind: chat.Update, Message: text})(s.Sam.Person.Click(board, "Open")).Message
	if gone.String() != "hi" || gone.Accent() != accentColors[chat.Info] {
		t.Errorf("a plain update gave the accent %x and\n%v", gone.Accent(), gone)
	}
}

func TestAPictureIsUploadedOnlyWhenItChanges(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	ctx := t.Context()
	first := s.play(s.Alex, "play", everyPart("A"))
	board, last := first.Message, pictureIDs(first.Message)
	uploaded := func(want int, pixels string) {
		t.Helper()
		now := s.Latest(board)
		ids := pictureIDs(now)
		fresh := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(last, id) })
		if last = ids; len(ids) != 2 || len(fresh) != want || string(now.Files[2].Data) != pixels {
			t.Fatalf("%d pictures were uploaded, not %d, for %s:\n%v", len(fresh), want, pixels, now)
		}
	}
	click := func(pixels string) string {
		return s.answer(chat.Response{Kind: chat.Update, Message: everyPart(pixels)})(s.Sam.Person.Click(board, "Open")).ix.Token
	}
	s.id(s.client.EditReply(ctx, first.ix.Token, everyPart("A")))
	uploaded(0, "A")
	token := click("B")
	uploaded(1, "B")
	s.id(s.client.EditReply(ctx, token, everyPart("B")))
	uploaded(0, "B")
	s.must(s.client.Edit(ctx, s.General.ID, board.ID, everyPart("B")))
	uploaded(0, "B")

	s.client.pictures.byMessage.Purge() // as in a new process
	s.client.pictures.originals.Purge()
	click("B")
	uploaded(0, "B")

	// What is remembered is out of date once another process has drawn.
	other := newQuickClient(t, playground.Token, s.APIURL(), &s.logged)
	s.must(other.Edit(ctx, s.General.ID, board.ID, everyPart("C")))
	uploaded(2, "C")
	s.must(s.client.Edit(ctx, s.General.ID, board.ID, everyPart("B")))
	uploaded(2, "B")
}

func TestAFramedMessageDoesWithoutRefusedFiles(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.FailNext(1, playground.RouteSend, playground.Fault{Status: 403, Code: 50013})
	sent, _ := s.General.Message(s.id(s.client.Send(t.Context(), s.General.ID, "", everyPart("A"))))
	if len(sent.Files) > 0 || !sent.Has("one", "caption") {
		t.Errorf("got\n%v", sent)
	}
}

func TestAPlainAnswerToAMessageThatWasFramedSinceTheClick(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	old := s.play(s.Alex, "play", chat.Message{Content: "old", Rows: []chat.Row{{Buttons: []chat.Button{{ID: "a", Label: "Go"}}}}}).Message
	click := s.answer(chat.Response{Kind: chat.DeferUpdate})(s.Sam.Person.Click(old, "Go")).ix
	s.must(s.client.Edit(t.Context(), s.General.ID, old.ID, everyPart("A")))
	s.id(s.client.EditReply(t.Context(), click.Token, text))
	same(t, s.Latest(old).String(), "hi")
}

func TestTheLimitsOfAFrame(t *testing.T) {
	var full chat.Message
	for r := range 6 {
		var row chat.Row
		for c := range chat.MaxButtons {
			row.Buttons = append(row.Buttons, chat.Button{ID: strconv.Itoa(10*r + c)})
		}
		full.Rows = append(full.Rows, row)
	}
	full.Accent, full.Files = chat.Won, []chat.File{drawn("A")}
	full.Content, full.Footer = strings.Repeat("x", chat.MaxFramedText-4), "y"
	s := newStage(t, playtest.Relaxed()).listen()
	s.play(s.Alex, "play", full)
	for fault, spoil := range map[string]func(*chat.Message){
		"components is 41":          func(m *chat.Message) { m.Content, m.Caption = "x", "y" },
		"all texts is 4001":         func(m *chat.Message) { m.Footer = "yy" },
		"only a framed message has": func(m *chat.Message) { m.Accent = "" },
		"share an id": func(m *chat.Message) {
			m.Content, m.Rows, m.Sections = "x", m.Rows[:1], []chat.Section{{Text: "a", Button: &chat.Button{ID: "0"}}}
		},
	} {
		m := full
		spoil(&m)
		if err := checkMessage(m); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got %v, want %q", err, fault)
		}
	}
}
