package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/ui/panels"
)

// privacyFeature lets a person see and delete what is stored about them.
func (r *router) privacyFeature() feature {
	first := r.panel(panels.Panels.Privacy)
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "privacy", Description: "See what I store about you, export it, or delete it"},
			run:     first,
		}},
		controls: map[string]handler{
			panels.PrivacyVerb: first, panels.ExportVerb: r.exportData, panels.ReadVerb: r.readData,
			panels.AskEraseVerb: r.askErase, panels.EraseVerb: r.erase,
		},
	}
}

func (r *router) exportData(ctx context.Context, q *request) (reply, error) {
	if !q.Channel.App.Has(chat.AttachFiles) {
		return r.readData(ctx, q)
	}
	file, err := r.personal.ExportFile(ctx, q.User.ID)
	return post(r.panels(q).ExportFile(file)), err
}

func (r *router) readData(ctx context.Context, q *request) (reply, error) {
	page, err := r.personal.ExportPage(ctx, q.User.ID, q.control.Int(0))
	return aside(q, r.panels(q).ExportPage(page)), err
}

func (r *router) askErase(ctx context.Context, q *request) (reply, error) {
	open, err := r.personal.OpenMatches(ctx, q.User.ID)
	return aside(q, r.panels(q).AskErase(open)), err
}

func (r *router) erase(ctx context.Context, q *request) (reply, error) {
	finished, err := r.personal.Erase(ctx, q.User.ID)
	return aside(q, r.panels(q).Erased(finished)), err
}
