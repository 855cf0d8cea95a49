package discord

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"github.com/parlor/parlor/internal/chat"
)

const (
	maxInteractionBytes = 256 << 10
	// signatureWindow bounds replays, and allows for clocks that disagree.
	signatureWindow = 5 * time.Minute
)

// Endpoint receives interactions over HTTP in place of the gateway. Whatever is
// not a POST of at most 256 KiB, signed by Discord within five minutes of now,
// gets 401. handle must block until it has answered through Respond; the request
// then gets 202.
func Endpoint(publicKeyHex string, now func() time.Time, log *slog.Logger, handle func(*chat.Interaction)) (http.Handler, error) {
	key, err := hex.DecodeString(strings.TrimSpace(publicKeyHex))
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("discord.public_key must be the 64 hex digits on the General Information page of Discord's developer portal")
	}
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		received := now()
		body, ok := verify(w, r, key, received)
		if !ok {
			http.Error(w, "invalid request signature", http.StatusUnauthorized)
			return
		}
		var wire wireInteraction
		err := json.Unmarshal(body, &wire)
		if wire.Type == discordgo.InteractionPing {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"type":1}`) // Discord pings again if this is lost
			return
		}
		ix := wire.interaction(err, received, log)
		if ix == nil {
			http.Error(w, "not an interaction", http.StatusBadRequest)
			return
		}
		defer w.WriteHeader(http.StatusAccepted)
		defer recoverPanic(log, "interaction")
		handle(ix)
	}), nil
}

// verify returns the body if Discord signed it. The library's own check reads a
// body of any size, and takes a timestamp of any age.
func verify(w http.ResponseWriter, r *http.Request, key ed25519.PublicKey, now time.Time) ([]byte, bool) {
	signature, err := hex.DecodeString(r.Header.Get("X-Signature-Ed25519"))
	if r.Method != http.MethodPost || err != nil || len(signature) != ed25519.SignatureSize {
		return nil, false
	}
	stamp := r.Header.Get("X-Signature-Timestamp")
	unix, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || now.Sub(time.Unix(unix, 0)).Abs() > signatureWindow {
		return nil, false
	}
	signed, err := io.ReadAll(io.MultiReader(strings.NewReader(stamp), http.MaxBytesReader(w, r.Body, maxInteractionBytes)))
	if err != nil || !ed25519.Verify(key, signed, signature) {
		return nil, false
	}
	return signed[len(stamp):], true
}
