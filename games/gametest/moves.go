package gametest

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
)

const (
	maxValue = 48
	// taunt must never come back outside inline code.
	taunt = "@everyone **__"
)

// junk is no move, and no draft, in any game.
var junk = []string{
	"", "?", "-", "%s%d", "\x00\xff", "💥", taunt, "!timeout",
	"99999999999999999999999", strings.Repeat("zq ", 700),
}

var inlineCode = regexp.MustCompile("`[^`]+`")

// checkMove makes a move that the bot or a control offered.
func (p *playout) checkMove(r games.Round, seat games.Seat, move games.Move) games.Round {
	if move == "" || len(move) > maxValue || move == games.Resign || move == games.Timeout {
		failf("the move %q is empty, over %d bytes or the host's own", move, maxValue)
	}
	next, err := p.apply(r, len(p.steps), seat, move)
	if err != nil {
		failf("the bot's move %q for the seat %d is refused: %v", move, seat, err)
	}
	if typed, err := r.Parse(seat, string(move)); typed != move || err != nil {
		failf("Parse must return the move %q unchanged, but gives %q (error: %v)", move, typed, err)
	}
	return next
}

// try says whether Apply takes a move that it is free to refuse.
func (p *playout) try(r games.Round, seat games.Seat, move games.Move) bool {
	next, err := p.apply(r, len(p.steps), seat, move)
	if err != nil {
		checkRefusal("Apply", err)
		return false
	}
	p.checkStatus(next)
	return true
}

// submit says whether Parse and then Apply take a text.
func (p *playout) submit(r games.Round, seat games.Seat, text string) bool {
	move, err := r.Parse(seat, text)
	if err != nil {
		checkRefusal("Parse", err)
		return false
	}
	return p.try(r, seat, move)
}

func (p *playout) checkJunk(r games.Round, seat games.Seat, legal games.Move) {
	for _, text := range junk {
		if p.submit(r, seat, text) {
			failf("the typed junk %.40q is taken as a move", text)
		}
		if games.Move(text) != games.Timeout && p.try(r, seat, games.Move(text)) {
			failf("Apply takes the junk %.40q as a move", text)
		}
	}
	// These may be moves. Either way the game must keep its footing.
	for _, text := range nearMisses(string(legal)) {
		p.submit(r, seat, text)
		p.try(r, seat, games.Move(text))
	}
}

func nearMisses(text string) []string {
	if text == "" {
		return nil
	}
	head, tail := text[:len(text)-1], text[1:]
	return []string{head, tail, head + "0", head + "9", head + "z", "0" + tail, "z" + tail, text + "9", text + text, "-" + text}
}

func checkRefusal(method string, err error) {
	refusal, ok := errors.AsType[*games.Refusal](err)
	if !ok {
		failf("%s returned an error that is not a Refusal: %v", method, err)
	}
	text := refusal.Error()
	checkLength("a refusal of "+method, text, chat.MaxContent)
	checkText("a refusal of "+method, text)
	if strings.Contains(inlineCode.ReplaceAllString(text, ""), taunt) {
		failf("a refusal of %s repeats typed text without games.Quote: %s", method, text)
	}
}

func sameCause(a, b error) bool {
	a, b = errors.Unwrap(a), errors.Unwrap(b)
	return a != nil && b != nil && a.Error() == b.Error()
}

func (p *playout) checkForfeit(r games.Round, seat games.Seat, move games.Move) games.Round {
	next, err := p.apply(r, len(p.steps), seat, move)
	if err != nil {
		failf("%s by the seat %d is refused: %v", move, seat, err)
	}
	status := p.checkStatus(next)
	switch result := status.Result; {
	case result == nil && (p.setup.Seats <= 2 || awaits(status.Turns, seat)):
		failf("%s by the seat %d neither ends the round nor takes the seat out of it", move, seat)
	case result == nil, result.Void, p.plan.Mode != games.Contest && p.plan.Mode != games.Solo:
	case result.Outcomes[seat] != games.Loss:
		failf("%s by the seat %d does not lose: %v", move, seat, result.Outcomes)
	case p.setup.Seats == 2 && result.Outcomes[1-seat] != games.Win && !slices.Equal(result.Places, []int{1, 1}):
		failf("%s by the seat %d does not let the other win, and no equal places say that they play together: %+v", move, seat, *result)
	}
	return next
}

// checkAllLeave has the seats resign one by one, until the round ends.
func (p *playout) checkAllLeave(r games.Round) {
	for seat := range games.Seat(p.setup.Seats) {
		status := r.Status()
		if status.Result != nil {
			return
		}
		if slices.ContainsFunc(status.Turns, func(t games.Turn) bool { return t.Seat < seat }) {
			failf("a seat that has left is awaited again: %+v", status.Turns)
		}
		r = p.checkForfeit(r, seat, games.Resign)
	}
	if r.Status().Result == nil {
		failf("the round goes on after every seat has left")
	}
}
