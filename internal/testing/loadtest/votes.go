package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// ballotGap is the time between two ballots of a crowd that keeps coming.
const ballotGap = 2 * time.Millisecond

// votes has whole channels vote on one match.
func (b *bench) votes(ctx context.Context) error {
	b.printf("\nvotes: a crowd votes on one move, a ballot every %v or all at once\n", ballotGap)
	b.row("", "counted", "deferred", "late/lost", "answered by", "told by", "CPU")
	few, fewErr := b.poll(ctx, b.parlor, b.Voters, ballotGap)
	many, manyErr := b.poll(ctx, b.parlor, 10*b.Voters, ballotGap)
	if err := errors.Join(fewErr, manyErr); err != nil {
		return err
	}
	cost := ratio(many.cpu, few.cpu)
	b.target(cost <= 12, "ten times the ballots cost at most twelve times as much: %.1fx", cost)
	b.target(many.unanswered == 0 && len(many.receipts) == 10*b.Voters, "all answered in time, and counted: %d of %d", len(many.receipts), 10*b.Voters)
	// A commit takes one sync or two.
	slowed, ok := b.onSlowDisk(50 * time.Millisecond)
	if !ok {
		return nil
	}
	rush, err := b.poll(ctx, slowed, 2*b.Voters, 0)
	if err == nil {
		b.target(rush.unanswered == 0 && len(rush.receipts) == 2*b.Voters, "none lost on a slow disk: %d of %d counted", len(rush.receipts), 2*b.Voters)
	}
	return err
}

// ballots is how a vote went. An answer may be a mere acknowledgement.
type ballots struct {
	answers, receipts    waits
	deferred, unanswered int
	// cpu is the bot's, from the first ballot to the last receipt.
	cpu time.Duration
}

func (b *bench) poll(ctx context.Context, who contender, crowd int, gap time.Duration) (p ballots, err error) {
	opts := b.standIn()
	opts.History = 2 * crowd
	err = b.with(ctx, who, opts, func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		board, err := r.channelMatch(ctx)
		if err != nil {
			return err
		}
		before, _, beforeErr := r.cpu()
		p, err = r.vote(ctx, board, crowd, gap)
		after, _, afterErr := r.cpu()
		p.cpu = after - before
		return errors.Join(beforeErr, err, afterErr)
	})
	if err == nil {
		b.row(fmt.Sprint(crowd, ", ", who.name), strconv.Itoa(len(p.receipts)), strconv.Itoa(p.deferred), strconv.Itoa(p.unanswered),
			millis(p.answers.percentile(100)), millis(p.receipts.percentile(100)), millis(p.cpu))
	}
	return p, err
}

// vote has a crowd click on a board, and waits for their receipts.
func (r *rig) vote(ctx context.Context, board playground.Message, crowd int, gap time.Duration) (p ballots, err error) {
	var (
		mu     sync.Mutex
		voters sync.WaitGroup
	)
	began := time.Now()
	for i := range crowd {
		time.Sleep(time.Until(began.Add(time.Duration(i) * gap)))
		action, err := r.AddPerson(fmt.Sprint("Voter", i), r.Home).ClickStale(board, board.Controls()[i%len(script)].CustomID)
		if err != nil {
			voters.Wait()
			return p, err
		}
		voters.Go(func() {
			first, took, counted := receipt(ctx, action)
			mu.Lock()
			defer mu.Unlock()
			switch p.answers = append(p.answers, first.Latency); first.Type {
			case 0:
				p.unanswered++
			case playground.DeferUpdate:
				p.deferred++
			}
			if counted {
				p.receipts = append(p.receipts, took)
			}
		})
	}
	voters.Wait()
	return p, nil
}

// receipt waits until a voter is told that the vote is in. The first answer is
// zero if none came in time.
func receipt(ctx context.Context, vote *playground.Action) (first playground.Answer, took time.Duration, counted bool) {
	ctx, cancel := context.WithTimeout(ctx, outcomeWithin)
	defer cancel()
	first, err := vote.Wait(ctx)
	told, acknowledged := first.Message, time.Now()
	if first.Type == playground.DeferUpdate {
		told, err = vote.FollowUp(ctx)
	}
	return first, first.Latency + time.Since(acknowledged), err == nil && told.Has("Your vote")
}

// channelMatch starts a match between two channels, and returns the board of the
// one that is to move.
func (r *rig) channelMatch(ctx context.Context) (board playground.Message, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if _, err := r.Alex.Slash(r.Red, "/versus channel game:tictactoe", playground.Args{"opponent": r.Blue.ID}); err != nil {
		return board, err
	}
	invitation, err := r.Blue.Wait(ctx, func(m playground.Message) bool { return len(m.Rows) > 0 })
	if err != nil {
		return board, fmt.Errorf("wait for the invitation: %w", err)
	}
	if _, err := r.Sam.Click(invitation, "Accept"); err != nil {
		return board, err
	}
	for _, channel := range []*playground.Channel{r.Red, r.Blue} {
		board, err = channel.Wait(ctx, func(m playground.Message) bool { return m.Has("to move") })
		if err != nil || board.Has("can vote") {
			break
		}
	}
	return board, err
}
