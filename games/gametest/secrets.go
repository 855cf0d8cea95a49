package gametest

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
)

// twins is how many other deals a round is compared with.
const twins = 4

var secretForm = regexp.MustCompile(`^[A-Za-z0-9,/]*$`)

// checkSecrets compares the finished playout with other deals. The suite cannot
// see into a state, so it knows a secret only as [games.Committer] spells it.
func (p *playout) checkSecrets() {
	secret := p.steps[0].round.Secret()
	checkSpelling(secret)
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
	if secret == "" && len(deals) == 1 {
		return
	}
	p.checkRedacted(deals, games.Round.Secret)
	for _, twin := range deals[1:] {
		p.checkTwin(twin)
	}
}

// checkRedacted takes rounds whose secrets differ, as spell gives them, and
// checks that the public and at least one seat cannot read them.
func (p *playout) checkRedacted(deals []games.Round, spell func(games.Round) string) {
	// Spectators of the bot are shown the answer, and a seat may know its own.
	if !p.watched() && knows(deals, games.NoSeat, spell) {
		failf("the state redacted for the public still holds the secret")
	}
	if !slices.ContainsFunc(seats(p.setup.Seats), func(seat games.Seat) bool { return !knows(deals, seat, spell) }) {
		failf("the state redacted for each seat still holds the secret")
	}
}

// knows says whether the secret of every deal is still there after redaction.
func knows(deals []games.Round, audience games.Seat, spell func(games.Round) string) bool {
	if len(deals) > 1 && !slices.ContainsFunc(deals[1:], func(twin games.Round) bool { return hides(deals[0], twin, audience) }) {
		return true
	}
	for _, r := range deals {
		// A game need not spell the secret of a redacted state, and may panic on one.
		var left string
		if attempt(func() { left = spell(r.Redact(audience)) }) != nil || left != spell(r) {
			return false
		}
	}
	return true
}

// hides says whether redaction changes any stored value in which two states differ.
func hides(a, b games.Round, audience games.Seat) bool {
	for _, pair := range [][2]games.Round{{a, b}, {b, a}} {
		other, redacted := values(pair[1]), values(pair[0].Redact(audience))
		for path, value := range values(pair[0]) {
			if value != other[path] && value != redacted[path] {
				return true
			}
		}
	}
	return false
}

// values returns every number, string and boolean of a saved state, by its path.
func values(r games.Round) map[string]string {
	found := map[string]string{}
	var walk func(path string, data json.RawMessage)
	walk = func(path string, data json.RawMessage) {
		var (
			fields map[string]json.RawMessage
			items  []json.RawMessage
		)
		if json.Unmarshal(data, &fields) != nil && json.Unmarshal(data, &items) != nil {
			found[path] = string(data)
		}
		for name, field := range fields {
			walk(path+"/"+name, field)
		}
		for i, item := range items {
			walk(path+"/"+strconv.Itoa(i), item)
		}
	}
	walk("", save(r))
	return found
}

// checkSealed checks the secrets that a move drew, as [games.Sealer] spells them.
func (p *playout) checkSealed(r, next games.Round, s step) {
	before, after := r.Secrets(), next.Secrets()
	if len(after) < len(before) || !slices.Equal(before, after[:len(before)]) {
		failf("the list of sealed secrets may only grow, but went from %q to %q", before, after)
	}
	for _, secret := range after[len(before):] {
		checkSpelling(secret)
	}
	if len(after) == len(before) || next.Status().Result != nil {
		return
	}
	spell := func(r games.Round) string { return strings.Join(r.Secrets()[len(before):], " ") }
	deals := []games.Round{next}
	for i := range uint64(twins) {
		twin, err := r.Apply(s.seat, s.move, seeded(p.seed<<8+i, len(p.steps)))
		if err == nil && twin.Status().Result == nil && spell(twin) != spell(next) {
			deals = append(deals, twin)
		}
	}
	p.checkRedacted(deals, spell)
	for _, twin := range deals[1:] {
		if v := p.viewer(games.NoSeat); sameView(next.View(v), twin.View(v)) {
			checkSameBytes(next, twin, games.NoSeat)
		}
	}
}

func checkSpelling(secret string) {
	if !secretForm.MatchString(secret) {
		failf("the secret %q has more than letters, digits, commas and slashes", secret)
	}
}

func checkSameBytes(r, twin games.Round, audience games.Seat) {
	if a, b := save(r.Redact(audience)), save(twin.Redact(audience)); !bytes.Equal(a, b) {
		failf("two deals look the same, but redact to different bytes for the seat %d:\n%s\n%s", audience, a, b)
	}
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
			checkSameBytes(s.round, twin, v.Seat)
		}
		var err error
		if twin, err = p.apply(twin, n, s.seat, s.move); err != nil {
			return
		}
	}
}

// hiddenMoves counts, over all the playouts of a setting, the pairs of hidden
// moves that were compared, and those of which redaction hid anything. Not every
// pair need be hidden: the last of two simultaneous moves reveals both.
type hiddenMoves struct{ compared, concealed int }

func (h *hiddenMoves) check() {
	if h.compared > 0 && h.concealed == 0 {
		failf("a turn is Hidden, but Redact hides nothing of the hidden move from the other seats and the public")
	}
}

// checkHidden compares the states after different moves of a hidden turn. While
// others have yet to move too, nobody else can tell them apart.
func (p *playout) checkHidden(r games.Round, turn games.Turn, moves []games.Move) {
	if !turn.Hidden || p.setup.Seats < 2 {
		return
	}
	// A bot may always make the same move, so the controls and the example add others.
	for range twins {
		if move, ok := p.wander(r, turn.Seat); ok {
			moves = append(moves, move)
		}
	}
	if move, err := r.Parse(turn.Seat, turn.Example); err == nil && p.try(r, turn.Seat, move) {
		moves = append(moves, move)
	}
	var live []games.Round
	for _, move := range slices.Compact(slices.Sorted(slices.Values(moves))) {
		if next, err := p.apply(r, len(p.steps), turn.Seat, move); err == nil && next.Status().Result == nil {
			live = append(live, next)
		}
	}
	others := slices.DeleteFunc(append(seats(p.setup.Seats), games.NoSeat), func(seat games.Seat) bool { return seat == turn.Seat })
	for i := 1; i < len(live); i++ {
		p.hidden.compared++
		if hides(live[0], live[i], games.NoSeat) && slices.ContainsFunc(others[:len(others)-1], func(seat games.Seat) bool { return hides(live[0], live[i], seat) }) {
			p.hidden.concealed++
		}
		if len(r.Status().Turns) < 2 {
			continue
		}
		for _, audience := range others {
			if a, b := save(live[0].Redact(audience)), save(live[i].Redact(audience)); !bytes.Equal(a, b) {
				failf("the hidden move of the seat %d shows in the state redacted for the seat %d:\n%s\n%s", turn.Seat, audience, a, b)
			}
		}
	}
}
