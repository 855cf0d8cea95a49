package games

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/parlor/parlor/internal/chat/typed"
)

// Game is a set of [Rules] with its state type hidden, ready to be hosted.
type Game interface {
	Info() Info
	// Plan refuses options that Info does not allow, and then asks the rules. If
	// their plan is malformed, the error names the fault and is not a [Refusal].
	Plan(Request) (Plan, error)
	Start(Setup, *rand.Rand) Round
	// Load reads what [Round.Save] wrote under the given [Info.Version].
	Load(version int, data []byte) (Round, error)
	// Puzzle is [Puzzler.Puzzle], and false for a game without one.
	Puzzle(time.Weekday) (Options, bool)

	// Only New makes a Game, so that methods can be added.
	sealed()
}

// Round is one state of a game. It never changes, and it redacts itself before
// the rules parse, draw or think.
type Round interface {
	Status() Status
	// Parse cleans the text as [Rules.Parse] describes, and reads it.
	Parse(seat Seat, text string) (Move, error)
	Apply(Seat, Move, *rand.Rand) (Round, error)
	Redact(Seat) Round
	View(Viewer) View
	Think(context.Context, Bot, *rand.Rand) Thought
	Save() ([]byte, error)

	// Learn is [Learner.Learn]. Without one, it returns the memory unchanged.
	Learn(seat Seat, memory []byte) []byte
	// Review is [Reviewer.Review]. Without one, or while live, it has no pages.
	Review(ctx context.Context, page int, viewer Viewer) (view View, pages int)
	// Reviewable says whether Review has pages.
	Reviewable() bool
	// Secret is [Committer.Secret], or empty.
	Secret() string
	// Secrets is [Sealer.Secrets], or empty.
	Secrets() []string
	// Redraft is [Drafter.Redraft]. Without one, it returns pressed and false.
	Redraft(latest, pressed string) (draft string, ok bool)
	// Share is [Puzzler.Share], or empty.
	Share(Viewer) string

	sealed()
}

// New makes a game of its rules.
func New[S any](rules Rules[S]) Game { return &game[S]{rules: rules, info: rules.Info()} }

type game[S any] struct {
	rules Rules[S]
	info  Info
}

func (*game[S]) sealed()      {}
func (g *game[S]) Info() Info { return g.info }

func (g *game[S]) Start(setup Setup, rng *rand.Rand) Round {
	return round[S]{g.rules, g.rules.Start(setup, rng)}
}

func (g *game[S]) Load(version int, data []byte) (Round, error) {
	var (
		state S
		err   error
	)
	switch upgrader, upgrades := g.rules.(Upgrader[S]); {
	case version == g.info.Version:
		err = json.Unmarshal(data, &state)
	case version < g.info.Version && upgrades:
		state, err = upgrader.Upgrade(version, data)
	default:
		err = fmt.Errorf("this build reads version %d", g.info.Version)
	}
	if err != nil {
		return nil, fmt.Errorf("load a %s state of version %d: %w", g.info.ID, version, err)
	}
	return round[S]{g.rules, state}, nil
}

func (g *game[S]) Puzzle(day time.Weekday) (Options, bool) {
	if p, ok := g.rules.(Puzzler[S]); ok {
		return p.Puzzle(day), true
	}
	return nil, false
}

type round[S any] struct {
	rules Rules[S]
	state S
}

func (round[S]) sealed()                 {}
func (r round[S]) Status() Status        { return r.rules.Status(r.state) }
func (r round[S]) Save() ([]byte, error) { return json.Marshal(r.state) }

func (r round[S]) Redact(seat Seat) Round { return round[S]{r.rules, r.rules.Redact(r.state, seat)} }

func (r round[S]) Parse(seat Seat, text string) (Move, error) {
	// The rules see the lighter form first, since to them "ñ" may differ from "n".
	state, folded := r.rules.Redact(r.state, seat), strings.ToLower(strings.TrimSpace(width.Fold.String(text)))
	move, err := r.rules.Parse(state, seat, folded)
	if _, refused := errors.AsType[*Refusal](err); !refused {
		return move, err
	}
	if cleaned := typed.Clean(text); cleaned != folded {
		return r.rules.Parse(state, seat, cleaned)
	}
	return move, err
}

func (r round[S]) Apply(seat Seat, move Move, rng *rand.Rand) (Round, error) {
	next, err := r.rules.Apply(r.state, seat, move, rng)
	if err != nil {
		return nil, err
	}
	return round[S]{r.rules, next}, nil
}

func (r round[S]) View(v Viewer) View {
	audience := NoSeat
	if v.Private {
		audience = v.Seat
	}
	return r.rules.View(r.rules.Redact(r.state, audience), v)
}

func (r round[S]) Think(ctx context.Context, bot Bot, rng *rand.Rand) Thought {
	return r.rules.Think(ctx, r.rules.Redact(r.state, bot.Seat), bot, rng)
}

func (r round[S]) Learn(seat Seat, memory []byte) []byte {
	if l, ok := r.rules.(Learner[S]); ok {
		return l.Learn(r.state, seat, memory)
	}
	return memory
}

func (r round[S]) Reviewable() bool {
	_, ok := r.rules.(Reviewer[S])
	return ok && r.Status().Result != nil
}

func (r round[S]) Review(ctx context.Context, page int, v Viewer) (View, int) {
	if reviewer, ok := r.rules.(Reviewer[S]); ok && r.Reviewable() {
		return reviewer.Review(ctx, r.state, page, v)
	}
	return View{}, 0
}

func (r round[S]) Secret() string {
	if c, ok := r.rules.(Committer[S]); ok {
		return c.Secret(r.state)
	}
	return ""
}

func (r round[S]) Secrets() []string {
	if s, ok := r.rules.(Sealer[S]); ok {
		return s.Secrets(r.state)
	}
	return nil
}

func (r round[S]) Redraft(latest, pressed string) (string, bool) {
	if d, ok := r.rules.(Drafter); ok {
		return d.Redraft(latest, pressed), true
	}
	return pressed, false
}

func (r round[S]) Share(v Viewer) string {
	if p, ok := r.rules.(Puzzler[S]); ok {
		return p.Share(r.state, v)
	}
	return ""
}
