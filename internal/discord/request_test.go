package discord

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

// call is one use of the Client, which returns a message's id if it has one.
type call func(context.Context, *Client) (string, error)

var (
	text    = chat.Message{Content: "hi"}
	picture = chat.Message{Content: "hi", Files: []chat.File{{Name: "board.png", ContentType: "image/png", Data: []byte("PIXELS")}}}

	reply     = responding(chat.Reply, text)
	update    = responding(chat.Update, text)
	editReply = func(ctx context.Context, c *Client) (string, error) { return c.EditReply(ctx, ixToken, text) }
	followUp  = func(ctx context.Context, c *Client) (string, error) { return c.FollowUp(ctx, ixToken, text) }
	send      = func(ctx context.Context, c *Client) (string, error) { return c.Send(ctx, "3", "", text) }
	edit      = func(ctx context.Context, c *Client) (string, error) { return "", c.Edit(ctx, "3", "4", text) }
	remove    = func(ctx context.Context, c *Client) (string, error) { return "", c.Delete(ctx, "3", "4") }
)

func responding(kind chat.ResponseKind, m chat.Message) call {
	return func(ctx context.Context, c *Client) (string, error) {
		return c.Respond(ctx, clicked(), chat.Response{Kind: kind, Message: m})
	}
}

func limited(after string) answer {
	return answer{status: 429, body: `{"message":"slow down","retry_after":` + after + `}`}
}

func TestOutcomes(t *testing.T) {
	var (
		dropped  = answer{}
		archived = coded(400, 50083)
		ban      = coded(429, 0)
		echo     = answer{status: 400, body: `{"message":"` + ixToken + " " + botToken + `"}`}
	)
	for name, c := range map[string]struct {
		call    call
		answers []answer
		calls   int
		id      string
		want    []error
	}{
		"a click is one call":   {update, []answer{{status: 204}}, 1, "", nil},
		"so is a reply":         {reply, []answer{success}, 1, "55", nil},
		"too late":              {update, []answer{coded(404, 10062)}, 1, "", []error{ErrTooLate}},
		"answered elsewhere":    {update, []answer{coded(400, 40060)}, 1, "", []error{ErrAnswered}},
		"answered unseen":       {update, []answer{dropped, coded(400, 40060)}, 2, "", nil},
		"replied unseen":        {reply, []answer{{status: 502}, coded(400, 40060), success}, 3, "55", nil},
		"replied, id unknown":   {reply, []answer{dropped, coded(400, 40060), coded(404, 10008)}, 3, "", nil},
		"unsure, then too late": {update, []answer{dropped, coded(404, 10062)}, 2, "", []error{ErrUnsure, ErrTooLate}},
		"limited, not answered": {update, []answer{limited("0.001"), coded(400, 40060)}, 2, "", []error{ErrAnswered}},
		"channel gone":          {edit, []answer{coded(404, 10003)}, 1, "", []error{ErrChannelGone}},
		"server gone":           {send, []answer{coded(404, 10004)}, 1, "", []error{ErrChannelGone}},
		"message gone":          {remove, []answer{coded(404, 10008)}, 1, "", []error{ErrMessageGone}},
		"deleted unseen":        {remove, []answer{{status: 500}, coded(404, 10008)}, 2, "", nil},
		"token expired":         {editReply, []answer{coded(401, 50027)}, 1, "", []error{ErrTokenExpired}},
		"token not yet known":   {editReply, []answer{coded(404, 10015), success}, 2, "55", nil},
		"token never known":     {followUp, []answer{coded(404, 10015)}, maxAttempts, "", []error{ErrTokenExpired}},
		"hidden channel":        {edit, []answer{coded(403, 50001)}, 1, "", []error{ErrNoAccess}},
		"missing permission":    {send, []answer{coded(403, 50013)}, 1, "", []error{ErrNoAccess}},
		"a proxy's 403":         {send, []answer{coded(403, 40333)}, 1, "", []error{ErrBlocked}},
		"a 403 with no code":    {send, []answer{coded(403, 0)}, 1, "", []error{ErrBlocked}},
		"a 403 in HTML":         {edit, []answer{{status: 403, body: "<html>"}}, 1, "", []error{ErrBlocked}},
		"a 401 in HTML":         {edit, []answer{{status: 401, body: "<html>"}}, 1, "", []error{ErrBlocked}},
		"a 404 in HTML":         {editReply, []answer{{status: 404, body: "<html>"}}, 1, "", []error{ErrBlocked}},
		"blocked by AutoMod":    {send, []answer{coded(403, 200000)}, 1, "", []error{ErrInvalid}},
		"a forum":               {send, []answer{coded(400, 50008)}, 1, "", []error{ErrNoAccess}},
		"locked thread":         {edit, []answer{coded(400, 160005)}, 1, "", []error{ErrNoAccess}},
		"archived thread":       {edit, []answer{archived, success}, 3, "", nil},
		"reopened only once":    {edit, []answer{archived, success, archived}, 3, "", []error{ErrNoAccess}},
		"cannot reopen":         {edit, []answer{archived, coded(403, 50013)}, 2, "", []error{ErrNoAccess}},
		"archived, by token":    {editReply, []answer{archived}, 1, "", []error{ErrTokenExpired}},
		"invalid":               {editReply, []answer{echo}, 1, "", []error{ErrInvalid}},
		"redirect":              {edit, []answer{{status: 307, header: map[string]string{"Location": "/away"}}}, 1, "", []error{ErrInvalid}},
		"5xx for ever":          {edit, []answer{{status: 502, body: "<html>"}}, maxAttempts, "", []error{ErrUnsure}},
		"dropped for ever":      {editReply, []answer{dropped}, maxAttempts, "", []error{ErrUnsure}},
		"unsure follow-up":      {followUp, []answer{{status: 502}}, 1, "", []error{ErrUnsure}},
		"dropped follow-up":     {followUp, []answer{dropped}, 1, "", []error{ErrUnsure}},
		"limited follow-up":     {followUp, []answer{limited("0.001"), success}, 2, "55", nil},
		"limited for ever":      {edit, []answer{limited("0")}, maxAttempts, "", []error{ErrRateLimited}},
		"limited for long":      {edit, []answer{limited("1e30")}, 1, "", []error{ErrRateLimited}},
		"ban":                   {editReply, []answer{ban}, 1, "", []error{ErrRateLimited}},
		"ban in HTML":           {update, []answer{{status: 429, body: "<html>"}}, 1, "", []error{ErrRateLimited}},
		"unreadable header":     {send, []answer{{200, success.body, map[string]string{"X-RateLimit-Remaining": "?"}, false}}, 1, "55", nil},
		"nameless message":      {send, []answer{{status: 200, body: "<html>"}}, 1, "", []error{ErrUnsure}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, inTurn(c.answers...))
			id, err := c.call(t.Context(), f.Client)
			if calls := len(f.requests()); id != c.id || calls != c.calls {
				t.Errorf("id %q after %d calls, want %q after %d", id, calls, c.id, c.calls)
			}
			for _, kind := range []error{
				ErrBadToken, ErrChannelGone, ErrMessageGone, ErrTokenExpired, ErrTooLate, ErrAnswered, ErrNoAccess, ErrInvalid, ErrUnsure, ErrRateLimited, ErrBlocked,
			} {
				if errors.Is(err, kind) != slices.Contains(c.want, kind) || (err == nil) != (c.want == nil) {
					t.Fatalf("got %v, want %v", err, c.want)
				}
			}
			if shown := fmt.Sprintf("%v %#v", err, err); strings.Contains(shown, "s3cret") {
				t.Errorf("a token is in the error: %s", shown)
			}
		})
	}
}

