package bot

import (
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/daily/winners"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/ui/dailypost"
	"github.com/parlor/parlor/internal/ui/live"
	"github.com/parlor/parlor/internal/wiring"
)

// wireDelivery adds the courier to the parts, and returns the chores that post.
func (s *service) wireDelivery(parts *wiring.Parts) chores.Jobs {
	s.courier = live.New(live.Options{Client: s.client, Host: parts.Host, Artist: parts.Artist, Clock: s.clock, Log: s.log, Patience: s.patience})
	s.workers = append(s.workers, s.courier.Run)
	parts.Courier = s.courier
	poster := &winners.Poster{
		Store: s.store, Courier: s.courier.Courier, Clock: s.clock, Log: s.log,
		Draw: dailypost.Artist{Catalog: parts.Catalog, Pages: parts.Pages}.Draw,
	}
	return poster.Jobs()
}

// owed tells the courier of a match whose boards are out of date.
func (s *service) owed(scene match.Scene) { s.courier.Owed(scene) }
