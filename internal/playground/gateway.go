package playground

import (
	"bytes"
	"compress/zlib"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Gateway opcodes.
const (
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	identifyQuota     = 1000
	identifyPace      = 5 * time.Second
	guildsIntent      = 1
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	maxShardGuilds    = 2500
	// replayLimit is how many events a session keeps for a resume, and
	// resumeWithin for how long after its connection is lost.
	replayLimit  = 4096
	resumeWithin = 3 * time.Minute
)

type gateway struct {
	links      map[*link]struct{}
	sessions   []*session
	identified map[int]time.Time // by concurrency key
	spoiled    []Handshake
}

// session outlives a connection, and gathers events while it has none.
type session struct {
	id                     string
	shard, shards, intents int
	seq                    int
	replay                 [][]byte // the frames up to seq
	link                   *link
	lost                   time.Time
}

func (n *session) serves(g *Guild) bool {
	if g == nil {
		return n.shard == 0
	}
	id, _ := strconv.ParseUint(g.ID, 10, 64)
	return int(id>>timeShift%uint64(n.shards)) == n.shard
}

func (n *session) record(event string, data []byte) []byte {
	n.seq++
	frame := fmt.Appendf(make([]byte, 0, len(data)+64), `{"op":0,"t":"%s","s":%d,"d":%s}`, event, n.seq, data)
	n.replay = appendCapped(n.replay, frame, replayLimit)
	return frame
}

func (n *session) emit(event string, data []byte) {
	if frame := n.record(event, data); n.link != nil {
		n.link.send(frame)
	}
}

// publish sends an event to the sessions of a server's shard, or shard 0 for
// a DM, that have the intent. It returns how many there are.
func (w *gateway) publish(g *Guild, intent int, event string, data []byte) int {
	reached := 0
	for _, n := range w.sessions {
		if n.intents&intent == intent && n.serves(g) {
			n.emit(event, data)
			reached++
		}
	}
	return reached
}

func (g *Guild) announce(event string, data any) {
	if len(g.s.gateway.sessions) > 0 && g.hasBot() {
		g.s.gateway.publish(g, guildsIntent, event, encode(data))
	}
}

// coverage counts the connected sessions, and says whether they make up every
// shard.
func (w *gateway) coverage() (connected int, whole bool) {
	up := map[int]bool{}
	for _, n := range w.sessions {
		if n.link != nil {
			connected++
			up[n.shard] = true
			whole = len(up) >= n.shards
		}
	}
	return connected, whole
}

func (w *gateway) forget(n *session) {
	w.sessions = slices.DeleteFunc(w.sessions, func(other *session) bool { return other == n })
}

func (s *Server) identifiesLeft() int {
	return max(0, identifyQuota-s.opts.IdentifiesUsed-s.stats.Identifies)
}

// handleFrame acts on what a client sent.
func (s *Server) handleFrame(l *link, raw []byte) {
	var frame struct {
		Op int
		D  json.RawMessage
	}
	switch {
	case len(raw) > 4096 || json.Unmarshal(raw, &frame) != nil:
		s.reject(l, 4002, "a frame is not JSON of at most 4096 bytes")
	case !s.opts.NoRateLimits && !l.frames.take(frameRate):
		s.reject(l, 4008, "more than 120 frames came in a minute")
	case frame.Op == opHeartbeat:
		s.stats.Heartbeats++
		l.sendOp(opHeartbeatAck, nil)
	case frame.Op == opIdentify || frame.Op == opResume:
		s.authenticate(l, frame.Op, frame.D)
	case frame.Op != opPresence:
		s.reject(l, 4001, fmt.Sprintf("opcode %d is unknown", frame.Op))
	case l.session == nil:
		s.reject(l, 4003, "a presence came before the identify")
	}
}

// reject closes a connection over something that only a faulty bot sends.
func (s *Server) reject(l *link, code int, why string) {
	s.violate(Invalid, "gateway: closed with %d: %s", code, why)
	s.closeLink(l, code)
}

// login is the data of an identify or a resume.
type login struct {
	Token      string
	Intents    *int
	Properties map[string]string
	Shard      *[2]int
	Compress   bool
	SessionID  string `json:"session_id"`
	Seq        int
}

func (s *Server) authenticate(l *link, op int, data []byte) {
	var in login
	switch {
	case json.Unmarshal(data, &in) != nil:
		s.reject(l, 4002, "an identify or resume cannot be read")
	case l.session != nil:
		s.reject(l, 4005, "the connection has a session already")
	case strings.TrimPrefix(in.Token, "Bot ") != Token:
		s.closeLink(l, 4004)
	case l.handshake.CloseCode != 0:
		s.closeLink(l, l.handshake.CloseCode)
	case l.handshake.ReconnectForReady:
		l.sendOp(opReconnect, nil)
	case op == opResume:
		s.resume(l, in)
	default:
		s.identify(l, in)
	}
}

func (s *Server) identify(l *link, in login) {
	shard := valueOr(in.Shard, [2]int{0, 1})
	key := shard[0] % s.opts.MaxConcurrency
	switch {
	case in.Intents == nil || *in.Intents < 0 || len(in.Properties) == 0:
		s.reject(l, 4013, "an identify needs intents and properties")
	case *in.Intents&privilegedIntents != 0:
		s.reject(l, 4014, "a privileged intent was asked for")
	case shard[0] < 0 || shard[0] >= shard[1]:
		s.reject(l, 4010, fmt.Sprintf("there is no shard %v", shard))
	case len(s.guilds) > maxShardGuilds*shard[1]:
		s.closeLink(l, 4011)
	case s.identifiesLeft() == 0:
		s.reject(l, 4004, "the day's identifies are used up, for which Discord resets the token")
	case !s.opts.NoRateLimits && time.Since(s.gateway.identified[key]) < identifyPace:
		s.stats.HastyIdentifies++
		l.sendOp(opInvalidSession, false)
	default:
		s.stats.Identifies++
		s.gateway.identified[key] = time.Now()
		s.openSession(&session{id: rand.Text(), shard: shard[0], shards: shard[1], intents: *in.Intents, link: l}, in.Compress)
	}
}

func (s *Server) openSession(n *session, compress bool) {
	n.link.session = n
	s.gateway.sessions = append(slices.DeleteFunc(s.gateway.sessions, func(old *session) bool {
		return old.link == nil && (old.shard == n.shard || old.shards != n.shards)
	}), n)

	var guilds []*Guild
	stubs := []object{}
	for _, g := range s.guilds {
		if g.hasBot() && n.serves(g) {
			guilds, stubs = append(guilds, g), append(stubs, object{"id": g.ID, "unavailable": true})
		}
	}
	ready := n.record("READY", encode(object{
		"v": n.link.version, "user": s.Bot.wire(), "guilds": stubs, "session_id": n.id, "shard": []int{n.shard, n.shards},
		"resume_gateway_url": s.gatewayURL() + "/resume", "application": object{"id": s.Bot.ID, "flags": 0},
	}))
	if compress {
		ready = deflate(ready)
	}
	n.link.send(ready)
	if n.intents&guildsIntent != 0 {
		for _, g := range guilds {
			n.emit("GUILD_CREATE", encode(g.wireInFull()))
		}
	}
}

func deflate(frame []byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(frame) // a Buffer takes everything
	w.Close()
	return packed.Bytes()
}

func (s *Server) resume(l *link, in login) {
	i := slices.IndexFunc(s.gateway.sessions, func(n *session) bool { return n.id == in.SessionID })
	if i < 0 {
		l.sendOp(opInvalidSession, false)
		return
	}
	n := s.gateway.sessions[i]
	if n.link != nil {
		s.unlink(n.link)
	}
	switch missed := n.seq - in.Seq; {
	case missed < 0:
		s.gateway.forget(n)
		s.reject(l, 4007, "a resume names an event that was never sent")
	case missed > len(n.replay) || time.Since(n.lost) > resumeWithin:
		s.gateway.forget(n)
		l.sendOp(opInvalidSession, false)
	default:
		s.stats.Resumes++
		n.link, l.session = l, n
		for _, frame := range n.replay[len(n.replay)-missed:] {
			l.send(frame)
		}
		n.emit("RESUMED", []byte("{}"))
	}
}
