// Package board draws matches as messages: the game's own view, and around it
// the title, the sides, the clock, the result and the host's buttons.
//
// A message is drawn from a stored match alone, so any process can draw it at
// any time. Boards are framed messages, never embeds, which readers can switch
// off and which a missing permission drops without a word.
package board

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/records"
)

// Artist draws messages. It is safe for concurrent use.
type Artist struct {
	Catalog catalog.Catalog
	Log     *slog.Logger
	// Pieces gives a game's [games.Viewer.Pieces]. Without it all boards are plain.
	Pieces func(game string) map[string]string
}

// drawing is one message in the making.
type drawing struct {
	*Artist
	p     *message.Printer
	scene match.Scene
	// m and round are the scene's.
	m     *records.Match
	round games.Round
	// guild and channel are where the message is read.
	guild, channel string
	// plain is set for names in a label, where markdown has no effect.
	plain bool
	// watching is set for a spectator's view.
	watching bool
	// pieces is the [games.Viewer.Pieces] of the whole message.
	pieces map[string]string
	// head goes above the game's text, foot below its picture, and footer in small
	// print below the controls.
	head, foot, footer []string
}

func (a *Artist) begin(p *message.Printer, scene match.Scene, guild, channel string) *drawing {
	d := &drawing{Artist: a, p: p, scene: scene, m: scene.Match, round: scene.Round, guild: guild, channel: channel}
	d.head = append(d.head, "### "+a.Title(p, d.m))
	return d
}

// Title names a match's game, after its emoji.
func (a *Artist) Title(p *message.Printer, m *records.Match) string {
	title := a.Catalog.Title(p, m.Game, m.Variant)
	if game := a.Catalog.Game(m.Game); game != nil {
		if m.Daily != "" {
			title = p.Sprintf("Daily %s · %s", locale.Text(game.Info().Name), m.Daily)
		} else if m.Mode == games.Demo {
			title = p.Sprintf("%s · Demo", locale.Text(game.Info().Name))
		}
		title = game.Info().Emoji + " " + title
	}
	return title
}

func (d *drawing) sprintf(format string, args ...any) string {
	return d.p.Sprintf(format, args...)
}

// say adds a line to the foot.
func (d *drawing) say(format string, args ...any) {
	d.foot = append(d.foot, d.p.Sprintf(format, args...))
}

// note adds a line to the footer.
func (d *drawing) note(format string, args ...any) {
	d.footer = append(d.footer, d.p.Sprintf(format, args...))
}

// Board draws a channel's public message, which is a card if the match has a thread
// there. A draft is the move that its one player is building on it.
func (a *Artist) Board(scene match.Scene, channel, draft string) chat.Message {
	b := scene.Match.Posting(channel)
	d := a.begin(locale.Printer(b.Language()), scene, b.Guild, channel)
	switch {
	case d.m.State.Data == nil:
		d.dress(d.m.LookIn(channel).Plain)
		return d.invitation()
	case d.m.Board(channel) == nil || b.Thread == records.ThreadWanted:
		return d.card()
	}
	viewer := d.viewer(d.m.LookIn(channel))
	viewer.Seat, viewer.Own = Audience(d.m, channel)
	viewer.Draft = draft
	var ping []string
	if d.m.Held && d.m.Phase == records.Live && b.Message == "" && (d.m.Policy.Paired || b.Thread != "") {
		ping = d.summon()
	}
	msg := d.play(viewer, b.Files)
	msg.Ping = ping
	return msg
}

// Audience returns the seat that a channel's board is for, or NoSeat, and
// whether one person works its controls.
func Audience(m *records.Match, channel string) (seat games.Seat, own bool) {
	seat = games.NoSeat
	for i := range m.Sides {
		if s := &m.Sides[i]; s.Kind != records.Bot && s.Channel == channel {
			if seat != games.NoSeat {
				return games.NoSeat, false
			}
			seat, own = games.Seat(i), s.Kind == records.Person
		}
	}
	return seat, own
}

// Viewer is how a match is shown to nobody in particular in a server.
func (a *Artist) Viewer(p *message.Printer, m *records.Match, guild string, look records.Look) games.Viewer {
	return (&drawing{Artist: a, p: p, m: m, guild: guild}).viewer(look)
}

func (d *drawing) viewer(look records.Look) games.Viewer {
	shown := records.Look{Display: games.ShowBoth, Input: games.UseButtons}
	shown.Set(look.Display)
	shown.Set(look.Input)
	d.dress(look.Plain)
	v := games.Viewer{Printer: d.p, Pieces: d.pieces, Seat: games.NoSeat, Display: shown.Display, Input: shown.Input}
	for seat := range d.m.Sides {
		v.Names = append(v.Names, d.name(games.Seat(seat)))
	}
	return v
}

// play draws a match that has started.
func (d *drawing) play(viewer games.Viewer, files bool) chat.Message {
	view, pictures := d.view(viewer, files)
	d.event()
	if d.m.Mode == games.Contest {
		if !view.NamesSeats {
			d.head = append(d.head, d.lineup())
		} else if d.m.Rivals() < len(d.m.Sides) {
			d.head[0] += " · " + levelName(d.m.Level).In(d.p)
		}
		d.scores()
	}
	if d.m.Reason != "" {
		d.foot = append(d.foot, "-# "+locale.Text(d.m.Reason).In(d.p))
	}
	if d.m.Phase == records.Over {
		d.ending()
	} else {
		d.status(viewer)
	}
	d.smallPrint(viewer)
	return d.frame(view.Text, pictures, d.rows(view, viewer))
}

// view asks the game. If that fails, the match can still be typed or resigned.
func (d *drawing) view(viewer games.Viewer, files bool) (view games.View, pictures []chat.File) {
	if d.round == nil {
		return view, nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			d.Log.Error("a game cannot draw its position", "match", d.m.ID, "error", fmt.Sprint(cause), "stack", string(debug.Stack()))
			view, pictures = games.View{Text: d.sprintf("Sorry, this position cannot be drawn. The fault is in the log under `%s`.", d.m.ID)}, nil
		}
	}()
	if d.scene.Withheld() {
		view.Text = d.sprintf("🙈 Others are still looking for the answer. It is shown %s.", markup.Relative(d.m.Policy.OpenUntil))
		if d.round.Status().Result != nil {
			view.Text = d.round.Share(viewer) + "\n" + view.Text
		}
		return view, nil
	}
	viewer.Pictures = files
	view = d.round.View(viewer)
	if files {
		pictures = d.picture(view)
	}
	return view, pictures
}
