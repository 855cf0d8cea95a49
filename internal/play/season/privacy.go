package season

import (
	"context"
	"encoding/json"
	"path"
	"time"

	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// honours are what a person has won in a server.
type honours struct {
	Server string          `json:"server"`
	Titles []records.Title `json:"titles,omitempty"`
	Roles  []string        `json:"roles,omitempty"`
}

func (s *Service) honoursOf(ctx context.Context, user string) (all []honours, err error) {
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		for e := range tx.Walk(records.Memberships(user)) {
			h := honours{Server: path.Base(e.Key)}
			for _, t := range stats.TitlesOf(tx, h.Server, user) {
				// The rest is about other people, or the server.
				h.Titles = append(h.Titles, records.Title{ID: t.ID, Name: t.Name, At: t.At, Season: t.Season, Game: t.Game, Variant: t.Variant})
			}
			for _, w := range records.CrownKey(h.Server).Get(tx).Wearers {
				if w.User == user {
					h.Roles = append(h.Roles, w.Role)
				}
			}
			if h.Titles != nil || h.Roles != nil {
				all = append(all, h)
			}
		}
		return nil
	})
	return all, err
}

// ExportPerson returns a person's titles, and the roles that they were given for them.
func (s *Service) ExportPerson(ctx context.Context, user string) (json.RawMessage, error) {
	all, err := s.honoursOf(ctx, user)
	if err != nil || all == nil {
		return nil, err
	}
	return json.Marshal(all)
}

// ErasePerson takes back a person's champion's roles. The deletion does not wait for
// Discord: a role that cannot be taken at once is forgotten. Titles go with the stats.
func (s *Service) ErasePerson(ctx context.Context, user string) error {
	all, err := s.honoursOf(ctx, user)
	if err != nil {
		return err
	}
	taking, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	for _, h := range all {
		for _, role := range h.Roles {
			if err := s.Client.RemoveRole(taking, h.Server, user, role, locale.Printer("").Sprintf("No longer the champion")); err != nil {
				s.Log.Info("a champion's role stays with someone whose data is deleted", "server", h.Server, "error", err)
			}
			if err := s.noteWearer(ctx, h.Server, records.Wearer{User: user, Role: role}, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// LeaveServer leaves a season running, since the bot may be brought back. It goes
// with the rest of the server's data.
func (s *Service) LeaveServer(context.Context, string) error { return nil }
