package commands

import (
	"hash/crc32"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// pager spells the controls of a message of stats, a history or a leaderboard.
// Their arguments are who asked, what is shown, the code of a pick, the page,
// and a slot that keeps equal buttons apart.
type pager struct {
	verb, caller, subject string
	// pick has no game if none was named.
	pick catalog.Pick
}

func (pg pager) id(page int, slot string) string {
	return control.Spell(pg.verb, pg.caller, pg.subject, pickCode(pg.pick), strconv.Itoa(max(page, 0)), slot)
}

// pickCode stands for a pick, whose ids could be too long for a control's.
func pickCode(pick catalog.Pick) string {
	if pick.Game == nil {
		return ""
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(pick.Value()))), 36)
}

func (r *router) pickByCode(code string) (catalog.Pick, error) {
	if code == "" {
		return catalog.Pick{}, nil
	}
	for _, pick := range r.catalog.Picks() {
		if pickCode(pick) == code {
			return pick, nil
		}
	}
	return catalog.Pick{}, games.Refuse("That game is no longer hosted here. `/help` lists those that are.")
}

// openPager reads what a command or a control asks for, and which page of it.
// The subject of a command is left to its handler.
func (r *router) openPager(q *request, verb string) (pg pager, page int, err error) {
	pg = pager{verb: verb, caller: q.User.ID, subject: q.control.Arg(1)}
	if typed, set := q.Options["game"]; set {
		pg.pick, err = r.catalog.Resolve(r.printer, typed)
	} else {
		pg.pick, err = r.pickByCode(q.control.Arg(2))
	}
	return pg, q.control.Int(3), err
}

func (pg pager) scope() stats.Scope {
	switch {
	case pg.pick.Game == nil:
		return stats.Scope{}
	case pg.pick.Whole:
		return stats.Scope{Game: pg.pick.Game.Info().ID}
	}
	return stats.Scope{Game: pg.pick.Game.Info().ID, Variant: pg.pick.Variant.ID}
}

// pageTurns returns the row that leads to the pages around one, if there are any.
func (r *router) pageTurns(pg pager, page stats.Page) []chat.Row {
	if page.Number == 0 && !page.More {
		return nil
	}
	return []chat.Row{{Buttons: []chat.Button{
		{ID: pg.id(page.Number-1, "previous"), Label: r.printer.Sprintf("Previous"), Disabled: page.Number == 0},
		{ID: pg.id(page.Number+1, "next"), Label: r.printer.Sprintf("Next"), Disabled: !page.More},
	}}}
}

// paged answers with a page. A public message is turned only by whoever asked
// for it, so anyone else gets a private copy of their own.
func paged(q *request, m chat.Message) reply {
	switch {
	case q.Kind == chat.KindCommand:
		return post(m)
	case q.onBoard() && q.control.Arg(0) == q.User.ID:
		return update(m)
	}
	return aside(q, m)
}

func (r *router) statsReader(q *request) stats.Reader {
	return stats.Reader{
		Printer: r.printer, Games: r.catalog, Guild: q.GuildID, Channel: q.Channel.ID, User: q.User.ID, Now: r.clock.Now(),
	}
}
