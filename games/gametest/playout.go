package gametest

import (
	"bytes"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
)

const (
	// maxMoves is where a round is taken never to end.
	maxMoves = 2000
	// The dearer checks run at each of the first closeSteps steps, and from
	// there on at every stride-th. An odd stride reaches both seats in turn.
	closeSteps, stride = 6, 7
	// patience is how long Think may outlast its context. It is far more than
	// the contract allows, so that a loaded machine fails no game.
	patience = 20 * time.Second
)

// playout is one seeded round under test.
type playout struct {
	setting
	setup  games.Setup
	seed   uint64
	memory []byte
	hidden *hiddenMoves
	// pieces is a [games.Viewer.Pieces] for the game.
	pieces map[string]string
	// left is the seat that has left a round of more than two, if any.
	left games.Seat
	// language, if set, is what viewers read in place of English.
	language *locale.Language

	rng   *rand.Rand
	steps []step
	// log spells the moves so far, for reports.
	log []string
}

// step is a state as it was first saved, and the move then made in it.
type step struct {
	round games.Round
	saved []byte
	seat  games.Seat
	move  games.Move
}

func (p *playout) start(seed uint64) games.Round { return p.game.Start(p.setup, seeded(seed, 0)) }

// apply hands every move of the nth step the same chances.
func (p *playout) apply(r games.Round, n int, seat games.Seat, move games.Move) (games.Round, error) {
	return r.Apply(seat, move, seeded(p.seed, n+1))
}

func (p *playout) play() {
	p.rng = seeded(p.seed, -1)
	r := p.start(p.seed)
	if !bytes.Equal(save(r), save(p.start(p.seed))) {
		failf("equal seeds start different rounds")
	}
	for n := 0; ; n++ {
		now := step{round: r, saved: save(r)}
		status := p.checkStatus(r)
		loaded := p.checkReload(now)
		if status.Result != nil {
			p.steps = append(p.steps, now)
			break
		}
		if n == maxMoves {
			failf("the round has not ended after %d moves", n)
		}
		turn := status.Turns[p.rng.IntN(len(status.Turns))]
		now.seat, now.move = turn.Seat, p.choose(r, turn.Seat)
		next := p.checkMove(r, now.seat, now.move)
		after := save(next)
		if again, err := p.apply(loaded, n, now.seat, now.move); err != nil || !bytes.Equal(save(again), after) {
			failf("with an equal seed, the move %q has another effect on a saved and loaded state (error: %v)", now.move, err)
		}
		if n < closeSteps || n%stride == 0 {
			p.inspect(r, turn, now.move)
		}
		if !bytes.Equal(save(next), after) {
			failf("Apply changed a state: two moves from one state share memory, as after append without a copy")
		}
		p.checkSealed(r, next, now)
		if p.setup.Seats > 2 && p.seed%2 == 0 && n == p.setup.Seats {
			now.move, p.left = games.Resign, now.seat
			next = p.checkForfeit(r, now.seat, now.move)
		}
		p.steps = append(p.steps, now)
		p.log = append(p.log, strconv.Itoa(int(now.seat))+": "+string(now.move))
		checkUnchanged(now)
		r = next
	}
	p.checkEnd(r)
	p.checkLearner(r)
	for _, s := range p.steps {
		checkUnchanged(s)
	}
}

// choose mixes the bot's moves, which make progress, with presses of random
// controls, which reach the positions that a bot avoids.
func (p *playout) choose(r games.Round, seat games.Seat) games.Move {
	if p.person(seat) && p.rng.IntN(3) == 0 {
		if move, ok := p.wander(r, seat); ok {
			return move
		}
	}
	return p.think(expired(), r, seat, p.level)
}

func expired() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func (p *playout) think(ctx context.Context, r games.Round, seat games.Seat, level games.Level) games.Move {
	began := time.Now()
	thought := r.Think(ctx, games.Bot{Seat: seat, Level: level, Memory: p.memory}, p.rng)
	if took := time.Since(began); took > patience {
		failf("Think ignored the end of its context for %v", took)
	}
	checkText("Thought.Reason", thought.Reason)
	return thought.Move
}

