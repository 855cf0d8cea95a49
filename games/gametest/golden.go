package gametest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/games"
)

const updateVariable = "PARLOR_UPDATE_GOLDEN"

// Golden has the bot play one seeded round in every seat, at the request's level
// and with no time limit, and compares a transcript with the file at path. The
// transcript has every move, the boards of the start, middle and end, and the
// final state as it is stored. PARLOR_UPDATE_GOLDEN=1 writes the file instead.
func Golden(t *testing.T, game games.Game, request games.Request, path string) {
	t.Helper()
	if err := attempt(func() { compare(transcript(accepted(game, request)), path) }); err != nil {
		t.Error(err)
	}
}

func compare(got, path string) {
	if os.Getenv(updateVariable) == "1" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			failf("%v", err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			failf("%v", err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		failf("%v: %s=1 writes the transcript", err, updateVariable)
	}
	// Git may check the file out with Windows line ends.
	lines := strings.Split(strings.ReplaceAll(string(want), "\r\n", "\n"), "\n")
	if diff := cmp.Diff(lines, strings.Split(got, "\n")); diff != "" {
		failf("the transcript differs from %s (-file +now); if that is meant, run with %s=1:\n%s", path, updateVariable, diff)
	}
}

func transcript(s setting) string {
	p := playout{setting: s, setup: s.setups()[0], seed: 1, left: games.NoSeat}
	p.rng = seeded(p.seed, -1)
	v := newViewer(games.NoSeat, []string{"Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"}[:p.setup.Seats])
	if s.plan.Mode == games.Solo || s.plan.Mode == games.Practice {
		v.Seat, v.Own = 0, true
	}
	r := p.start(p.seed)
	for status := p.checkStatus(r); status.Result == nil; status = p.checkStatus(r) {
		if len(p.steps) == maxMoves {
			failf("the round has not ended after %d moves", maxMoves)
		}
		turn := status.Turns[0]
		thought := r.Think(context.Background(), games.Bot{Seat: turn.Seat, Level: s.level}, p.rng)
		next := p.checkMove(r, turn.Seat, thought.Move)
		p.log = append(p.log, strings.TrimSpace(fmt.Sprintf("> %s (%s): %s  %s", v.Names[turn.Seat], turn.Prompt, thought.Move, thought.Reason)))
		p.steps = append(p.steps, step{round: r})
		r = next
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", s.game.Info().Name, s.name())
	for n, st := range p.steps {
		if total := len(p.steps); total <= 10 || n < 3 || n == total/2 || n == total-1 {
			fmt.Fprintf(&b, "\n%s\n", spell(st.round.View(v)))
		}
		fmt.Fprintln(&b, p.log[n])
	}
	fmt.Fprintf(&b, "\n%s\nResult: %s\nState: %s\n", spell(r.View(v)), spellResult(*r.Status().Result), save(r))
	return b.String()
}

// spellResult leaves out unset places, so that older transcripts stay valid.
func spellResult(r games.Result) string {
	var places string
	if r.Places != nil {
		places = fmt.Sprintf(" Places:%v", r.Places)
	}
	return fmt.Sprintf("{Outcomes:%v%s Scores:%v Void:%t}", r.Outcomes, places, r.Scores, r.Void)
}

// spell writes a view as text, with [buttons], (disabled buttons) and <menus>.
func spell(view games.View) string {
	var b strings.Builder
	if view.Text != "" {
		fmt.Fprintln(&b, view.Text)
	}
	if view.Picture != nil {
		fmt.Fprintln(&b, "{picture}")
	}
	for _, row := range view.Rows {
		faces := make([]string, len(row.Buttons))
		for i, button := range row.Buttons {
			switch face := strings.TrimSpace(button.Emoji + " " + button.Label); {
			case row.Menu != "":
				faces[i] = face
			case button.Disabled || button.Action == "":
				faces[i] = "(" + face + ")"
			default:
				faces[i] = "[" + face + "]"
			}
		}
		if row.Menu != "" {
			fmt.Fprintf(&b, "<%s: %s>\n", row.Menu, strings.Join(faces, " | "))
		} else {
			fmt.Fprintln(&b, strings.Join(faces, " "))
		}
	}
	return b.String()
}
