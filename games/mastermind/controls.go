package mastermind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

const (
	// keysPerRow is as many labelled buttons as a phone shows on one line.
	keysPerRow = 4
	// menuEntries is the most that a menu holds.
	menuEntries = 25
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

// drafting says whether a guess is being built on this very message. Whoever
// prefers typing gets the keys too once they have asked for them.
func (sc screen) drafting() bool {
	return sc.entering() && sc.Own && (sc.Input != games.UseTyping || sc.Draft != "")
}

// building says whether that guess has a peg yet.
func (sc screen) building() bool { return sc.drafting() && sc.draft() != 0 }

// draft returns the pegs chosen so far.
func (sc screen) draft() code.Code {
	c, ok := code.Parse(strings.TrimRight(sc.Draft, "_"))
	for slot := range c.Len() {
		ok = ok && slot < sc.Rule.Slots && sc.Rule.Offers(c.At(slot))
	}
	return either(ok, c, 0)
}

func (sc screen) controls() []games.Row {
	var rows []games.Row
	switch now := sc.phase(); {
	case now == over:
		return nil
	case sc.drafting():
		rows = sc.keypad()
	case sc.entering():
		entry := []games.Button{{Label: sc.say("Type a guess"), Action: games.Form}}
		if sc.Own {
			entry[0].Style = games.Primary
		} else {
			entry = slices.Insert(entry, 0, games.Button{
				Label: sc.say("Guess"), Emoji: "🎯", Style: games.Primary, Action: games.Draft, Value: digitsOf(0, sc.Rule.Slots),
			})
		}
		rows = []games.Row{{Buttons: entry}}
	case !sc.acts():
	case now == settingCodes:
		rows = []games.Row{{Buttons: []games.Button{
			{Label: sc.say("Set my code"), Emoji: "🔒", Style: games.Primary, Action: games.Form},
			{Label: sc.say("Random"), Emoji: "🎲", Action: games.Play, Value: string(pickRandom)},
		}}}
	case now == pickingTrial:
		var trials []games.Button
		for n := firstTrial; n <= lastTrial; n++ {
			trials = append(trials, games.Button{Label: strconv.Itoa(n), Action: games.Play, Value: strconv.Itoa(n)})
		}
		rows = evenRows(trials, keysPerRow)
	case now == marking:
		rows = sc.markingRows()
	case now == revealing:
		rows = []games.Row{{Buttons: []games.Button{
			{Label: sc.say("Enter my code"), Style: games.Primary, Action: games.Form},
			{Label: sc.say("Skip"), Action: games.Play, Value: string(skipReveal)},
		}}}
	}
	return append(rows, sc.optionsRow(len(rows)))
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

// keypad builds a guess. Its buttons are disabled rather than removed, so that
// none moves under a finger.
func (sc screen) keypad() []games.Row {
	draft, slots := sc.draft(), sc.Rule.Slots
	full := draft.Len() == slots
	var keys []games.Button
	for _, p := range sc.Rule.Panel() {
		key := games.Button{
			Label:    either(sc.Display == games.ShowColors, "", p.String()),
			Emoji:    either(sc.Display == games.ShowDigits, "", looks[p].emoji),
			Disabled: full,
		}
		if !full {
			key.Action, key.Value = games.Draft, digitsOf(draft.Append(p), slots)
		}
		keys = append(keys, key)
	}
	submit := games.Button{Label: sc.say("Submit"), Style: games.Success, Disabled: !full}
	if full {
		submit.Action, submit.Value = games.Play, draft.String()
	}
	return append(evenRows(keys, keysPerRow), games.Row{Buttons: []games.Button{
		{Label: sc.say("Undo"), Disabled: draft == 0, Action: games.Draft, Value: digitsOf(draft.DropLast(), slots)},
		{Label: sc.say("Clear"), Disabled: draft == 0, Action: games.Draft, Value: digitsOf(0, slots)},
		submit,
	}})
}

// markingRows offers every pair of marks in menus, so that marking is one pick.
func (sc screen) markingRows() []games.Row {
	b := sc.Boards[0]
	var rows []games.Row
	if sc.Input != games.UseTyping {
		rows = sc.markMenus(b.Pending)
	}
	var buttons []games.Button
	if len(b.Rows) >= sc.Given {
		buttons = append(buttons, games.Button{Label: sc.say("That's my code"), Style: games.Success, Action: games.Play, Value: string(callRight)})
	}
	return append(rows, games.Row{Buttons: append(buttons, games.Button{Label: sc.say("Type marks"), Action: games.Form})})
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
		if len(menus[len(menus)-1].Buttons)+len(entries) > menuEntries {
			menus, from = append(menus, games.Row{}), black
		}
		menu := &menus[len(menus)-1]
		menu.Menu, menu.Buttons = sc.say("Marks with %d to %d black", from, black), append(menu.Buttons, entries...)
	}
	if len(menus) == 1 {
		menus[0].Menu = sc.say("Marks for %s", guess)
	}
	return menus
}

// optionsRow comes after a number of other rows.
func (sc screen) optionsRow(after int) games.Row {
	prefer := func(label string, p games.Preference) games.Button {
		b := games.Button{Label: label, Action: games.Prefer, Value: string(p)}
		// With nothing picked yet, a switch to typing puts the keys away.
		if sc.building() || sc.drafting() && sc.Input == games.UseTyping && p != games.UseButtons {
			b.Value += ":" + digitsOf(sc.draft(), sc.Rule.Slots)
		}
		return b
	}
	var buttons []games.Button
	switch sc.Display {
	case games.ShowColors:
		buttons = append(buttons, prefer(sc.say("Digits only"), games.ShowDigits))
	case games.ShowDigits:
		buttons = append(buttons, prefer(sc.say("Show both"), games.ShowBoth))
	default:
		buttons = append(buttons, prefer(sc.say("Colours only"), games.ShowColors))
	}
	if sc.Own && (sc.entering() || sc.phase() == marking) {
		buttons = append(buttons, either(sc.Input == games.UseTyping,
			prefer(sc.say("Use buttons"), games.UseButtons), prefer(sc.say("Use typing"), games.UseTyping)))
	}
	// A slip of the finger on Error loses, so it is not under Undo.
	if sc.Role == codebreaker && sc.canCall() {
		buttons = append(buttons, games.Button{Label: sc.say("Error"), Style: games.Danger, Action: games.Play, Value: string(callError)})
	}
	// The code that a seat made stands on the other's board.
	made := func(seat games.Seat) bool {
		return sc.Boards[1-seat].Set && !sc.Boards[1-seat].Drawn && (sc.Seat == seat || sc.Seat == games.NoSeat)
	}
	if sc.Role == duel && !sc.Private && (made(0) || made(1)) {
		buttons = append(buttons, games.Button{Label: sc.say("My code"), Action: games.Peek, Value: peekCode})
	}
	// A fifth row leaves the host no room for its own.
	if after == 4 {
		label := either(sc.Role == duel, sc.say("Resign"), either(sc.Role == codebreaker, sc.say("Give up"), sc.say("End")))
		buttons = append(buttons, games.Button{Label: label, Action: games.Quit})
	}
	return games.Row{Buttons: buttons}
}
