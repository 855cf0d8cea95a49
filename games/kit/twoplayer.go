package kit

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/internal/locale"
)

const (
	defaultWork = 50_000
	// reviewMoves is how many of the expert's moves a whole review may cost.
	reviewMoves = 2
)

// Position is a position of a game for seats 0 and 1, with no chance and no
// secrets. P is the type itself, which encoding/json must be able to save. No
// method may change the position.
//
// If P also has the method Key() uint64, a hash of all that bears on the rest of
// the round, the bot searches a position once however it is reached.
type Position[P any] interface {
	// Turn is the seat to move, which may be the one that just moved.
	Turn() games.Seat
	// Moves lists the legal moves. The round is over when there are none.
	Moves() []games.Move
	// Play returns the position after one of the legal moves.
	Play(games.Move) P
	// Score estimates how far seat 0 is ahead, and is negative if seat 1 is. Once the
	// round is over, its sign gives the winner, and 0 is a draw.
	Score() int
	// Draw draws the position. In a review, better may be a move to point out, from
	// this position or the one before. If the view has no rows, it gets a [Picker].
	// Once the round is over, its buttons are disabled and its menus go.
	Draw(v games.Viewer, better games.Move) games.View
}

// Diagrammer is a [Position] whose board is its buttons, or whose view says what to do
// next. A review has no controls, and so draws it with Diagram in place of Draw.
type Diagrammer interface {
	Diagram(v games.Viewer, better games.Move) games.View
}

// TwoPlayer makes [games.Rules] of a [Position]: pass it to [games.New]. To change
// one method, such as Parse or Plan, embed it in a type that has its own.
type TwoPlayer[P Position[P]] struct {
	// About describes the game. Its version defaults to 1, and its variants to one
	// called "standard". Several variants get the option "variant", which picks one.
	About games.Info
	// Symbols has an emoji for each seat.
	Symbols [2]string
	// Opening returns the first position, in which Setup.First is to move.
	Opening func(games.Setup, *rand.Rand) P

	// Prompt, if set, names what to type, in place of "Your move".
	Prompt string
	// Work, if set, is how many positions the expert searches for a move, in place
	// of 50,000. Aim at under a second.
	Work int
	// Margin, if set, is the score at which a review calls a seat winning. Otherwise
	// only a forced win counts.
	Margin int
	// Progress is for a game whose pieces can move back and forth. It says whether a
	// move led somewhere for good, as a placing or a capture does. The round is then
	// drawn when a position comes up for the third time, or after 50 moves in a row
	// without progress. P needs the method Key, which must cover whose turn it is.
	Progress func(before, after P) bool
}

// State is a round of a [TwoPlayer] game, as it is stored.
type State[P any] struct {
	// Opening and Moves lead to Position.
	Opening  P            `json:"o"`
	Moves    []games.Move `json:"m,omitempty"`
	Position P            `json:"p"`
	// Mover made the last move.
	Mover games.Seat `json:"b,omitempty"`
	// Left is the seat that resigned or ran out of time, if any.
	Left *games.Seat `json:"l,omitempty"`
	// Seen has the keys of the earlier positions since the last [TwoPlayer.Progress].
	Seen []uint64 `json:"s,omitempty"`
}

// legal lists the moves that can be made, which is none once the round is over.
func legal[P Position[P]](s State[P]) []games.Move {
	if s.Left != nil || stalled(s) {
		return nil
	}
	return s.Position.Moves()
}

func winner[P Position[P]](final P) games.Seat { return search.Leader(0, final.Score(), 1) }

// Info is About with its defaults filled in.
func (g TwoPlayer[P]) Info() games.Info {
	info := g.About
	info.Version, info.Variants = cmp.Or(info.Version, 1), slices.Clone(info.Variants)
	if len(info.Variants) == 0 {
		info.Variants = []games.Variant{{ID: "standard", Name: "Standard"}}
	}
	if len(info.Variants) > 1 {
		option := games.Option{Name: "variant", Description: "Which rules to play by"}
		for i, v := range info.Variants {
			option.Choices = append(option.Choices, v.ID)
			info.Variants[i].Options = games.Options{option.Name: v.ID}
		}
		info.Options = append([]games.Option{option}, info.Options...)
	}
	return info
}

// Plan is a contest for two. Its options are the request's, with the variant filled in.
func (g TwoPlayer[P]) Plan(req games.Request) (games.Plan, error) {
	variants := g.Info().Variants
	plan := games.Plan{Mode: games.Contest, Seats: 2, Symbols: g.Symbols[:], Options: games.Options{}}
	maps.Copy(plan.Options, req.Options)
	plan.Variant = variants[0].ID
	if len(variants) > 1 {
		plan.Variant = cmp.Or(req.Options["variant"], plan.Variant)
		plan.Options["variant"] = plan.Variant
	}
	return plan, nil
}

// Start begins at the opening position.
func (g TwoPlayer[P]) Start(setup games.Setup, rng *rand.Rand) State[P] {
	opening := g.Opening(setup, rng)
	if _, ok := keyOf(&opening); g.Progress != nil && !ok {
		panic("kit: a game with Progress needs a position with the method Key")
	}
	return State[P]{Opening: opening, Position: opening}
}

