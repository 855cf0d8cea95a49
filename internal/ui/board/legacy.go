package board

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// Summary is [Artist.Describe] in English.
func (a *Artist) Summary(m *records.Match, guild string) string {
	return a.Describe(a.Printer, m, guild)
}

// Notice is [Artist.Ping].
func (a *Artist) Notice(m *records.Match, n records.Notice) chat.Message {
	scene, _ := a.Host.Scene(context.Background(), m.ID)
	scene.Match = m
	return a.Ping(scene, n)
}
