package playground

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
)

// link is one WebSocket connection to the gateway.
type link struct {
	conn      *websocket.Conn
	version   int
	handshake Handshake
	session   *session
	frames    window
	// A silent link sends nothing and ignores what it gets.
	silent bool

	queue     [][]byte
	closeCode int // sent after the queue
	wake      chan struct{}
}

// maxBacklog is how many frames a client may fall behind before it is dropped.
const maxBacklog = 100_000

func (l *link) send(frame []byte) {
	switch {
	case l.silent || l.closeCode != 0:
	case len(l.queue) >= maxBacklog:
		l.conn.Close()
	default:
		l.queue = append(l.queue, frame)
		l.wakeWriter()
	}
}

func (l *link) sendOp(op int, data any) {
	l.send(encode(object{"op": op, "d": data, "s": nil, "t": nil}))
}

func (l *link) wakeWriter() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	conn.SetReadLimit(1 << 20)
	query := r.URL.Query()
	l := &link{conn: conn, wake: make(chan struct{}, 1)}
	l.version, _ = strconv.Atoi(query.Get("v"))
	s.edit(func() {
		if s.closing.Err() != nil {
			conn.Close()
			return
		}
		s.stats.Dials++
		s.gateway.links[l] = struct{}{}
		if spoiled := s.gateway.spoiled; len(spoiled) > 0 {
			l.handshake, s.gateway.spoiled = spoiled[0], spoiled[1:]
		}
		l.silent = l.handshake.Silent
		switch {
		case l.version != 9 && l.version != 10 || query.Get("encoding") != "json" || query.Has("compress"):
			s.reject(l, 4012, "the stand-in speaks v9 and v10 in plain JSON, not "+r.URL.RawQuery)
		case l.handshake.ReconnectForHello:
			l.sendOp(opReconnect, nil)
			l.silent = true
		default:
			l.sendOp(opHello, object{"heartbeat_interval": s.opts.Heartbeat.Milliseconds()})
			l.silent = l.silent || l.handshake.SilentAfterHello
		}
		done := make(chan struct{})
		s.workers.Go(func() { s.write(l, done) })
		s.workers.Go(func() {
			defer close(done)
			s.read(l)
		})
	})
}

func (s *Server) read(l *link) {
	for {
		// The slack is for a loaded machine; an error shows in the read.
		_ = l.conn.SetReadDeadline(time.Now().Add(2*s.opts.Heartbeat + time.Minute))
		_, frame, err := l.conn.ReadMessage()
		s.edit(func() {
			if err == nil {
				if !l.silent && l.closeCode == 0 {
					s.handleFrame(l, frame)
				}
				return
			}
			if closed, ok := errors.AsType[*websocket.CloseError](err); ok &&
				(closed.Code == websocket.CloseNormalClosure || closed.Code == websocket.CloseGoingAway) {
				s.gateway.forget(l.session)
			}
			s.unlink(l)
		})
		if err != nil {
			return
		}
	}
}

func (s *Server) write(l *link, done <-chan struct{}) {
	for {
		select {
		case <-l.wake:
		case <-done:
			return
		}
		s.mu.Lock()
		queue, code := l.queue, l.closeCode
		l.queue = nil
		s.mu.Unlock()
		for _, frame := range queue {
			kind := websocket.TextMessage
			if frame[0] != '{' {
				kind = websocket.BinaryMessage
			}
			if l.conn.WriteMessage(kind, frame) != nil {
				return // the reader sees it too
			}
		}
		if code != 0 {
			// Closing the socket at once could reset it before the code is read.
			_ = l.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
			select {
			case <-done:
			case <-time.After(5 * time.Second):
				l.conn.Close()
			}
			return
		}
	}
}

// detach parts a connection from its session, which can then be resumed.
func (l *link) detach() {
	if n := l.session; n != nil && n.link == l {
		n.link, n.lost = nil, time.Now()
	}
}

func (s *Server) unlink(l *link) {
	l.detach()
	l.session, l.silent = nil, true
	l.conn.Close()
	delete(s.gateway.links, l)
}

func (s *Server) closeLink(l *link, code int) {
	if code == 4003 || code == 4004 || code == 4007 || code >= 4009 {
		s.gateway.forget(l.session)
	}
	l.detach()
	l.session, l.closeCode = nil, code
	l.wakeWriter()
}

func (s *Server) eachLink(do func(*link)) {
	s.edit(func() {
		for l := range s.gateway.links {
			do(l)
		}
	})
}

// DropGateway cuts every connection with no close frame. Sessions can resume.
func (s *Server) DropGateway() { s.eachLink(s.unlink) }

// CloseGateway closes every connection with a code. Sessions can resume if
// Discord allows that after this code.
func (s *Server) CloseGateway(code int) { s.eachLink(func(l *link) { s.closeLink(l, code) }) }

// RequestReconnect sends op 7. Events then wait for the resume.
func (s *Server) RequestReconnect() {
	s.eachLink(func(l *link) {
		l.sendOp(opReconnect, nil)
		l.detach()
	})
}

// RequestHeartbeat sends op 1, which a client must answer at once.
func (s *Server) RequestHeartbeat() { s.eachLink(func(l *link) { l.sendOp(opHeartbeat, nil) }) }

// InvalidateSessions sends op 9.
func (s *Server) InvalidateSessions(resumable bool) {
	s.eachLink(func(l *link) {
		l.sendOp(opInvalidSession, resumable)
		l.detach()
		if !resumable {
			s.gateway.forget(l.session)
			l.session = nil
		}
	})
}

// SilenceGateway leaves the present connections open, but sends nothing more
// on them, not even the acknowledgement of a heartbeat.
func (s *Server) SilenceGateway() {
	s.eachLink(func(l *link) {
		l.silent = true
		l.detach()
	})
}

// Handshake is what goes wrong as a gateway connection starts.
type Handshake struct {
	// ReconnectForHello sends op 7 in place of Hello, and ReconnectForReady in
	// answer to the identify or resume.
	ReconnectForHello, ReconnectForReady bool
	// Silent sends nothing at all, and SilentAfterHello only Hello.
	Silent, SilentAfterHello bool
	// CloseCode answers the identify or resume by closing with that code.
	CloseCode int
}

// SpoilHandshakes spoils the next connections, one for each argument.
func (s *Server) SpoilHandshakes(next ...Handshake) {
	s.edit(func() { s.gateway.spoiled = append(s.gateway.spoiled, next...) })
}
