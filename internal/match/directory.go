package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// MaxDirectory is how many of a server's matches its list looks at.
const MaxDirectory = 300

// Directory lists the matches of a server that a member may see: their own first,
// then those that anyone can join, and within each kind the latest first.
type Directory struct {
	Matches []Sighting
	// Cut is set if the server has more than were looked at.
	Cut bool
}

// Sighting is a match, with a board of it that the member can see.
type Sighting struct {
	Match *records.Match
	Board *records.Board
}

// Sight returns a board of a match that whoever made an interaction can see, or nil.
// visible has the channels that they can view. Nobody can tell who is in a private
// thread, so a board in one is seen only from there, and by its players.
func Sight(m *records.Match, ix *chat.Interaction, visible map[string]bool) *records.Board {
	if b := m.Board(ix.Channel.ID); b != nil {
		return b
	}
	for i, b := range m.Boards {
		seat := m.PartOf(ix.User.ID)
		public := b.PublicThread && (visible[b.Parent] || b.Parent == ix.Channel.ID)
		if b.Guild == ix.GuildID && (visible[b.Channel] || public || seat >= 0 && m.Sides[seat].Channel == b.Channel) {
			return &m.Boards[i]
		}
	}
	return nil
}

// Directory reads the matches of an interaction's server that are not over.
func (h *Host) Directory(ctx context.Context, ix *chat.Interaction, visible map[string]bool) (d Directory, err error) {
	ids, err := records.Listed(ctx, h.opts.Store, records.GuildMatches(ix.GuildID))
	if err != nil {
		return d, err
	}
	err = records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		// Their own are looked at whatever the limit.
		own := slices.DeleteFunc(records.UserMatches(ix.User.ID).Get(tx), func(id string) bool { return !slices.Contains(ids, id) })
		all := slices.Concat(own, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(own, id) }))
		d = Directory{Cut: len(all) > MaxDirectory}
		for _, id := range all[:min(len(all), MaxDirectory)] {
			if m := records.MatchKey(id).Get(tx); m.Whole(id) && m.Phase != records.Over {
				if b := Sight(m, ix, visible); b != nil {
					d.Matches = append(d.Matches, Sighting{m, b})
				}
			}
		}
		return nil
	})
	rank := func(m *records.Match) int {
		switch {
		case m.PartOf(ix.User.ID) >= 0:
			return 0
		case m.OpenToAll():
			return 1
		}
		return 2
	}
	slices.SortFunc(d.Matches, func(a, b Sighting) int {
		return cmp.Or(rank(a.Match)-rank(b.Match), cmp.Compare(b.Match.Began, a.Match.Began), cmp.Compare(a.Match.ID, b.Match.ID))
	})
	return d, err
}

// Look is how a person likes games shown.
func (h *Host) Look(ctx context.Context, user string) (records.Look, error) {
	profile, err := records.ProfileKey(user).Read(ctx, h.opts.Store)
	return profile.Look(), err
}
