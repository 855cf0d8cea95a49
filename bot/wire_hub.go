package bot

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/play/hub"
	hubui "github.com/parlor/parlor/internal/ui/hub"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireHub(parts *wiring.Parts) {
	parts.Hub = hub.New(hub.Options{Store: s.store, Host: s.host, Catalog: parts.Catalog, Clock: s.clock, Visible: s.visibleChannels})
	parts.HubArtist = hubui.New(parts.Artist, hubui.Links{Mention: s.client.Mention, Install: s.client.InstallURL()}, s.log)
}

// visibleChannels does not keep the hub waiting, which can do with one channel's news.
func (s *service) visibleChannels(ctx context.Context, ix *chat.Interaction) map[string]bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	visible, err := s.client.Visible(ctx, ix)
	if err != nil {
		s.log.Warn("the hub leaves other channels out, since they cannot be read", "guild", ix.GuildID, "error", err)
	}
	return visible
}
