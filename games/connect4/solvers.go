package connect4

import (
	"context"

	"github.com/parlor/parlor/games/connect4/internal/solver"
)

// maxSolvers bounds the bot's memory, however many matches are thinking.
const maxSolvers = 8

// solvers lends solvers, and makes one only when all that it has are busy.
type solvers struct {
	lent chan struct{}
	idle chan *solver.Solver
}

func newSolvers() *solvers {
	return &solvers{lent: make(chan struct{}, maxSolvers), idle: make(chan *solver.Solver, maxSolvers)}
}

// borrow waits for a solver that remembers nothing, until the context ends.
func (pool *solvers) borrow(ctx context.Context) (*solver.Solver, bool) {
	if ctx.Err() != nil {
		return nil, false
	}
	select {
	case pool.lent <- struct{}{}:
	case <-ctx.Done():
		return nil, false
	}
	select {
	case s := <-pool.idle:
		s.Reset()
		return s, true
	default:
		return solver.New(solver.BotMegabytes), true
	}
}

func (pool *solvers) giveBack(s *solver.Solver) {
	pool.idle <- s
	<-pool.lent
}
