package kit_test

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// tapped spells the controls for some moves, whose steps are parted by hyphens.
func tapped(draft string, legal ...games.Move) string {
	v := viewer
	v.Draft = draft
	var rows []string
	for _, row := range kit.Taps(legal, v, func(move games.Move) (taps []kit.Tap) {
		parts := strings.Split(string(move), "-")
		for i, part := range parts {
			taps = append(taps, kit.Tap{Draft: strings.Join(parts[:i+1], "-"), Label: part, Prompt: "Pick"})
		}
		return taps
	}) {
		var controls []string
		for _, b := range row.Buttons {
			controls = append(controls, string(b.Action)+":"+b.Value)
		}
		if row.Menu != "" {
			controls = []string{row.Menu}
		}
		rows = append(rows, strings.Join(controls, " "))
	}
	return strings.Join(rows, " | ")
}

func TestTapsBuildAMoveStepByStep(t *testing.T) {
	legal := []games.Move{"a-b", "a-c-x", "a-c-y", "d-e", "f"}
	for draft, want := range map[string]string{
		"":    "draft:a draft:d play:f | form:",
		"zz":  "draft:a draft:d play:f | form:",
		"a-b": "draft:a draft:d play:f | form:",
		"a":   "play:a-b draft:a-c | form: draft:.",
		"d":   "play:d-e | form: draft:.",
		"a-c": "play:a-c-x play:a-c-y | form: draft:a",
	} {
		if got := tapped(draft, legal...); got != want {
			t.Errorf("the draft %q gives %q, want %q", draft, got, want)
		}
	}
}

func TestManyTapsGoInMenus(t *testing.T) {
	grid := kit.NewGrid(6, 6)
	var legal []games.Move
	for cell := range 30 {
		legal = append(legal, grid.Name(cell))
	}
	for n, want := range map[int]string{0: "", 11: "Pick | form:", 30: "Pick (a1 – a5) | Pick (b5 – f5) | form:"} {
		if got := tapped("", legal[:n]...); got != want {
			t.Errorf("%d moves give %q, want %q", n, got, want)
		}
	}
}
