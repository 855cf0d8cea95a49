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
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
	"github.com/gorilla/websocket"
)

// The gateway's opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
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

// connection is one socket to the gateway, over which it sends the only three
// frames that Parlor needs: Identify, Resume and Heartbeat.
//
// A discordgo.Session cannot do this job. It deadlocks on an early op 7 or 11,
// answers op 9 with an unpaced Identify, hides close codes once it is open, and
// closes with a code that voids the session.
type connection struct {
	*shard
	address string
	// handshakeDone is called when the handshake has succeeded or failed.
	handshakeDone func()

	socket   *websocket.Conn
	writing  sync.Mutex
	interval time.Duration // between heartbeats; 0 until Hello
	beats    *time.Ticker  // stopped until the handshake has succeeded
	readyAt  time.Time
	sequence atomic.Int64 // of the latest event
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
func (c *connection) run(ctx context.Context) error {
	defer c.handshakeDone()
	if err := c.dial(ctx); err != nil {
		return err
	}
	defer c.socket.Close()
	if c.session.id != "" {
		c.sequence.Store(c.session.sequence)
	}
	c.beats = time.NewTicker(time.Hour)
	c.beats.Stop()
	ended := make(chan struct{})
	var heart sync.WaitGroup
	heart.Go(func() { c.keepBeating(ended) })
	stop := context.AfterFunc(ctx, func() { c.hangUp(websocket.CloseNormalClosure) })
	err := c.read()
	if stop() {
		c.hangUp(websocket.CloseServiceRestart) // any code but 1000 and 1001 keeps the session
	}
	close(ended)
	heart.Wait()
	c.session.sequence = c.sequence.Load()
	if !c.readyAt.IsZero() {
		c.setReady(false)
	}
	return err
}

func (c *connection) dial(ctx context.Context) error {
	u, err := url.Parse(c.address)
	if err != nil {
		return fmt.Errorf("the gateway's address: %w", err)
	}
	u.RawQuery = "v=" + apiVersion + "&encoding=json"
	// The dialer heeds ctx only until it has a connection.
	stop := func() bool { return false }
	dialer := websocket.Dialer{
		Proxy: c.transport.Proxy, HandshakeTimeout: c.waits.handshake, ReadBufferSize: 16 << 10,
		NetDialContext: func(dialCtx context.Context, network, address string) (net.Conn, error) {
			conn, err := c.transport.DialContext(dialCtx, network, address)
			if err == nil {
				stop = context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	c.socket, _, err = dialer.DialContext(ctx, u.String(), http.Header{"User-Agent": {userAgent}}) //nolint:bodyclose // the dialer closes it
	stop()
	if err != nil {
		return err
	}
	c.socket.SetReadLimit(maxFrameBytes)
	c.socket.SetCloseHandler(func(int, string) error { return nil }) // echoing a 1000 or 1001 would void the session
	return nil
}

func (c *connection) hangUp(code int) {
	// The link may be dead already, and is closed either way.
	_ = c.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(250*time.Millisecond))
	c.socket.Close()
}

// write sends a frame. A failure is left for read to notice, which may yet find
// a close code.
func write[T any](c *connection, op int, data T) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.socket.SetWriteDeadline(time.Now().Add(c.waits.handshake))
	_ = c.socket.WriteJSON(struct {
		Op   int `json:"op"`
		Data T   `json:"d"`
	}{op, data})
}

// greet answers Hello: it resumes the shard's session, or else starts one.
func (c *connection) greet() {
	token := "Bot " + c.token
	if c.session.id != "" {
		write(c, opResume, struct {
			Token     string `json:"token"`
			SessionID string `json:"session_id"`
			Sequence  int64  `json:"seq"`
		}{token, c.session.id, c.session.sequence})
		return
	}
	identify := discordgo.Identify{
		Token: token, Intents: discordgo.IntentGuilds, LargeThreshold: 50,
		Properties: discordgo.IdentifyProperties{OS: runtime.GOOS, Browser: "parlor", Device: "parlor"},
		Presence:   discordgo.GatewayStatusUpdate{Status: string(discordgo.StatusOnline)},
	}
	if c.count > 1 {
		identify.Shard = &[2]int{c.id, c.count}
	}
	write(c, opIdentify, identify)
}

func (c *connection) beat() {
	var latest *int64 // null before the first event
	if sequence := c.sequence.Load(); sequence > 0 {
		latest = &sequence
	}
	write(c, opHeartbeat, latest)
}

func (c *connection) keepBeating(ended <-chan struct{}) {
	for {
		select {
		case <-c.beats.C:
			c.beat()
		case <-ended:
			return
		}
	}
}

func (c *connection) read() error {
	if err := c.expectWithin(c.waits.handshake); err != nil {
		return err
	}
	var buffer bytes.Buffer
	for {
		_, message, err := c.socket.NextReader()
		if err != nil {
			return err
		}
		if buffer.Reset(); buffer.Cap() > keptBytes {
			buffer = bytes.Buffer{}
		}
		if _, err := buffer.ReadFrom(message); err != nil {
			return err
		}
		if err := c.receive(buffer.Bytes()); err != nil {
			return err
		}
	}
}

// expectWithin sets how long the next sign of life may take.
func (c *connection) expectWithin(d time.Duration) error {
	return c.socket.SetReadDeadline(time.Now().Add(d))
}

func (c *connection) receive(data []byte) error {
	var f frame
	// Only in an interaction is a field of another type a fault: other events use
	// the same names differently.
	err := json.Unmarshal(data, &f)
	if isBroken(err) {
		c.log.Warn("skipped a gateway frame that is not JSON", "shard", c.id)
		return nil
	}
	switch f.Op {
	case opDispatch:
		if f.Sequence > c.sequence.Load() {
			c.sequence.Store(f.Sequence)
		}
		if f.Event == "READY" || f.Event == "RESUMED" {
			return c.ready(&f)
		}
		c.dispatch(&f, err)
	case opHello:
		if c.interval != 0 {
			return nil
		}
		if c.interval = seconds(f.Data.Interval / 1000); c.interval < time.Millisecond {
			return errors.New("the gateway's Hello has no heartbeat interval")
		}
		c.greet()
	case opHeartbeat:
		if c.interval != 0 {
			c.beat()
		}
	case opHeartbeatAck:
		if !c.readyAt.IsZero() {
			// The next beat is due in one interval, and its ACK before the one after.
			return c.expectWithin(2 * c.interval)
		}
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		var resumable struct{ D bool }
		if json.Unmarshal(data, &resumable) != nil || !resumable.D {
			c.session = session{}
		}
		return errInvalidated
	}
	return nil
}

func (c *connection) ready(f *frame) error {
	if !c.readyAt.IsZero() || c.interval == 0 {
		return nil
	}
	if f.Event == "READY" {
		c.session = session{id: f.Data.SessionID, url: cmp.Or(f.Data.ResumeURL, c.address)}
	}
	c.readyAt = time.Now()
	c.handshakeDone()
	c.log.Debug("connected to the gateway", "shard", c.id, "event", f.Event)
	c.setReady(true)
	c.beat()
	c.beats.Reset(c.interval)
	return c.expectWithin(2 * c.interval)
}

func (c *connection) dispatch(f *frame, decodeErr error) {
	defer recoverPanic(c.log, f.Event)
	d, on := &f.Data, c.events
	switch {
	case f.Event == "INTERACTION_CREATE" && on.Interaction != nil:
		if ix := d.interaction(decodeErr, time.Now(), c.log); ix != nil {
			on.Interaction(ix)
		}
	case !isID(d.ID) || d.Unavailable:
	case (f.Event == "CHANNEL_DELETE" || f.Event == "THREAD_DELETE") && on.ChannelGone != nil:
		on.ChannelGone(d.GuildID, d.ID)
	case f.Event == "GUILD_DELETE" && on.GuildLeft != nil:
		on.GuildLeft(d.ID)
	}
}
