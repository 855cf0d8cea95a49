package events

import (
	"bytes"
	"image/png"
	"slices"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/bracket"
	"github.com/parlor/parlor/internal/ui/control"
)

// namedEntrants is how many of the latest to join a sign-up names.
const namedEntrants = 24

// Card draws a tournament's message: its sign-up, then its table or bracket.
func (a *Artist) Card(p *message.Printer, scene tournament.Scene) chat.Message {
	d := a.draw(p, scene)
	d.add("### 🏆 "+d.title(), "-# "+d.terms())
	switch d.Phase {
	case records.Invited:
		d.signUp()
	case records.Live:
		d.progress()
	case records.Over:
		d.ending()
	}
	switch {
	case d.Rules == nil || len(d.Entrants) == 0:
		return chat.Message{Accent: d.accent(), Content: d.text(), Rows: d.controls()}
	case d.Kind().Eliminates():
		d.bracket()
	default:
		d.table()
	}
	return chat.Message{Accent: d.accent(), Content: d.text(), Rows: d.controls(), Files: d.picture()}
}

func (d *drawing) accent() chat.Accent {
	switch {
	case d.Phase == records.Invited:
		return chat.Waiting
	case d.Phase == records.Live:
		return chat.Live
	case d.CalledOff == "" && d.Champion() != 0:
		return chat.Won
	}
	return chat.Void
}

func (d *drawing) terms() string {
	t := d.Terms
	parts := []string{formatName(d.Kind()).In(d.p)}
	if d.Name != "" { // or else the title names the game
		parts = slices.Insert(parts, 0, d.artist.Catalog.Title(d.p, t.Game, t.Variant))
	}
	if d.Length != 0 {
		parts = append(parts, board.Span(d.p, d.Length.Duration()))
	}
	if t.Versus {
		parts = append(parts, d.p.Sprintf("between channels"))
	}
	if t.FirstTo > 1 {
		parts = append(parts, d.p.Sprintf("first to %d", t.FirstTo))
	}
	switch {
	case t.Clock != 0:
		parts = append(parts, d.p.Sprintf("%s a move", board.Span(d.p, t.Clock.Duration())))
	case t.Slow:
		parts = append(parts, d.p.Sprintf("slow pace"))
	}
	if d.Weekly != 0 {
		parts = append(parts, d.p.Sprintf("weekly"))
	}
	return strings.Join(parts, " · ")
}

var rules = map[format.Kind]locale.Text{
	format.Knockout:       "Lose once and you are out. A draw is played again.",
	format.DoubleKnockout: "Lose twice and you are out. A draw is played again.",
	format.RoundRobin:     "Everyone meets once. A win is 1 point and a draw a half.",
	format.Swiss:          "Each round you meet someone new with a score like yours. Nobody is knocked out.",
	format.Arena:          "Join or pause at any time. A win is 2 points and a draw 1, doubled after two wins in a row.",
}

func (d *drawing) signUp() {
	switch {
	case d.Missed:
		d.add(d.p.Sprintf("I was offline at the start, so an organiser now starts it. The sign-up lapses %s.", relative(d.Expires)))
	case d.Starts != 0:
		d.add(d.p.Sprintf("Starts %s, on %s.", relative(d.Starts), dated(d.Starts)))
	default:
		d.add(d.p.Sprintf("Starts when an organiser presses **Start**."))
	}
	d.add(rules[d.Kind()].In(d.p), "")
	n := len(d.Entrants)
	if n == 0 {
		d.add(d.p.Sprintf("Nobody has joined yet. There is room for %d.", d.Limit()))
		return
	}
	d.add(locale.Count(d.p, n, "**%d entrant** of at most %d", "**%d entrants** of at most %d", n, d.Limit()))
	// The latest come last, so whoever has just joined sees their name.
	var names []string
	for i := n - 1; i >= 0 && len(names) < namedEntrants && d.fits(locale.List(names).In(d.p), d.name(i)); i-- {
		names = append(names, d.name(i))
	}
	slices.Reverse(names)
	if earlier := n - len(names); earlier > 0 {
		d.add(locale.Count(d.p, earlier, "%d other, and %s", "%d others, and %s", earlier, locale.List(names)))
	} else {
		d.add(locale.List(names).In(d.p))
	}
}

