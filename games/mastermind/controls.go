package mastermind

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat"
)

const (
	// keysPerRow is as many labelled buttons as a phone shows on one line.
	keysPerRow = 4
	// A phone's row of buttons, and what each takes beside its label, in letters.
	rowColumns, buttonPadding = 41, 4
	// peekCode is the value of the button that shows a duellist their own code.
	peekCode = "code"
)

// acts says whether the viewer's seat, or on a shared board any seat, is awaited.
func (sc screen) acts() bool {
	return sc.Role != watch && slices.ContainsFunc(rules{}.Status(sc.state).Turns, func(t games.Turn) bool {
		return t.Seat == sc.Seat || sc.Seat == games.NoSeat && (sc.Role != codemaker || t.Seat == 0)
	})
}

// entering says whether the viewer is to enter a guess.
func (sc screen) entering() bool {
	now := sc.phase()
	return (now == recalling || now == guessing && sc.Role != codemaker) && sc.acts()
}

// controls returns the rows of a board, which may have folded some guesses away.
func (sc screen) controls(folded bool) []games.Row {
	var rows []games.Row
	switch now := sc.phase(); {
	case now == over:
		return nil
	case sc.drafting():
		rows = sc.keypad()
	case sc.entering():
		entry := []games.Button{{Label: sc.Printer.Sprintf("Type a guess"), Action: games.Form}}
		if sc.Own {
			entry[0].Style = games.Primary
		} else {
			entry = slices.Insert(entry, 0, games.Button{
				Label: sc.Printer.Sprintf("Guess"), Emoji: "🎯", Style: games.Primary, Action: games.Draft, Value: digitsOf(0, sc.Rule.Slots),
			})
		}
		rows = []games.Row{{Buttons: entry}}
	case !sc.acts():
	case now == settingCodes:
		rows = []games.Row{{Buttons: []games.Button{
			{Label: sc.Printer.Sprintf("Set my code"), Emoji: "🔒", Style: games.Primary, Action: games.Form},
			{Label: sc.Printer.Sprintf("Random"), Emoji: "🎲", Action: games.Play, Value: string(pickRandom)},
		}}}
	case now == pickingTrial:
		var trials []games.Button
		for n := firstTrial; n <= lastTrial; n++ {
			trials = append(trials, games.Button{Label: strconv.Itoa(n), Action: games.Play, Value: strconv.Itoa(n)})
		}
		rows = evenRows(trials, keysPerRow)
	case now == marking:
		rows = sc.markingRows()
	case now == confirming:
		rows = []games.Row{{Buttons: []games.Button{
			{Label: sc.Printer.Sprintf("That's my code"), Style: games.Success, Action: games.Play, Value: string(callRight)},
			{Label: sc.Printer.Sprintf("Not my code"), Action: games.Play, Value: string(callWrong)},
		}}}
	case now == revealing:
		rows = []games.Row{{Buttons: []games.Button{
			{Label: sc.Printer.Sprintf("Enter my code"), Style: games.Primary, Action: games.Form},
			{Label: sc.Printer.Sprintf("Skip"), Action: games.Play, Value: string(skipReveal)},
		}}}
	}
	return append(rows, sc.optionsRow(folded))
}

// evenRows spreads buttons over as few rows as hold them, the longer ones first.
func evenRows(buttons []games.Button, most int) []games.Row {
	var rows []games.Row
	for n := (len(buttons) + most - 1) / most; n > 0; n-- {
		size := (len(buttons) + n - 1) / n
		rows, buttons = append(rows, games.Row{Buttons: buttons[:size]}), buttons[size:]
	}
	return rows
}

// markingRows offers every pair of marks in menus, so that marking is one pick.
func (sc screen) markingRows() []games.Row {
	b := sc.Hunts[0]
	var rows []games.Row
	if sc.Input != games.UseTyping {
		rows = sc.markMenus(b.Pending)
	}
	var buttons []games.Button
	if len(b.Rows) >= sc.Given {
		buttons = append(buttons, games.Button{Label: sc.Printer.Sprintf("That's my code"), Style: games.Success, Action: games.Play, Value: string(callRight)})
	}
	return append(rows, games.Row{Buttons: append(buttons, games.Button{Label: sc.Printer.Sprintf("Type marks"), Action: games.Form})})
}

