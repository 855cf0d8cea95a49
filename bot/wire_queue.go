package bot

import (
	"maps"

	"github.com/parlor/parlor/internal/play/queue"
	"github.com/parlor/parlor/internal/ui/waiting"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireQueue(parts *wiring.Parts) {
	artist := waiting.Artist{Boards: parts.Artist}
	parts.Queue = &queue.Service{
		Store: s.store, Host: s.host, Catalog: parts.Catalog, Challenges: parts.Challenges, Courier: s.courier.Courier, Clock: s.clock,
		Artist: queue.Artist{Card: artist.Card, Ping: artist.Ping},
	}
	maps.Copy(s.chores.Jobs, parts.Queue.Jobs())
	s.privacy.Holders["queue"] = parts.Queue
	s.channelGone = append(s.channelGone, parts.Queue.ChannelGone)
}
