package bot

import (
	"context"
	"maps"

	"github.com/parlor/parlor/commands"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/play/daily"
	"github.com/parlor/parlor/internal/play/versus"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/live"
	"github.com/parlor/parlor/internal/ui/pages"
	"github.com/parlor/parlor/internal/wiring"
)

// parts are what a running bot is made of.
type parts struct {
	host    *match.Host
	courier *live.Courier
	privacy *privacy.Service
	chores  *chores.Runner
	handle  func(context.Context, *chat.Interaction)
	// channelGone has what follows the deletion of a channel.
	channelGone []func(ctx context.Context, guild, channel string) error
	// workers each run until their context ends.
	workers []func(context.Context)
}

// wire logs in, and builds the parts.
func (s *service) wire(ctx context.Context, all catalog.Catalog) error {
	app, err := s.client.Login(ctx)
	if err != nil {
		return err
	}
	account := chat.User{ID: app.BotID, Name: app.BotName, Bot: true}
	s.host, err = match.New(ctx, match.Options{
		Store: s.store, Catalog: all, Clock: s.clock, Log: s.log,
		Bot:      account,
		Owed:     s.owed,
		Finished: s.finished,
	})
	if err != nil {
		return err
	}
	artist := &board.Artist{Catalog: all, Log: s.log}
	if err := s.wirePieces(ctx, artist); err != nil {
		return err
	}
	s.privacy = &privacy.Service{Store: s.store, Host: s.host, Client: s.client, Clock: s.clock, Log: s.log, Holders: map[string]privacy.Holder{}}
	s.chores = &chores.Runner{Store: s.store, Clock: s.clock, Log: s.log, Jobs: s.privacy.Jobs()}
	challenges := &challenge.Service{Store: s.store, Host: s.host, Bot: account}
	shared := wiring.Parts{
		Challenges: challenges,
		Versus:     &versus.Service{Store: s.store, Host: s.host, Challenges: challenges, GuildName: s.client.GuildName, Log: s.log},
		Daily:      &daily.Service{Store: s.store, Host: s.host, Catalog: all, Clock: s.clock},
		Catalog:    all, Host: s.host, Artist: artist, Client: s.client, Clock: s.clock, Log: s.log,
		People: &people.Directory{Store: s.store, BotName: app.BotName}, Pages: &pages.Pages{Store: s.store, Catalog: all, Clock: s.clock, BotName: app.BotName},
		Privacy: s.privacy, Links: s.links(), Observe: s.metrics.interaction,
	}
	maps.Copy(s.chores.Jobs, shared.Daily.Jobs())
	maps.Copy(s.chores.Jobs, s.wireDelivery(&shared))
	s.wireSeasons(&shared)
	s.wireTournaments(&shared)
	s.wireQueue(&shared)
	s.wireHub(&shared)
	declared, handle, err := commands.New(shared)
	if err != nil {
		return err
	}
	s.handle = handle
	s.channelGone = append(s.channelGone, func(ctx context.Context, _, channel string) error { return s.host.ChannelGone(ctx, channel) })
	s.workers = append(s.workers, s.host.Run, s.chores.Run)
	return s.introduce(ctx, app, declared)
}