func (sc screen) markMenus(guess code.Code) []games.Row {
	menus, from := []games.Row{{}}, 0
	for black := range min(guess.Colored()+1, sc.Rule.Slots) {
		var entries []games.Button
		for white := range guess.Colored() - black + 1 {
			if m := (code.Marks{Black: black, White: white}); m.Possible(sc.Rule.Slots) {
				entries = append(entries, games.Button{Label: sc.spell(m), Action: games.Play, Value: string(marksMove(m))})
			}
		}
		if len(menus[len(menus)-1].Buttons)+len(entries) > chat.MaxItems {
			menus, from = append(menus, games.Row{}), black
		}
		menu := &menus[len(menus)-1]
		menu.Menu, menu.Buttons = sc.Printer.Sprintf("Marks with %d to %d black", from, black), append(menu.Buttons, entries...)
	}
	if len(menus) == 1 {
		menus[0].Menu = sc.Printer.Sprintf("Marks for %s", guess)
	}
	return menus
}

// switchTo is a button that draws the view again with a draft: in place for someone who
// is to move on their own board, and otherwise in private.
func (sc screen) switchTo(label, draft string) games.Button {
	return games.Button{Label: label, Action: either(sc.Own && sc.acts(), games.Draft, games.Peek), Value: draft}
}

// foldRow leads back from the list of all guesses, to the guess that was being built.
func (sc screen) foldRow() []games.Row {
	if sc.End != "" {
		return nil
	}
	// Any draft brings up the keypad, which someone who types has not asked for.
	back := sc.switchTo(sc.Printer.Sprintf("Back"), either(sc.building(), digitsOf(sc.draft(), sc.Rule.Slots), ""))
	back.Style = games.Primary
	return []games.Row{{Buttons: append([]games.Button{back}, sc.preferences()...)}}
}

// preferences has the buttons that switch the display and the input.
func (sc screen) preferences() []games.Button {
	prefer := func(label string, p games.Preference) games.Button {
		b := games.Button{Label: label, Action: games.Prefer, Value: string(p)}
		// With nothing picked yet, a switch to typing puts the keys away.
		if sc.building() || sc.drafting() && sc.Input == games.UseTyping && p != games.UseButtons && !sc.unfolded() {
			b.Value += ":" + digitsOf(sc.draft(), sc.Rule.Slots)
		}
		return b
	}
	var buttons []games.Button
	switch sc.Display {
	case games.ShowColors:
		buttons = append(buttons, prefer(sc.Printer.Sprintf("Digits only"), games.ShowDigits))
	case games.ShowDigits:
		buttons = append(buttons, prefer(sc.Printer.Sprintf("Show both"), games.ShowBoth))
	default:
		buttons = append(buttons, prefer(sc.Printer.Sprintf("Colours only"), games.ShowColors))
	}
	if sc.Own && (sc.entering() || sc.phase() == marking) {
		buttons = append(buttons, either(sc.Input == games.UseTyping,
			prefer(sc.Printer.Sprintf("Use buttons"), games.UseButtons), prefer(sc.Printer.Sprintf("Use typing"), games.UseTyping)))
	}
	return buttons
}

// optionsRow is the last row. A board that is short of room leaves the preferences to
// its list of all guesses.
func (sc screen) optionsRow(folded bool) games.Row {
	buttons := sc.preferences()
	if folded && sc.Role != watch {
		buttons = []games.Button{sc.switchTo(sc.Printer.Sprintf("All guesses"), digitsOf(sc.draft(), sc.Rule.Slots)+unfoldMark)}
	}
	if sc.canTakeBack() && sc.acts() {
		buttons = append(buttons, games.Button{Label: sc.Printer.Sprintf("Take back marks"), Action: games.Play, Value: string(takeBack)})
	}
	// A stray tap on Error loses the game, so the button is kept away from Undo.
	if sc.Role == codebreaker && sc.canCall() {
		buttons = append(buttons, games.Button{Label: sc.Printer.Sprintf("Error"), Style: games.Danger, Action: games.Play, Value: string(callError)})
	}
	// A seat's own code is stored with the other seat's guesses.
	made := func(seat games.Seat) bool {
		return sc.Hunts[1-seat].Set && !sc.Hunts[1-seat].Drawn && (sc.Seat == seat || sc.Seat == games.NoSeat)
	}
	if sc.Role == duel && !sc.Private && (made(0) || made(1)) {
		buttons = append(buttons, games.Button{Label: sc.Printer.Sprintf("My code"), Action: games.Peek, Value: peekCode})
	}
	// Beside the keypad, this saves the host a row of its own.
	if sc.drafting() && (!sc.Private || sc.Role != duel) {
		label := either(sc.Role == duel, sc.Printer.Sprintf("Resign"), either(sc.Role == codebreaker, sc.Printer.Sprintf("Give up"), sc.Printer.Sprintf("End")))
		buttons = append(buttons, games.Button{Label: label, Action: games.Quit})
	}
	return games.Row{Buttons: buttons}
}
