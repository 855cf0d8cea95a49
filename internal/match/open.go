package match

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

const (
	// idleLimit is the clock of a game that keeps nobody else waiting.
	idleLimit = time.Hour
	// An invitation stands for liveInvitation, or slowInvitation at a slow pace
	// unless it has a code.
	liveInvitation = 10 * time.Minute
	slowInvitation = 24 * time.Hour
)

// Request is what someone asked to play.
type Request struct {
	Game    games.Game
	Options games.Options
	// Level is empty unless one was asked for.
	Level   games.Level
	FirstTo int
	Slow    bool
}

func (r Request) plan(contest bool) (games.Plan, records.Terms, error) {
	info := r.Game.Info()
	plan, err := r.Game.Plan(games.Request{Options: r.Options, Contest: contest, Level: r.Level})
	switch {
	case err != nil:
	case contest && plan.Mode != games.Contest:
		err = games.Refuse("%s is not played against an opponent. Start it with `/%s` alone.", info.Name, info.ID)
	case r.FirstTo > 1 && (!info.Series || plan.Mode != games.Contest):
		err = games.Refuse("%s is played one game at a time. Leave `first_to` out.", info.Name)
	}
	return plan, records.Terms{
		Game: info.ID, Variant: plan.Variant, Options: plan.Options, Mode: plan.Mode,
		FirstTo: r.FirstTo, Slow: r.Slow, TimeLimit: records.ToMillis(plan.TimeLimit),
		Symbols: plan.Symbols, Quick: plan.Quick, Learns: plan.Learns,
	}, err
}

// Start begins a match in the interaction's channel, alone or against the bot,
// or invites an opponent to one. With open set, anyone may accept.
func (h *Host) Start(ctx context.Context, ix *chat.Interaction, req Request, opponent *chat.User, open bool) (Scene, error) {
	people := open || opponent != nil && opponent.ID != h.opts.Bot.ID
	switch {
	case open && opponent != nil:
		return Scene{}, games.Refuse("`opponent` names one person and `open` invites anyone. Use one of the two.")
	case opponent != nil && opponent.ID == ix.User.ID:
		return Scene{}, games.Refuse("You cannot challenge yourself. Name someone else, or me to play the bot.")
	case opponent != nil && opponent.Bot && people:
		return Scene{}, games.Refuse("**%s** is a bot, and cannot accept a challenge. Name a person, or me to play the bot.", markup.Escape(opponent.Name))
	case people && ix.GuildID == "":
		return Scene{}, games.Refuse("Nobody else can see this conversation. Challenge people in a server, or play the bot here.")
	case people && req.Level != "":
		return Scene{}, games.Refuse("`difficulty` sets how well the bot plays. Leave it out to play a person.")
	}
	return h.create(ctx, ix, req.Game, func(c *change, settings records.Settings) error {
		plan, terms, err := req.plan(open || opponent != nil)
		if err != nil {
			return err
		}
		m := c.Match
		m.Terms = terms
		other := records.Side{Kind: records.Bot, Name: h.opts.Bot.Name, Guild: ix.GuildID, Channel: ix.Channel.ID}
		seats := plan.Seats
		switch {
		case open:
			other = records.Side{Kind: records.Vacant}
			seats = max(seats, plan.OpenSeats)
		case people:
			if other, err = c.invitee(ix, *opponent); err != nil {
				return err
			}
		case plan.Mode == games.Contest:
			m.Level = cmp.Or(req.Level, games.Medium)
		case plan.Mode != games.Solo:
			m.Level = games.Expert
		}
		if seats > 2 && m.FirstTo > 1 {
			return games.Refuse("A series is for two sides, and this open game seats up to %d. Leave `first_to` out, or name an `opponent`.", seats)
		}
		m.Sides = slices.Repeat([]records.Side{other}, seats)
		switch {
		case m.ForShow():
			return nil
		case plan.Claim != nil:
			m.Home = *plan.Claim
		case people:
			m.Home = games.Seat(chance(m, "seat").IntN(plan.Seats))
		}
		m.Sides[m.Home] = c.person(ix, settings)
		return nil
	})
}

