package discord

import (
	"crypto/ed25519"
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

func TestEndpoint(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	_, stranger, _ := ed25519.GenerateKey(nil)
	now := time.Unix(1_800_000_000, 0)
	var handled *chat.Interaction
	handler, err := Endpoint(hex.EncodeToString(public)+"\n", func() time.Time { return now }, nil, func(ix *chat.Interaction) {
		if handled = ix; ix.CustomID == "panic" {
			panic("a bug")
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	signed := func(key ed25519.PrivateKey, age time.Duration, body string) *http.Request {
		stamp := strconv.FormatInt(now.Add(-age).Unix(), 10)
		r := httptest.NewRequest(http.MethodPost, "/interactions", strings.NewReader(body))
		r.Header.Set("X-Signature-Timestamp", stamp)
		r.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(key, []byte(stamp+body))))
		return r
	}
	good := click("2", "a")
	altered := func(change func(*http.Request)) *http.Request {
		r := signed(private, 0, good)
		change(r)
		return r
	}
	for name, c := range map[string]struct {
		request *http.Request
		status  int
		kind    chat.Kind
	}{
		"ping":              {signed(private, 0, `{"type":1}`), 200, ""},
		"click":             {signed(private, 4*time.Minute, good), 202, chat.KindClick},
		"panic":             {signed(private, 0, click("2", "panic")), 202, chat.KindClick},
		"unreadable":        {signed(private, 0, `{"id":"2","token":"t","type":3}`), 202, chat.KindUnreadable},
		"signed junk":       {signed(private, 0, `junk`), 400, ""},
		"a stranger's ping": {signed(stranger, 0, `{"type":1}`), 401, ""},
		"stale":             {signed(private, 6*time.Minute, good), 401, ""},
		"from the future":   {signed(private, -6*time.Minute, good), 401, ""},
		"too big":           {signed(private, 0, good+strings.Repeat(" ", maxInteractionBytes)), 401, ""},
		"another body":      {altered(func(r *http.Request) { r.Body = signed(private, 0, good+" ").Body }), 401, ""},
		"another time":      {altered(func(r *http.Request) { r.Header.Set("X-Signature-Timestamp", "1800000001") }), 401, ""},
		"short signature":   {altered(func(r *http.Request) { r.Header.Set("X-Signature-Ed25519", "ab") }), 401, ""},
		"unsigned":          {altered(func(r *http.Request) { clear(r.Header) }), 401, ""},
		"GET":               {altered(func(r *http.Request) { r.Method = http.MethodGet }), 401, ""},
	} {
		handled = &chat.Interaction{Received: now}
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, c.request)
		if w.Code != c.status || handled.Kind != c.kind || !handled.Received.Equal(now) {
			t.Errorf("%s: status %d, handled %+v", name, w.Code, handled)
		}
		if w.Code == 200 && (w.Body.String() != `{"type":1}` || w.Header().Get("Content-Type") != "application/json") || w.Code == 202 && w.Body.Len() > 0 {
			t.Errorf("%s: answered %q with %v", name, w.Body, w.Header())
		}
	}
}

func TestEndpointRefusesABadKey(t *testing.T) {
	for _, key := range []string{"", "abcd", strings.Repeat("z", 64), strings.Repeat("a", 128)} {
		if _, err := Endpoint(key, time.Now, nil, nil); err == nil || !strings.Contains(err.Error(), "discord.public_key") {
			t.Errorf("%q: %v", key, err)
		}
	}
}
