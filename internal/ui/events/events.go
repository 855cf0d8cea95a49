// Package events draws tournaments: the card, its notices and the private pages
// beside it. It also makes the card a subject for package delivery.
package events

import (
	"cmp"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// A name is cut to nameLength, which keeps the username after a chosen name.
const (
	nameLength = 60
	nameEmoji  = 2
)

// Artist draws tournaments. All of its fields are required.
type Artist struct {
	Catalog catalog.Catalog
	Log     *slog.Logger
}

// drawing is a message in the making.
type drawing struct {
	artist *Artist
	tournament.Scene
	p     *message.Printer
	lines []string
}

func (a *Artist) draw(p *message.Printer, scene tournament.Scene) *drawing {
	return &drawing{artist: a, Scene: scene, p: p}
}

func (d *drawing) add(lines ...string) { d.lines = append(d.lines, lines...) }

// fits says whether the message has room for more lines, and then for a closing one.
func (d *drawing) fits(lines ...string) bool {
	const lastLength, lastWeight = 150, 30
	text := d.text() + "\n" + strings.Join(lines, "\n")
	return markup.Length(text) <= chat.MaxContent-lastLength && markup.Weight(text) <= chat.MaxWeight-lastWeight
}

func (d *drawing) text() string { return strings.Join(d.lines, "\n") }

func (d *drawing) button(label locale.Text, style chat.Style, verb string, args ...string) chat.Button {
	return chat.Button{ID: control.Spell(verb, append([]string{d.ID}, args...)...), Label: label.In(d.p), Style: style}
}

func row(buttons ...chat.Button) chat.Row { return chat.Row{Buttons: buttons} }

// Label names a tournament as plain text.
func (a *Artist) Label(p *message.Printer, scene tournament.Scene) string {
	return cmp.Or(markup.Thin(scene.Name, nameEmoji), p.Sprintf("%s tournament", a.Catalog.Title(p, scene.Terms.Game, scene.Terms.Variant)))
}

func (d *drawing) title() string { return markup.Escape(d.artist.Label(d.p, d.Scene)) }

// EntrantLabel names an entrant, by its index, as plain text.
func EntrantLabel(p *message.Printer, scene tournament.Scene, i int) string {
	return cmp.Or(markup.Plain(markup.Clip(markup.Thin(scene.Names[i], nameEmoji), nameLength)), p.Sprintf("Someone"))
}

// name is an entrant's, by its index, as markdown.
func (d *drawing) name(i int) string { return markup.Escape(EntrantLabel(d.p, d.Scene, i)) }

// seeded is an entrant's name after the number that stands for it in the picture.
func (d *drawing) seeded(e format.Entrant, style string) string {
	return "`" + strconv.Itoa(int(e)) + "` " + style + d.name(int(e)-1) + style
}

func formatName(kind format.Kind) locale.Text {
	return map[format.Kind]locale.Text{
		format.Knockout: "Knockout", format.DoubleKnockout: "Double knockout", format.RoundRobin: "Round robin",
		format.Swiss: "Swiss", format.Arena: "Arena",
	}[kind]
}

// points spells a score with its half: 2½.
func points(score float64) string {
	switch whole := int(score); {
	case score == float64(whole):
		return strconv.Itoa(whole)
	case whole == 0:
		return "½"
	default:
		return strconv.Itoa(whole) + "½"
	}
}

func relative(unix records.Instant) string { return markup.Relative(time.UnixMilli(int64(unix))) }

// dated is a timestamp that each client shows in its own time zone.
func dated(unix records.Instant) string {
	return "<t:" + strconv.FormatInt(int64(unix)/1000, 10) + ":F>"
}

// wayToCard is a row with a link to the card, if that is posted.
func (d *drawing) wayToCard() []chat.Row {
	if d.Card.Message == "" {
		return nil
	}
	return []chat.Row{row(chat.Button{URL: markup.MessageURL(d.Guild(), d.Card.Channel, d.Card.Message), Label: d.p.Sprintf("Go to the tournament")})}
}
