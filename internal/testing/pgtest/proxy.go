package pgtest

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"io"
	"net"
	"sync"
	"testing"
)

// Proxy stands between a client and PostgreSQL, on loopback.
type Proxy struct {
	// URL reaches the same database through the proxy.
	URL string

	server  string
	workers sync.WaitGroup

	mu    sync.Mutex
	state state
	conns map[net.Conn]bool
	// longest, if set, is how much of a request with the mark passes before the proxy falls silent.
	longest int
	mark    []byte
}

type state int

const (
	passing state = iota
	cut
	silent
)

// NewProxy starts a proxy to the server of an address, and stops it at clean-up.
func NewProxy(t testing.TB, address string) *Proxy {
	t.Helper()
	u := parse(t, address)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{server: net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "5432")), conns: map[net.Conn]bool{}}
	u.Host = listener.Addr().String()
	p.URL = u.String()
	p.workers.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.workers.Go(func() { p.serve(client) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		p.Cut()
		p.workers.Wait()
	})
	return p
}

// Cut closes every connection, and each new one, like a server that has stopped.
func (p *Proxy) Cut() { p.enter(cut) }

// Silence drops all that is sent, like a broken network. The server is not even
// told that a client has closed its connection.
func (p *Proxy) Silence() { p.enter(silent) }

// SilenceWithin passes only the first n bytes of the next commit that is longer and
// holds a text, in a key or a value. Then it falls silent.
func (p *Proxy) SilenceWithin(n int, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Only a commit spells its bytes in hex.
	p.longest, p.mark = n, hex.AppendEncode(nil, []byte(text))
}

// Restore lets new connections through again. Those from before are closed.
func (p *Proxy) Restore() { p.enter(passing) }

func (p *Proxy) enter(next state) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = next
	if next != silent {
		for conn := range p.conns {
			conn.Close()
		}
		clear(p.conns)
	}
}

// admit registers a connection, unless the proxy is cut.
func (p *Proxy) admit(conn net.Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.state != cut {
		p.conns[conn] = true
	}
	return p.state != cut
}

func (p *Proxy) serve(client net.Conn) {
	defer client.Close()
	if !p.admit(client) {
		return
	}
	server, err := net.Dial("tcp", p.server)
	if err != nil {
		return
	}
	if !p.admit(server) {
		server.Close()
		return
	}
	p.workers.Go(func() { p.pump(valve{p, server, true}, client) })
	p.pump(valve{p, client, false}, server)
}

// pump copies until either end fails, which is how a connection ends, and then
// passes the end on.
func (p *Proxy) pump(to valve, from net.Conn) {
	_, _ = io.Copy(to, from)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.state == passing {
		to.conn.Close()
	}
}

// valve writes to a connection as much as the proxy's state lets through.
type valve struct {
	proxy    *Proxy
	conn     net.Conn
	toServer bool
}

func (v valve) Write(data []byte) (int, error) {
	p, n := v.proxy, len(data)
	p.mu.Lock()
	switch {
	case p.state == passing && v.toServer && p.longest > 0 && n > p.longest && bytes.Contains(data, p.mark):
		n, p.state, p.longest = p.longest, silent, 0
	case p.state == silent:
		n = 0
	}
	p.mu.Unlock()
	_, err := v.conn.Write(data[:n])
	return len(data), err
}
