package playground

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Route says what a REST call is for.
type Route string

// The routes. Callback, FollowUp and those named Token need no bot token, and
// are exempt from the global limit.
const (
	RouteCallback    Route = "callback"
	RouteFollowUp    Route = "follow-up"
	RouteTokenGet    Route = "token get"
	RouteTokenEdit   Route = "token edit"
	RouteTokenDelete Route = "token delete"
	RouteSend        Route = "send"
	RouteGet         Route = "get"
	RouteEdit        Route = "edit"
	RouteDelete      Route = "delete"
	RouteStartThread Route = "start thread"
	RouteReopen      Route = "reopen" // PATCH of a thread, to archive it too
	RouteRole        Route = "role"   // giving one or taking it
	RouteCommands    Route = "commands"
	RouteGateway     Route = "gateway"
	RouteLookup      Route = "lookup" // the application, a user, a member, a server or a channel
	RouteUnknown     Route = "unknown"
)

// request is a REST call that has been read whole.
type request struct {
	Call
	http    *http.Request
	header  http.Header // of the answer
	version int
	uploads []upload
	// grant is set where the path holds a known interaction token.
	grant *grant
}

// upload is the part files[index] of a multipart request.
type upload struct {
	index string
	File
}

// A handler runs under the lock. It returns the body, or nil for a 204; what it
// returns is encoded later, so it must share nothing that changes.
type handler func(*request) (any, *apiError)

func (s *Server) routeREST(mux *http.ServeMux) {
	const (
		webhook  = "/webhooks/{webhook_id}/{webhook_token}"
		channel  = "/channels/{channel_id}"
		message  = "/messages/{message_id}"
		original = "/messages/@original"
		member   = "/guilds/{guild_id}/members/{user_id}"
		app      = "/applications/{application_id}"
	)
	for _, e := range []struct {
		method, pattern string
		route           Route
		handle          handler
	}{
		{"POST", "/interactions/{interaction_id}/{interaction_token}/callback", RouteCallback, s.postCallback},
		{"POST", webhook, RouteFollowUp, s.postFollowUp},
		{"GET", webhook + original, RouteTokenGet, s.getByToken},
		{"GET", webhook + message, RouteTokenGet, s.getByToken},
		{"PATCH", webhook + original, RouteTokenEdit, s.editByToken},
		{"PATCH", webhook + message, RouteTokenEdit, s.editByToken},
		{"DELETE", webhook + original, RouteTokenDelete, s.deleteByToken},
		{"DELETE", webhook + message, RouteTokenDelete, s.deleteByToken},
		{"POST", channel + "/messages", RouteSend, s.postMessage},
		{"GET", channel + message, RouteGet, s.getMessage},
		{"PATCH", channel + message, RouteEdit, s.editMessage},
		{"DELETE", channel + message, RouteDelete, s.deleteMessage},
		{"GET", channel, RouteLookup, s.getChannel},
		{"POST", channel + message + "/threads", RouteStartThread, s.startThread},
		{"PATCH", channel, RouteReopen, s.patchThread},
		{"PUT", app + "/commands", RouteCommands, s.putCommands},
		{"PUT", app + "/guilds/{guild_id}/commands", RouteCommands, s.putCommands},
		{"GET", app + "/commands", RouteLookup, s.getCommands},
		{"GET", app + "/guilds/{guild_id}/commands", RouteLookup, s.getCommands},
		{"GET", app + "/emojis", RouteEmoji, s.getEmoji},
		{"POST", app + "/emojis", RouteUploadEmoji, s.postEmoji},
		{"GET", "/gateway", RouteGateway, s.getGateway},
		{"GET", "/gateway/bot", RouteGateway, s.getGatewayBot},
		{"GET", "/applications/@me", RouteLookup, s.getApplication},
		{"GET", "/oauth2/applications/@me", RouteLookup, s.getApplication},
		{"GET", "/users/@me", RouteLookup, s.getSelf},
		{"POST", "/users/@me/channels", RouteLookup, s.openDM},
		{"GET", "/guilds/{guild_id}", RouteLookup, s.getGuild},
		{"GET", "/guilds/{guild_id}/channels", RouteLookup, s.getChannels},
		{"GET", member, RouteLookup, s.getMember},
		{"PUT", member + "/roles/{role_id}", RouteRole, s.setMemberRole},
		{"DELETE", member + "/roles/{role_id}", RouteRole, s.setMemberRole},
	} {
		for _, version := range []int{9, 10} {
			mux.Handle(e.method+" /api/v"+strconv.Itoa(version)+e.pattern, s.endpoint(e.route, e.pattern, version, e.handle))
		}
	}
	mux.HandleFunc("GET /emojis/{id}", s.serveEmoji)
	mux.Handle("/api/", s.endpoint(RouteUnknown, "", 0, func(r *request) (any, *apiError) {
		return nil, refuse(http.StatusNotFound, 0, "404: Not Found").because("no such route: %s", r.Path)
	}))
}

