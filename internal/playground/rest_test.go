package playground_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

const (
	silent    = `"allowed_mentions":{"parse":[]}`
	hello     = `{"content":"hello",` + silent + `}`
	oneButton = `{"type":1,"components":[{"type":2,"style":1,"custom_id":"go","label":"Go"}]}`
	oneForm   = `{"type":9,"data":{"custom_id":"f","title":"T","components":[{"type":1,"components":[{"type":4,"style":1,"custom_id":"a","label":"A"}]}]}}`
)

// api plays the bot by hand.
type api struct {
	t testing.TB
	w *playtest.World
}

// startAPI leaves the OpenAPI file out, so that each refusal is the stand-in's own.
func startAPI(t testing.TB, opts playground.Options) (api, *playtest.World) {
	opts.Inspect = func(playground.Call) error { return nil }
	w := playtest.Start(t, opts)
	a := api{t, w}
	a.want(200, 0, "PUT", "/applications/"+w.Bot.ID+"/commands",
		`[{"name":"go","description":"Go","options":[{"type":4,"name":"n","description":"N","autocomplete":true}]}]`)
	return a, w
}

type reply struct {
	status int
	header http.Header
	raw    string

	Code        int
	ID          string
	RetryAfter  *float64 `json:"retry_after"`
	Attachments []struct{ ID string }
}

