package discord

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

const maxAttempts = 4

// request is one call, over all its attempts.
type request struct {
	route        string // a fixed name, for errors and metrics
	method, path string
	body         payload
	// token is the interaction token in the path. Without one, the call is made
	// with the bot's.
	token string
	// channel, if known, can be reopened when it is an archived thread.
	channel string
	// scope is the server or channel whose rate limit a call without a channel falls under.
	scope string
	// reason is for the server's audit log.
	reason string
	// answerBy is set for a callback, which waits for no limit of other calls.
	answerBy time.Time
	// edits is the id of the message that the call replaces, or original.
	edits string
	// once marks a call that would take effect twice if repeated.
	once bool
	// doneCode is the error code which, after an attempt that got no answer,
	// proves that attempt to have worked.
	doneCode int

	// unsure is set once an attempt may have taken effect unseen.
	unsure bool
}

type payload struct {
	contentType string
	data        []byte
}

func jsonPayload[T any](v T) (payload, error) {
	data, err := json.Marshal(v)
	return payload{"application/json", data}, err
}

func (r *request) isCallback() bool { return !r.answerBy.IsZero() }

// bucket names the rate limit that the call falls under.
func (r *request) bucket() string {
	if r.token != "" {
		return r.token
	}
	return r.route + r.channel + r.scope
}

func (c *Client) get(ctx context.Context, route, path string, into any) error {
	return c.read(ctx, &request{route: route, method: http.MethodGet, path: path}, into)
}

// read makes a call and decodes its answer.
func (c *Client) read(ctx context.Context, r *request, into any) error {
	body, err := c.do(ctx, r)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, into); err != nil {
		return fmt.Errorf("%s: the answer is not Discord's: %w", r.route, err)
	}
	return nil
}

// do makes a call, reopening an archived thread once. The body is nil if the
// call succeeded by its doneCode.
func (c *Client) do(ctx context.Context, r *request) ([]byte, error) {
	body, err := c.retry(ctx, r)
	if r.channel != "" && hasCode(err, discordgo.ErrCodePerformedOperationOnArchivedThread) {
		_, err = c.retry(ctx, &request{
			route: "reopen_thread", method: http.MethodPatch, path: "/channels/" + r.channel, channel: r.channel,
			body: payload{"application/json", []byte(`{"archived":false}`)},
		})
		if err == nil {
			body, err = c.retry(ctx, r)
		}
	}
	switch {
	case err == nil:
		return body, nil
	case r.unsure && r.doneCode != 0 && hasCode(err, r.doneCode):
		return nil, nil
	case r.unsure && !errors.Is(err, ErrUnsure):
		return nil, fmt.Errorf("%s: %w, then: %w", r.route, ErrUnsure, err)
	}
	return nil, fmt.Errorf("%s: %w", r.route, err)
}

func (c *Client) retry(ctx context.Context, r *request) ([]byte, error) {
	for n := 0; ; n++ {
		if err := c.admit(ctx, r); err != nil {
			return nil, err
		}
		a := c.attempt(ctx, r)
		if a.err == nil {
			return a.body, nil
		}
		wait := max(a.wait, backoff(c.waits.retry, n))
		if r.isCallback() {
			wait = max(a.wait, backoff(c.waits.retry/4, n))
		}
		if !a.again || n+1 == maxAttempts || !c.worthWaiting(ctx, r, wait) {
			return nil, a.err
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, fmt.Errorf("%w: %w", a.err, err)
		}
	}
}

func (c *Client) worthWaiting(ctx context.Context, r *request, wait time.Duration) bool {
	then := time.Now().Add(wait)
	if deadline, ok := ctx.Deadline(); ok && then.After(deadline) {
		return false
	}
	return wait <= c.waits.patience && (!r.isCallback() || then.Before(r.answerBy))
}

// admit waits until the call may be made. If it is made with the bot's token,
// it then holds a slot, which attempt releases.
func (c *Client) admit(ctx context.Context, r *request) error {
	if r.isCallback() {
		return ctx.Err()
	}
	for {
		wait, err := c.delay(r)
		if err != nil {
			return err
		}
		if wait > 0 && !c.worthWaiting(ctx, r, wait) {
			return fmt.Errorf("%w for another %v", ErrRateLimited, wait.Round(time.Millisecond))
		}
		if err := sleep(ctx, wait); err != nil || r.token != "" {
			return err
		}
		if err := c.limits.acquire(ctx); err != nil {
			return fmt.Errorf("%w: %w", ErrRateLimited, err)
		}
		// The queue for a slot can be long, and a limit may have been hit meanwhile.
		if wait, err := c.delay(r); wait == 0 && err == nil {
			return nil
		}
		c.limits.release(0)
	}
}

