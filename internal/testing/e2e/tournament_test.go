package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// contest is a tournament in a channel of its own, whose entrants move at random.
type contest struct {
	id      string
	channel playtest.Channel
	people  map[string]*playground.Person
	rng     *rand.Rand
}

func (s *site) contest(kind format.Kind, entrants int, seed uint64) contest {
	c := contest{channel: s.Channel(s.Home.AddChannel(string(kind))), people: map[string]*playground.Person{}, rng: rand.New(rand.NewPCG(seed, 0))}
	card := s.Alex.In(c.channel).Slash("tournament create game:tictactoe", playtest.Args{"format": string(kind)}).Public()
	id, _ := control.Parse(card.Controls()[0].CustomID)
	c.id = id.Arg(0)
	for i := range entrants {
		p := s.Person(s.AddPerson(fmt.Sprint("p", seed, "n", i), s.Home), c.channel)
		p.Click(card, "Join").Public()
		c.people[p.Name()] = p.Person
	}
	s.Alex.Click(s.Alex.Click(card, "Start").Privately(), "Start now").Privately()
	return c
}

var toMove = regexp.MustCompile(`\*\*(\w+)\*\* to move`)

func (c contest) play(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		for _, m := range c.channel.Public() {
			mover, cells := toMove.FindStringSubmatch(m.Content), marked(m)
			if mover == nil || cells == nil {
				continue
			}
			cell := c.rng.IntN(len(cells))
			for cells[cell] {
				cell = (cell + 1) % len(cells)
			}
			// A board that changes under a click is an error, and so is a kill.
			if action, err := c.people[mover[1]].Click(m, m.Controls()[cell].CustomID); err == nil {
				brief, cancel := context.WithTimeout(ctx, time.Second)
				_, _ = action.Wait(brief)
				cancel()
			}
		}
	}
}

func (c contest) count(ok func(playtest.Message) bool) int {
	return len(slices.DeleteFunc(c.channel.Public(), func(m playtest.Message) bool { return !ok(m) }))
}

func (c contest) crowned() bool {
	return c.count(playtest.Has("is the champion")) > 0 && c.count(playtest.Has(" wins **")) > 0
}

// requireSound checks that the format's games and the stored matches are the same
// games with the same results, and that there is one champion.
func (c contest) requireSound(t *testing.T, tx *records.Tx, guild string) (matches int) {
	stored := records.TournamentKey(guild, c.id).Get(tx)
	var state format.State
	if err := json.Unmarshal(stored.State, &state); err != nil {
		t.Fatal(err)
	}
	// Each game is spelt as its winner and loser, or as a draw between two in order.
	var reported, played []string
	spell := func(a, b string, outcome games.Outcome) string {
		return map[games.Outcome]string{games.Win: a + ">" + b, games.Loss: b + ">" + a, games.Draw: min(a, b) + "=" + max(a, b)}[outcome]
	}
	for _, m := range state.Meetings {
		for _, r := range []format.Result(m.Results) {
			if r.Played() {
				outcome := map[format.Result]games.Outcome{format.FirstWon: games.Win, format.SecondWon: games.Loss, format.Draw: games.Draw}[r]
				reported = append(reported, spell(stored.Entrants[m.A-1].User, stored.Entrants[m.B-1].User, outcome))
			}
		}
	}
	for _, m := range records.Values[records.Match](tx, "match/") {
		if m.Event.ID == c.id {
			played = append(played, spell(m.Sides[0].User, m.Sides[1].User, m.Sides[0].Outcome))
		}
	}
	slices.Sort(reported)
	if slices.Sort(played); !slices.Equal(reported, played) {
		t.Errorf("the %s has the games\n%v\nand its matches are\n%v", state.Kind, reported, played)
	}
	titles, _ := stats.Titles(tx, guild, 0, 1000)
	titles = slices.DeleteFunc(titles, func(title records.Title) bool { return title.ID != c.id })
	if len(titles) != 1 || !slices.Equal(stats.Holders(titles[0]), []string{stored.Entrants[state.Champion()-1].User}) {
		t.Errorf("the titles are %+v", titles)
	}
	if boards := c.count(func(m playtest.Message) bool { return marked(m) != nil }); boards != len(played) || c.count(playtest.Has("👑")) != 2 {
		t.Errorf("want %d boards, one card and one announcement in\n%s", len(played), c.channel)
	}
	return len(played)
}

