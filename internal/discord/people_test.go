package discord

import (
	"net/http"
	"testing"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestInteractionsCarryThePersonsLocale(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.Alex.SetLocale("pt-BR")
	s.Home.SetLocale("de")
	inServer, inDM := s.play(s.Alex, "play", text).ix, s.play(s.Alex.InDM(), "play", text).ix
	same(t, []string{inServer.Locale, inDM.Locale}, []string{"pt-BR", "pt-BR"})
}

func TestNamedUsersCarryTheirMembership(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.Home.SetRoles(s.Sam.Person, s.Regulars)
	s.General.Deny(s.Jordan.Person, playground.ViewChannel)

	sam := s.play(s.Alex, "play opponent:Sam", text).ix.Members[s.Sam.ID]
	same(t, sam.Roles, []string{s.Regulars.ID})
	same(t, sam.Permissions.Has(chat.ViewChannel), true)

	jordan, isMember := s.play(s.Alex, "play opponent:Jordan", text).ix.Members[s.Jordan.ID]
	same(t, []bool{isMember, jordan.Permissions.Has(chat.ViewChannel)}, []bool{true, false})

	ix := s.play(s.Alex, "play opponent:"+s.Kai.ID, text).ix
	if ix.Users[s.Kai.ID].Name != "Kai" || len(ix.Members) > 0 {
		t.Errorf("someone from another server is %+v and %+v", ix.Users, ix.Members)
	}
}

func TestPrivateThreadIsClosedUntilTheBotIsLetIn(t *testing.T) {
	for name, letIn := range map[string]func(*stage, playtest.Channel){
		"added":          func(s *stage, thread playtest.Channel) { thread.Add(s.Bot) },
		"manage threads": func(s *stage, _ playtest.Channel) { s.Home.Grant(s.Bot, playground.ManageThreads) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, playtest.Relaxed()).listen()
			thread := s.Channel(s.Games.AddPrivateThread("den", s.Alex.Person))
			expect := func(open bool) {
				t.Helper()
				ix := s.play(s.Alex.In(thread), "admin channels allow where:den", text).ix
				s.client.CheckThreads(t.Context(), ix)
				for _, c := range []chat.Channel{ix.Channel, ix.Channels[thread.ID]} {
					if !c.PrivateThread || c.Lacks(c.App) != "" || c.BotCanPost() != open || c.BotCanEdit() != open {
						t.Errorf("%+v, want open=%t", c, open)
					}
				}
				_, err := s.client.Send(t.Context(), thread.ID, "", text)
				same(t, err == nil, open)
			}
			expect(false)
			letIn(s, thread)
			expect(true)
			if _, err := s.Sam.Person.Slash(thread.Channel, "play", nil); err == nil {
				t.Error("someone who was not added could use the thread")
			}
		})
	}
}

func TestClicksInAPrivateThreadShareOneLookup(t *testing.T) {
	f := newFixture(t, inTurn(coded(http.StatusForbidden, 40333), success))
	for _, closed := range []bool{true, false, false} { // a proxy's refusal is not remembered
		ix := clicked()
		ix.Channel.Closed = true
		f.CheckThreads(t.Context(), ix)
		same(t, ix.Channel.Closed, closed)
	}
	same(t, len(f.requests()), 2)
}

func TestFollowUpsAreEditedAndDeletedWhereTheBotHasNoAccess(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.General.Deny(s.Bot, playground.ViewChannel)
	token := s.play(s.Alex, "play", text).ix.Token
	for _, private := range []bool{false, true} {
		id := s.id(s.client.FollowUp(t.Context(), token, chat.Message{Content: "first", Private: private}))
		s.must(s.client.EditFollowUp(t.Context(), token, id, chat.Message{Content: "second"}))
		m, _ := s.General.Message(id)
		same(t, m.Content, "second")
		s.must(s.client.DeleteFollowUp(t.Context(), token, id))
		same(t, len(s.General.Messages()), 1)
	}
}

func TestOnlyAnAllowedMentionCarriesItsUser(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	alex, sam := s.Alex.Mention(), s.Sam.Mention()
	for _, c := range []struct {
		message chat.Message
		unknown []string
	}{
		{chat.Message{Content: alex + sam, Ping: []string{s.Alex.ID}}, []string{s.Sam.ID}},
		{chat.Message{Content: alex + sam, Private: true}, []string{s.Sam.ID}},
		{chat.Message{Content: sam + s.Bot.Mention(), Ping: []string{s.Sam.ID}}, nil},
		{chat.Message{Content: "`" + sam + "` \\" + sam}, nil},
	} {
		turn := s.play(s.Alex, "play", c.message)
		same(t, turn.Message.Unknown, c.unknown)
		pings := len(s.Sam.Pings())
		s.id(s.client.EditReply(t.Context(), turn.ix.Token, c.message))
		same(t, s.Latest(turn.Message).Unknown, c.unknown)
		same(t, len(s.Sam.Pings()), pings)
		same(t, len(s.TakeViolations()), 2*len(c.unknown))
	}
}

func TestAPickBringsItsMessageBackUnchanged(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	m := picture
	m.Content, m.Ping = s.Sam.Mention(), []string{s.Sam.ID}
	m.Rows = []chat.Row{
		{Buttons: []chat.Button{{ID: "a", Label: "Go", Emoji: "🎲", Style: chat.Danger}, {ID: "blank", Disabled: true}}},
		{Menu: &chat.Menu{ID: "one", Placeholder: "One", Picked: []string{"y"}, Items: []chat.Item{
			{Value: "x", Label: "X", Description: "Ex", Emoji: "❌"}, {Value: "y", Label: "Y"},
		}}},
		{Menu: &chat.Menu{ID: "roles", Kind: chat.RoleMenu, Many: 3, Picked: []string{s.Regulars.ID}}},
		{Menu: &chat.Menu{ID: "where", Kind: chat.ChannelMenu, Many: 1}},
	}
	before := s.play(s.Alex, "play", m).Message
	deferred := s.answer(chat.Response{Kind: chat.DeferUpdate})
	if ix := deferred(s.Alex.Person.Click(before, "Go")).ix; ix.Message != nil {
		t.Error("a button's click decoded its message")
	}
	ix := deferred(s.Alex.Person.Pick(before, "One", "x")).ix
	s.id(s.client.EditReply(t.Context(), ix.Token, *ix.Message))
	after := s.Latest(before)
	before.Edits, before.Edited = 1, after.Edited
	same(t, after, before)
}
