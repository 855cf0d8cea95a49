package bot

import (
	"github.com/parlor/parlor/internal/play/season"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireSeasons(parts *wiring.Parts) {
	parts.Seasons = &season.Service{}
}