// try sends a body, as multipart if there are files. A path may start with a version.
func (a api) try(method, path, body string, files ...string) (reply, error) {
	content, contentType := bytes.NewBufferString(body), "application/json"
	if len(files) > 0 {
		content = new(bytes.Buffer)
		form := multipart.NewWriter(content)
		must(io.WriteString(must(form.CreateFormField("payload_json")), body))
		for i, name := range files {
			must(io.WriteString(must(form.CreateFormFile(fmt.Sprintf("files[%d]", i), name)), "data"))
		}
		form.Close()
		contentType = form.FormDataContentType()
	}
	if !strings.HasPrefix(path, "/v9") {
		path = "/v10" + path
	}
	req := must(http.NewRequest(method, a.w.APIURL()+path, content))
	req.Header = http.Header{"Content-Type": {contentType}, "Authorization": {"Bot " + playground.Token}, "User-Agent": {"DiscordBot (test, 1)"}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	raw := must(io.ReadAll(resp.Body))
	r := reply{status: resp.StatusCode, header: resp.Header, raw: string(raw)}
	_ = json.Unmarshal(raw, &r) // not every body is an object
	return r, nil
}

func (a api) want(status, code int, method, path, body string, files ...string) reply {
	a.t.Helper()
	r := must(a.try(method, path, body, files...))
	if r.status != status || r.Code != code {
		a.t.Errorf("%s %s %.200s: got %d %s, want %d with code %d", method, path, body, r.status, r.raw, status, code)
	}
	return r
}

func messages(channel string) string { return "/channels/" + channel + "/messages" }

func callback(a *playground.Action) string {
	return "/interactions/" + a.ID + "/" + a.Token + "/callback"
}

func (a api) webhook(action *playground.Action) string {
	return "/webhooks/" + a.w.Bot.ID + "/" + action.Token
}

func (a api) send(channel, fields string) playground.Message {
	a.t.Helper()
	id := a.want(200, 0, "POST", messages(channel), "{"+fields+","+silent+"}").ID
	return a.w.Latest(playground.Message{ChannelID: channel, ID: id})
}

func (a api) command() *playground.Action {
	return must(a.w.Server.Alex.Slash(a.w.Server.General, "go", nil))
}

// violated requires exactly one new violation, which holds a text.
func (a api) violated(text string) {
	a.t.Helper()
	if got := a.w.TakeViolations(); len(got) != 1 || !strings.Contains(got[0].String(), text) {
		a.t.Errorf("got violations %v, want one with %q", got, text)
	}
}

func TestInvalidMessagesAreRefused(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	rowOf := func(controls ...string) string {
		return `"components":[{"type":1,"components":[` + strings.Join(controls, ",") + `]}]`
	}
	button := func(fields string) string { return `{"type":2,"style":1,"custom_id":"a",` + fields + `}` }
	menu := func(fields string) string {
		return `{"type":3,"custom_id":"m","options":[{"label":"A","value":"a"}` + fields + `}`
	}
	long := func(n int) string { return `"` + strings.Repeat("x", n) + `"` }
	for _, c := range [][2]string{
		{`"content":"` + strings.Repeat("𝒳", 1001) + `"`, "not 2002"},
		{`"content":5`, "Cannot be a number"},
		{`"content":"a","flags":64`, "Flags 64"},
		{`"content":"a","flags":2`, "Flags 2"},
		{`"content":"a","nonce":` + long(26), "nonce"},
		{`"content":"a","attachments":[{"id":"0"}]`, "neither uploaded"},
		{`"components":[` + strings.Repeat(oneButton+",", 5) + oneButton + `]`, "not 6"},
		{rowOf(), "not 0"},
		{rowOf(button(`"label":"A"`), button(`"label":"B","disabled":true`)), "used twice"},
		{rowOf(button(`"label":" "`)), "label or an emoji"},
		{rowOf(button(`"label":` + long(81))), "not 81"},
		{rowOf(button(`"label":"A","url":"https://example.com"`)), "exclude each other"},
		{rowOf(button(`"emoji":{}`)), "emoji"},
		{rowOf(button(`"emoji":{"name":"✓"}`)), "emoji"},
		{rowOf(button(`"emoji":{"name":"⬅"}`)), "emoji"},
		{rowOf(button(`"emoji":{"name":"🎲🎲"}`)), "emoji"},
		{rowOf(button(`"label":"A"`), menu(`]`)), "row to itself"},
		{rowOf(menu(`],"max_values":2`)), "max_values"},
		{rowOf(menu(`,{"label":"B","value":"a"}]`)), "used twice"},
		{`"embeds":[{"description":` + long(4000) + `},{"description":` + long(2001) + `}]`, "6000"},
		{`"embeds":[{"image":{"url":"attachment://a.png"}}]`, "No file"},
	} {
		a.want(400, 50035, "POST", messages(w.General.ID), "{"+c[0]+","+silent+"}")
		a.violated(c[1])
	}
	r := a.want(400, 50035, "POST", messages(w.General.ID), `{"content":"a","allowed_mentions":{"parse":["users"],"users":["1"]}}`)
	a.violated("exclude each other")
	equal(t, "errors follow the path", strings.Contains(r.raw, `"errors":{"allowed_mentions":{"users":{"_errors":[`), true)
	a.want(400, 50006, "POST", messages(w.General.ID), `{"content":" ",`+silent+`}`)
	a.violated("empty")
	a.want(400, 50109, "POST", messages(w.General.ID), `{`)
	a.violated("invalid JSON")
	a.want(404, 0, "GET", "/nothing", "")
	a.violated("no such route")
	equal(t, "messages made", len(w.General.Messages()), 0)

	for _, emoji := range []string{"⬅️", "♟️", "1️⃣", "⭕", "🟡", "🏳️", "🇫🇷", "👍🏽", "👩‍🚀"} {
		a.send(w.General.ID, rowOf(button(`"emoji":{"name":"`+emoji+`"}`)))
	}
}

func TestAcceptedButFaultyMessagesAreViolations(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	a.want(200, 0, "POST", messages(w.General.ID), `{"content":"a"}`)
	a.violated("allowed_mentions is missing")
	a.send(w.General.ID, `"content":"a","embed":{}`)
	a.violated(`unknown field "embed"`)
	a.send(w.General.ID, `"content":"`+strings.Repeat("1️⃣**a**", 100)+`"`)
	a.violated("200 emoji")
	a.send(w.General.ID, `"content":"`+strings.Repeat("🔴", 198)+"```"+strings.Repeat("🔴*a*", 200)+"```\"")
}

func TestInvalidCommandsAreRefused(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	option := func(kind int, name, more string) string {
		return fmt.Sprintf(`{"type":%d,"name":%q,"description":"D"%s}`, kind, name, more)
	}
	with := func(options ...string) string {
		return `[{"name":"a","description":"D","options":[` + strings.Join(options, ",") + `]}]`
	}
	choices := `,"choices":[` + strings.Repeat(`,{"name":"`+strings.Repeat("n", 100)+`","value":"`+strings.Repeat("v", 100)+`"}`, 25)[1:] + `]`
	for _, c := range [][2]string{
		{`null`, "Expected a list"},
		{`[{"name":"Go","description":"D"}]`, "not a valid name"},
		{`[{"name":"` + strings.Repeat("é", 33) + `","description":"D"}]`, "not a valid name"},
		{`[{"name":"go"}]`, "description"},
		{`[{"name":"go","description":"D","name_localizations":{"xx":"a"}}]`, "not a locale"},
		{with(option(3, "a", ""), option(3, "a", "")), "used twice"},
		{with(option(3, "a", ""), option(3, "b", `,"required":true`)), "must come before"},
		{with(option(1, "a", ""), option(3, "b", "")), "cannot stand here"},
		{with(option(3, "a", choices+`,"autocomplete":true`)), "Autocomplete"},
		{with(option(4, "a", `,"choices":[{"name":"a","value":"1"}]`)), "option's type"},
		{with(option(3, "a", choices), option(3, "b", choices)), "8000"},
	} {
		a.want(400, 50035, "PUT", "/applications/"+w.Bot.ID+"/commands", c[0])
		a.violated(c[1])
	}
}

func TestCallbackTable(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	s, m := w.Server, a.send(w.General.ID, `"components":[`+oneButton+`]`)
	click := func() *playground.Action { return must(s.Alex.Click(m, "Go")) }
	submit := func(opened *playground.Action) *playground.Action {
		a.want(204, 0, "POST", callback(opened), oneForm)
		return must(s.Alex.Submit(opened, "x"))
	}
	bodies := map[int]string{
		4: `{"type":4,"data":` + hello + `}`, 5: `{"type":5}`, 6: `{"type":6}`, 7: `{"type":7,"data":` + hello + `}`,
		8: `{"type":8,"data":{"choices":[{"name":"One","value":1}]}}`, 9: oneForm,
	}
	for name, c := range map[string]struct {
		start func() *playground.Action
		legal []int
	}{
		"command":           {a.command, []int{4, 5, 9}},
		"click":             {click, []int{4, 5, 6, 7, 9}},
		"autocomplete":      {func() *playground.Action { return must(s.Alex.Suggest(s.General, "go", nil, "n")) }, []int{8}},
		"form of a click":   {func() *playground.Action { return submit(click()) }, []int{4, 5, 6, 7}},
		"form of a command": {func() *playground.Action { return submit(a.command()) }, []int{4, 5}},
	} {
		for kind, body := range bodies {
			action := c.start()
			action.Excuse()
			r, legal := must(a.try("POST", callback(action), body)), slices.Contains(c.legal, kind)
			equal(t, fmt.Sprintf("type %d answers a %s", kind, name), r.status == 204, legal)
			equal(t, "no violation", len(w.TakeViolations()) == 0, legal)
		}
	}
}

func TestOneAnswerInTime(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	action := a.command()
	a.want(404, 10015, "POST", a.webhook(action), hello)
	r := a.want(200, 0, "POST", callback(action)+"?with_response=true", `{"type":4,"data":`+hello+`}`)
	id := must(action.Wait(t.Context())).Message.ID
	equal(t, "the id is returned", strings.Contains(r.raw, `"response_message_id":"`+id), true)
	a.want(400, 40060, "POST", callback(action), `{"type":5}`)
	a.violated("answered twice")
	action.Redeliver()
	a.want(400, 40060, "POST", callback(action), `{"type":5}`)
	equal(t, "violations after a redelivery", len(w.TakeViolations()), 0)

	a.want(204, 0, "POST", callback(a.command()), `{"type":5}`)
	w.Close()
	a.violated("left thinking")

	a, _ = startAPI(t, playground.Options{AnswerWithin: time.Millisecond})
	action = a.command()
	_, err := action.Wait(t.Context())
	equal(t, "error", err, playground.ErrUnanswered)
	a.violated("unanswered")
	a.want(404, 10062, "POST", callback(action), `{"type":5}`)
	a.violated("late")
}

func TestAPlaceholderIsNoOutcome(t *testing.T) {
	a, _ := startAPI(t, playtest.Relaxed())
	action := a.command()
	a.want(204, 0, "POST", callback(action), `{"type":5,"data":{"flags":64}}`)
	a.want(200, 0, "PATCH", a.webhook(action)+"/messages/@original", `{"content":"👇",`+silent+`}`)
	requireNoOutcome(t, action)
	public := a.want(200, 0, "POST", a.webhook(action), hello).ID
	equal(t, "the outcome", must(action.Outcome(t.Context())).Message.ID, public)
}

func TestARedrawOfTheSameIsNoOutcome(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	board := func(text string) string {
		return `{"content":"` + text + `","components":[{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"}]}],` + silent + `}`
	}
	id := a.want(200, 0, "POST", messages(w.General.ID), board("before")).ID
	action := must(w.Server.Alex.Click(w.General.Wait(playtest.Has("before")), "Go"))
	a.want(204, 0, "POST", callback(action), `{"type":6}`)
	a.want(200, 0, "PATCH", messages(w.General.ID)+"/"+id, board("before"))
	requireNoOutcome(t, action)
	a.want(200, 0, "PATCH", messages(w.General.ID)+"/"+id, board("after"))
	equal(t, "the outcome", must(action.Outcome(t.Context())).Message.Content, "after")
}

func requireNoOutcome(t *testing.T, action *playground.Action) {
	t.Helper()
	waiting, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if got, err := action.Outcome(waiting); err == nil {
		t.Errorf("the outcome is\n%s", got.Message)
	}
}

func TestTokensExpireAndPrivateMessagesNeedThem(t *testing.T) {
	var clock playtest.Clock
	opts := playtest.Relaxed()
	opts.Now = clock.Now
	a, w := startAPI(t, opts)
	action := a.command()
	a.want(204, 0, "POST", callback(action), `{"type":5}`)
	secret := `{"content":"secret","flags":64,` + silent + `}`
	public := a.want(200, 0, "POST", a.webhook(action), secret).ID
	a.violated("everyone sees it")
	equal(t, "the first follow-up is private", must(action.Outcome(t.Context())).Private, false)

	private := a.want(200, 0, "POST", a.webhook(action), secret).ID
	a.want(404, 10008, "PATCH", messages(w.General.ID)+"/"+private, hello)
	a.violated("private message")
	clock.Jump(14 * time.Minute)
	a.want(200, 0, "PATCH", a.webhook(action)+"/messages/"+private, hello)
	equal(t, "@original", a.want(200, 0, "GET", a.webhook(action)+"/messages/@original", "").ID, public)
	clock.Jump(2 * time.Minute)
	a.want(401, 50027, "PATCH", a.webhook(action)+"/messages/@original", hello)
	a.want(200, 0, "PATCH", messages(w.General.ID)+"/"+public, hello)
}

func TestOnlyNewMessagesPing(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	w.Tolerate(playground.UnknownUser) // some mentions are suppressed on purpose
	content := `{"content":"@everyone ` + w.Sam.Mention() + w.Riley.Mention() + w.Kai.Mention() + `","allowed_mentions":`
	id := a.want(200, 0, "POST", messages(w.General.ID), content+`{"parse":[],"users":["`+w.Sam.ID+`","`+w.Kai.ID+`"]}}`).ID
	a.want(200, 0, "PATCH", messages(w.General.ID)+"/"+id, content+`{"parse":["users"]}}`)
	m, _ := w.General.Message(id)
	equal(t, "pinged", strings.Join(m.Pinged, " "), w.Sam.ID)
	equal(t, "highlighted", len(m.Mentioned), 2)
	equal(t, "Riley's pings", len(w.Riley.Pings()), 0)
	a.want(200, 0, "POST", messages(w.General.ID), content+`{"parse":["everyone"]}}`)
	equal(t, "Jordan's pings", len(w.Jordan.Pings()), 1)
}

func TestFilesPileUpOnV9(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	path := messages(w.General.ID) + "/" + a.want(200, 0, "POST", messages(w.General.ID), hello, "a.png").ID
	files := func(path, body string, names ...string) int {
		return len(a.want(200, 0, "PATCH", path, body, names...).Attachments)
	}
	equal(t, "v9", files("/v9"+path, hello, "b.png"), 2)
	equal(t, "no word of files", files(path, hello), 2)
	equal(t, "v9 with a list", files("/v9"+path, `{"attachments":[{"id":0,"filename":"c.png"}],`+silent+`}`, "c.png"), 1)
	equal(t, "v10", files(path, hello, "d.png"), 1)
	equal(t, "an empty list", files(path, `{"attachments":[],`+silent+`}`), 0)
}

func TestPermissionsAndThreads(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	action := a.command()
	a.want(204, 0, "POST", callback(action), `{"type":4,"data":`+hello+`}`)
	m := must(action.Wait(t.Context())).Message
	path := messages(w.General.ID) + "/" + m.ID

	w.General.Deny(w.Bot, playground.SendMessages)
	a.want(403, 50013, "POST", messages(w.General.ID), hello)
	a.want(403, 50013, "PATCH", path, hello, "a.png")
	a.want(200, 0, "PATCH", path, `{"embeds":[{"title":"T"}],`+silent+`}`)
	equal(t, "embeds without the permission", len(w.Latest(m).Embeds), 0)
	w.General.Deny(w.Bot, playground.ViewChannel)
	a.want(403, 50001, "PATCH", path, hello)
	a.want(200, 0, "PATCH", a.webhook(action)+"/messages/@original", hello)
	w.General.Allow(w.Bot, playground.ViewChannel)
	a.want(204, 0, "DELETE", path, "")
	a.want(404, 10008, "PATCH", path, hello)

	w.Games.Deny(w.Bot, playground.SendMessages)
	path = messages(w.Thread.ID) + "/" + a.send(w.Thread.ID, `"content":"a"`).ID
	w.Thread.Archive()
	a.want(400, 50083, "PATCH", path, hello)
	a.want(200, 0, "PATCH", "/channels/"+w.Thread.ID, `{"archived":false}`)
	a.want(200, 0, "PATCH", path, hello)
	w.Thread.Archive()
	a.send(w.Thread.ID, `"content":"a"`)
	equal(t, "archived after a new message", w.Thread.Archived(), false)
	w.Thread.Lock()
	a.want(403, 160005, "POST", messages(w.Thread.ID), hello)
	w.Games.Delete()
	a.want(404, 10003, "PATCH", path, hello)

	a.want(400, 50008, "POST", messages(w.Forum.ID), hello)
	w.Sam.CloseDMs()
	a.want(403, 50007, "POST", messages(w.Sam.DM().ID), hello)
	w.Away.Remove(w.Bot)
	a.want(403, 50001, "POST", messages(w.Lobby.ID), hello)
	a.want(404, 10004, "GET", "/guilds/"+w.Away.ID, "")
}

func TestFaultsAndNonces(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	path, body := messages(w.General.ID), `{"content":"a","nonce":"n","enforce_nonce":true,`+silent+`}`
	for made, fault := range []playground.Fault{{Drop: true}, {Drop: true, Applied: true}} {
		w.FailNext(1, playground.RouteSend, fault)
		if _, err := a.try("POST", path, body); err == nil {
			t.Errorf("%+v was answered", fault)
		}
		equal(t, "messages", len(w.General.Messages()), made)
	}
	equal(t, "the retry's message", a.want(200, 0, "POST", path, body).ID, w.General.Messages()[0].ID)
	w.FailNext(1, playground.RouteSend, playground.Fault{Status: 502})
	a.want(502, 0, "POST", path, hello)

	for shape, want := range map[playground.Limit]struct {
		code  int
		scope string
	}{
		playground.RouteLimit: {0, "user"}, playground.GlobalLimit: {0, "global"}, playground.SharedLimit: {0, "shared"},
		playground.OldMessageLimit: {30046, "shared"}, playground.Ban: {}, playground.HTMLBan: {},
	} {
		w.FailNext(1, playground.RouteSend, playground.Fault{Limit: shape, RetryAfter: 1500 * time.Millisecond})
		r := a.want(429, want.code, "POST", path, hello)
		equal(t, string(shape), r.header.Get("X-RateLimit-Scope"), want.scope)
		equal(t, string(shape)+" says when to retry", r.RetryAfter != nil && *r.RetryAfter == 1.5, want.scope != "")
	}
	equal(t, "messages", len(w.General.Messages()), 1)
}

func TestRateLimits(t *testing.T) {
	var clock playtest.Clock
	a, w := startAPI(t, playground.Options{Now: clock.Now, AnswerWithin: time.Minute})
	// A stall can start a new window, so this looks for the refusal and not its turn.
	exhaust := func(method, path, body string) reply {
		for range 2000 {
			if r := must(a.try(method, path, body)); r.status == http.StatusTooManyRequests {
				return r
			}
		}
		t.Fatalf("%s %s is never limited", method, path)
		return reply{}
	}
	equal(t, "sends", exhaust("POST", messages(w.General.ID), hello).header.Get("X-RateLimit-Limit"), "5")
	old := a.send(w.Games.ID, `"content":"another channel has its own limit"`)
	clock.Jump(2 * time.Hour)
	equal(t, "old edits", exhaust("PATCH", messages(w.Games.ID)+"/"+old.ID, hello).Code, 30046)
	equal(t, "global", exhaust("GET", "/users/@me", "").header.Get("X-RateLimit-Global"), "true")
	action := a.command()
	a.want(204, 0, "POST", callback(action), `{"type":4,"data":`+hello+`}`)
	equal(t, "token", exhaust("PATCH", a.webhook(action)+"/messages/@original", hello).header.Get("X-RateLimit-Bucket"), "token")
}

func TestHistoryIsBounded(t *testing.T) {
	a, w := startAPI(t, playground.Options{History: 3, NoRateLimits: true, AnswerWithin: time.Minute})
	board := a.send(w.General.ID, `"content":"board"`)
	for range 10 {
		a.want(204, 0, "POST", callback(a.command()), `{"type":4,"data":{"content":"a","flags":64,`+silent+`}}`)
	}
	equal(t, "messages", len(w.General.Messages()), 4)
	equal(t, "the oldest", w.General.Messages()[0].ID, board.ID)
}

func TestOpenAPIFileIsApplied(t *testing.T) {
	w := playtest.Start(t, playtest.Relaxed())
	if os.Getenv("PARLOR_TEST_DATA") == "" {
		t.Skip("PARLOR_TEST_DATA is not set")
	}
	a := api{t, w}
	a.send(w.General.ID, `"content":"a","sticker_ids":["not an id"]`)
	a.violated("OpenAPI")
}
