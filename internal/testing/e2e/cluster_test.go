package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/testing/pgtest"
)

// newCluster is a site whose processes share a PostgreSQL store.
func newCluster(t *testing.T, options playground.Options) *site {
	t.Helper()
	s := newSite(t, options)
	s.storage = config.Storage{URL: pgtest.URL(t)}
	s.env = append(s.env, "PARLOR_STORAGE_URL="+s.storage.URL, "PARLOR_HTTP_LISTEN=127.0.0.1:0")
	return s
}

func (p *process) url() string {
	p.t.Helper()
	return "http://" + p.says(`"serving HTTP" address=(\S+)\n`)
}

// endpoint starts a process that takes interactions over HTTP.
func (s *site) endpoint(env ...string) *process {
	s.t.Helper()
	return s.launch(append(env, "PARLOR_DISCORD_PUBLIC_KEY="+s.PublicKey()))
}

// balance sends interactions to processes in turn.
func (s *site) balance(all ...*process) {
	s.t.Helper()
	var urls []string
	for _, p := range all {
		urls = append(urls, p.url()+"/interactions")
		if err := s.CheckEndpoint(s.t.Context(), urls[len(urls)-1]); err != nil {
			s.t.Fatal(err)
		}
	}
	if err := s.SetEndpoints(urls...); err != nil {
		s.t.Fatal(err)
	}
	s.Ready() // a slow start leaves the commands to be registered afterwards
}

// metric sums a counter over processes.
func metric(name string, all ...*process) (sum int) {
	for _, p := range all {
		_, page := fetch(p.t, p.url()+"/metrics")
		if found := regexp.MustCompile(`\n` + regexp.QuoteMeta(name) + ` (\d+)\n`).FindStringSubmatch(page); found != nil {
			n, _ := strconv.Atoi(found[1]) // these are digits
			sum += n
		}
	}
	return sum
}

const clicksDone = `parlor_interactions_total{kind="click",outcome="done"}`

func matchNow(tx *records.Tx) records.Instant {
	return records.Instant(time.Now().UnixMilli()).Add(-records.UptimeKey.Get(tx).Down.Duration())
}

// hasten changes the times of matches, all in one commit.
func (s *site) hasten(boards []playtest.Message, change func(m *records.Match, now records.Instant)) {
	s.t.Helper()
	s.inStore(func(tx *records.Tx) {
		now := matchNow(tx)
		for _, board := range boards {
			m := matchOf(board).Get(tx)
			before := m.Entries()
			change(m, now)
			records.SaveMatch(tx, m, before)
		}
	})
}

func TestServersOnDifferentShardsPlayEachOther(t *testing.T) {
	options := playtest.Relaxed()
	options.Shards, options.MaxConcurrency = 2, 2
	s := newCluster(t, options)
	var shards []*process
	for id := range 2 {
		shards = append(shards, s.launch([]string{"PARLOR_DISCORD_SHARD_COUNT=2", fmt.Sprint("PARLOR_DISCORD_SHARD_IDS=", id)}))
	}
	s.Ready()
	invitation := invite(s.Alex, "me")
	s.recorded(invitation)
	first, second := join(s.Alex, s.Kai, invitation)
	s.recorded(first.board, second.board)
	for i, cell := range []int{1, 4, 2, 5, 3} {
		mover := []seat{first, second}[i%2]
		mark(mover.Person, mover.Here.WaitOn(mover.board, showing(i)), cell).Public()
	}
	for _, side := range []seat{first, second} {
		if side.Here.WaitOn(side.board, playtest.Has("wins")); len(side.Here.Messages()) != 1 {
			t.Errorf("a channel holds:\n%s", side.Here)
		}
	}
	eventually(t, "each process has counted its own server's clicks", func() bool {
		return metric(clicksDone, shards[0])*metric(clicksDone, shards[1]) == 3*2
	})
	s.requireTally(s.stored(first.board).Sides[0].Guild, first.ID, stats.Tally{Won: 1})
}

