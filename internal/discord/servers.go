package discord

import "context"

// Servers returns about how many servers the bot is in.
func (c *Client) Servers(ctx context.Context) (int, error) {
	var app struct {
		Servers int `json:"approximate_guild_count"`
	}
	err := c.get(ctx, "application", "/applications/@me", &app)
	return app.Servers, err
}
