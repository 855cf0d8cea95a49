package hub

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// Opponent is someone who was chosen before the game was. Discord describes them only
// in the interaction that names them, so this process keeps that for the clicks that
// follow. Whatever may have changed meanwhile is checked again when they accept.
type Opponent struct {
	chat.User
	members map[string]chat.Member
}

type pairing struct{ user, channel, opponent string }

// Choose remembers whom a person has named, or refuses someone who could never accept.
func (s *Service) Choose(ix *chat.Interaction, user chat.User) error {
	switch {
	case user.ID == ix.User.ID:
		return games.Refuse("You cannot challenge yourself. Pick someone else, or play alone with `/play`.")
	case user.Bot:
		return games.Refuse("**%s** is a bot, and cannot accept a challenge. Pick a person, or play me with `/play`.", markup.Escape(user.Name))
	}
	s.opponents.put(pairing{ix.User.ID, ix.Channel.ID, user.ID}, Opponent{user, ix.Members})
	return nil
}

// Chosen returns someone whom a person has lately named in this channel, or nil.
func (s *Service) Chosen(ix *chat.Interaction, id string) *Opponent {
	if o, ok := s.opponents.get(pairing{ix.User.ID, ix.Channel.ID, id}); ok {
		return &o
	}
	return nil
}

// Describe makes an interaction describe the opponent, as if it had named them.
func (o *Opponent) Describe(ix *chat.Interaction) {
	ix.Users, ix.Members = map[string]chat.User{o.ID: o.User}, o.members
}
