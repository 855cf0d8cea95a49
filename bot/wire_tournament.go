package bot

import (
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireTournaments(parts *wiring.Parts) {
	parts.Tournaments = &tournament.Service{}
}
