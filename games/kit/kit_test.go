package kit_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
)

var viewer = games.Viewer{Printer: locale.Printer(""), Names: []string{"Ada", "Ben"}}

func TestResults(t *testing.T) {
	for want, got := range map[string]*games.Result{
		"[loss win loss] []":             kit.Won(3, 1),
		"[draw draw] []":                 kit.Won(2, games.NoSeat),
		"[loss win loss loss] [2 1 4 2]": kit.Ranked([]int{5, 9, -1, 5}),
		"[win loss win loss] [1 3 1 3]":  kit.Ranked([]int{2, 1, 2, 1}),
		"[draw draw draw] [1 1 1]":       kit.Ranked([]int{4, 4, 4}),
	} {
		if text := fmt.Sprint(got.Outcomes, got.Places); text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}
}

func TestGridNamesAndReadsCells(t *testing.T) {
	g := kit.NewGrid(3, 12)
	for cell := range 36 {
		if got, ok := g.Cell(g.Name(cell)); got != cell || !ok {
			t.Errorf("%s reads as %d, want %d", g.Name(cell), got, cell)
		}
	}
	for _, text := range []games.Move{"b12", "B12", "12b", "(b, 12)", "cell b-12"} {
		if cell, ok := g.Cell(text); cell != 34 || !ok {
			t.Errorf("%q reads as %d", text, cell)
		}
	}
	for _, text := range []games.Move{"", "b", "d1", "a0", "a13", "-a1", "a1 a2"} {
		if cell, ok := g.Cell(text); ok {
			t.Errorf("%q reads as %d", text, cell)
		}
	}
}

func TestGridGeometry(t *testing.T) {
	g := kit.NewGrid(4, 3)
	if got := fmt.Sprint(g.Rays(5)); got != "[[1] [2] [6 7] [10] [9] [8] [4] [0]]" {
		t.Errorf("the rays from b2 are %s", got)
	}
	if got := fmt.Sprint(g.Nearest([]int{11, 0, 2, 7}, 3, 3), g.Nearest([]int{0, 6}, -1, 5)); got != "[2 7 11] [6 0]" {
		t.Errorf("the nearest cells are %s", got)
	}
}

func TestGridDrawing(t *testing.T) {
	if got := kit.NewGrid(2, 10).Draw(func(int) string { return "⬜" }); !strings.HasPrefix(got, "#️⃣🇦\u200b🇧\u200b\n1️⃣⬜⬜\n") || !strings.HasSuffix(got, "\n🔟⬜⬜") {
		t.Errorf("got\n%s", got)
	}
	got := kit.NewGrid(3, 2).DrawText(func(cell int) (byte, bool) { return "XX..O."[cell], cell < 2 })
	if want := "  a b c\n1[X=X]. \n2 . O . "; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMatchMove(t *testing.T) {
	legal := []games.Move{"d2-d4", "Nf3", "5", "1-12", "11-2", "🔴", "o-o", "e8=q+"}
	for text, want := range map[string]games.Move{
		"d2d4": "d2-d4", "from 2d to 4D": "d2-d4", "d2→d4": "d2-d4", "nf3": "Nf3", "(5)": "5",
		"1 12": "1-12", "11, 2": "11-2", "🔴\ufe0f": "🔴", "oo": "o-o", "e8q": "e8=q+",
	} {
		if got, err := kit.MatchMove(text, legal); got != want {
			t.Errorf("%q reads as %q (%v), want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"112": "could be several moves. Type one of these: `1-12`, `11-2`.",
		"-5":  "`-5` is not a move", "d2": "`d2-d4`", "": "not a move", "?": "not a move", "5💥": "not a move",
	} {
		_, err := kit.MatchMove(text, legal)
		if _, ok := errors.AsType[*games.Refusal](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want a refusal with %q", text, err, want)
		}
	}
}

// reach presses every control of a picker, and records the fewest presses for each move.
func reach(t *testing.T, legal []games.Move) map[games.Move]int {
	t.Helper()
	presses, drafts := map[games.Move]int{}, map[string]int{"": 0}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		v := viewer
		v.Draft = queue[0]
		rows := kit.Picker(legal, v)
		for _, row := range rows {
			if n := len(row.Buttons); len(rows) > 4 || n == 0 || n > chat.MaxItems || row.Menu == "" && n > chat.MaxButtons {
				t.Fatalf("the draft %q does not fit: %+v", v.Draft, rows)
			}
			for _, b := range row.Buttons {
				if _, seen := drafts[b.Value]; b.Action == games.Draft && !seen {
					drafts[b.Value], queue = drafts[v.Draft]+1, append(queue, b.Value)
				}
				if move := games.Move(b.Value); b.Action == games.Play && presses[move] == 0 {
					presses[move] = drafts[v.Draft] + 1
				}
			}
		}
	}
	return presses
}

func TestPickerReachesEveryMove(t *testing.T) {
	grid := kit.NewGrid(15, 15)
	var cells, numbers, steps []games.Move
	for i := range 225 {
		cells, numbers = append(cells, grid.Name(i)), append(numbers, games.Move(fmt.Sprint(i)))
	}
	for _, from := range cells[:6] {
		steps = append(steps, from)
		for _, to := range cells[135:140] {
			steps = append(steps, from+"-"+to, from+"-"+to+"xa1", from+"-"+to+"xa10")
		}
	}
	for name, c := range map[string]struct {
		legal []games.Move
		most  int
	}{"few": {cells[:20], 1}, "cells": {cells, 2}, "numbers": {numbers[:75], 1}, "moves that begin others": {steps, 5}} {
		presses := reach(t, c.legal)
		if len(presses) != len(c.legal) || slices.ContainsFunc(c.legal, func(m games.Move) bool { return presses[m] == 0 || presses[m] > c.most }) {
			t.Errorf("%s: want each of %d moves within %d presses, got %v", name, len(c.legal), c.most, presses)
		}
	}
	if rows := kit.Picker(numbers, viewer); len(rows) != 4 || rows[3].Buttons[0].Action != games.Form {
		t.Errorf("more moves than the menus hold get no form: %+v", rows)
	}
}
