package pgtest

import (
	"cmp"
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

// Silence keeps connections open and drops all that is sent, like a broken network.
func (p *Proxy) Silence() { p.enter(silent) }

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

func (p *Proxy) drop(conn net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.conns, conn)
	conn.Close()
}

func (p *Proxy) serve(client net.Conn) {
	defer p.drop(client)
	if !p.admit(client) {
		return
	}
	server, err := net.Dial("tcp", p.server)
	if err != nil {
		return
	}
	p.workers.Go(func() { p.pump(server, client) })
	p.pump(client, server)
}

// pump copies until either end fails, which is how a connection ends, and then
// passes the end on.
func (p *Proxy) pump(to, from net.Conn) {
	_, _ = io.Copy(valve{p, to}, from)
	to.Close()
}

// valve writes to a connection, except while the proxy is silent.
type valve struct {
	proxy *Proxy
	conn  net.Conn
}

func (v valve) Write(data []byte) (int, error) {
	v.proxy.mu.Lock()
	dropped := v.proxy.state == silent
	v.proxy.mu.Unlock()
	if dropped {
		return len(data), nil
	}
	return v.conn.Write(data)
}