func TestTwoProcessesShareClicksDeadlinesAndTheBotsMoves(t *testing.T) {
	s := newCluster(t, playtest.Relaxed())
	a, b := s.endpoint(), s.endpoint()
	s.balance(a, b)
	if board := challenge(s.Alex, s.Sam, 1, 4, 2, 5, 3); !board.Has("**Alex** wins") || len(s.General.Messages()) != 1 {
		t.Errorf("the channel holds:\n%s", s.General)
	}
	eventually(t, "each process has counted three clicks", func() bool { return metric(clicksDone, a) == 3 && metric(clicksDone, b) == 3 })

	// Both processes find all of these due at the same moment.
	var stalled, watched []playtest.Message
	for range 6 {
		stalled = append(stalled, challenge(s.Riley.In(s.Games), s.Jordan, 1, 4))
	}
	for i := range 3 {
		watcher := s.Kai
		watcher.Person = s.AddPerson(fmt.Sprint("watcher", i), s.Away)
		watched = append(watched, watcher.Slash("mastermind role:watch").Public())
	}
	s.hasten(watched, func(m *records.Match, now records.Instant) {
		m.Pause = records.ToMillis(200 * time.Millisecond)
		for i := range m.Turns {
			m.Turns[i].Think = now.Add(1500 * time.Millisecond)
		}
	})
	s.hasten(stalled, func(m *records.Match, now records.Instant) { m.Turns[0].Warn = now.Add(1500 * time.Millisecond) })
	eventually(t, "Riley is warned", func() bool { return len(s.Riley.Pings()) >= len(stalled) })
	s.hasten(stalled, func(m *records.Match, now records.Instant) { m.Turns[0].Deadline = now.Add(1500 * time.Millisecond) })

	for _, board := range stalled {
		s.Games.WaitOn(board, playtest.Has("**Riley** ran out of time"))
	}
	for _, board := range watched {
		s.Lobby.WaitOn(board, func(m playtest.Message) bool { _, over := m.Control("Play again"); return over })
		if side := s.stored(board).Sides[0]; side.Step != side.Score || side.Step == 0 {
			t.Errorf("the bot made %d moves, and the game has %d guesses", side.Step, side.Score)
		}
	}
	timedOut := metric(`parlor_matches_finished_total{cause="timed-out",game="tictactoe"}`, a, b)
	solved := metric(`parlor_matches_finished_total{cause="played",game="mastermind"}`, a, b)
	a.stop()
	b.stop()
	if pings := len(s.Riley.Pings()); timedOut != len(stalled) || pings != len(stalled) || solved != len(watched) {
		t.Errorf("there were %d timeouts, %d warnings and %d codes broken", timedOut, pings, solved)
	}
	s.requireTally(s.Home.ID, s.Riley.ID, stats.Tally{Lost: len(stalled)})
}

func TestTheSurvivorFinishesAKilledProcessesWork(t *testing.T) {
	s := newCluster(t, playtest.Relaxed())
	doomed, survivor := s.endpoint(), s.endpoint()
	s.balance(doomed)
	stalled := challenge(s.Riley.In(s.Games), s.Jordan, 1, 4)
	mover, other := across(s.Alex, s.Kai, "me")
	noor := s.Noor.In(s.Arena)
	versusBot := s.Arena.WaitOn(noor.Slash("connect4 difficulty:expert").Public(), playtest.Has(noor.Name()+"** to move"))
	thoughts := func() int { m := s.stored(versusBot); return m.Sides[1-m.Home].Step }
	drops := func() int { m := s.stored(versusBot); return m.Sides[m.Home].Step }
	before := thoughts()
	survivor.url()
	s.recorded(stalled, mover.board, other.board, versusBot)

	// The bot thinks only once the click is answered.
	held, release := s.hold(func(c playground.Call) bool { return c.ChannelID == other.Here.ID || c.ChannelID == s.Arena.ID })
	mark(mover.Person, mover.board, 5).Public()
	<-held
	s.send(noor.Person.Click(versusBot, versusBot.Controls()[0].CustomID)).Excuse()
	for c := <-held; c.Route != playground.RouteCallback; {
		c = <-held
	}
	// On a slow machine that callback is only an acknowledgement.
	eventually(t, "Noor's move is stored", func() bool { return drops() == 1 })
	doomed.kill()
	release()
	if thoughts() != before || !showing(0)(s.Latest(other.board)) {
		t.Fatal("the kill came too late")
	}
	s.hasten([]playtest.Message{stalled}, func(m *records.Match, now records.Instant) { m.Turns[0].Deadline = now.Add(time.Second) })

	s.Games.WaitOn(stalled, playtest.Has("**Riley** ran out of time"))
	other.Here.WaitOn(other.board, showing(1))
	s.Arena.WaitOn(versusBot, func(m playtest.Message) bool {
		return m.Content != versusBot.Content && m.Has(noor.Name()+"** to move")
	})
	if got := thoughts() - before; got != 1 {
		t.Errorf("the bot replied %d times", got)
	}
	s.balance(survivor)
	mark(other.Person, other.board, 1).Public()
	mover.Here.WaitOn(mover.board, showing(2))
}

