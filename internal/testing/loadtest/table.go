package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// script is the cells of every match, from 0, in the order played. Its last move
// wins, so each match ends in stats and ratings.
var script = [...]int{0, 1, 2, 4, 7, 3, 5, 6, 8}

const (
	// openingClicks start a match: a challenge or a rematch, and its acceptance.
	openingClicks   = 2
	tablesPerServer = 20
)

// table is two people in a channel, who play tic-tac-toe over and over.
type table struct {
	*rig
	channel     *playground.Channel
	host, guest *playground.Person
	board       playground.Message
	// answered counts the interactions that got a board.
	answered int
}

func (r *rig) addTable() *table {
	if r.tables%tablesPerServer == 0 {
		r.guild = r.AddGuild(fmt.Sprint("Server ", r.tables/tablesPerServer))
	}
	r.tables++
	return &table{
		rig: r, channel: r.guild.AddChannel(fmt.Sprint("table-", r.tables)),
		host: r.AddPerson(fmt.Sprint("Host", r.tables), r.guild), guest: r.AddPerson(fmt.Sprint("Guest", r.tables), r.guild),
	}
}

// seat adds tables that play until they are dismissed. They start at random over
// the length of a match, so that their matches do not end together, and it
// returns when all have.
func (r *rig) seat(ctx context.Context, tables int) error {
	rng := rand.New(rand.NewPCG(uint64(r.tables), 0))
	spread := r.pace * time.Duration(len(script))
	for range tables {
		t, delay := r.addTable(), time.Duration(rng.Int64N(int64(spread)))
		r.players.Go(func() {
			for next := time.Now().Add(delay); r.wait(time.Until(next)); {
				// A table that has fallen behind does not catch up, and one that was
				// turned away tries again a whole pace later.
				pause := r.pace
				if t.turn() {
					pause = max(time.Until(next.Add(r.pace)), t.reaction())
				}
				next = time.Now().Add(pause)
			}
		})
	}
	return sleep(ctx, spread)
}

// reaction is the least time from seeing a board to clicking it.
func (t *table) reaction() time.Duration { return t.pace / 4 }

// turn makes one move, and first starts a match if need be. It reports whether
// that went through.
func (t *table) turn() bool {
	for {
		action, move := t.act()
		board, ok := t.tally.follow(action, move)
		if !ok {
			t.look()
			return false
		}
		t.board = board
		if t.answered++; move {
			return true
		}
		time.Sleep(t.reaction())
	}
}

// look finds the board, which a click that seemed to fail may yet have changed.
func (t *table) look() {
	for _, m := range slices.Backward(t.channel.Messages()) {
		if !m.Private && len(m.Rows) > 0 {
			t.board = m
			return
		}
	}
}

// act does what the board calls for, and says whether that is a move. The action
// is nil if the board has changed meanwhile.
func (t *table) act() (action *playground.Action, move bool) {
	if t.board.ID == "" {
		action, _ = t.host.Slash(t.channel, "/tictactoe", playground.Args{"opponent": t.guest.ID})
		return action, false
	}
	who, control, move := t.choose()
	action, _ = who.Click(t.board, control)
	return action, move
}

func (t *table) choose() (who *playground.Person, control string, move bool) {
	cell := func(i int) playground.Control { return t.board.Rows[i/3].Controls[i%3] }
	switch {
	case t.bare:
		// The baseline's board never changes, but it gets as many clicks as a match takes.
		return t.host, cell(0).CustomID, t.answered%(openingClicks+len(script)) >= openingClicks
	case len(t.board.Rows) < 3:
		return t.guest, "Accept", false
	}
	for _, i := range script {
		if !cell(i).Disabled && cell(i).Emoji == nil {
			if t.board.Has(t.host.Name() + "** to move") {
				return t.host, cell(i).CustomID, true
			}
			return t.guest, cell(i).CustomID, true
		}
	}
	return t.host, "Rematch", false
}
