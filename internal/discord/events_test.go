package discord

import (
	"errors"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

func (s *stage) fails(err, want error) {
	s.t.Helper()
	if !errors.Is(err, want) {
		s.t.Errorf("got %v, want %v", err, want)
	}
}

func (s *stage) say(c playtest.Channel, m chat.Message) string {
	s.t.Helper()
	return s.id(s.client.Send(s.t.Context(), c.ID, "", m))
}

func TestAThreadStartsOnceThoughTheAnswerIsLost(t *testing.T) {
	s := newStage(t, playtest.Relaxed())
	starter := s.say(s.General, chat.Message{Content: "Round 1"})
	s.FailNext(1, playground.RouteStartThread, playground.Fault{Drop: true, Applied: true})
	for range 2 {
		same(t, s.id(s.client.StartThread(t.Context(), s.General.ID, starter, strings.Repeat("🎲", 80))), starter)
	}
	threads := s.General.Threads()
	if len(threads) != 1 || threads[0].ID != starter {
		t.Fatalf("got %d threads", len(threads))
	}

	thread := s.Channel(threads[0])
	board := s.say(thread, chat.Message{Content: "Your move"})
	for range 2 {
		s.must(s.client.ArchiveThread(t.Context(), thread.ID))
		same(t, thread.Archived(), true)
	}
	s.must(s.client.Edit(t.Context(), thread.ID, board, chat.Message{Content: "Over"}))
	same(t, thread.Archived(), false)
	thread.Delete()
	s.fails(s.client.ArchiveThread(t.Context(), thread.ID), ErrChannelGone)
}

func TestNoThreadStartsWhereDiscordAllowsNone(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.Red.Deny(s.Bot, playground.CreatePublicThreads)
	for _, c := range []playtest.Channel{s.Red, s.Thread, s.Voice} {
		turn := s.play(s.Alex.In(c), "play", chat.Message{Content: "Round 1"})
		same(t, turn.ix.Channel.BotCanStartThread(), false)
		_, err := s.client.StartThread(t.Context(), c.ID, turn.messageID, "Table")
		s.fails(err, ErrNoAccess)
	}
	same(t, s.play(s.Alex, "play", chat.Message{Content: "Round 1"}).ix.Channel.BotCanStartThread(), true)
	_, err := s.client.StartThread(t.Context(), s.General.ID, "1", "Table")
	s.fails(err, ErrMessageGone)
}

func TestRolesAreGivenAndTakenByRank(t *testing.T) {
	s := newStage(t, playtest.Relaxed())
	give := func(p playtest.Person) error {
		return s.client.AddRole(t.Context(), s.Home.ID, p.ID, s.Champion.ID, "Won the Café Cup\n🏆")
	}
	take := func(p playtest.Person) error {
		return s.client.RemoveRole(t.Context(), s.Home.ID, p.ID, s.Champion.ID, "")
	}
	s.FailNext(1, playground.RouteRole, playground.Fault{Drop: true, Applied: true})
	s.must(errors.Join(give(s.Sam), give(s.Riley), take(s.Riley), take(s.Riley), take(s.Kai)))
	if holders := s.Champion.Holders(); len(holders) != 1 || holders[0] != s.Sam.Person {
		t.Errorf("%d people have the role", len(holders))
	}
	s.fails(give(s.Kai), ErrMemberGone)

	s.Home.Revoke(s.Bot, playground.ManageRoles)
	s.fails(give(s.Riley), ErrNoAccess)
	s.Home.Grant(s.Bot, playground.Administrator)
	s.Champion.MoveAbove(s.Home.BotRole())
	s.fails(take(s.Sam), ErrNoAccess)
	s.Champion.Delete()
	s.fails(give(s.Riley), ErrRoleGone)
	s.must(take(s.Sam))
}

func TestAPickedRoleIsDescribedAsInTheHierarchy(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.Players.SetPermissions(playground.ManageEvents)
	s.Home.SetOwner(s.Riley.Person)
	panel := s.play(s.Alex, "play", chat.Message{Rows: []chat.Row{{Menu: &chat.Menu{ID: "role", Kind: chat.RoleMenu}}}})
	pick := s.answer(chat.Response{Kind: chat.DeferUpdate})(s.Sam.Person.Pick(panel.Message, "role", "Players"))
	h, err := s.client.Hierarchy(t.Context(), s.Home.ID)
	s.must(err)

	want := chat.Role{ID: s.Players.ID, Name: "Players", Position: 1, Permissions: chat.ManageEvents, Mentionable: true}
	same(t, pick.ix.NamedRoles[want.ID], want)
	same(t, h.Roles[want.ID], want)
	same(t, pick.ix.Channel.Member.Has(chat.ManageEvents), true)
	same(t, h.OwnerID, s.Riley.ID)
	same(t, h.Highest([]string{want.ID, s.Regulars.ID, "1"}).Name, "Regulars")
	same(t, h.Highest(h.BotRoles).Managed, true)
	same(t, h.Permissions(h.BotRoles).Has(chat.ManageRoles), true)
}

func TestARoleIsPingedOnlyIfListedAndMentionable(t *testing.T) {
	s := newStage(t, playtest.Relaxed())
	s.Home.Revoke(s.Bot, playground.MentionEveryone)
	m := chat.Message{Content: markup.Role(s.Players.ID) + markup.Role(s.Regulars.ID)}
	s.say(s.General, m)
	m.PingRoles = []string{s.Players.ID, s.Regulars.ID, s.Players.ID}
	s.say(s.General, m)
	same(t, []int{len(s.Sam.Pings()), len(s.Riley.Pings())}, []int{1, 0})
}

func TestALinkButtonSurvivesARedrawnMenu(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	link := chat.Button{Label: "Watch", URL: markup.MessageURL(s.Home.ID, s.Games.ID, "7")}
	rows := []chat.Row{{Buttons: []chat.Button{link, link}}, {Menu: &chat.Menu{ID: "who", Kind: chat.UserMenu}}}
	panel := s.play(s.Alex, "play", chat.Message{Rows: rows})
	pick := s.answer(chat.Response{Kind: chat.DeferUpdate})(s.Alex.Person.Pick(panel.Message, "who", "Sam"))
	same(t, pick.ix.Message.Rows, rows)

	for _, bad := range []chat.Button{{ID: "a", URL: link.URL}, {URL: "discord.com"}, {URL: link.URL + strings.Repeat("1", chat.MaxButtonURL)}} {
		s.fails(checkMessage(chat.Message{Rows: []chat.Row{{Buttons: []chat.Button{bad}}}}), ErrInvalid)
	}
}

func TestVisibleLeavesOutAHiddenChannel(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.Red.Deny(s.Sam.Person, playground.ViewChannel)
	for _, admin := range []bool{false, true} {
		if admin {
			s.Home.Grant(s.Sam.Person, playground.Administrator)
		}
		visible, err := s.client.Visible(t.Context(), s.play(s.Sam, "play", chat.Message{Content: "Boards"}).ix)
		s.must(err)
		same(t, []bool{visible[s.Red.ID], visible[s.Blue.ID], visible[s.Lobby.ID]}, []bool{admin, true, false})
	}
}

func TestOverwritesApplyInDiscordsOrder(t *testing.T) {
	ix := &chat.Interaction{GuildID: "1", Roles: []string{"2", "3"}, User: chat.User{ID: "4"}}
	allow := func(id string) wireOverwrite { return wireOverwrite{ID: id, Allow: "1024", Deny: "0"} }
	deny := func(id string) wireOverwrite { return wireOverwrite{ID: id, Allow: "0", Deny: "1024"} }
	for _, c := range []struct {
		overwrites []wireOverwrite
		sees       bool
	}{
		{[]wireOverwrite{deny("9")}, true},
		{[]wireOverwrite{deny("1"), allow("9")}, false},
		{[]wireOverwrite{allow("2"), deny("3"), deny("1")}, true},
		{[]wireOverwrite{deny("2"), allow("1")}, false},
		{[]wireOverwrite{deny("4"), allow("2")}, false},
		{[]wireOverwrite{allow("4"), deny("2")}, true},
		{[]wireOverwrite{{ID: "1", Deny: "many"}}, false},
	} {
		if got := overwritten(chat.ViewChannel, c.overwrites, ix).Has(chat.ViewChannel); got != c.sees {
			t.Errorf("%v: sees is %t", c.overwrites, got)
		}
	}
}