func (s *Server) endpoint(route Route, pattern string, version int, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, hr *http.Request) {
		r := &request{http: hr, header: w.Header(), version: version, Call: Call{
			Route: route, Method: hr.Method, Path: hr.URL.Path, Pattern: pattern, At: time.Now(),
			ChannelID: hr.PathValue("channel_id"), MessageID: hr.PathValue("message_id"),
		}}
		raw, err := io.ReadAll(io.LimitReader(hr.Body, maxRequest+1))
		if err != nil {
			return // the sender is gone, and Discord would never have seen the call
		}
		refusal := r.parse(hr.Header.Get("Content-Type"), raw)
		fault, leg := s.receive(r, refusal == nil)
		s.sleep(leg + fault.Delay)
		body, refusal := s.apply(r, handle, refusal, fault)
		s.sleep(leg + fault.DelayAnswer)

		if fault.Hang {
			select {
			case <-hr.Context().Done():
			case <-s.closing.Done():
			}
		}
		if fault.silent() {
			panic(http.ErrAbortHandler)
		}
		respond(w, body, refusal)
	}
}

// receive shows a call to the hooks, and draws the latency of each leg.
func (s *Server) receive(r *request, readable bool) (fault Fault, leg time.Duration) {
	s.mu.Lock()
	if r.grant = s.grants.values[r.token()]; r.grant != nil {
		r.ChannelID = r.grant.channel.ID
	}
	hook, latency := s.fault, s.opts.Latency
	if s.opts.Jitter > 0 {
		latency += time.Duration(s.rand.Int64N(int64(s.opts.Jitter)))
	}
	s.mu.Unlock()

	if s.opts.Inspect != nil && readable {
		if err := s.opts.Inspect(r.Call); err != nil {
			s.edit(func() { s.violate(Invalid, "%s: %v", r.Route, err) })
		}
	}
	if hook != nil {
		fault = hook(r.Call)
	}
	return fault, latency / 2
}

// apply carries out a call, unless it is refused already or a fault stops it, and
// logs it.
func (s *Server) apply(r *request, handle handler, refusal *apiError, fault Fault) (any, *apiError) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var body any
	injected := fault.err()
	if r.grant != nil && r.Route == RouteCallback && fault != (Fault{}) {
		r.grant.mayRepeat = true
	}
	if injected == nil || fault.Applied {
		if refusal = cmp.Or(refusal, s.admit(r)); refusal == nil {
			body, refusal = handle(r)
		}
		if refusal != nil && refusal.bug != "" {
			s.violate(Invalid, "%s: %s (%d): %s", r.Route, refusal.message, refusal.code, refusal.bug)
		}
	}
	refusal = cmp.Or(injected, refusal)

	switch {
	case refusal != nil:
		r.Status, r.Code = refusal.status, refusal.code
	case body == nil:
		r.Status = http.StatusNoContent
	default:
		r.Status = http.StatusOK
	}
	s.stats.Calls++
	switch r.Status {
	case http.StatusTooManyRequests:
		s.stats.RateLimited++
		s.refusals.take(refusalRate)
	case http.StatusUnauthorized, http.StatusForbidden:
		s.stats.Forbidden++
		s.refusals.take(refusalRate)
	}
	if !s.opts.NoCallLog {
		s.calls = appendCapped(s.calls, r.Call, 10_000)
	}
	s.changed.fire()
	return body, refusal
}