// Status awaits the seat to move, until it has no move or a seat has left.
func (g TwoPlayer[P]) Status(s State[P]) games.Status {
	if s.Left != nil {
		return games.Status{Result: Won(2, 1-*s.Left)}
	}
	if stalled(s) {
		return games.Status{Result: Won(2, games.NoSeat)}
	}
	moves := s.Position.Moves()
	if len(moves) == 0 {
		return games.Status{Result: Won(2, winner(s.Position))}
	}
	const usual locale.Text = "Your move"
	return games.Status{Turns: []games.Turn{{Seat: s.Position.Turn(), Prompt: cmp.Or(g.Prompt, string(usual)), Example: string(moves[0])}}}
}

// Parse reads a legal move with [MatchMove].
func (TwoPlayer[P]) Parse(s State[P], _ games.Seat, text string) (games.Move, error) {
	return MatchMove(text, legal(s))
}

// Apply makes a legal move, or lets a seat leave.
func (g TwoPlayer[P]) Apply(s State[P], seat games.Seat, move games.Move, _ *rand.Rand) (State[P], error) {
	switch moves := legal(s); {
	case len(moves) == 0:
		return s, games.Refuse("This game is over. Start another with `/%s`.", g.About.ID)
	case Forfeits(move):
		s.Left = &seat
	case seat != s.Position.Turn():
		return s, games.Refuse("It is not your turn. Wait for %s to move.", g.Symbols[s.Position.Turn()])
	case !slices.Contains(moves, move):
		return s, illegal(string(move), moves)
	default:
		s = g.after(s, move)
	}
	return s, nil
}

// after makes a move that is known to be legal.
func (g TwoPlayer[P]) after(s State[P], move games.Move) State[P] {
	next := s.Position.Play(move)
	s.Seen, s.Mover = g.seenAfter(s, next), s.Position.Turn()
	s.Position, s.Moves = next, append(slices.Clip(s.Moves), move)
	return s
}

// Redact has nothing to hide.
func (TwoPlayer[P]) Redact(s State[P], _ games.Seat) State[P] { return s }

// View draws the position, names the last move and offers the next.
func (g TwoPlayer[P]) View(s State[P], v games.Viewer) games.View {
	view := s.Position.Draw(v, "")
	if n := len(s.Moves); n > 0 {
		view.Text = Paragraph(view.Text, v.Printer.Sprintf("Last move: %s **%s**.", v.Symbol(g.Symbols[s.Mover]), s.Moves[n-1]))
	}
	view.Text = Paragraph(view.Text, stallNote(s, v))
	switch moves := legal(s); {
	case view.Rows == nil:
		view.Rows = Picker(moves, v)
	case len(moves) == 0:
		view.Rows = frozen(view.Rows)
	}
	return view
}

// Think searches by alpha-beta: two moves ahead at medium, and as far as Work
// allows at expert. Easy makes two moves in three at random.
func (g TwoPlayer[P]) Think(ctx context.Context, s State[P], bot games.Bot, rng *rand.Rand) games.Thought {
	line := g.newLine(s)
	effort := search.Effort{MediumDepth: 2, ExpertDepth: search.ToTheEnd, Work: cmp.Or(g.Work, defaultWork)}
	best := search.Pick(ctx, line, bot.Level, effort, rng)
	return games.Thought{Move: line.names[best]}
}

// Review replays the round with a [Coach] that searches as the expert does.
func (g TwoPlayer[P]) Review(ctx context.Context, final State[P], page int, v games.Viewer) (games.View, int) {
	work := cmp.Or(g.Work, defaultWork) * reviewMoves / max(len(final.Moves), reviewMoves)
	coach := Coach[*State[P]]{
		Symbols: g.Symbols[:],
		Play: func(s *State[P], move games.Move) *State[P] {
			next := g.after(*s, move)
			next.Moves = nil // or each step would copy all the moves before it
			return &next
		},
		Diagram: func(s *State[P], better games.Move) games.View {
			if d, ok := any(s.Position).(Diagrammer); ok {
				return d.Diagram(v, better)
			}
			view := s.Position.Draw(v, better)
			view.Rows = nil
			return view
		},
		Evaluate: func(s *State[P]) Outlook {
			if result := g.Status(*s).Result; result != nil {
				return Outlook{Leader: games.Seat(slices.Index(result.Outcomes, games.Win)), Proven: true}
			}
			line := g.newLine(*s)
			found := search.Analyze(ctx, line, work)
			return Outlook{Best: line.names[found.Move], Leader: search.Leader(s.Position.Turn(), found.Score, g.Margin), Proven: found.Exact}
		},
	}
	steps, now := make([]Step[*State[P]], len(final.Moves)), &State[P]{Position: final.Opening}
	for i, move := range final.Moves {
		if !slices.Contains(legal(*now), move) {
			return coach.Unreplayable(&final, v)
		}
		steps[i] = Step[*State[P]]{Before: now, After: coach.Play(now, move), Seat: now.Position.Turn(), Move: move}
		now = steps[i].After
	}
	return coach.Review(ctx, steps, now, page, v)
}