// person is the side of whoever made an interaction.
func (c *change) person(ix *chat.Interaction, settings records.Settings) records.Side {
	return records.Side{
		Kind: records.Person, User: ix.User.ID, Name: meet(c.tx, ix).Shown(settings),
		Guild: ix.GuildID, Channel: ix.Channel.ID,
		Look: records.Look{Display: records.ProfileKey(ix.User.ID).Get(c.tx).Display},
	}
}

func meet(tx *records.Tx, ix *chat.Interaction) records.Member {
	return records.Meet(tx, ix.GuildID, ix.User.ID, ix.User.Name, ix.User.Username)
}

// invitee is the side of a person who has yet to accept.
func (c *change) invitee(ix *chat.Interaction, user chat.User) (records.Side, error) {
	if records.ProfileKey(user.ID).Get(c.tx).NoChallenges {
		return records.Side{}, games.Refuse("**%s** has switched challenges off. Use `open` to let anyone accept.", markup.Escape(user.Name))
	}
	return records.Side{Kind: records.Person, User: user.ID, Name: user.Name, Guild: ix.GuildID, Channel: ix.Channel.ID, Awaited: true}, nil
}

// create stores a new match, whose terms and sides come from fill.
func (h *Host) create(ctx context.Context, ix *chat.Interaction, game games.Game, fill func(*change, records.Settings) error) (Scene, error) {
	return h.transact(ctx, func(tx *records.Tx) (*change, error) { return h.draft(tx, ix, game, fill) })
}

// draft is create within a transaction. The id comes from the interaction, so
// that a redelivery finds the match that it made before.
func (h *Host) draft(tx *records.Tx, ix *chat.Interaction, game games.Game, fill func(*change, records.Settings) error) (*change, error) {
	id := deriveID([]byte(ix.Token), ix.ID)
	if c, err := h.load(tx, id); err == nil {
		c.before = c.Match.Entries()
		return c, nil
	}
	settings, err := Admit(tx, ix, game.Info())
	if err != nil {
		return nil, err
	}
	m := &records.Match{
		ID: id, Phase: records.Invited, Creator: ix.User.ID, Seed: make([]byte, seedBytes),
		Boards: []records.Board{newBoard(ix.GuildID, ix.Channel)},
	}
	rand.Read(m.Seed)
	c := h.begin(tx, m)
	c.game = game
	if err := fill(c, settings); err != nil {
		return nil, err
	}
	if err := room(tx, m); err != nil {
		return nil, err
	}
	c.setClocks(settings)
	if look := &m.Boards[0].Look; look.Display == "" && (m.Mode != games.Contest || m.Level != "") {
		look.Display = records.ProfileKey(m.Creator).Get(tx).Display
	}
	c.actor, m.Began = m.Home, c.now
	m.Expires = c.now.Add(liveInvitation)
	if m.Slow && m.Code == "" {
		m.Expires = c.now.Add(slowInvitation)
	}
	c.touch()
	return c, c.startIfSeated()
}

func newBoard(guild string, channel chat.Channel) records.Board {
	return records.Board{Guild: guild, Channel: channel.ID, Parent: channel.ParentID, Files: channel.App.Has(chat.AttachFiles)}
}

func (c *change) setClocks(s records.Settings) {
	m := c.Match
	switch {
	case m.ForShow():
		m.Pause = cmp.Or(m.Pause, records.ToMillis(defaultPause))
	case m.Mode != games.Contest && m.TimeLimit != 0:
	case m.Slow:
		m.MoveTime = cmp.Or(s.SlowMove, records.ToMillis(DefaultSlowMove))
	case m.Mode != games.Contest:
		m.MoveTime = records.ToMillis(idleLimit)
	default:
		m.MoveTime = cmp.Or(s.LiveMove, records.ToMillis(DefaultLiveMove))
	}
	if m.Mode == games.Contest {
		m.TimeLimit = 0
	}
	if m.Sides[m.Home].Kind == records.Team {
		m.VoteTime = cmp.Or(s.Vote, records.ToMillis(DefaultVote))
	}
}
