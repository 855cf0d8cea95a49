package discord

import (
	"context"
	"errors"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// stage is a Client against the playground, which fails the test on any request
// that Discord or its OpenAPI file would refuse. The test itself plays the bot.
type stage struct {
	*playtest.World
	t            *testing.T
	client       *Client
	logged       lockedBuffer
	interactions chan *chat.Interaction
	notices      chan string
}

func newStage(t *testing.T, options playground.Options) *stage {
	t.Parallel()
	s := &stage{World: playtest.Start(t, options), t: t, interactions: make(chan *chat.Interaction, 10), notices: make(chan string, 100)}
	s.client = newQuickClient(t, playground.Token, s.APIURL(), &s.logged)
	if app, err := s.client.Login(t.Context()); app.BotID != s.Bot.ID || app.PublicKey != s.PublicKey() {
		t.Fatal(app, err)
	}
	s.must(s.client.Register(t.Context(), []chat.Command{
		{Name: "play", Description: "Play", Options: []chat.Option{
			{Name: "game", Description: "Game", Autocomplete: true, Min: 1, Max: 40},
			{Name: "rounds", Description: "Rounds", Type: chat.IntegerOption, Max: 5},
			{Name: "size", Description: "Size", Type: chat.IntegerOption, Choices: []chat.Choice{{Name: "Small", Value: "3"}}},
			{Name: "pace", Description: "Pace", Choices: []chat.Choice{{Name: "Slow", Value: "slow"}}},
			{Name: "open", Description: "Open", Type: chat.BooleanOption},
			{Name: "opponent", Description: "Opponent", Type: chat.UserOption},
		}},
		{Name: "admin", Description: "Admin", GuildOnly: true, Needs: chat.ManageGuild, Subcommands: []chat.Command{
			{Name: "channels", Description: "Channels", Subcommands: []chat.Command{
				{Name: "allow", Description: "Allow", Options: []chat.Option{{Name: "where", Description: "Where", Type: chat.ChannelOption, Required: true}}},
			}},
		}},
	}))
	return s
}

func (s *stage) listen() *stage {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() {
		ended <- s.client.Listen(ctx, Shards{}, Events{
			Interaction: func(ix *chat.Interaction) { s.interactions <- ix },
			ChannelGone: func(_, channel string) { s.notices <- "gone " + channel },
			GuildLeft:   func(guild string) { s.notices <- "left " + guild },
		})
	}()
	s.t.Cleanup(func() { cancel(); s.must(receive(s.t, ended)) })
	s.Ready()
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) id(id string, err error) string { s.t.Helper(); s.must(err); return id }

// turnOfPlay is an action, as the bot got it and as the person saw it answered.
type turnOfPlay struct {
	playtest.Answer
	ix        *chat.Interaction
	messageID string
}

// answer returns a function that takes an action and responds to it with r.
func (s *stage) answer(r chat.Response) func(*playground.Action, error) turnOfPlay {
	return func(action *playground.Action, err error) turnOfPlay {
		s.t.Helper()
		s.must(err)
		ix := receive(s.t, s.interactions)
		ix.Received = time.Now().Add(patience)
		id := s.id(s.client.Respond(s.t.Context(), ix, r))
		first, err := action.Wait(s.t.Context())
		s.must(err)
		return turnOfPlay{playtest.Answer{Answer: first, Action: action}, ix, id}
	}
}

func (s *stage) play(p playtest.Person, line string, m chat.Message) turnOfPlay {
	s.t.Helper()
	return s.answer(chat.Response{Kind: chat.Reply, Message: m})(p.Person.Slash(p.Here.Channel, line, nil))
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPlaygroundCommands(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	ix := s.play(s.Alex, "play game:x rounds:0 size:Small pace:Slow open:true opponent:Sam", text).ix
	same(t, ix.Options, map[string]string{"game": "x", "rounds": "0", "size": "3", "pace": "slow", "open": "true", "opponent": s.Sam.ID})
	same(t, []string{ix.User.Name, ix.Users[s.Sam.ID].Name, ix.GuildID, ix.Channel.ID}, []string{"Alex", "Sam", s.Home.ID, s.General.ID})

	s.Games.Deny(s.Bot, playground.SendInThreads)
	ix = s.play(s.Alex, "admin channels allow where:"+s.Thread.ID, text).ix
	thread := ix.Channels[ix.Options["where"]]
	same(t, []string{ix.Command, thread.ParentID, string(thread.Lacks(thread.App)), string(thread.Lacks(thread.Member))},
		[]string{"admin channels allow", s.Games.ID, "Send Messages in Threads", ""})

	for _, p := range []playtest.Person{s.Sam.In(s.Post), s.Sam.In(s.Voice), s.Sam.InDM()} {
		here := s.play(p, "play", text).ix.Channel
		if here.ID != p.Here.ID || here.Lacks(here.App) != "" || here.Member.Has(chat.ManageGuild) || here.Thread != (here.ID == s.Post.ID) {
			t.Errorf("%+v", here)
		}
	}
	for _, p := range []playtest.Person{s.Sam, s.Alex.InDM()} {
		if _, err := p.Person.Slash(p.Here.Channel, "admin channels allow where:"+s.Red.ID, nil); err == nil {
			t.Errorf("%s was offered /admin", p.Name())
		}
	}
	for _, choices := range [][]chat.Choice{nil, {{Name: "Needle", Value: "needle"}}} {
		got := s.answer(chat.Response{Kind: chat.Suggest, Choices: choices})(s.Alex.Person.Suggest(s.General.Channel, "play", playground.Args{"game": "ne"}, "game"))
		if got.ix.Options[got.ix.Focused] != "ne" || len(got.Choices) != len(choices) {
			t.Errorf("%+v was offered %v", got.ix, got.Choices)
		}
	}
	apology := s.answer(chat.Response{Kind: chat.Reply, Message: chat.Message{Content: "Sorry", Private: true}})
	if got := apology(s.Alex.Person.Raw(s.General.Channel, `{"data":{"name":7}}`)); got.ix.Kind != chat.KindUnreadable || !got.Private {
		t.Errorf("%+v", got)
	}
	same(t, s.id(s.client.GuildName(t.Context(), s.Away.ID)), "Puzzle Club")
}

func TestPlaygroundMessages(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.Tolerate(playground.UnknownUser) // some mentions are suppressed on purpose
	ctx, m := t.Context(), everyControl()
	m.Content, m.Ping, m.Files = "@everyone "+s.Sam.Mention()+s.Riley.Mention(), []string{s.Sam.ID}, picture.Files
	m.Rows[3].Menu.Picked = []string{s.Regulars.ID}
	first := s.play(s.Alex, "play", m)
	board := first.Message
	same(t, first.messageID, board.ID)
	same(t, board.Pinged, m.Ping)

	redraw := s.answer(chat.Response{Kind: chat.Update, Message: m})
	same(t, redraw(s.Sam.Person.Pick(board, "e", "x", "y")).ix.Values, []string{"x", "y"})
	same(t, redraw(s.Sam.Person.Pick(board, "f", s.Riley.ID)).ix.Users[s.Riley.ID].Name, "Riley")
	form := s.answer(chat.Response{Kind: chat.OpenForm, Form: aForm()})(s.Sam.Person.Click(board, "Go"))
	submitted := redraw(s.Sam.Person.Submit(form.Action, "1134", ""))
	same(t, submitted.ix.Values, []string{"1134", ""})

	deferred := s.answer(chat.Response{Kind: chat.DeferUpdate})(s.Sam.Person.Click(board, "a"))
	same(t, s.id(s.client.EditReply(ctx, deferred.ix.Token, m)), board.ID)
	s.must(s.client.Edit(ctx, s.General.ID, board.ID, m))
	if now := s.Latest(board); len(now.Files) != 1 || string(now.Files[0].Data) != "PIXELS" || now.Edits != 5 {
		t.Errorf("after %d edits, files are %v", now.Edits, now.Files)
	}
	s.must(s.client.Edit(ctx, s.General.ID, board.ID, text))
	if now := s.Latest(board); len(now.Files)+len(now.Rows) > 0 || now.Content != "hi" {
		t.Errorf("an edit kept something:\n%v", now)
	}
	note, _ := s.General.Message(s.id(s.client.FollowUp(ctx, deferred.ix.Token, chat.Message{Content: "psst", Private: true})))
	same(t, note.Private, true)
	s.must(s.client.DeleteReply(ctx, deferred.ix.Token))
	s.General.WaitGone(board)

	thinking := s.answer(chat.Response{Kind: chat.DeferReply, Message: chat.Message{Private: true}})(s.Alex.Person.Slash(s.General.Channel, "play", nil))
	filled, _ := s.General.Message(s.id(s.client.EditReply(ctx, thinking.ix.Token, chat.Message{Content: "done", Private: true})))
	same(t, []bool{filled.Private, filled.Thinking}, []bool{true, false})

	sent := s.id(s.client.Send(ctx, s.Red.ID, "n", m))
	same(t, s.id(s.client.Send(ctx, s.Red.ID, "n", m)), sent)
	same(t, len(s.Riley.Pings()), 0)
	s.must(s.client.Delete(ctx, s.Red.ID, sent))
	same(t, len(s.Red.Messages()), 0)
}

func TestPlaygroundLosses(t *testing.T) {
	var clock playtest.Clock
	options := playtest.Relaxed()
	options.Now = clock.Now
	s := newStage(t, options).listen()
	ctx := t.Context()
	reply := s.play(s.Alex.In(s.Thread), "play", text)
	byChannel := func() error { return s.client.Edit(ctx, s.Thread.ID, reply.messageID, picture) }
	byToken := func() error { _, err := s.client.EditReply(ctx, reply.ix.Token, text); return err }
	for i, step := range []struct {
		befall func()
		try    func() error
		want   error
	}{
		{s.Thread.Archive, byToken, ErrTokenExpired},
		{func() {}, byChannel, nil},
		{func() {}, byToken, nil},
		{func() { clock.Jump(16 * time.Minute) }, byToken, ErrTokenExpired},
		{func() { s.Games.Deny(s.Bot, playground.ViewChannel) }, byChannel, ErrNoAccess},
		{func() { s.Games.Allow(s.Bot, playground.ViewChannel) }, byChannel, nil},
		{func() { s.Games.Deny(s.Bot, playground.AttachFiles) }, byChannel, nil},
		{s.Thread.Lock, byChannel, ErrNoAccess},
		{func() { s.Thread.DeleteMessage(reply.messageID) }, byChannel, ErrMessageGone},
		{s.Thread.Delete, byChannel, ErrChannelGone},
	} {
		step.befall()
		if err := step.try(); !errors.Is(err, step.want) {
			t.Errorf("step %d: got %v, want %v", i, err, step.want)
		}
	}
	s.Home.Outage()
	s.Away.Remove(s.Bot)
	same(t, []string{receive(t, s.notices), receive(t, s.notices)}, []string{"gone " + s.Thread.ID, "left " + s.Away.ID})
}

func TestPlaygroundRESTFaultsMakeNoDuplicate(t *testing.T) {
	s := newStage(t, playtest.Relaxed()).listen()
	s.client.waits.ban = time.Millisecond
	const after = 5 * time.Millisecond
	faults := []playground.Fault{
		{Status: 500}, {Status: 502, Applied: true}, {Drop: true}, {Drop: true, Applied: true},
		{Limit: playground.RouteLimit, RetryAfter: after}, {Limit: playground.SharedLimit, RetryAfter: after},
		{Limit: playground.GlobalLimit, RetryAfter: after}, {Limit: playground.OldMessageLimit, RetryAfter: after},
	}
	for _, fault := range faults {
		s.FailNext(2, playground.RouteSend, fault)
		s.id(s.client.Send(t.Context(), s.Red.ID, "", text))
		s.FailNext(1, playground.RouteCallback, fault)
		reply := s.play(s.Alex, "play", text)
		same(t, reply.messageID, reply.Message.ID)
	}
	same(t, []int{len(s.Red.Messages()), len(s.General.Messages())}, []int{len(faults), len(faults)})

	for _, ban := range []playground.Limit{playground.Ban, playground.HTMLBan} {
		s.FailNext(1, playground.RouteSend, playground.Fault{Limit: ban})
		if _, err := s.client.Send(t.Context(), s.Blue.ID, "", text); !errors.Is(err, ErrRateLimited) {
			t.Error(err)
		}
		s.play(s.Alex, "play", text)
		outlastBan(t, s.client, func(ctx context.Context, c *Client) (string, error) { return c.Send(ctx, s.Blue.ID, "", text) })
	}
}

func TestPlaygroundGatewayFaultsLoseNoClick(t *testing.T) {
	options := playtest.Relaxed()
	options.Shards = 2
	s := newStage(t, options)
	s.SpoilHandshakes(playground.Handshake{ReconnectForHello: true}, playground.Handshake{ReconnectForReady: true}, playground.Handshake{CloseCode: 4000})
	s.listen()
	for _, fault := range []func(){
		func() {}, // a click on each shard proves that READY has arrived
		s.DropGateway,
		func() { s.CloseGateway(4000) },
		func() { s.InvalidateSessions(true) },
		func() {
			s.SpoilHandshakes(playground.Handshake{ReconnectForHello: true}, playground.Handshake{ReconnectForReady: true})
			s.RequestReconnect()
		},
	} {
		fault()
		s.play(s.Alex, "play", text)
		s.play(s.Kai, "play", text)
		s.Ready()
	}
	same(t, s.Stats().Identifies, 2)

	for i, fault := range []func(){func() { s.InvalidateSessions(false) }, func() { s.CloseGateway(4009) }} {
		fault()
		s.Until(func(stats playground.Stats) bool { return stats.Ready && stats.Identifies == 4+2*i })
		s.play(s.Alex, "play", text)
		s.play(s.Kai, "play", text)
	}
}

func TestPlaygroundSilenceLosesNoClick(t *testing.T) {
	options := playtest.Relaxed()
	options.Heartbeat = 300 * time.Millisecond
	s := newStage(t, options).listen()
	s.play(s.Alex, "play", text)
	s.SilenceGateway()
	s.play(s.Alex, "play", text)
	if stats := s.Stats(); stats.Resumes == 0 || stats.Identifies != 1 {
		t.Errorf("%+v", stats)
	}
}

func TestPlaygroundEndpoint(t *testing.T) {
	s := newStage(t, playtest.Relaxed())
	handler, err := Endpoint(s.PublicKey(), time.Now, nil, func(ix *chat.Interaction) {
		if _, err := s.client.Respond(context.Background(), ix, chat.Response{Kind: chat.Reply, Message: text}); err != nil {
			t.Error(err)
		}
	})
	s.must(err)
	server := httptest.NewServer(handler)
	defer server.Close()
	s.must(s.CheckEndpoint(t.Context(), server.URL))
	s.must(s.SetEndpoints(server.URL))
	s.Alex.Slash("play").Public("hi")
}