func (r *request) token() string {
	return cmp.Or(r.http.PathValue("interaction_token"), r.http.PathValue("webhook_token"))
}

// admit makes the checks that come before any route's own.
func (s *Server) admit(r *request) *apiError {
	switch {
	case s.refusals.spent(refusalRate):
		return tooMany(Ban, 0).because("10,000 calls were refused within 10 minutes")
	case !strings.HasPrefix(r.http.UserAgent(), "DiscordBot ("):
		return refuse(http.StatusForbidden, 40333, "internal network error").because("the User-Agent is %q", r.http.UserAgent())
	case r.token() != "" || r.Pattern == "/gateway" || r.Route == RouteUnknown:
		return nil
	case r.http.Header.Get("Authorization") != "Bot "+Token:
		return refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	return s.spend(r, &s.global, globalRate)
}

func respond(w http.ResponseWriter, body any, refusal *apiError) {
	if refusal == nil && body == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	var data []byte
	if refusal != nil {
		data = refusal.render(w.Header())
		w.WriteHeader(refusal.status)
	} else {
		data = encode(body)
	}
	_, _ = w.Write(data) // a sender that is gone needs no answer
}

const (
	maxRequest = 25 << 20
	maxFile    = 10 << 20
)

// parse splits a body into its JSON and its files.
func (r *request) parse(contentType string, raw []byte) *apiError {
	if len(raw) == 0 {
		return nil
	}
	tooLarge := refuse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
	if len(raw) > maxRequest {
		return tooLarge.because("the request is over 25 MiB")
	}
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if mediaType == "application/json" {
		r.Body = raw
		return nil
	}
	if mediaType != "multipart/form-data" {
		return invalid("content_type", "CONTENT_TYPE_INVALID", "Expected JSON or multipart, not %q.", contentType)
	}
	parts := multipart.NewReader(bytes.NewReader(raw), params["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return invalid("files", "MULTIPART_INVALID", "%v", err)
		}
		index, isFile := strings.CutPrefix(part.FormName(), "files[")
		switch {
		case part.FormName() == "payload_json":
			r.Body = data
		case !isFile:
			return invalid("files", "MULTIPART_INVALID", "Unknown part %q.", part.FormName())
		case len(data) > maxFile:
			return tooLarge.because("%s is over 10 MiB", part.FileName())
		default:
			r.uploads = append(r.uploads, upload{strings.TrimSuffix(index, "]"), File{Name: part.FileName(), Size: len(data), Data: data}})
		}
	}
}

// decode reads a request's JSON. Discord ignores a key that it does not know,
// so that is no refusal, but it is a violation: it is usually misspelt.
func (s *Server) decode(r *request, into any) *apiError {
	if len(r.Body) == 0 && len(r.uploads) > 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(r.Body))
	decoder.DisallowUnknownFields()
	strict := decoder.Decode(into)
	if strict == nil {
		return nil
	}
	err := json.Unmarshal(r.Body, into)
	if err == nil {
		s.violate(Invalid, "%s: %v", r.Route, strict)
		return nil
	}
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return invalid(wrongType.Field, "MODEL_TYPE_CONVERT", "Cannot be a %s.", wrongType.Value)
	}
	return refuse(http.StatusBadRequest, 50109, "The request body contains invalid JSON.").because("%v", err)
}