func (d *drawing) progress() {
	if d.Rules == nil {
		return
	}
	n := len(d.Rules.Open())
	playing := locale.Count(d.p, n, "%d match in play", "%d matches in play", n)
	switch {
	case d.Kind() == format.Arena && d.Closes == 0:
		d.add(d.p.Sprintf("**Time is up**, and the last games still count · %s", playing))
	case d.Kind() == format.Arena:
		d.add(d.p.Sprintf("**Ends %s** · %s", relative(d.Closes), playing))
	case d.Kind().Eliminates():
		d.add(playing)
	default:
		d.add(d.p.Sprintf("**Round %d of %d** · %s", d.Rules.Round(), d.Rules.Rounds, playing))
	}
	if d.Blocked != 0 {
		d.add(d.p.Sprintf("⚠️ The next match cannot start, as this server now keeps the game out of a channel. An admin can allow it in `/settings`, or the tournament will be called off."))
	}
}

var callOffs = map[records.CallOff]locale.Text{
	records.ByOrganiser:  "An organiser cancelled this tournament.",
	records.TooFew:       "This tournament was called off, as fewer than two joined.",
	records.NeverStarted: "This tournament was called off, as nobody started it.",
	records.KeptOut:      "This tournament was called off, as its game could no longer be played here.",
	records.Unreachable:  "This tournament was called off, as I could not post its boards.",
	records.Unreadable:   "This tournament was called off, as its record is damaged. Sorry.",
}

func (d *drawing) ending() {
	switch champion := d.Champion(); {
	case d.CalledOff != "":
		d.add(callOffs[d.CalledOff].In(d.p))
	case champion == 0:
		d.add(d.p.Sprintf("This tournament ended with no champion, as nobody stayed to win it."))
	default:
		d.add(d.p.Sprintf("👑 **%s** is the champion!", d.name(int(champion)-1)))
	}
}

// controls keeps the buttons that ask first at the start of the last row, where
// [Artist.AskCancel] and the other questions expect them.
func (d *drawing) controls() []chat.Row {
	join, leave := d.button("Join", chat.Success, control.Enter), d.button("Leave", "", control.Quit)
	cancel, table := d.button("Cancel", "", control.CallOff), d.button("Standings", "", control.Table)
	own := d.button("My match", chat.Primary, control.OwnMatch)
	switch {
	case d.Phase == records.Invited:
		return []chat.Row{row(join, leave, d.button("Entrants", "", control.Table)), row(d.button("Start", chat.Primary, control.Kickoff), cancel)}
	case d.Phase == records.Over && d.Rules == nil:
		return nil
	case d.Phase == records.Over:
		return []chat.Row{row(table)}
	case d.Kind() == format.Arena:
		return []chat.Row{row(join, d.button("Pause", "", control.SitOut), own), row(leave, cancel, table)}
	}
	return []chat.Row{row(own, table), row(leave, cancel)}
}

// picture encodes the bracket or the table. The text is enough alone.
func (d *drawing) picture() []chat.File {
	if !d.Card.Files {
		return nil
	}
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, bracket.Picture(d.Rules)); err != nil {
		d.artist.Log.Error("a tournament's picture cannot be encoded", "tournament", d.ID, "error", err)
		return nil
	}
	alt := d.p.Sprintf("The table of the tournament. The Standings button has it as text.")
	if d.Kind().Eliminates() {
		alt = d.p.Sprintf("The bracket of the tournament. The Standings button has each entrant's place as text.")
	}
	return []chat.File{{Name: "tournament.png", ContentType: "image/png", Data: data.Bytes(), Alt: alt}}
}

// Notice draws the new message that a tournament's channel is owed.
func (a *Artist) Notice(p *message.Printer, scene tournament.Scene) chat.Message {
	d := a.draw(p, scene)
	msg := chat.Message{Rows: d.wayToCard()}
	switch champion := d.Champion(); {
	case champion == 0:
		msg.Content = p.Sprintf("🏆 **%s** starts %s. There is still time to join.", d.title(), relative(d.Starts))
	case d.Ping != "":
		msg.Content, msg.Ping = p.Sprintf("👑 %s wins **%s**!", markup.User(d.Ping), d.title()), []string{d.Ping}
	default:
		msg.Content = p.Sprintf("👑 %s wins **%s**!", "**"+d.name(int(champion)-1)+"**", d.title())
	}
	return msg
}
