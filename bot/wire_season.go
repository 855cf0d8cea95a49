package bot

import (
	"maps"

	"github.com/parlor/parlor/internal/play/season"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireSeasons(parts *wiring.Parts) {
	parts.Seasons = &season.Service{
		Store: s.store, Client: s.client, Courier: s.courier.Courier, Clock: s.clock, Log: s.log,
		Draw: parts.Pages.Announcement,
	}
	s.privacy.Holders["honours"] = parts.Seasons
	maps.Copy(s.chores.Jobs, parts.Seasons.Jobs())
}
