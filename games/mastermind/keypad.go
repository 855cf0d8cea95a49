package mastermind

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// A draft is spelt "12__". A key's value is the draft that its message showed,
// keyMark, and a peg or undoKey: "12__+3". Clear, and the keys of messages from
// earlier versions, hold only the draft that they lead to.
// A draft that ends in unfoldMark is put aside, to show every guess.
const keyMark, undoKey, unfoldMark = "+", "<", "*"

// Redraft applies a key to the latest draft, which its message may not have shown yet.
func (rules) Redraft(latest, pressed string) string {
	draft, key, _ := strings.Cut(pressed, keyMark)
	if len(key) != 1 {
		return pressed
	}
	if len(latest) == len(draft) {
		draft = latest
	}
	if key != undoKey {
		return strings.Replace(draft, "_", key, 1)
	}
	if filled := len(strings.TrimRight(draft, "_")); filled > 0 {
		return draft[:filled-1] + "_" + draft[filled:]
	}
	return draft
}

// drafting says whether a guess is being built on this very message. Someone who
// prefers typing sees the keypad only after asking for it.
func (sc screen) drafting() bool {
	return sc.entering() && sc.Own && (sc.Input != games.UseTyping || sc.Draft != "")
}

// unfolded says whether the viewer has asked to see every guess.
func (sc screen) unfolded() bool { return strings.HasSuffix(sc.Draft, unfoldMark) }

// building says whether the guess being built has at least one peg.
func (sc screen) building() bool { return sc.drafting() && sc.draft() != 0 }

// draft returns the pegs chosen so far.
func (sc screen) draft() code.Code {
	c, ok := code.Parse(strings.TrimRight(rules{}.Redraft("", sc.Draft), "_"+unfoldMark))
	for slot := range c.Len() {
		ok = ok && slot < sc.Rule.Slots && sc.Rule.Offers(c.At(slot))
	}
	return either(ok, c, 0)
}

// keypad builds a guess. Its buttons are disabled rather than removed, so that
// none moves under a finger.
func (sc screen) keypad() []games.Row {
	draft, slots := sc.draft(), sc.Rule.Slots
	full, shown := draft.Len() == slots, digitsOf(draft, slots)+keyMark
	var keys []games.Button
	for _, p := range sc.Rule.Panel() {
		key := games.Button{
			Label:    either(sc.Display == games.ShowColors, "", p.String()),
			Emoji:    either(sc.Display == games.ShowDigits, "", looks[p].emoji),
			Disabled: full,
		}
		if sc.drawn() && sc.Display != games.ShowDigits {
			key.Label, key.Emoji = "", sc.Piece(pieces.loose[sc.Display][p])
		}
		if !full {
			key.Action, key.Value = games.Draft, shown+p.String()
		}
		keys = append(keys, key)
	}
	submit := games.Button{Label: sc.Printer.Sprintf("Submit"), Style: games.Success, Disabled: !full}
	if full {
		submit.Action, submit.Value = games.Play, draft.String()
	}
	undo := games.Button{Label: sc.Printer.Sprintf("Undo"), Disabled: draft == 0, Action: games.Draft, Value: shown + undoKey}
	// Where the keys leave room for Undo and Submit beside them, that saves a row.
	if len(keys) <= 2*(keysPerRow-1) {
		rows := evenRows(keys, keysPerRow-1)
		return []games.Row{{Buttons: append(slices.Clip(rows[0].Buttons), undo)}, {Buttons: append(rows[1].Buttons, submit)}}
	}
	if len(keys) > 2*keysPerRow && len(keys) <= 3*keysPerRow-2 {
		return append(evenRows(keys[:2*keysPerRow], keysPerRow), games.Row{Buttons: append(keys[2*keysPerRow:], undo, submit)})
	}
	return append(evenRows(keys, keysPerRow), games.Row{Buttons: []games.Button{
		undo, {Label: sc.Printer.Sprintf("Clear"), Disabled: draft == 0, Action: games.Draft, Value: digitsOf(0, slots)}, submit,
	}})
}