func TestEachRouteCarriesOneKindOfToken(t *testing.T) {
	f := newFixture(t, inTurn(success))
	var observed []string
	f.observe = func(route string, status int, _ time.Duration) {
		observed = append(observed, fmt.Sprint(route, " ", status))
	}
	for i, c := range []struct {
		call        call
		route, line string
	}{
		{reply, "callback", "POST /interactions/2/" + ixToken + "/callback?with_response=true"},
		{update, "callback", "POST /interactions/2/" + ixToken + "/callback"},
		{editReply, "edit_reply", "PATCH /webhooks/1/" + ixToken + "/messages/@original"},
		{followUp, "follow_up", "POST /webhooks/1/" + ixToken},
		{send, "send", "POST /channels/3/messages"},
		{edit, "edit", "PATCH /channels/3/messages/4"},
		{remove, "delete", "DELETE /channels/3/messages/4"},
	} {
		if _, err := c.call(t.Context(), f.Client); err != nil {
			t.Fatal(err)
		}
		got, authorization := f.requests()[i], "Bot "+botToken
		if strings.Contains(c.line, ixToken) {
			authorization = ""
		}
		if got.line != c.line || got.header.Get("Authorization") != authorization || observed[i] != c.route+" 200" ||
			!strings.HasPrefix(got.header.Get("User-Agent"), "DiscordBot (") {
			t.Errorf("%s observed as %q with %v, want %s", got.line, observed[i], got.header, c.line)
		}
	}
}

