package bot

import (
	"context"
	"fmt"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
)

// introduce registers the commands, and prints the invite link.
func (s *service) introduce(ctx context.Context, app discord.Application, declared []chat.Command) error {
	if err := s.client.Register(ctx, declared); err != nil {
		return fmt.Errorf("register the commands: %w", err)
	}
	if app.EndpointURL != "" && s.cfg.Discord.PublicKey == "" {
		s.log.Warn("no interaction will arrive: clear the Interactions Endpoint URL in the developer portal, or set discord.public_key")
	}
	_, err := fmt.Fprintf(s.out, "%s is logged in. Add it to a server with this link:\n%s\n", app.BotName, discord.InviteURL(app.ID))
	return err
}
