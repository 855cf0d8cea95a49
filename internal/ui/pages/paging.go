package pages

import (
	"hash/crc32"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// The verbs of the controls that turn pages. Their arguments are who asked, the
// subject, the code of a pick, the page, and a slot that keeps equal buttons apart.
const (
	StatsVerb       = "stats"
	HistoryVerb     = "history"
	LeaderboardVerb = "top"
	ChampionsVerb   = "champions"
)

// Query is which page is asked for.
type Query struct {
	// Subject is a person's id or, for a leaderboard, what [Ranking] returns.
	Subject string
	// Pick has no game if none was named.
	Pick catalog.Pick
	// Page counts from 0. The first is shown in place of one that is gone.
	Page int
}

// Query reads what a control asks for.
func (ps *Pages) Query(id control.ID) (Query, error) {
	pick, err := ps.pickByCode(id.Arg(2))
	return Query{Subject: id.Arg(1), Pick: pick, Page: id.Int(3)}, err
}

func (q Query) scope() stats.Scope {
	switch {
	case q.Pick.Game == nil:
		return stats.Scope{}
	case q.Pick.Whole:
		return stats.Scope{Game: q.Pick.Game.Info().ID}
	}
	return stats.Scope{Game: q.Pick.Game.Info().ID, Variant: q.Pick.Variant.ID}
}

// pickCode stands for a pick, whose ids could be too long for a control's.
func pickCode(pick catalog.Pick) string {
	if pick.Game == nil {
		return ""
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(pick.Value()))), 36)
}

func (ps *Pages) pickByCode(code string) (catalog.Pick, error) {
	if code == "" {
		return catalog.Pick{}, nil
	}
	for _, pick := range ps.Catalog.Picks() {
		if pickCode(pick) == code {
			return pick, nil
		}
	}
	return catalog.Pick{}, games.Refuse("That game is no longer hosted here. `/help` lists those that are.")
}

// page is one of a run of pages.
type page struct {
	text   string
	number int
	more   bool
}

// link returns the id of a control that leads to a page of a query.
func (r reader) link(verb string, q Query, number int, slot string) string {
	return control.Spell(verb, r.User.ID, q.Subject, pickCode(q.Pick), strconv.Itoa(max(number, 0)), slot)
}

// turns returns the row that leads to the pages around one, if there are any.
func (r reader) turns(verb string, q Query, shown page) []chat.Row {
	if shown.number == 0 && !shown.more {
		return nil
	}
	return []chat.Row{{Buttons: []chat.Button{
		{ID: r.link(verb, q, shown.number-1, "previous"), Label: r.Printer.Sprintf("Previous"), Disabled: shown.number == 0},
		{ID: r.link(verb, q, shown.number+1, "next"), Label: r.Printer.Sprintf("Next"), Disabled: !shown.more},
	}}}
}
