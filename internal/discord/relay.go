package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/parlor/parlor/internal/ops/quickjson"
)

// The gateway's opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	maxFrameBytes = 64 << 20 // a large server's GUILD_CREATE is a few MiB
	keptBytes     = 64 << 10 // of the read buffer, between frames
)

var (
	errReconnect   = errors.New("asked to reconnect")
	errInvalidated = errors.New("the session was invalidated")
)

// relay is one connection to the gateway. A discordgo session identifies or
// resumes and keeps the heartbeat over it, but hears only the frames that it
// needs for that. It would deadlock on an early op 7 or 11, answer op 9 with an
// unpaced identify, hide close codes, void the session when the link drops, and
// decode each interaction several times over.
type relay struct {
	*shard
	address string
	// settled is called when the handshake has succeeded or failed.
	settled func()

	socket   *websocket.Conn // to Discord
	library  *websocket.Conn
	interval time.Duration // between heartbeats; 0 until Hello
	readyAt  time.Time
	sequence atomic.Int64
}

// frame has room for every event that is read, so that each is decoded once.
type frame struct {
	Op       int    `json:"op"`
	Sequence int64  `json:"s"`
	Event    string `json:"t"`
	Data     struct {
		wireInteraction
		Interval    float64 `json:"heartbeat_interval"` // ms
		SessionID   string  `json:"session_id"`
		ResumeURL   string  `json:"resume_gateway_url"`
		Unavailable bool    `json:"unavailable"`
	} `json:"d"`
}

// run returns why the connection ended, which is never nil.
func (r *relay) run(ctx context.Context) error {
	defer r.settled()
	if err := r.dial(ctx); err != nil {
		return err
	}
	defer r.socket.Close()
	if r.session.id != "" {
		r.sequence.Store(r.session.sequence)
	}
	library, err := openLibrary(r.token, r.id, r.count, r.session)
	if err != nil {
		return err
	}
	r.library = library

	var writer sync.WaitGroup
	writer.Go(r.write)
	stop := context.AfterFunc(ctx, func() { r.hangUp(websocket.CloseNormalClosure) })
	err = r.read()
	if stop() {
		r.hangUp(websocket.CloseServiceRestart) // any code but 1000 and 1001 keeps the session
	}
	writer.Wait()
	r.session.sequence = r.sequence.Load()
	if !r.readyAt.IsZero() {
		r.setReady(false)
	}
	return err
}