func TestSilenceIsRetriedWithTheSameNonce(t *testing.T) {
	f := newFixture(t, inTurn(answer{hang: true}))
	f.waits.call = 100 * time.Millisecond
	attempts := 0
	f.observe = func(string, int, time.Duration) { attempts++ }
	if _, err := f.Send(t.Context(), "3", strings.Repeat("long", 20), text); !errors.Is(err, ErrUnsure) || attempts != maxAttempts {
		t.Errorf("%v after %d attempts", err, attempts)
	}
	f.arrivals.await(t, ".", 1)
	for _, r := range f.requests() {
		if !strings.HasSuffix(r.body, `"nonce":"WqHc5yg2_k2TX3FCqxvDkn4u","enforce_nonce":true}`) {
			t.Error(r.body)
		}
	}
}

func TestAFollowUpThatNeverLeftIsRetried(t *testing.T) {
	f := newFixture(t, inTurn(success))
	dial, refused := f.transport.DialContext, false
	f.transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		if !refused {
			refused = true
			return nil, &net.OpError{Op: "dial", Err: errors.New("refused")}
		}
		return dial(ctx, network, address)
	}
	if id, err := followUp(t.Context(), f.Client); id != "55" || len(f.requests()) != 1 {
		t.Error(id, err)
	}
}

func TestACallbackIsNotRetriedPastItsThreeSeconds(t *testing.T) {
	f := newFixture(t, inTurn(answer{status: 500}))
	ix := clicked()
	ix.Received = time.Now().Add(-chat.AnswerWithin)
	if _, err := f.Respond(t.Context(), ix, chat.Response{Kind: chat.DeferUpdate}); !errors.Is(err, ErrUnsure) || len(f.requests()) != 1 {
		t.Errorf("%v after %d calls", err, len(f.requests()))
	}
}

func TestWaitsEndWithTheContext(t *testing.T) {
	for name, a := range map[string]answer{"limited": limited("25"), "silent": {hang: true}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, inTurn(a))
			ctx, cancel := context.WithCancel(t.Context())
			ended := make(chan error)
			answered := make(chan int, maxAttempts)
			f.observe = func(_ string, status int, _ time.Duration) { answered <- status }
			go func() { _, err := editReply(ctx, f.Client); ended <- err }()
			if f.arrivals.await(t, ".", 1); !a.hang {
				receive(t, answered)
			}
			cancel()
			if err := receive(t, ended); !errors.Is(err, context.Canceled) || len(f.requests()) != 1 {
				t.Errorf("%v after %d calls", err, len(f.requests()))
			}
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	for _, c := range []call{update, editReply, edit} {
		f := newFixture(t, inTurn(limited("0.05"), success))
		if _, err := c(t.Context(), f.Client); err != nil {
			t.Fatal(err)
		}
		if r := f.requests(); r[1].at.Sub(r[0].at) < 50*time.Millisecond {
			t.Errorf("%s was retried after %v", r[0].line, r[1].at.Sub(r[0].at))
		}
	}
}

