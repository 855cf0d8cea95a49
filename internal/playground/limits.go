package playground

import (
	"net/http"
	"strconv"
	"time"
)

// Limit is one of the shapes that a 429 takes.
type Limit string

// The shapes. Neither ban says when to try again.
const (
	RouteLimit      Limit = "route"
	SharedLimit     Limit = "shared"
	GlobalLimit     Limit = "global"
	OldMessageLimit Limit = "old message" // code 30046
	Ban             Limit = "ban"
	HTMLBan         Limit = "ban in HTML"
)

// rate is a quota of calls in a period of real time.
type rate struct {
	bucket string
	calls  int
	period time.Duration
	shape  Limit
}

// Discord publishes only the global rate and the ban. The others are as its
// users have observed them.
var (
	globalRate  = rate{"global", 50, time.Second, GlobalLimit}
	refusalRate = rate{"ban", 10_000, 10 * time.Minute, Ban}
	sendRate    = rate{"send", 5, 5 * time.Second, RouteLimit}
	editRate    = rate{"edit", 5, 5 * time.Second, RouteLimit}
	deleteRate  = rate{"delete", 5, time.Second, RouteLimit}
	oldEditRate = rate{"old-edit", 3, 6 * time.Second, OldMessageLimit}
	roleRate    = rate{"role", 10, 10 * time.Second, RouteLimit}
	tokenRate   = rate{"token", 5, 2 * time.Second, RouteLimit}
	frameRate   = rate{"gateway", 120, time.Minute, RouteLimit}
)

// window counts calls from the first one until its period is over.
type window struct {
	ends time.Time
	used int
}

func (w *window) spent(r rate) bool { return w.used >= r.calls && time.Now().Before(w.ends) }

func (w *window) take(r rate) bool {
	if now := time.Now(); !now.Before(w.ends) {
		*w = window{ends: now.Add(r.period)}
	}
	if w.used >= r.calls {
		return false
	}
	w.used++
	return true
}

// spend charges a request to a window, and reports a route's own in headers.
func (s *Server) spend(r *request, w *window, quota rate) *apiError {
	if s.opts.NoRateLimits {
		return nil
	}
	allowed := w.take(quota)
	left := max(time.Until(w.ends), time.Millisecond)
	if quota.shape == RouteLimit {
		setBucket(r.header, quota, quota.calls-w.used, left)
	}
	if allowed {
		return nil
	}
	return tooMany(quota.shape, left)
}

func setBucket(h http.Header, quota rate, remaining int, left time.Duration) {
	h.Set("X-RateLimit-Bucket", quota.bucket)
	h.Set("X-RateLimit-Limit", strconv.Itoa(quota.calls))
	h.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	h.Set("X-RateLimit-Reset", strconv.FormatFloat(float64(time.Now().Add(left).UnixMilli()+1)/1000, 'f', 3, 64))
	h.Set("X-RateLimit-Reset-After", strconv.FormatFloat(seconds(left), 'f', 3, 64))
}

// seconds rounds up to the millisecond, so that waiting that long is enough.
func seconds(d time.Duration) float64 {
	return float64((d+time.Millisecond-1)/time.Millisecond) / 1000
}

func tooMany(shape Limit, retryAfter time.Duration) *apiError {
	e := &apiError{status: http.StatusTooManyRequests, message: "You are being rate limited.", limit: shape, retryAfter: retryAfter}
	switch shape {
	case OldMessageLimit:
		e.code, e.message = 30046, "Maximum number of edits to messages older than 1 hour reached."
	case Ban, HTMLBan:
		e.message = "You are being blocked from accessing our API temporarily due to exceeding our rate limits frequently."
	}
	return e
}

// render gives the error's body, and sets the headers that go with it.
func (e *apiError) render(h http.Header) []byte {
	body := object{"code": e.code, "message": e.message}
	if len(e.fields) > 0 {
		body["errors"] = e.fields.tree()
	}
	switch e.limit {
	case "", Ban:
		return encode(body)
	case HTMLBan:
		h.Set("Content-Type", "text/html")
		return []byte("<!DOCTYPE html><title>Access denied</title><h1>Error 1015</h1><p>You are being rate limited.")
	case GlobalLimit:
		h.Set("X-RateLimit-Global", "true")
		h.Set("X-RateLimit-Scope", "global")
	case SharedLimit, OldMessageLimit:
		h.Set("X-RateLimit-Scope", "shared")
	case RouteLimit:
		h.Set("X-RateLimit-Scope", "user")
		if h.Get("X-RateLimit-Bucket") == "" {
			setBucket(h, sendRate, 0, e.retryAfter)
		}
	}
	if e.code == 0 {
		delete(body, "code")
	}
	h.Set("Retry-After", strconv.Itoa(int((e.retryAfter+time.Second-1)/time.Second)))
	body["retry_after"], body["global"] = seconds(e.retryAfter), e.limit == GlobalLimit
	return encode(body)
}
