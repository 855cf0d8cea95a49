package bot

import (
	"context"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
)

// registerWithin bounds how long the start waits for Discord to take the commands.
const registerWithin = 3 * time.Second

// introduce registers the commands, and prints the invite link. If Discord does
// not take them now, the bot plays with those that it has while a worker retries.
func (s *service) introduce(ctx context.Context, app discord.Application, declared []chat.Command) error {
	if err := discord.CheckCommands(declared); err != nil {
		return fmt.Errorf("register the commands: %w", err)
	}
	first, cancel := context.WithTimeout(ctx, registerWithin)
	defer cancel()
	if err := s.client.Register(first, declared); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		s.log.Warn("the commands are not registered yet; trying again while the bot plays", "error", err)
		s.workers = append(s.workers, func(ctx context.Context) { s.client.RetryRegister(ctx, declared) })
	}
	if app.EndpointURL != "" && s.cfg.Discord.PublicKey == "" {
		s.log.Warn("no interaction will arrive: clear the Interactions Endpoint URL in the developer portal, or set discord.public_key")
	}
	_, err := fmt.Fprintf(s.out, "%s is logged in. Add it to a server with this link:\n%s\n", app.BotName, discord.InviteURL(app.ID))
	return err
}
