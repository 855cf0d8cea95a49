// Package versus sets channels against each other, in one server or by a code.
package versus

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	mathrand "math/rand/v2"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// A code has 40 bits, and a person may get wrongCodes wrong in a codeWindow.
const (
	codeLength = 8
	wrongCodes = 5
	codeWindow = 10 * time.Minute
	// nameTimeout is how long a server's name is worth waiting for.
	nameTimeout = time.Second
)

// Service is safe for concurrent use. All of its fields are required.
type Service struct {
	Store      storage.Store
	Host       *match.Host
	Challenges *challenge.Service
	// GuildName asks Discord for a server's name.
	GuildName func(ctx context.Context, guild string) (string, error)
	Log       *slog.Logger
}

// Challenge invites another channel of the server to a match.
func (s *Service) Challenge(ctx context.Context, ix *chat.Interaction, req challenge.Request, opponent chat.Channel) (match.Scene, error) {
	if opponent.ID == ix.Channel.ID {
		return match.Scene{}, games.Refuse("A channel cannot challenge itself. Name another channel as `opponent`.")
	}
	if err := cmp.Or(challenge.Usable(ix.Channel), challenge.Usable(opponent)); err != nil {
		return match.Scene{}, err
	}
	return s.Challenges.Send(ctx, ix, func(*records.Tx) (match.Spec, error) {
		spec, err := oppose(ix, req, match.ChannelSide(ix), records.Side{
			Kind: records.Team, Guild: ix.GuildID, Channel: opponent.ID, Parent: opponent.ParentID, ChannelName: opponent.Name, Awaited: true,
		})
		spec.Boards = append(spec.Boards, match.NewBoard(ix, opponent))
		return spec, err
	})
}

// Invite offers a match to whichever channel, in any server, brings its code.
// The kind is Team for whole channels, or Person for the two hosts alone.
func (s *Service) Invite(ctx context.Context, ix *chat.Interaction, req challenge.Request, kind records.SideKind) (match.Scene, error) {
	if err := challenge.Usable(ix.Channel); err != nil {
		return match.Scene{}, err
	}
	guildName := s.guildName(ctx, ix.GuildID)
	return s.Challenges.Send(ctx, ix, func(tx *records.Tx) (match.Spec, error) {
		home := match.ChannelSide(ix)
		if kind == records.Person {
			home = match.PersonSide(tx, ix)
		}
		home.GuildName = guildName
		spec, err := oppose(ix, req, home, records.Side{Kind: records.Vacant})
		spec.Code = strings.ToUpper(match.DeriveID([]byte(rand.Text()))[:codeLength])
		return spec, err
	})
}

// oppose describes a match between two channels, and draws who starts.
func oppose(ix *chat.Interaction, req challenge.Request, home, away records.Side) (match.Spec, error) {
	_, terms, err := req.Plan(true)
	if err == nil && terms.MinSeats > 2 {
		err = games.Refuse("%s takes at least %d sides, so two channels cannot play it. Pick another game.", locale.Text(req.Game.Info().Name), terms.MinSeats)
	}
	terms.Versus, home.ChannelName = true, ix.Channel.Name
	spec := match.Spec{
		Terms: terms, Policy: req.Policy(), Home: games.Seat(mathrand.IntN(2)),
		Sides: []records.Side{away, away}, Boards: []records.Board{match.NewBoard(ix, ix.Channel)},
	}
	spec.Sides[spec.Home] = home
	return spec, err
}

// Join starts the match that a code invites to, from the interaction's channel.
func (s *Service) Join(ctx context.Context, ix *chat.Interaction, code string) (match.Scene, error) {
	if err := challenge.Usable(ix.Channel); err != nil {
		return match.Scene{}, err
	}
	id, err := s.redeem(ctx, ix.User.ID, code)
	if err != nil {
		return match.Scene{}, err
	}
	return s.Host.Join(ctx, ix, id, s.guildName(ctx, ix.GuildID))
}

// redeem finds the match of a code, and counts the attempt if there is none.
func (s *Service) redeem(ctx context.Context, user, text string) (id string, err error) {
	code := strings.NewReplacer("O", "0", "I", "1", "L", "1").Replace(strings.ToUpper(typed.Key(text)))
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		now, key := s.Host.Now(), records.AttemptsKey(user)
		attempts := key.Get(tx)
		if now.Sub(attempts.Since) > codeWindow {
			attempts = records.Attempts{Since: now}
		}
		if attempts.Count >= wrongCodes {
			return games.Refuse("You have tried %d wrong codes, which is the limit. Try again %s.",
				wrongCodes, markup.Relative(s.Host.Wall(attempts.Since.Add(codeWindow))))
		}
		id = records.CodeKey(code).Get(tx)
		if id == "" {
			attempts.Count++
			key.Put(tx, attempts)
		}
		return nil
	})
	if err == nil && id == "" {
		err = games.Refuse("No invitation has the code %s. A code is %d letters and digits: check it with whoever sent it.", games.Quote(text), codeLength)
	}
	return id, err
}

// guildName is what the other server is told of this one. A match is playable
// without it.
func (s *Service) guildName(ctx context.Context, guild string) string {
	ctx, cancel := context.WithTimeout(ctx, nameTimeout)
	defer cancel()
	name, err := s.GuildName(ctx, guild)
	if err != nil {
		s.Log.Warn("a server's name is not known", "guild", guild, "error", err)
	}
	return name
}
