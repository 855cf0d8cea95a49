package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// historyVerb turns the pages of a history. Its [pager]'s subject is a person's id.
const historyVerb = "history"

// historyFeature lists a person's matches.
func (r *router) historyFeature() feature {
	return r.playerFeature(historyVerb, "Recent matches in this server, each with a review", r.history)
}

func (r *router) history(ctx context.Context, q *request) (reply, error) {
	var msg chat.Message
	err := r.viewPlayer(ctx, q, historyVerb, func(tx *records.Tx, pg pager, who stats.Subject, number int) {
		page, matches := r.statsReader(q).History(tx, who, pg.scope(), number)
		var reviews chat.Row
		for i, id := range matches {
			label := r.printer.Sprintf("Review %d", page.Number*stats.HistoryRows+i+1)
			reviews.Buttons = append(reviews.Buttons, chat.Button{ID: control.Spell(control.Review, id), Label: label})
		}
		if msg.Content = page.Text; len(matches) > 0 {
			msg.Rows = append([]chat.Row{reviews}, r.pageTurns(pg, page)...)
		}
	})
	return paged(q, msg), err
}
