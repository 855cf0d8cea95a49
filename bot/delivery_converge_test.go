package bot

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

var chaosSeeds = flag.Int("seeds", 1, "how many seeds the test of converging boards tries")

// chaos delays every call, and fails a third of them.
func chaos(seed uint64) func(playground.Call) playground.Fault {
	var mu sync.Mutex
	rng, faults, failed := rand.New(rand.NewPCG(seed, 0)), passingFaults(), map[string]int{}
	return func(c playground.Call) (fault playground.Fault) {
		mu.Lock()
		defer mu.Unlock()
		if rng.IntN(3) == 0 {
			fault = faults[rng.IntN(len(faults))]
		}
		// Two things would leave a surplus copy until it is clicked: a follow-up of
		// unknown outcome, which has no nonce, and a removal that fails for good.
		removal := c.Route == playground.RouteDelete || c.Route == playground.RouteTokenDelete
		if failed[c.Method+c.Path]++; c.Route == playground.RouteFollowUp && fault.Applied || removal && failed[c.Method+c.Path] > 2 {
			fault = playground.Fault{}
		}
		fault.Delay, fault.DelayAnswer = time.Duration(rng.IntN(40))*time.Millisecond, time.Duration(rng.IntN(40))*time.Millisecond
		return fault
	}
}

// hasty is a match between two people in channels of their own, who do not wait
// to see a move before they make the next.
type hasty struct {
	id     string
	seated [2]playtest.Person
	moves  int
}

func (s *stage) hasty(n int, rng *rand.Rand) hasty {
	host, guest := s.loner(fmt.Sprint("host", n)), s.loner(fmt.Sprint("guest", n))
	invitation := host.Slash("versus invite game:tictactoe team:me pace:slow").Public()
	guest.Slash("versus join", Args{"code": codeIn(invitation)}).Public()
	h := hasty{id: s.matchID(invitation), seated: [2]playtest.Person{host, guest}, moves: 4 + rng.IntN(6)}
	if s.stored(invitation).Sides[0].User != host.ID {
		h.seated = [2]playtest.Person{guest, host}
	}
	return h
}

// play clicks and types the moves of a drawn game. Now and then a board is
// deleted, or brought to the bottom.
func (h hasty) play(ctx context.Context, s *stage, rng *rand.Rand) error {
	for i, cell := range []int{1, 2, 3, 5, 4, 6, 8, 7, 9}[:h.moves] {
		m, err := records.MatchKey(h.id).Read(ctx, s.bot.store)
		if err != nil {
			return err
		}
		mover, other := h.seated[i%2], h.seated[1-i%2]
		switch theirs := boardsIn(other.Here); rng.IntN(6) {
		case 0:
			_, err = other.Person.Slash(other.Here.Channel, "board", nil)
		case 1:
			for _, board := range theirs {
				other.Here.DeleteMessage(board.ID)
			}
		}
		if err != nil {
			return err
		}
		if own := boardsIn(mover.Here); rng.IntN(3) > 0 && len(own) > 0 {
			press := control.Press{Match: h.id, Position: m.Position(), Action: games.Play, Value: strconv.Itoa(cell)}
			_, err = mover.Person.Forge(own[rng.IntN(len(own))], press.ButtonID(0))
		} else {
			_, err = mover.Person.Slash(mover.Here.Channel, "move", Args{"text": strconv.Itoa(cell)})
		}
		if err == nil {
			// Any call that the bot makes is a reason to look, so this seldom waits for the move's own.
			_, err = s.WaitStats(ctx, func(playground.Stats) bool {
				m, err := records.MatchKey(h.id).Read(ctx, s.bot.store)
				return err == nil && m.Sides[0].Step+m.Sides[1].Step > i
			})
		}
		if err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return nil
}

// astray returns the channels that do not hold just the latest position.
func (h hasty) astray() (channels []playtest.Channel) {
	for _, p := range h.seated {
		if all := boardsIn(p.Here); len(all) != 1 || !showing((h.moves+1)/2, h.moves/2)(all[0]) {
			channels = append(channels, p.Here)
		}
	}
	return channels
}

func TestBoardsEndOnTheLatestPositionWhateverFails(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*chaosSeeds) {
		t.Run(fmt.Sprint("one bot, seed ", seed), func(t *testing.T) { converge(t, seed, 0) })
		t.Run(fmt.Sprint("two more beside it, seed ", seed), func(t *testing.T) { converge(t, seed, 2) })
	}
}

func converge(t *testing.T, seed uint64, beside int) {
	// The stand-in keeps real time, so that hurrying the bot expires no nonce.
	s := open(t, standIn(func(o *playground.Options) { o.Now = time.Now }))
	s.Tolerate(playground.Unanswered, playground.Late)
	stopOthers := s.balance(beside)
	var matches []hasty
	for n := range 8 {
		matches = append(matches, s.hasty(n, rand.New(rand.NewPCG(seed, uint64(n)))))
	}
	s.SetFault(chaos(seed))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var players errgroup.Group
	for n, h := range matches {
		players.Go(func() error { return h.play(ctx, s, rand.New(rand.NewPCG(seed+1, uint64(n)))) })
	}
	if err := players.Wait(); err != nil {
		t.Fatal(err)
	}
	unsettled := func(h hasty) bool { return s.peek(h.id).Match.Owes() || h.astray() != nil }
	s.eventually("the boards have come to rest, or the time is up", func() bool {
		s.skip(25 * time.Millisecond)
		return !slices.ContainsFunc(matches, unsettled) || ctx.Err() != nil
	})
	// Stopping waits for the calls in flight, none of which may spoil a board.
	s.SetFault(nil)
	stopOthers()
	s.stop()
	for _, h := range matches {
		for _, channel := range h.astray() {
			t.Errorf("after %d moves a channel holds:\n%s", h.moves, channel)
			for _, c := range s.Calls() {
				if c.ChannelID == channel.ID {
					t.Log(c.At.Format("05.000"), c.Route, c.Path, c.Status, c.Code)
				}
			}
		}
	}
	if ctx.Err() != nil {
		t.Error("the boards never came to rest")
	}
}
