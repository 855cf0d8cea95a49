package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/parlor/parlor/internal/records"
)

// mentioning reads the stored tournaments that name a person. Joining one notes its
// server among the person's own.
func (s *Service) mentioning(ctx context.Context, user string) (scenes []Scene, err error) {
	guilds, err := records.Listed(ctx, s.Store, records.Memberships(user))
	if err != nil {
		return nil, err
	}
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		for _, guild := range guilds {
			for _, t := range records.Values[records.Tournament](tx, records.Tournaments(guild)) {
				if slices.Contains(t.Barred, user) || slices.ContainsFunc(t.Entrants, func(e records.Entrant) bool { return e.User == user }) {
					scenes = append(scenes, sceneOf(&t))
				}
			}
		}
		return nil
	})
	return scenes, err
}

// entry is a person's part in a tournament, as their export gives it.
type entry struct {
	Server  string        `json:"server"`
	ID      string        `json:"id"`
	Name    string        `json:"name,omitempty"`
	Game    string        `json:"game"`
	Format  string        `json:"format"`
	Phase   records.Phase `json:"phase"`
	Channel string        `json:"entered_channel,omitempty"`
	Seed    int           `json:"seed,omitempty"`
	Place   int           `json:"place,omitempty"`
	Points  float64       `json:"points,omitempty"`
	Wins    int           `json:"wins,omitempty"`
	Draws   int           `json:"draws,omitempty"`
	Losses  int           `json:"losses,omitempty"`
	Absent  int           `json:"walkovers_lost,omitempty"`
	Paused  bool          `json:"paused,omitempty"`
	Left    bool          `json:"left,omitempty"`
	Removed bool          `json:"removed,omitempty"`
}

// ExportPerson returns a person's part in each stored tournament, or nil.
func (s *Service) ExportPerson(ctx context.Context, user string) (json.RawMessage, error) {
	scenes, err := s.mentioning(ctx, user)
	if err != nil || scenes == nil {
		return nil, err
	}
	var entries []entry
	for _, t := range scenes {
		about := entry{Server: t.Guild(), ID: t.ID, Name: t.Name, Game: t.Terms.Game, Format: t.Format, Phase: t.Phase}
		if slices.Contains(t.Barred, user) {
			about.Removed = true
			entries = append(entries, about)
		}
		for i, e := range t.Entrants {
			if e.User == user {
				entries = append(entries, t.export(about, i))
			}
		}
	}
	return json.Marshal(entries)
}

func (s Scene) export(e entry, i int) entry {
	e.Channel, e.Removed = s.Entrants[i].Channel, s.Entrants[i].Removed
	if row, ranked := s.Standing(i); ranked {
		e.Seed, e.Place, e.Points, e.Paused, e.Left = int(row.Entrant), row.Place, row.Points, row.Paused, row.Left
		e.Wins, e.Draws, e.Losses, e.Absent = row.Wins, row.Draws, row.Losses, row.Absences
	}
	return e
}

// ErasePerson withdraws a person from every tournament, and leaves their results
// there with no name. A channel that they entered plays on.
func (s *Service) ErasePerson(ctx context.Context, user string) error {
	scenes, err := s.mentioning(ctx, user)
	for _, scene := range scenes {
		_, failure := s.update(ctx, RefOf(scene.Tournament), func(c *change) error {
			c.Barred, c.urgent = slices.DeleteFunc(c.Barred, func(key string) bool { return key == user }), true
			for i, e := range slices.Backward(c.Entrants) {
				if e.User != user {
					continue
				}
				if c.Entrants[i].User = ""; !c.Terms.Versus {
					c.withdraw(i)
				}
			}
			return nil
		})
		err = errors.Join(err, unlessGone(failure))
	}
	return err
}

// LeaveServer calls off the tournaments of a server that has removed the bot.
func (s *Service) LeaveServer(ctx context.Context, guild string) error {
	return s.updateOpen(ctx, guild, func(c *change) {
		c.moveCard(records.Board{Guild: guild})
		c.callOff(records.Unreachable)
	})
}
