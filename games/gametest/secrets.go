package gametest

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/parlor/parlor/games"
)

// twins is how many other deals a round is compared with.
const twins = 4

var secretForm = regexp.MustCompile(`^[A-Za-z0-9,/]*$`)

// checkSecrets compares the finished playout with other deals. The suite cannot
// see into a state, so it knows a secret only as [games.Committer] spells it.
func (p *playout) checkSecrets() {
	secret := p.steps[0].round.Secret()
	if !secretForm.MatchString(secret) {
		failf("the secret %q has more than letters, digits, commas and slashes", secret)
	}
	for _, s := range p.steps {
		if now := s.round.Secret(); now != secret {
			failf("the secret changed from %q to %q", secret, now)
		}
	}
	deals := []games.Round{p.steps[0].round}
	for i := range uint64(twins) {
		if twin := p.start(p.seed<<8 + i); twin.Secret() != secret {
			deals = append(deals, twin)
		}
	}
	if len(deals) == 1 {
		return
	}
	// Spectators of the bot are shown the answer, and a seat may know its own.
	if !p.watched() && knows(deals, games.NoSeat) {
		failf("the state redacted for the public still holds the secret")
	}
	kept := false
	for seat := range games.Seat(p.setup.Seats) {
		kept = kept || !knows(deals, seat)
	}
	if !kept {
		failf("the state redacted for each seat still holds the secret")
	}
	for _, twin := range deals[1:] {
		p.checkTwin(twin)
	}
}

// knows says whether the secret of every deal can be read after redaction.
func knows(deals []games.Round, audience games.Seat) bool {
	for _, r := range deals {
		// Secret is not promised a redacted state, and may panic on one.
		var left string
		if attempt(func() { left = r.Redact(audience).Secret() }) != nil || left != r.Secret() {
			return false
		}
	}
	return true
}

// checkTwin replays the moves on a deal with another secret. For as long as no
// view shows a difference, the two must redact to the same bytes.
func (p *playout) checkTwin(twin games.Round) {
	viewers := []games.Viewer{p.viewer(games.NoSeat)}
	for seat := range games.Seat(p.setup.Seats) {
		if p.person(seat) {
			viewers = append(viewers, private(p.viewer(seat)))
		}
	}
	for n, s := range p.steps[:len(p.steps)-1] {
		if !awaits(twin.Status().Turns, s.seat) {
			return
		}
		for _, v := range viewers {
			if !sameView(s.round.View(v), twin.View(v)) {
				return
			}
		}
		for _, v := range viewers {
			// A seat may know a secret that was drawn for it, shown or not.
			if v.Private && p.plan.Mode == games.Contest && slices.Contains(p.setup.Drawn, v.Seat) {
				continue
			}
			if a, b := save(s.round.Redact(v.Seat)), save(twin.Redact(v.Seat)); !bytes.Equal(a, b) {
				failf("two deals look the same, but redact to different bytes for the seat %d:\n%s\n%s", v.Seat, a, b)
			}
		}
		var err error
		if twin, err = p.apply(twin, n, s.seat, s.move); err != nil {
			return
		}
	}
}

// checkHidden checks that while others have yet to move, nobody else can tell
// which of the legal moves a hidden turn took.
func (p *playout) checkHidden(r games.Round, turn games.Turn, moves []games.Move) {
	if !turn.Hidden || len(r.Status().Turns) < 2 {
		return
	}
	for audience := games.NoSeat; int(audience) < p.setup.Seats; audience++ {
		var first []byte
		for _, move := range moves {
			next := p.checkMove(r, turn.Seat, move)
			if audience == turn.Seat || next.Status().Result != nil {
				continue
			}
			seen := save(next.Redact(audience))
			if first != nil && !bytes.Equal(first, seen) {
				failf("the hidden move of the seat %d shows in the state redacted for the seat %d:\n%s\n%s", turn.Seat, audience, first, seen)
			}
			first = seen
		}
	}
}