func TestLosingTheDatabaseGivesApologiesAndCostsNobodyTime(t *testing.T) {
	s := newCluster(t, playtest.Relaxed())
	link := pgtest.NewProxy(t, s.storage.URL)
	// The other process keeps the clocks going meanwhile.
	cutOff, other := s.endpoint("PARLOR_STORAGE_URL="+link.URL), s.endpoint()
	s.balance(cutOff)
	other.url()
	board := challenge(s.Alex, s.Sam, 1, 4)
	s.recorded(board)
	health := func() int { status, _ := fetch(t, cutOff.url()+"/healthz"); return status }

	link.Cut()
	storedTime := func() (at records.Instant) {
		s.inStore(func(tx *records.Tx) { at = records.UptimeKey.Get(tx).MatchTime() })
		return at
	}
	lost := storedTime()
	mark(s.Alex, board, 2).Refused("Sorry")
	s.Riley.Slash("needle").Privately("Sorry")
	if status := health(); status != http.StatusServiceUnavailable {
		t.Errorf("with no database the health check answers %d", status)
	}
	link.Restore()
	link.Silence()
	s.Alex.Slash("move text:2").Privately("Sorry")
	link.Cut()
	eventually(t, "the loss has lasted long enough to be an outage", func() bool { return storedTime().Sub(lost) > 8*time.Second })
	if !showing(2)(s.Latest(board)) || len(s.General.Public()) != 1 {
		t.Fatalf("the channel holds:\n%s", s.General)
	}

	link.Restore()
	var restored records.Instant
	s.inStore(func(tx *records.Tx) { restored = matchNow(tx) })
	// A connection that died idle may cost one more apology.
	eventually(t, "a move goes through", func() bool { return !mark(s.Alex, board, 2).Private })
	if left := s.stored(board).Turns[0].Deadline.Sub(restored); left < match.DefaultLiveMove {
		t.Errorf("Sam has %v for the next move", left)
	}
	eventually(t, "the process is healthy", func() bool { return health() == http.StatusOK })
	if board = alternate(s.Sam, s.Alex, board, 5, 3); !board.Has("**Alex** wins") {
		t.Errorf("the board is\n%s", board)
	}
}

func TestASurvivorGoesOnAfterAHalfSentCommit(t *testing.T) {
	s := newCluster(t, playtest.Relaxed())
	link := pgtest.NewProxy(t, s.storage.URL)
	cutOff, survivor := s.endpoint("PARLOR_STORAGE_URL="+link.URL), s.endpoint()
	s.balance(cutOff)
	survivor.url()
	board := challenge(s.Alex, s.Sam, 1, 4, 2, 5)
	s.recorded(board)

	// Only a match's last commit writes the players' cards, so other work gets through.
	link.SilenceWithin(1400, "/card/")
	challenge(s.Riley.In(s.Games), s.Jordan, 1)
	mark(s.Alex, board, 3).Refused("Sorry", "cannot tell")
	s.balance(survivor)
	mark(s.Alex, board, 3).Public("**Alex** wins")
	s.requireTally(s.Home.ID, s.Alex.ID, stats.Tally{Won: 1})
}
