package kit

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
)

const (
	// viewRows is how many rows a view has, which leaves one to the host.
	viewRows = chat.MaxRows - 1
	// choiceRows leaves one of those to a picker's own buttons.
	choiceRows = viewRows - 1
	// noDraft begins no move, and so leads back to a picker's first step.
	noDraft = "."
)

// Paragraph puts each part that is not empty on a line of its own.
func Paragraph(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}

// Rows lays out n buttons, from 1 to 5 across.
func Rows(n, across int, button func(i int) games.Button) []games.Row {
	rows := make([]games.Row, (n+across-1)/across)
	for r := range rows {
		rows[r].Buttons = make([]games.Button, min(across, n-r*across))
		for i := range rows[r].Buttons {
			rows[r].Buttons[i] = button(r*across + i)
		}
	}
	return rows
}

// Picker offers any list of moves in at most four rows. Up to 20 get a button
// each. More are picked part by part, so "d2-d4" may take a press for "d" and
// another for "d2", and can also be typed in a form.
func Picker(legal []games.Move, v games.Viewer) []games.Row {
	if len(legal) <= viewRows*chat.MaxButtons {
		return Rows(len(legal), chat.MaxButtons, func(i int) games.Button { return playButton(legal[i]) })
	}
	last := games.Row{Buttons: []games.Button{formButton(v)}}
	choices := choicesAfter(v.Draft, legal)
	if len(choices) == 0 {
		choices = choicesAfter("", legal)
	} else if v.Draft != "" {
		last.Buttons = append(last.Buttons, backButton(v, noDraft))
	}
	if len(choices) <= choiceRows*chat.MaxButtons {
		return append(Rows(len(choices), chat.MaxButtons, func(i int) games.Button { return choices[i] }), last)
	}
	return append(menus(choices, func(entries []games.Button) string {
		return v.Printer.Sprintf("Pick from %s to %s", entries[0].Value, entries[len(entries)-1].Value)
	}), last)
}

// menus puts as many choices as there is room for into menus.
func menus(choices []games.Button, heading func(entries []games.Button) string) (rows []games.Row) {
	for entries := range slices.Chunk(choices[:min(len(choices), choiceRows*chat.MaxItems)], chat.MaxItems) {
		rows = append(rows, games.Row{Menu: heading(entries), Buttons: entries})
	}
	return rows
}

// choicesAfter returns a control for each way to go on from the start of a move.
func choicesAfter(start string, legal []games.Move) []games.Button {
	var choices []games.Button
	index := map[string]int{}
	for _, move := range legal {
		// The steps of "d2-d4" are "", "d", "d2", "d2-d" and "d2-d4".
		steps := []string{""}
		for _, span := range word.FindAllStringIndex(string(move), -1) {
			steps = append(steps, string(move[:span[1]]))
		}
		at := slices.Index(steps, start)
		if at < 0 {
			continue
		}
		next := steps[min(at+1, len(steps)-1)]
		if i, shared := index[next]; shared && next != start {
			choices[i] = games.Button{Label: next + "…", Action: games.Draft, Value: next}
		} else {
			index[next], choices = len(choices), append(choices, playButton(move))
		}
	}
	if len(choices) == 1 && choices[0].Action == games.Draft {
		return choicesAfter(choices[0].Value, legal)
	}
	return choices
}

func playButton(move games.Move) games.Button {
	return games.Button{Label: string(move), Action: games.Play, Value: string(move)}
}

func formButton(v games.Viewer) games.Button {
	return games.Button{Label: v.Printer.Sprintf("Type a move"), Action: games.Form}
}

func backButton(v games.Viewer, draft string) games.Button {
	return games.Button{Label: v.Printer.Sprintf("Back"), Emoji: "⬅️", Action: games.Draft, Value: draft}
}

// frozen returns the rows of a round that is over: its buttons disabled, and no menus.
func frozen(rows []games.Row) (kept []games.Row) {
	for _, row := range rows {
		if row.Menu != "" {
			continue
		}
		buttons := slices.Clone(row.Buttons)
		for i := range buttons {
			buttons[i].Disabled = true
		}
		kept = append(kept, games.Row{Buttons: buttons})
	}
	return kept
}
