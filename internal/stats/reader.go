package stats

import (
	"slices"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match/catalog"
)

// Reader is who is looking, and where. Its methods draw pages of markdown that
// fit a message, in lines short enough for a phone.
type Reader struct {
	Printer *message.Printer
	Games   catalog.Catalog
	// Guild is the only server whose stats are read.
	Guild, Channel, User string
	Now                  time.Time
}

// Page is one of a run of pages.
type Page struct {
	Text string
	// Number counts from 0. It is the first page if the one asked for is gone.
	Number int
	More   bool
}

// Scope narrows a page to a game, or to one variant of it. The zero value
// allows everything.
type Scope struct{ Game, Variant string }

func (s Scope) holds(l Ladder) bool {
	return s.Game == "" || s.Game == l.Game && (s.Variant == "" || s.Variant == l.Variant)
}

// ladders lists what is hosted within a scope, each game's custom settings last.
func (r Reader) ladders(s Scope) []Ladder {
	var all []Ladder
	for _, g := range r.Games {
		info := g.Info()
		for _, v := range append(slices.Clip(info.Variants), games.Variant{}) {
			if l := (Ladder{Game: info.ID, Variant: v.ID}); s.holds(l) {
				all = append(all, l)
			}
		}
	}
	return all
}

func (r Reader) title(l Ladder) string { return r.Games.Title(r.Printer, l.Game, l.Variant) }

// Emoji is that of a ladder's game, which must be hosted.
func (r Reader) Emoji(l Ladder) string { return r.Games.Game(l.Game).Info().Emoji }

// invitation tells how to get something counted within a scope.
func (r Reader) invitation(s Scope) string {
	return r.Printer.Sprintf("Start one with `/%s`.", r.ladders(s)[0].Game)
}