// cutLeases makes due at once whatever a killed process had claimed, which spares the
// test the wait. To a process that is alive, that is a rival at the same work.
func cutLeases(tx *records.Tx) {
	for _, chore := range records.PromptQueue.Chores(tx, 1000) {
		chore.Take(tx)
		chore.At = records.Unix(time.Now())
		chore.Add(tx)
	}
	for id, m := range records.Values[*records.Match](tx, "match/") {
		if m.NoteRedrawn(tx); m.Deliver != 0 || m.Redraw.By != 0 {
			m = records.MatchKey(id).Get(tx)
			before := m.Entries()
			m.Deliver, m.Redraw = matchNow(tx), records.Redraw{}
			records.SaveMatch(tx, m, before)
		}
	}
}

// playThroughKills plays tournaments to their ends, and has a process replaced at random
// moments meanwhile. Half of those come just as a board is being posted.
func playThroughKills(t *testing.T, s *site, replace func(meanwhile func(*records.Tx))) {
	s.Tolerate(playground.Unanswered, playground.Late)
	rng, posting := rand.New(rand.NewPCG(3, 0)), make(chan struct{})
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteSend {
			select {
			case posting <- struct{}{}:
			default:
			}
		}
		return playground.Fault{}
	})
	killed, matches, held := 0, 0, uint64(0)
	for ; killed < *kills; held += 2 {
		contests := []contest{s.contest(format.Swiss, 9, held), s.contest(format.DoubleKnockout, 6, held+1)}
		ctx, cancel := context.WithCancel(t.Context())
		var players sync.WaitGroup
		for _, c := range contests {
			players.Go(func() { c.play(ctx) })
		}
		over := func() bool { return contests[0].crowned() && contests[1].crowned() }
		for ; killed < *kills && !over(); killed++ {
			var cue chan struct{}
			if killed%2 == 0 {
				cue = posting
			}
			select {
			case <-cue:
			case <-time.After(time.Duration(rng.IntN(600)) * time.Millisecond):
			}
			replace(cutLeases)
		}
		eventually(t, "both have a champion", over)
		cancel()
		players.Wait()
		replace(func(tx *records.Tx) {
			for _, c := range contests {
				matches += c.requireSound(t, tx, s.Home.ID)
			}
		})
	}
	t.Logf("%d kills, %d tournaments, %d matches", killed, held, matches)
}

func requireNoErrors(t *testing.T, p *process) {
	if strings.Contains(p.stderr.String(), "level=ERROR") {
		t.Fatal("the program logged an error")
	}
}

// The long form is: go test -run KilledAtRandom . -kills 100
func TestTournamentsKilledAtRandomOnAFile(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve()
	playThroughKills(t, s, func(meanwhile func(*records.Tx)) {
		bot.kill()
		requireNoErrors(t, bot)
		s.inStore(meanwhile)
		bot = s.serve()
	})
}

func TestTournamentsKilledAtRandomWithTwoProcesses(t *testing.T) {
	s := newCluster(t, playtest.Relaxed())
	bots := []*process{s.endpoint(), s.endpoint()}
	s.balance(bots...)
	s.Ready()
	playThroughKills(t, s, func(meanwhile func(*records.Tx)) {
		bots[0].kill()
		requireNoErrors(t, bots[0])
		s.balance(bots[1])
		s.inStore(meanwhile)
		bots = []*process{bots[1], s.endpoint()}
		s.balance(bots...)
	})
}
