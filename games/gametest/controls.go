package gametest

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

const (
	// maxClicks bounds a random walk through drafts.
	maxClicks = 24
	// maxScreens bounds the search for a move. A game with more drafts than
	// this gets the benefit of the doubt.
	maxScreens = 300
)

// controls lists what can be pressed or picked.
func controls(view games.View) []games.Button {
	var all []games.Button
	for _, row := range view.Rows {
		for _, b := range row.Buttons {
			if b.Action != "" && !b.Disabled {
				all = append(all, b)
			}
		}
	}
	return all
}

// follow returns the viewer of the screen that a seat's press leads to, or false
// if the press leads to none.
func follow(v games.Viewer, seat games.Seat, b games.Button) (games.Viewer, bool) {
	switch preference, kept := preferred(b); {
	case b.Action == games.Draft && v.Own:
		v.Draft = b.Value
	case b.Action == games.Draft, b.Action == games.Peek:
		v.Seat, v.Private, v.Own, v.Draft = seat, true, true, b.Value
	case b.Action != games.Prefer:
		return v, false
	case preference == games.UseButtons, preference == games.UseTyping:
		v.Input, v.Draft = preference, kept
	default:
		v.Display, v.Draft = preference, kept
	}
	return v, true
}

// preferred reads the value of a [games.Prefer] button.
func preferred(b games.Button) (preference games.Preference, draft string) {
	name, draft, _ := strings.Cut(b.Value, ":")
	return games.Preference(name), draft
}

// boards lists the viewers from which a seat can act.
func (p *playout) boards(seat games.Seat) []games.Viewer {
	own := p.viewer(seat)
	own.Own = true
	if p.plan.Mode != games.Contest {
		return []games.Viewer{own, private(own)}
	}
	return []games.Viewer{own, p.viewer(games.NoSeat), p.viewer(seat), private(own)}
}

// wander presses random controls until one makes a legal move.
func (p *playout) wander(r games.Round, seat games.Seat) (games.Move, bool) {
	boards := p.boards(seat)
	v := boards[p.rng.IntN(len(boards))]
	for range maxClicks {
		view := r.View(v)
		checkView(view, v, true)
		all := controls(view)
		if len(all) == 0 {
			break
		}
		b := all[p.rng.IntN(len(all))]
		if b.Action == games.Play && p.try(r, seat, games.Move(b.Value)) {
			return games.Move(b.Value), true
		}
		if b.Action == games.Draft && p.rng.IntN(4) == 0 {
			forged, _ := follow(v, seat, b)
			for _, forged.Draft = range nearMisses(b.Value) {
				checkView(r.View(forged), forged, true)
			}
		}
		v, _ = follow(v, seat, b)
	}
	return "", false
}

// checkReachable looks for a way to make a legal move without a command, from
// each board on which the seat may find itself.
func (p *playout) checkReachable(r games.Round, seat games.Seat, move games.Move) {
	for _, board := range p.boards(seat) {
		if !reachable(r, board, seat, move) {
			failf("no button, menu or form makes the move %q for %s", move, describe(board))
		}
		if view := r.View(board); len(view.Rows) > maxRows && !board.Own && !slices.ContainsFunc(controls(view), plays(move)) {
			failf("a shared view has five rows, but the move %q is not a button on it", move)
		}
	}
}

func plays(move games.Move) func(games.Button) bool {
	return func(b games.Button) bool { return b.Action == games.Play && b.Value == string(move) }
}

func reachable(r games.Round, board games.Viewer, seat games.Seat, move games.Move) bool {
	type screen struct {
		private bool
		draft   string
		input   games.Preference
	}
	seen := map[screen]bool{}
	for queue := []games.Viewer{board}; len(queue) > 0 && len(seen) < maxScreens; queue = queue[1:] {
		all := controls(r.View(queue[0]))
		if slices.ContainsFunc(all, plays(move)) || slices.ContainsFunc(all, func(b games.Button) bool { return b.Action == games.Form }) {
			return true
		}
		for _, b := range all {
			v, ok := follow(queue[0], seat, b)
			if key := (screen{v.Private, v.Draft, v.Input}); ok && !seen[key] {
				seen[key] = true
				queue = append(queue, v)
			}
		}
	}
	return len(seen) >= maxScreens
}
