package bot

import (
	"maps"

	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/events"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireTournaments(parts *wiring.Parts) {
	tournaments := &tournament.Service{Store: s.store, Host: s.host, Clock: s.clock, Log: s.log, BotName: parts.People.BotName, Nudge: s.chores.Nudge}
	cards := &events.Cards{Artist: events.Artist{Catalog: parts.Catalog, Log: s.log}, Tournaments: tournaments}
	tournaments.Owed = func(t *records.Tournament) { s.courier.Converge(cards.Snapshot(tournament.Scene{Tournament: t})) }
	parts.Tournaments, s.privacy.Holders["tournaments"] = tournaments, tournaments
	s.channelGone = append(s.channelGone, tournaments.ChannelGone)
	maps.Copy(s.chores.Jobs, tournaments.Jobs())
}

// finished follows the commit that ends a match.
func (s *service) finished(m *records.Match) {
	if s.metrics.finished(m); m.Origin != "" {
		s.chores.Nudge()
	}
}
