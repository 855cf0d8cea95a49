package match

import (
	"context"
	"errors"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// A code has 40 bits, and a person may get wrongCodes wrong in a codeWindow.
const (
	codeLength = 8
	wrongCodes = 5
	codeWindow = 10 * time.Minute
)

var errNoCrossServer = games.Refuse("Matches with other servers are switched off in this server. An admin can switch them on with `/settings`.")

// ChallengeChannel invites another channel of the server to a match.
func (h *Host) ChallengeChannel(ctx context.Context, ix *chat.Interaction, req Request, opponent chat.Channel) (Scene, error) {
	if opponent.ID == ix.Channel.ID {
		return Scene{}, games.Refuse("A channel cannot challenge itself. Name another channel as `opponent`.")
	}
	if err := errors.Join(usable(ix.Channel), usable(opponent)); err != nil {
		return Scene{}, err
	}
	return h.create(ctx, ix, req.Game, func(c *change, settings records.Settings) error {
		if !allows(settings, opponent) {
			return games.Refuse("This server keeps games out of %s. Challenge one of these: %s.",
				markup.Channel(opponent.ID), mentions(settings.Channels, markup.Channel))
		}
		c.Match.Boards = append(c.Match.Boards, newBoard(ix.GuildID, opponent))
		away := records.Side{Kind: records.Team, Guild: ix.GuildID, Channel: opponent.ID, ChannelName: opponent.Name, Awaited: true}
		return c.oppose(req, c.delegation(ix, settings, records.Team, ""), away)
	})
}

// Invite offers a match to whichever channel, in any server, brings its code.
// The kind is Team for whole channels, or Person for the two hosts alone.
func (h *Host) Invite(ctx context.Context, ix *chat.Interaction, req Request, kind records.SideKind, guildName string) (Scene, error) {
	if err := usable(ix.Channel); err != nil {
		return Scene{}, err
	}
	return h.create(ctx, ix, req.Game, func(c *change, settings records.Settings) error {
		if settings.NoCrossServer {
			return errNoCrossServer
		}
		sum := derive(c.Match.Seed, "code")
		c.Match.Code = crockford.EncodeToString(sum[:])[:codeLength]
		return c.oppose(req, c.delegation(ix, settings, kind, guildName), records.Side{Kind: records.Vacant})
	})
}

// usable refuses a channel in which a match with another could not be shown:
// the other side's moves bring no interaction here to answer with the board.
func usable(channel chat.Channel) error {
	if lacks := channel.Lacks(channel.Member); lacks != "" {
		return games.Refuse("You lack the **%s** permission in %s. Pick a channel where you can post.", lacks, markup.Channel(channel.ID))
	}
	if lacks := channel.Lacks(channel.App); lacks != "" {
		return games.Refuse("I lack the **%s** permission in %s, so I could not keep a board there. Ask an admin to grant it, or use another channel.",
			lacks, markup.Channel(channel.ID))
	}
	return nil
}

// delegation is the side that plays from an interaction's channel.
func (c *change) delegation(ix *chat.Interaction, settings records.Settings, kind records.SideKind, guildName string) records.Side {
	side := records.Side{Kind: records.Team, Guild: ix.GuildID, Channel: ix.Channel.ID}
	if kind == records.Person {
		side = c.person(ix, settings)
	}
	side.GuildName, side.ChannelName = guildName, ix.Channel.Name
	return side
}

// oppose sets the terms between two channels, and draws who starts.
func (c *change) oppose(req Request, home, away records.Side) error {
	_, terms, err := req.plan(true)
	m := c.Match
	m.Terms, m.Versus = terms, true
	m.Home = games.Seat(chance(m, "seat").IntN(2))
	m.Sides = []records.Side{away, away}
	m.Sides[m.Home] = home
	return err
}

// mayCross refuses a match between servers where the settings forbid one.
func (c *change) mayCross(settings records.Settings) error {
	if settings.NoCrossServer && c.Match.CrossServer() {
		return errNoCrossServer
	}
	return nil
}

// Join starts the match that a code invites to, from the interaction's channel.
func (h *Host) Join(ctx context.Context, ix *chat.Interaction, typed, guildName string) (Scene, error) {
	if err := usable(ix.Channel); err != nil {
		return Scene{}, err
	}
	id, err := h.redeem(ctx, ix.User.ID, typed)
	if err != nil {
		return Scene{}, err
	}
	return h.act(ctx, ix, id, func(c *change) error {
		if err := c.joinable(ix); err != nil {
			return err
		}
		m := c.Match
		settings, err := Admit(c.tx, ix, c.game.Info())
		if err != nil {
			return err
		}
		m.Boards = append(m.Boards, newBoard(ix.GuildID, ix.Channel))
		if c.mayCross(records.SettingsKey(m.Guild()).Get(c.tx)) != nil {
			return games.Refuse("The server that sent this code has since switched off matches with other servers. Ask its admins about it.")
		}
		kind := m.Sides[m.Home].Kind
		if err = errors.Join(c.mayCross(settings), roomInChannel(c.tx, ix.Channel.ID)); err == nil && kind == records.Person {
			err = roomForPerson(c.tx, ix.User.ID)
		}
		if err != nil {
			return err
		}
		c.actor = 1 - m.Home
		m.Sides[c.actor] = c.delegation(ix, settings, kind, guildName)
		return c.startIfSeated()
	})
}

func (c *change) joinable(ix *chat.Interaction) error {
	switch m := c.Match; {
	case m.State.Data != nil:
		return games.Refuse("That code has been used already. Ask for a new one from `/versus invite`.")
	case m.Phase == records.Over:
		return games.Refuse("That code has expired or was withdrawn. Ask for a new one from `/versus invite`.")
	case m.Board(ix.Channel.ID) != nil:
		return games.Refuse("A channel cannot challenge itself. Use the code in another channel.")
	case m.Creator == ix.User.ID:
		return games.Refuse("This is your own invitation. Give the code to someone in the other channel.")
	}
	return nil
}

// redeem finds the match of a code, and counts the attempt if there is none.
func (h *Host) redeem(ctx context.Context, user, typed string) (id string, err error) {
	code := strings.NewReplacer("O", "0", "I", "1", "L", "1", "-", "", " ", "", "`", "").Replace(strings.ToUpper(width.Fold.String(markup.Plain(typed))))
	err = records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
		now, key := h.time.now(), records.AttemptsKey(user)
		attempts := key.Get(tx)
		if now.Sub(attempts.Since) > codeWindow {
			attempts = records.Attempts{Since: now}
		}
		if attempts.Count >= wrongCodes {
			return games.Refuse("You have tried %d wrong codes, which is the limit. Try again %s.",
				wrongCodes, markup.Relative(h.Wall(attempts.Since.Add(codeWindow))))
		}
		if id = records.CodeKey(code).Get(tx); id == "" {
			attempts.Count++
			key.Put(tx, attempts)
		}
		return nil
	})
	if err == nil && id == "" {
		err = games.Refuse("No invitation has the code %s. A code is %d letters and digits: check it with whoever sent it.", games.Quote(typed), codeLength)
	}
	return id, err
}
