package discord

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// openLibrary starts a discordgo session for one connection, and returns the
// far end of its socket, which is in memory. Told Hello, the session resumes
// from, or else identifies. Closing the socket ends it.
//
// A session is never used twice: it cannot be opened for a second after it
// closes, and its old heartbeat can close its new connection.
func openLibrary(token string, id, count int, from session) (*websocket.Conn, error) {
	s := newSession("Bot " + token)
	s.ShardID, s.ShardCount = id, count
	s.Identify.Intents = discordgo.IntentGuilds
	s.Identify.LargeThreshold = 50
	s.Identify.Presence.Status = string(discordgo.StatusOnline)
	s.Client = &http.Client{Transport: localGateway{}}

	if from.id != "" {
		// A session learns its id and sequence from READY alone. Given that in
		// place of Hello, it takes them in, fails to open, and resumes next time.
		socket, failed, err := open(s)
		if err != nil {
			return nil, err
		}
		err = socket.WriteJSON(struct {
			Sequence int64           `json:"s"`
			Event    string          `json:"t"`
			Data     discordgo.Ready `json:"d"`
		}{from.sequence, "READY", discordgo.Ready{SessionID: from.id}})
		socket.Close()
		<-failed
		if err != nil {
			return nil, err
		}
	}
	socket, _, err := open(s)
	return socket, err
}

// open runs s.Open against a pipe. The channel is closed when Open returns.
func open(s *discordgo.Session) (*websocket.Conn, <-chan struct{}, error) {
	near, far := net.Pipe()
	s.Dialer = &websocket.Dialer{
		NetDialContext: func(context.Context, string, string) (net.Conn, error) { return near, nil },
	}
	returned := make(chan struct{})
	go func() {
		defer close(returned)
		if s.Open() != nil { // the cause is known at the far end, which brought it about
			near.Close()
		}
	}()
	w := pipeResponse{conn: far, buffers: bufio.NewReadWriter(bufio.NewReader(far), bufio.NewWriter(far))}
	var socket *websocket.Conn
	request, err := http.ReadRequest(w.buffers.Reader)
	if err == nil {
		socket, err = new(websocket.Upgrader).Upgrade(w, request, nil)
	}
	if err != nil {
		far.Close()
		return nil, nil, fmt.Errorf("opening a discordgo session: %w", err)
	}
	return socket, returned, nil
}

// localGateway answers the library's question of where to connect. Any address
// will do, since its dialer leads to the pipe.
type localGateway struct{}

func (localGateway) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}

// pipeResponse lets the WebSocket upgrader take over a pipe.
type pipeResponse struct {
	conn    net.Conn
	buffers *bufio.ReadWriter
}

func (pipeResponse) Header() http.Header         { return http.Header{} }
func (pipeResponse) Write(p []byte) (int, error) { return len(p), nil }
func (pipeResponse) WriteHeader(int)             {}

func (w pipeResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) { return w.conn, w.buffers, nil }