// delay says how long the call must wait, or why it must not be made.
func (c *Client) delay(r *request) (time.Duration, error) {
	wait := c.limits.wait(r.bucket())
	if r.token != "" {
		return wait, nil
	}
	if c.revoked.Load() {
		return 0, ErrBadToken
	}
	global := c.limits.wait(globalBucket)
	if global > 0 && c.limits.banned() {
		return 0, fmt.Errorf("%w: this address is banned; the next try is in %v", ErrRateLimited, global.Round(time.Second))
	}
	return max(wait, global), nil
}

// outcome is how an attempt ended, and whether and when to make another.
type outcome struct {
	body  []byte
	err   error
	again bool
	wait  time.Duration
}

func (c *Client) attempt(ctx context.Context, r *request) outcome {
	session, timeout := c.anonymous, c.waits.call
	if r.token == "" {
		session = c.asBot
		defer c.limits.release(c.waits.window)
	}
	// A callback gives up early enough to try again, unless it is an upload.
	if r.isCallback() && len(r.body.data) < 16<<10 {
		timeout = c.waits.callback
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	x := &exchange{transport: c.transport}
	bucket := new(discordgo.Bucket) // its own, so that none is shared or kept
	bucket.Lock()
	options := []discordgo.RequestOption{discordgo.WithContext(limited), discordgo.WithClient(&http.Client{Transport: x})}
	if r.reason != "" {
		options = append(options, discordgo.WithAuditLogReason(url.PathEscape(r.reason)))
	}
	start := time.Now()
	body, err := session.RequestWithLockedBucket(r.method, c.base+r.path, r.body.contentType, r.body.data, bucket, 0, options...)
	c.observe(r.route, x.status, time.Since(start))

	if x.header.Get("X-Ratelimit-Remaining") == "0" && !r.isCallback() {
		c.limits.pause(r.bucket(), headerSeconds(x.header.Get("X-Ratelimit-Reset-After")))
	}
	switch {
	case err == nil:
		if r.token == "" {
			c.limits.unban()
		}
		return outcome{body: body}
	case x.status < http.StatusMultipleChoices:
		return c.unanswered(ctx, r, err)
	}
	return c.refused(r, x, body)
}

// unanswered judges an attempt that got no whole answer.
func (c *Client) unanswered(ctx context.Context, r *request, err error) outcome {
	op, ok := errors.AsType[*net.OpError](err)
	unsent := ok && op.Op == "dial"
	r.unsure = r.unsure || !unsent
	if ctx.Err() != nil {
		return outcome{err: fmt.Errorf("%w: %w", ErrUnsure, ctx.Err())}
	}
	// Only the text is kept, since the error itself holds the URL.
	return outcome{err: fmt.Errorf("%w: %s", ErrUnsure, c.redact(err.Error(), r.token)), again: unsent || !r.once}
}

// refused judges an answer other than success, and notes what it means for
// other calls.
func (c *Client) refused(r *request, x *exchange, body []byte) outcome {
	var b errorBody
	isJSON := json.Unmarshal(body, &b) == nil
	kind := classify(x.status, b.Code, isJSON, r.token != "")
	o := outcome{err: &refusal{kind, x.status, b.Code, c.redact(b.Message+" "+string(b.Errors), r.token)}}
	switch {
	case errors.Is(kind, ErrUnsure):
		r.unsure, o.again = true, !r.once
	case errors.Is(kind, ErrBadToken):
		if !c.revoked.Swap(true) && c.appID != "" { // Login reports it itself
			c.log.Error(ErrBadToken.Error())
		}
	case b.Code == discordgo.ErrCodeUnknownWebhook:
		// A token can be unknown for a moment just after its callback.
		o.again = !r.isCallback()
	case errors.Is(kind, ErrRateLimited) && b.RetryAfter == nil:
		c.limits.ban(c.waits.ban, headerSeconds(x.header.Get("Retry-After")))
	case errors.Is(kind, ErrRateLimited):
		o.again, o.wait = true, seconds(*b.RetryAfter)
		if b.Global || x.header.Get("X-Ratelimit-Global") != "" {
			c.limits.pause(globalBucket, o.wait)
		} else if !r.isCallback() {
			c.limits.pause(r.bucket(), o.wait)
		}
	}
	return o
}

// exchange is the transport of one attempt. It keeps the status and headers,
// which discordgo's errors lose for a 429 or a 502, and hides the headers from
// the library, which fails a call that worked if it cannot parse one. That also
// stops redirects from being followed with a token.
type exchange struct {
	transport http.RoundTripper
	status    int
	header    http.Header
}

func (x *exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := x.transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	x.status, x.header = resp.StatusCode, resp.Header
	bare := *resp
	bare.Header = nil
	return &bare, nil
}