// TestWhatOneAnswerStops gives an edit one answer, and then tries other calls.
func TestWhatOneAnswerStops(t *testing.T) {
	elsewhere := func(ctx context.Context, c *Client) (string, error) { return "", c.Edit(ctx, "9", "4", text) }
	for name, c := range map[string]struct {
		first     answer
		want      error
		elsewhere bool // whether other channels are stopped too
	}{
		"an emptied bucket": {answer{200, success.body, map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "600"}, false}, ErrRateLimited, false},
		"a route's limit":   {limited("600"), ErrRateLimited, false},
		"the global limit":  {limited(`600,"global":true`), ErrRateLimited, true},
		"a ban":             {coded(429, 0), ErrRateLimited, true},
		"a bad token":       {badToken, ErrBadToken, true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, inTurn(c.first, success))
			for range 20 {
				_, _ = edit(t.Context(), f.Client)
			}
			if _, err := edit(t.Context(), f.Client); !errors.Is(err, c.want) || len(f.requests()) != 1 {
				t.Errorf("%v after %d calls", err, len(f.requests()))
			}
			if _, err := elsewhere(t.Context(), f.Client); (err != nil) != c.elsewhere {
				t.Errorf("in another channel: %v", err)
			}
			for _, exempt := range []call{update, editReply} {
				if _, err := exempt(t.Context(), f.Client); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestABanIsProbedEverMoreRarelyUntilItLifts(t *testing.T) {
	f := newFixture(t, inTurn(coded(429, 0), coded(429, 0), coded(429, 0), success))
	f.waits.ban = 20 * time.Millisecond
	outlastBan(t, f.Client, edit)
	r := f.requests()
	for i := range 3 {
		if gap := r[i+1].at.Sub(r[i].at); gap < f.waits.ban<<i {
			t.Errorf("probe %d came after %v", i+1, gap)
		}
	}
	if f.limits.banned() {
		t.Error("still banned")
	}
}

func TestTheBotTokenKeepsToFiftyCallsAWindow(t *testing.T) {
	f := newFixture(t, inTurn(success))
	f.waits.window = 150 * time.Millisecond
	var wg sync.WaitGroup
	for i := range 160 {
		wg.Go(func() {
			if err := f.Edit(t.Context(), strconv.Itoa(i+1), "4", text); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	r := f.requests()
	for i := range r[50:] {
		if span := r[i+50].at.Sub(r[i].at); span < f.waits.window {
			t.Fatalf("51 calls came within %v", span)
		}
	}
}

func TestClicksPassAFullWindow(t *testing.T) {
	f := newFixture(t, inTurn(success))
	f.waits.window = time.Hour
	for _, c := range append(slices.Repeat([]call{edit}, callsPerWindow), update, editReply, followUp) {
		if _, err := c(t.Context(), f.Client); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := edit(ctx, f.Client); !errors.Is(err, ErrRateLimited) || len(f.limits.slots) != callsPerWindow {
		t.Errorf("%v, leaving %d slots", err, len(f.limits.slots))
	}
}

func TestEditsRunSideBySide(t *testing.T) {
	const n = 20
	var arrived, wg sync.WaitGroup
	arrived.Add(n)
	f := newFixture(t, func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		arrived.Wait() // which never ends if they go one by one
		inTurn(success)(w, r)
	})
	for i := range n {
		wg.Go(func() {
			if _, err := f.EditReply(t.Context(), ixToken+strconv.Itoa(i), text); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestPastPausesAreForgotten(t *testing.T) {
	l := newLimits()
	l.pause("kept", time.Hour)
	for i := range 10_000 {
		l.pause(strconv.Itoa(i), -time.Second)
	}
	if len(l.paused) > 100 || l.wait("kept") == 0 {
		t.Errorf("%d buckets, and a wait of %v", len(l.paused), l.wait("kept"))
	}
}

func TestRefusedFilesAreLeftOut(t *testing.T) {
	for _, refusal := range []answer{coded(413, 40005), coded(400, 50045), coded(403, 400001), coded(403, 50013), {status: 413}} {
		f := newFixture(t, inTurn(answer{status: 500}, refusal, success))
		if _, err := responding(chat.Update, picture)(t.Context(), f.Client); err != nil {
			t.Fatal(err)
		}
		r := f.requests()
		if !strings.Contains(r[1].body, "PIXELS") || !strings.Contains(r[1].body, `"attachments":[{"id":"0","filename":"board.png"}]`) {
			t.Errorf("the second attempt lost its file: %s", r[1].body)
		}
		if strings.Contains(r[2].body, "PIXELS") || !strings.Contains(r[2].body, `"attachments":[]`) {
			t.Errorf("the third attempt kept its file: %s", r[2].body)
		}
	}
}

func TestLogin(t *testing.T) {
	const app = `{"id":"11","verify_key":"ab","interactions_endpoint_url":"u"`
	want := Application{ID: "11", BotID: "12", BotName: "Parlor", PublicKey: "ab", EndpointURL: "u"}
	bot := answer{status: 200, body: `{"id":"12","username":"Parlor"}`}
	for _, first := range []string{app + `}`, app + `,"bot":` + bot.body + `}`} {
		f := newFixture(t, inTurn(answer{status: 200, body: first}, bot))
		if got, err := f.Login(t.Context()); got != want {
			t.Error(got, err)
		}
	}
	for remedy, a := range map[string]answer{"DISCORD_TOKEN": badToken, "check discord.api_url": {status: 200, body: "<html>"}, "discord.api_url": {status: 404}} {
		if _, err := newFixture(t, inTurn(a)).Login(t.Context()); err == nil || !strings.Contains(err.Error(), remedy) {
			t.Errorf("%v does not mention %s", err, remedy)
		}
	}
	f := newFixture(t, inTurn(answer{hang: true}))
	f.waits.login = 20 * time.Millisecond
	if _, err := f.Login(t.Context()); !errors.Is(err, ErrUnsure) {
		t.Error(err)
	}
}

func TestBadOptions(t *testing.T) {
	const loopback = "http://127.0.0.1:1"
	for _, o := range []Options{
		{APIURL: loopback}, {Token: "Bot ", APIURL: loopback}, {Token: "s3cret\nmore", APIURL: loopback}, {Token: "“s3cret”", APIURL: loopback},
		{Token: "s3cret", APIURL: "127.0.0.1/api"}, {Token: "s3cret", APIURL: "ws://127.0.0.1"}, {Token: "s3cret", APIURL: loopback + "/api/v10"},
	} {
		if _, err := New(o); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q, %q: %v", o.Token, o.APIURL, err)
		}
	}
}

func TestInviteURL(t *testing.T) {
	if got := InviteURL("11"); got != "https://discord.com/oauth2/authorize?client_id=11&scope=bot+applications.commands&permissions=309237763072" {
		t.Error(got)
	}
}