func (r *relay) dial(ctx context.Context) error {
	u, err := url.Parse(r.address)
	if err != nil {
		return fmt.Errorf("the gateway's address: %w", err)
	}
	u.RawQuery = "v=" + apiVersion + "&encoding=json"
	// The dialer heeds ctx only until it has a connection.
	stop := func() bool { return false }
	dialer := websocket.Dialer{
		Proxy: r.transport.Proxy, HandshakeTimeout: r.waits.handshake, ReadBufferSize: 16 << 10,
		NetDialContext: func(dialCtx context.Context, network, address string) (net.Conn, error) {
			conn, err := r.transport.DialContext(dialCtx, network, address)
			if err == nil {
				stop = context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	r.socket, _, err = dialer.DialContext(ctx, u.String(), http.Header{"User-Agent": {userAgent}}) //nolint:bodyclose // the dialer closes it
	stop()
	if err != nil {
		return err
	}
	r.socket.SetReadLimit(maxFrameBytes)
	r.socket.SetCloseHandler(func(int, string) error { return nil }) // echoing a 1000 or 1001 would void the session
	return nil
}

func (r *relay) hangUp(code int) {
	// The link may be dead already, and is closed either way.
	_ = r.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(250*time.Millisecond))
	r.socket.Close()
	r.library.Close()
}

// write passes on what the library sends, until either end closes. A failed
// write is left for read to notice, which may yet find a close code.
func (r *relay) write() {
	for {
		_, data, err := r.library.ReadMessage()
		if err != nil {
			return
		}
		var f struct{ Op int }
		if quickjson.Unmarshal(data, &f) == nil && f.Op == opHeartbeat {
			data = r.heartbeat()
		}
		_ = r.socket.WriteMessage(websocket.TextMessage, data)
	}
}

// heartbeat counts the events that the library was spared.
func (r *relay) heartbeat() []byte {
	if sequence := r.sequence.Load(); sequence > 0 {
		return fmt.Appendf(nil, `{"op":%d,"d":%d}`, opHeartbeat, sequence)
	}
	return fmt.Appendf(nil, `{"op":%d,"d":null}`, opHeartbeat)
}

func (r *relay) read() error {
	if err := r.expectWithin(r.waits.handshake); err != nil {
		return err
	}
	var buffer bytes.Buffer
	for {
		_, message, err := r.socket.NextReader()
		if err != nil {
			return err
		}
		if buffer.Reset(); buffer.Cap() > keptBytes {
			buffer = bytes.Buffer{}
		}
		if _, err := buffer.ReadFrom(message); err != nil {
			return err
		}
		if err := r.receive(buffer.Bytes()); err != nil {
			return err
		}
	}
}

// expectWithin sets how long the next sign of life may take.
func (r *relay) expectWithin(d time.Duration) error {
	return r.socket.SetReadDeadline(time.Now().Add(d))
}

func (r *relay) receive(data []byte) error {
	var f frame
	// Only in an interaction is a field of another type a fault: other events use
	// the same names differently.
	err := quickjson.Unmarshal(data, &f)
	if _, broken := errors.AsType[*quickjson.SyntaxError](err); broken {
		r.log.Warn("skipped a gateway frame that is not JSON", "shard", r.id)
		return nil
	}
	switch f.Op {
	case opDispatch:
		if f.Sequence > r.sequence.Load() {
			r.sequence.Store(f.Sequence)
		}
		if f.Event == "READY" || f.Event == "RESUMED" {
			return r.ready(&f)
		}
		r.dispatch(&f, err)
	case opHello:
		if r.interval != 0 {
			return nil
		}
		if r.interval = seconds(f.Data.Interval / 1000); r.interval < time.Millisecond {
			return errors.New("the gateway's Hello has no heartbeat interval")
		}
		return r.tell(`{"op":%d,"d":{"heartbeat_interval":%d}}`, opHello, r.interval.Milliseconds())
	case opHeartbeat:
		if r.interval != 0 {
			return r.tell(`{"op":%d}`, opHeartbeat)
		}
	case opHeartbeatAck:
		if !r.readyAt.IsZero() {
			// The next beat is due in one interval, and its ACK before the one after.
			return errors.Join(r.expectWithin(2*r.interval), r.tell(`{"op":%d}`, opHeartbeatAck))
		}
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		var resumable struct{ D bool }
		if quickjson.Unmarshal(data, &resumable) != nil || !resumable.D {
			r.session = session{}
		}
		return errInvalidated
	}
	return nil
}

// tell sends the library a frame.
func (r *relay) tell(format string, args ...any) error {
	return r.library.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...))
}

func (r *relay) ready(f *frame) error {
	if !r.readyAt.IsZero() || r.interval == 0 {
		return nil
	}
	if f.Event == "READY" {
		r.session = session{id: f.Data.SessionID, url: cmp.Or(f.Data.ResumeURL, r.address)}
	}
	r.readyAt = time.Now()
	r.settled()
	r.log.Debug("connected to the gateway", "shard", r.id, "event", f.Event)
	r.setReady(true)
	// Any event ends the library's Open, and starts its heartbeat.
	return errors.Join(r.expectWithin(2*r.interval), r.tell(`{"op":%d,"t":"RESUMED","d":{}}`, opDispatch))
}

func (r *relay) dispatch(f *frame, decodeErr error) {
	defer survive(r.log, f.Event)
	d, on := &f.Data, r.events
	switch {
	case f.Event == "INTERACTION_CREATE" && on.Interaction != nil:
		if ix := d.interaction(decodeErr, time.Now(), r.log); ix != nil {
			on.Interaction(ix)
		}
	case !isID(d.ID) || d.Unavailable:
	case (f.Event == "CHANNEL_DELETE" || f.Event == "THREAD_DELETE") && on.ChannelGone != nil:
		on.ChannelGone(d.GuildID, d.ID)
	case f.Event == "GUILD_DELETE" && on.GuildLeft != nil:
		on.GuildLeft(d.ID)
	}
}
