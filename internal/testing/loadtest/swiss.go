package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// swissClock is the shortest that can be chosen, and so the first to show lost time.
const swissClock = 15 * time.Second

var (
	toMove  = regexp.MustCompile(`\*\*(\w+)\*\* to move`)
	inRound = regexp.MustCompile(`· round (\d+)`)
)

// swiss plays a whole tournament in one channel, whose rate limit lets a board through
// each second. Whoever opens a game uses nearly all of their clock, counted from when
// they first see the board, so time lost to the limit would lose them the game.
func (b *bench) swiss(ctx context.Context) error {
	b.printf("\nswiss: %d entrants in one channel, who take %v of a clock of %v over their first move\n", b.Entrants, b.Ponder, swissClock)
	opts := b.standIn()
	opts.History = 10 * b.Entrants
	return b.with(ctx, b.parlor, opts, func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		f := &field{rig: r, ponder: b.Ponder, people: make(map[string]*playground.Person)}
		if err := f.signUp(ctx, b.Entrants); err != nil {
			return err
		}
		began := time.Now()
		rounds, err := f.playOut(ctx)
		if err != nil {
			return err
		}
		b.row("", "boards", "waited", "posted in")
		boards := 0
		for i, round := range rounds {
			boards += round.boards
			b.row(fmt.Sprint("round ", i+1), strconv.Itoa(round.boards), millis(round.waited), round.last.Sub(round.first).Round(time.Second).String())
		}
		text, err := r.bot.metrics(ctx)
		if err != nil {
			return err
		}
		played, err := valueOf(text, `parlor_matches_finished_total{cause="played",game="tictactoe"}`)
		stats := r.Stats()
		b.printf("  %v in all, %d calls, of which %d were rate limited\n", time.Since(began).Round(time.Second), stats.Calls, stats.RateLimited)
		b.target(int(played) == boards && boards == len(rounds)*(b.Entrants/2), "every game played out, and none lost on time: %.0f of %d", played, boards)
		b.target(stats.Unanswered == 0 && stats.Violations == 0, "no click late or lost: %d of %d, and %d faults", stats.Unanswered, stats.Interactions, stats.Violations)
		return err
	})
}

// field is the entrants of a tournament, by name.
type field struct {
	*rig
	// ponder comes before a game's first move, and pause after each.
	ponder, pause time.Duration
	people        map[string]*playground.Person

	mu       sync.Mutex
	lastMove time.Time
}

// swissRound is when a round's boards were posted. It waited for the first of them
// from the last move before it.
type swissRound struct {
	boards      int
	waited      time.Duration
	first, last time.Time
}

func shown(ctx context.Context) func(*playground.Action, error) (playground.Message, error) {
	return func(action *playground.Action, err error) (playground.Message, error) {
		if err != nil {
			return playground.Message{}, err
		}
		ctx, cancel := context.WithTimeout(ctx, outcomeWithin)
		defer cancel()
		answer, err := action.Outcome(ctx)
		return answer.Message, err
	}
}

func (f *field) signUp(ctx context.Context, entrants int) error {
	await := shown(ctx)
	card, err := await(f.Alex.Slash(f.General, "/tournament create game:tictactoe format:swiss", playground.Args{"clock": swissClock.String()}))
	for i := 0; i < entrants && err == nil; i++ {
		name := fmt.Sprint("Player", i)
		f.people[name] = f.AddPerson(name, f.Home)
		_, err = await(f.people[name].Click(card, "Join"))
	}
	if err != nil {
		return fmt.Errorf("sign up: %w", err)
	}
	question, err := await(f.Alex.Click(card, "Start"))
	if f.lastMove = time.Now(); err == nil {
		_, err = await(f.Alex.Click(question, "Start now"))
	}
	return err
}

// playOut plays each board that is posted, until the champion is announced.
func (f *field) playOut(ctx context.Context) (rounds []swissRound, err error) {
	seen, news := make(map[string]bool), time.Now()
	for time.Since(news) < time.Minute {
		for _, m := range f.General.Messages() {
			if strings.HasPrefix(m.Content, "👑") {
				return rounds, nil
			}
			number := inRound.FindStringSubmatch(m.Content)
			if number == nil || seen[m.ID] {
				continue
			}
			seen[m.ID], news = true, time.Now()
			if number[1] != strconv.Itoa(len(rounds)) {
				f.mu.Lock()
				rounds = append(rounds, swissRound{first: news, waited: news.Sub(f.lastMove)})
				f.mu.Unlock()
			}
			round := &rounds[len(rounds)-1]
			round.boards, round.last = round.boards+1, news
			f.players.Go(func() { f.play(ctx, m) })
		}
		if err := sleep(ctx, 50*time.Millisecond); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the tournament has stalled in round %d", len(rounds))
}

// play makes random moves. A game that goes wrong is lost on time, and counted so.
func (f *field) play(ctx context.Context, board playground.Message) {
	if !f.wait(f.ponder) {
		return
	}
	for _, cell := range rand.Perm(len(script)) {
		mover := toMove.FindStringSubmatch(board.Content)
		if mover == nil {
			return
		}
		f.mu.Lock()
		f.lastMove = time.Now()
		f.mu.Unlock()
		board, _ = shown(ctx)(f.people[mover[1]].ClickStale(board, board.Controls()[cell].CustomID))
		time.Sleep(f.pause)
	}
}

// tournament plays the steady load, while a Swiss is signed up for, paired and played beside it.
func (b *bench) tournament(ctx context.Context) error {
	b.printf("\ntournament: the steady load, beside a Swiss of %d\n", b.Entrants)
	// Without rate limits every round's boards come at once, which is the worst for others.
	opts := b.standIn()
	opts.History, opts.NoRateLimits = b.Entrants, true
	return b.with(ctx, b.parlor, opts, func(r *rig) error {
		if err := r.start(ctx); err != nil {
			return err
		}
		if err := r.seat(ctx, b.Matches); err != nil {
			return err
		}
		f := &field{rig: r, pause: b.Pace, people: make(map[string]*playground.Person)}
		var rounds []swissRound
		w, err := r.during(func() (err error) {
			if err = f.signUp(ctx, b.Entrants); err == nil {
				rounds, err = f.playOut(ctx)
			}
			return err
		})
		if err != nil {
			return err
		}
		b.loadHeader()
		b.loadRow("other people", w)
		b.printf("  The tournament played %d rounds in %v.\n", len(rounds), w.span.Round(time.Second))
		b.wantOthersServed(w)
		return nil
	})
}
