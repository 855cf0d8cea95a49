package playground

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// Simulation is what the stand-in cannot know by itself, and needs to simulate members
// and the passing of time. Its functions are called only while the bot is connected.
type Simulation struct {
	// Enter returns what members would do to enter the event on a message, one step for
	// each of them who can. It returns none for any other message.
	Enter func(ctx context.Context, m Message, members []*Person) []Step
	// Next returns what one of the members does next on a message, or the zero Step
	// if they wait for time to pass. After false, it is not asked again until the
	// message changes.
	Next func(ctx context.Context, m Message, members []*Person) (Step, bool)
	// Skip moves on the clock that the bot shares with [Options.Now].
	Skip func(time.Duration) error
	// Pace is about how long a member takes over a step. The default is 2 s.
	Pace time.Duration
}

// Step is a member's click on a control, or their pick of channels if there are values.
type Step struct {
	By       *Person
	CustomID string
	Values   []string
}

const (
	crowdNames = "Ada Bruno Chen Dara Emeka Freya Goran Hana Ines Jamal Kenji Lena Mateo Nia Omar Priya " +
		"Quinn Rosa Sven Tariq Uma Viktor Wren Ximena Yusuf Zoe Anika Bao Carmen Diego Elif Farid"
	// firstSimulated keeps the members' ids apart from those of the fixtures.
	firstSimulated = 2_000_000_000
	// crowdWidth is how many members act at once.
	crowdWidth = 4
)

// crowd is the simulated members, who are in every server.
type crowd struct {
	Simulation
	s       *Server
	members []*Person

	// mu is held through a round of steps, and through a skip of the clock.
	mu   sync.Mutex
	idle map[*Message]bool // versions of messages on which nobody has anything to do
}

// Simulate adds the simulated members, who play until the stand-in closes, and gives the
// web client its controls for them and for the clock. Call it once, before LoadMessages.
func (s *Server) Simulate(sim Simulation) {
	c := &crowd{Simulation: sim, s: s}
	c.Pace = cmp.Or(c.Pace, 2*time.Second)
	var guilds []*Guild
	s.edit(func() {
		for i, name := range strings.Fields(crowdNames) {
			c.members = append(c.members, s.newPerson(fixedID(firstSimulated+uint64(i)), name, false))
		}
		s.crowd, guilds = c, slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool { return !g.hasBot() })
	})
	for _, g := range guilds {
		for _, p := range c.members {
			g.Join(p)
		}
	}
	s.workers.Go(func() {
		for s.WaitReady(s.closing) == nil && s.closing.Err() == nil {
			s.sleep(c.Pace/2 + rand.N(c.Pace))
			c.mu.Lock()
			c.round(s.closing)
			c.mu.Unlock()
		}
	})
}

// has reports whether a person is simulated. A nil crowd has nobody.
func (c *crowd) has(id string) bool {
	return c != nil && slices.ContainsFunc(c.members, func(p *Person) bool { return p.ID == id })
}

// withControls lists the public messages with controls, newest first. The caller holds the lock.
func withControls(channels ...*Channel) []*Message {
	var messages []*Message
	for _, c := range channels {
		for _, m := range c.public.values {
			if m != nil && len(m.Rows) > 0 {
				messages = append(messages, m)
			}
		}
	}
	slices.SortFunc(messages, func(a, b *Message) int { return compareIDs(b.ID, a.ID) })
	return messages
}

// round takes one step on each message that waits for one, and reports whether any member is in play.
func (c *crowd) round(ctx context.Context) (inPlay bool) {
	c.s.mu.Lock()
	messages := withControls(slices.Collect(maps.Values(c.s.channels))...)
	c.s.mu.Unlock()
	idle := make([]bool, len(messages))
	var steps errgroup.Group
	steps.SetLimit(crowdWidth)
	for i, m := range messages {
		if idle[i] = c.idle[m]; idle[i] {
			continue
		}
		steps.Go(func() error {
			step, due := c.Next(ctx, *m, c.members)
			idle[i] = !due && ctx.Err() == nil
			if step.By != nil {
				_, _ = step.take(ctx, *m) // one that fails is tried again in the next round
			}
			return nil
		})
	}
	_ = steps.Wait()
	c.idle = map[*Message]bool{}
	for i, m := range messages {
		c.idle[m] = idle[i]
	}
	return slices.Contains(idle, false)
}

func (step Step) take(ctx context.Context, m Message) (Answer, error) {
	action, err := step.send(m)
	if err != nil {
		return Answer{}, err
	}
	action.Excuse() // the stand-in may close first
	return action.Wait(ctx)
}

// send need not find its control on the message, where a move may take several taps or a form.
func (step Step) send(m Message) (*Action, error) {
	if step.Values != nil {
		m.Rows = []Row{{Type: actionRow, Controls: []Control{{Type: ChannelMenu, CustomID: step.CustomID}}}}
		return step.By.ClickStale(m, step.CustomID, step.Values...)
	}
	return step.By.Forge(m, step.CustomID)
}

// enter has up to count more members enter the latest event in a channel that takes any.
func (c *crowd) enter(ctx context.Context, channel *Channel, count int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.s.mu.Lock()
	messages := withControls(channel)
	c.s.mu.Unlock()
	for _, m := range messages {
		steps := c.Enter(ctx, *m, c.members)
		if len(steps) == 0 {
			continue
		}
		for _, step := range steps[:min(max(count, 0), len(steps))] {
			answer, err := step.take(ctx, *m)
			if err != nil {
				return fmt.Errorf("%s could not join: %w", step.By.Name(), err)
			}
			waiting := func(next Step) bool { return next.By == step.By }
			if answer.Private && slices.ContainsFunc(c.Enter(ctx, *m, c.members), waiting) {
				return fmt.Errorf("%s was refused: %s", step.By.Name(), answer.Message.Content)
			}
		}
		return nil
	}
	return errors.New("no tournament in this channel can take more simulated entrants. Start one with /tournament create")
}