// inspect runs the dearer checks on a live state, in which move is legal.
func (p *playout) inspect(r games.Round, turn games.Turn, move games.Move) {
	n := len(p.steps)
	p.checkViews(r, n == 1)
	if p.person(turn.Seat) {
		p.checkReachable(r, turn.Seat, move)
		if n < closeSteps {
			p.checkJunk(r, turn.Seat, move)
		}
	}
	moves := []games.Move{move}
	if p.plan.Mode == games.Contest {
		for _, level := range usualLevels {
			moves = append(moves, p.think(expired(), r, turn.Seat, level))
		}
	}
	if n == 2 {
		// The context ends in the middle of a search.
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
		defer cancel()
		p.checkMove(r, turn.Seat, r.Think(ctx, games.Bot{Seat: turn.Seat, Level: p.level, Memory: p.memory}, seeded(p.seed, n)).Move)
	}
	for _, other := range moves {
		p.checkMove(r, turn.Seat, other)
	}
	p.checkHidden(r, turn, moves)
	if n == 1 {
		p.checkAllLeave(r)
	}
	for seat := range games.Seat(p.setup.Seats) {
		if seat != p.left {
			p.checkForfeit(r, seat, games.Timeout)
			if after := p.checkForfeit(r, seat, games.Resign); after.Status().Result != nil && seat == turn.Seat && n <= 2 {
				p.checkEnd(after)
			}
		}
	}
}

func (p *playout) checkStatus(r games.Round) games.Status {
	status := r.Status()
	if (status.Result == nil) == (len(status.Turns) == 0) {
		failf("a status must have either turns or a result: %+v", status)
	}
	for i, turn := range status.Turns {
		if turn.Seat < 0 || int(turn.Seat) >= p.setup.Seats || turn.Seat == p.left || awaits(status.Turns[:i], turn.Seat) {
			failf("the seat %d is awaited, but does not exist, has left or is listed twice", turn.Seat)
		}
		checkLength("Turn.Prompt", turn.Prompt, chat.MaxFormLabel)
		checkLength("Turn.Example", turn.Example, chat.MaxFieldPlaceholder)
		if _, err := r.Parse(turn.Seat, turn.Example); err != nil {
			failf("Parse does not read the turn's example %q: %v", turn.Example, err)
		}
	}
	for _, seat := range status.Out {
		if seat < 0 || int(seat) >= p.setup.Seats || awaits(status.Turns, seat) || p.setup.Seats <= 2 && status.Result == nil {
			failf("the seat %d is out, but does not exist, is awaited or has only one opponent", seat)
		}
	}
	if status.Result != nil {
		p.checkResult(*status.Result)
	}
	return status
}

// outcomes are in order from the best.
var outcomes = []games.Outcome{games.Win, games.Draw, games.Loss}

func (p *playout) checkResult(result games.Result) {
	n := p.setup.Seats
	if len(result.Outcomes) != n || len(result.Scores) != 0 && len(result.Scores) != n ||
		p.plan.Mode == games.Solo && !result.Void && len(result.Scores) == 0 {
		failf("a result needs an outcome for each seat, and a score for each if it is solo or has any: %+v", result)
	}
	for seat, o := range result.Outcomes {
		if !slices.Contains(outcomes, o) || games.Seat(seat) == p.left && o != games.Loss {
			failf("the seat %d cannot have the outcome %q", seat, o)
		}
	}
	if len(result.Places) == 0 {
		return
	}
	if len(result.Places) != n || slices.Min(result.Places) != 1 || slices.Max(result.Places) > n {
		failf("a result with places needs one for each seat, from 1 to at most %d: %v", n, result.Places)
	}
	for a := range n {
		for b := range n {
			if slices.Index(outcomes, result.Outcomes[a]) < slices.Index(outcomes, result.Outcomes[b]) && result.Places[a] >= result.Places[b] {
				failf("the seat %d has a better outcome than the seat %d, but not a better place: %+v", a, b, result)
			}
		}
	}
}

func awaits(turns []games.Turn, seat games.Seat) bool {
	return slices.ContainsFunc(turns, func(t games.Turn) bool { return t.Seat == seat })
}

// checkReload returns the state as the host would next see it.
func (p *playout) checkReload(s step) games.Round {
	loaded, err := p.game.Load(p.game.Info().Version, s.saved)
	if err != nil {
		failf("a saved state does not load: %v", err)
	}
	viewer := p.viewer(games.NoSeat)
	view := s.round.View(viewer)
	checkView(view, viewer, s.round.Status().Result == nil)
	if !bytes.Equal(save(loaded), s.saved) || !reflect.DeepEqual(loaded.Status(), s.round.Status()) || !sameView(loaded.View(viewer), view) {
		failf("a state differs once it is saved and loaded: %s", s.saved)
	}
	return loaded
}

func checkUnchanged(s step) {
	if now := save(s.round); !bytes.Equal(now, s.saved) {
		failf("a method changed a state that it was given:\nfrom %s\nto   %s", s.saved, now)
	}
}

func save(r games.Round) []byte {
	data, err := r.Save()
	if err != nil {
		failf("a state cannot be saved: %v", err)
	}
	return data
}
