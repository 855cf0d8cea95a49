package bot

import (
	"context"
	"maps"

	"github.com/parlor/parlor/commands"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/pages"
	"github.com/parlor/parlor/internal/wiring"
)

// parts are what a running bot is made of.
type parts struct {
	host    *match.Host
	courier *delivery.Courier
	privacy *privacy.Service
	chores  *chores.Runner
	handle  func(context.Context, *chat.Interaction)
	// workers each run until their context ends.
	workers []func(context.Context)
}

// wire logs in, and builds the parts.
func (s *service) wire(ctx context.Context, all catalog.Catalog) error {
	app, err := s.client.Login(ctx)
	if err != nil {
		return err
	}
	s.host, err = match.New(ctx, match.Options{
		Store: s.store, Catalog: all, Clock: s.clock, Log: s.log,
		Bot:      chat.User{ID: app.BotID, Name: app.BotName, Bot: true},
		Owed:     s.owed,
		Finished: s.metrics.finished,
	})
	if err != nil {
		return err
	}
	artist := &board.Artist{Catalog: all, Host: s.host, Printer: locale.Printer(""), Log: s.log}
	s.privacy = &privacy.Service{Store: s.store, Host: s.host, Client: s.client, Clock: s.clock, Log: s.log}
	s.chores = &chores.Runner{Store: s.store, Clock: s.clock, Log: s.log, Jobs: s.privacy.Jobs()}
	shared := wiring.Parts{
		Store: s.store, Catalog: all, Host: s.host, Artist: artist, Client: s.client, Clock: s.clock, Log: s.log,
		People: &people.Directory{Store: s.store}, Pages: &pages.Pages{Store: s.store, Catalog: all, Clock: s.clock},
		Privacy: s.privacy, Links: s.links(), Observe: s.metrics.interaction,
	}
	maps.Copy(s.chores.Jobs, s.wireDelivery(&shared))
	declared, handle, err := commands.New(shared)
	if err != nil {
		return err
	}
	s.handle = handle
	s.workers = append(s.workers, s.host.Run, s.chores.Run)
	return s.introduce(ctx, app, declared)
}
