package board

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// button is one of the host's, for the match being drawn.
func (d *drawing) button(verb string, label locale.Text, style chat.Style, args ...string) chat.Button {
	return chat.Button{ID: control.Spell(verb, append([]string{d.m.ID}, args...)...), Label: label.In(d.p), Style: style}
}

// rows is the game's controls, and then the host's.
func (d *drawing) rows(view games.View, viewer games.Viewer) []chat.Row {
	if d.watching {
		return d.watchRows(view)
	}
	m := d.m
	playing := m.Phase == records.Live && m.NextRound == 0
	rows := d.gameRows(view.Rows, playing)
	var own []chat.Button
	switch {
	case m.Phase == records.Over:
		own = d.afterwards()
	case m.ForShow():
		own = d.speeds()
	case !playing:
		own = []chat.Button{d.button(control.Next, "Next game", chat.Primary, strconv.Itoa(m.Round)), d.quit()}
	default:
		if !offersQuit(view) {
			own = append(own, d.quit())
		}
		if d.scene.Drawable() {
			own = append(own, d.drawButton(viewer.Seat))
		}
		if seconds := d.seconds(viewer.Seat); len(seconds)+len(own) <= phoneButtons {
			own = append(seconds, own...)
		} else if room := spare(rows) - len(own) - 2; room > 0 {
			rows = append(rows, chat.Row{Buttons: seconds[:min(len(seconds), room)]})
		}
	}
	if len(own) > 0 {
		rows = append(rows, chat.Row{Buttons: own})
	}
	return rows
}

// phoneButtons is how many of the host's buttons fit a phone's width.
const phoneButtons = 3

// spare is how many components are left beside some rows, once a frame has its texts
// and its picture.
func spare(rows []chat.Row) int {
	const frame = 4
	left := chat.MaxComponents - frame
	for _, row := range rows {
		left -= row.Components()
	}
	return left
}

func offersQuit(view games.View) bool {
	return slices.ContainsFunc(view.Rows, func(row games.Row) bool {
		return slices.ContainsFunc(row.Buttons, func(b games.Button) bool { return b.Action == games.Quit })
	})
}

// gameRows gives a game's controls their ids. Once nobody plays, the buttons of
// moves are only a picture, and the rest go.
func (d *drawing) gameRows(rows []games.Row, playing bool) []chat.Row {
	out := make([]chat.Row, 0, chat.MaxRows)
	press := control.Press{Match: d.m.ID, Position: d.m.Position()}
	for r, row := range rows {
		buttons := make([]chat.Button, 0, min(len(row.Buttons), chat.MaxButtons))
		var items []chat.Item
		for i, b := range row.Buttons {
			press.Action, press.Value = b.Action, b.Value
			disabled := b.Disabled || b.Action == "" || !playing
			switch {
			case d.m.ForShow() && b.Action == games.Quit:
			case !playing && slices.Contains([]games.Action{games.Peek, games.Form, games.Prefer, games.Quit}, b.Action):
			case row.Menu == "":
				buttons = append(buttons, chat.Button{
					ID: press.ButtonID(r*chat.MaxButtons + i), Label: b.Label, Emoji: b.Emoji, Style: chat.Style(b.Style), Disabled: disabled,
				})
			case !disabled:
				items = append(items, chat.Item{Value: press.ItemValue(), Label: b.Label, Emoji: b.Emoji})
			}
		}
		if len(buttons) > 0 {
			out = append(out, chat.Row{Buttons: buttons})
		} else if len(items) > 0 {
			out = append(out, chat.Row{Menu: &chat.Menu{ID: press.MenuID(r * chat.MaxButtons), Placeholder: row.Menu, Items: items}})
		}
	}
	return out
}

func (d *drawing) quit() chat.Button {
	switch d.m.Mode {
	case games.Contest:
		return d.button(control.Resign, "Resign", "")
	case games.Solo:
		return d.button(control.Resign, "Give up", "")
	default:
		return d.button(control.Resign, "End", "")
	}
}

func (d *drawing) drawButton(viewer games.Seat) chat.Button {
	for i, s := range d.m.Sides {
		if s.OffersDraw() && games.Seat(i) != viewer {
			return d.button(control.Draw, "Accept draw", "")
		}
	}
	return d.button(control.Draw, "Offer draw", "")
}

// seconds has a button for each leading proposal of a channel's vote.
func (d *drawing) seconds(seat games.Seat) []chat.Button {
	turn := d.m.Turn(seat)
	if turn == nil || turn.Vote == nil {
		return nil
	}
	var buttons []chat.Button
	for i, p := range leading(turn.Vote) {
		press := control.Press{Match: d.m.ID, Position: d.m.Position(), Action: games.Play, Value: string(p.Move)}
		buttons = append(buttons, chat.Button{
			ID: press.ButtonID(chat.MaxRows*chat.MaxButtons + i), Label: d.sprintf("Vote %s", string(p.Move)), Style: chat.Primary,
		})
	}
	return buttons
}

func (d *drawing) speeds() []chat.Button {
	slower, faster := d.button(control.Slower, "Slower", ""), d.button(control.Faster, "Faster", "")
	slower.Disabled = d.m.Pause.Duration() >= match.LongestPause
	faster.Disabled = d.m.Pause.Duration() <= match.ShortestPause
	return []chat.Button{slower, faster, d.quit()}
}

func (d *drawing) afterwards() []chat.Button {
	m := d.m
	var buttons []chat.Button
	switch {
	case m.Daily != "":
		buttons = append(buttons, d.button(control.Share, "Share", chat.Primary))
	case !m.Repeatable():
	case m.Mode == games.Contest:
		buttons = append(buttons, d.button(control.Rematch, "Rematch", chat.Primary))
	default:
		buttons = append(buttons, d.button(control.Rematch, "Play again", chat.Primary))
	}
	if d.reviewable() {
		buttons = append(buttons, d.button(control.Review, "Review", ""))
	}
	// The tournament's card has scrolled away by now.
	if e := d.m.Event; e != nil {
		buttons = append(buttons, chat.Button{ID: control.Spell(control.Table, e.ID), Label: d.sprintf("Standings")})
	}
	return buttons
}

// reviewable says whether a finished match has a replay. A draw by agreement has none,
// but its review opens the seals.
func (d *drawing) reviewable() bool {
	if d.round == nil || d.scene.Withheld() {
		return false
	}
	return d.round.Reviewable() || d.m.End.Cause == records.Agreed && len(match.Seals(d.m, d.m.Round, d.round)) > 0
}
