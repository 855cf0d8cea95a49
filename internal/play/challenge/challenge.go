// Package challenge turns what a person asks to play into a match: alone, against
// the bot, against someone whom they name, or against whoever accepts. It also
// keeps challenges from being used to pester.
package challenge

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Service is safe for concurrent use. All of its fields are required.
type Service struct {
	Store storage.Store
	Host  *match.Host
	// Bot is the bot's own account.
	Bot chat.User
}

// The clocks that can be asked for. From slowClock on, a match is slow, and each
// turn is pinged.
const (
	ShortestClock = 15 * time.Second
	LongestClock  = 7 * 24 * time.Hour
	slowClock     = time.Hour
)

// Request is what someone asked to play.
type Request struct {
	Game    games.Game
	Options games.Options
	// Level is empty unless one was asked for.
	Level   games.Level
	FirstTo int
	Slow    bool
	// Clock is the time for a move, or 0 for the server's.
	Clock time.Duration
	// Together seats the whole channel, Private shows a solo game to its player
	// alone, and Unrated keeps the result out of the ratings.
	Together, Private, Unrated bool
}

// Plan asks the game for the shape of the match, and returns its terms.
func (r Request) Plan(contest bool) (games.Plan, records.Terms, error) {
	info := r.Game.Info()
	plan, err := r.Game.Plan(games.Request{Options: r.Options, Contest: contest, Level: r.Level})
	if err == nil && r.FirstTo > 1 && plan.Mode == games.Contest {
		// A series is for two sides, so it gets the smallest table that the game has.
		plan, err = r.Game.Plan(games.Request{Options: r.Options, Contest: true, Level: r.Level})
		plan.OpenSeats = 0
	}
	switch {
	case err != nil:
	case contest && plan.Mode != games.Contest:
		err = games.Refuse("%s is not played against an opponent. Start it with `/%s` alone.", locale.Text(info.Name), info.ID)
	case r.FirstTo > 1 && info.Series && plan.Mode != games.Contest:
		err = games.Refuse("A series takes two sides, and this game is played alone. Leave `first_to` out.")
	case r.FirstTo > 1 && !info.Series:
		err = games.Refuse("%s is played one game at a time. Leave `first_to` out.", locale.Text(info.Name))
	case r.Private && (plan.Mode != games.Solo || r.Together):
		err = games.Refuse("Only a game that one person plays alone can be private. Leave `private` out.")
	case r.Together && plan.Mode != games.Solo && plan.Mode != games.Contest:
		err = games.Refuse("A channel cannot play this kind of game together. Leave `together` out.")
	}
	terms := records.Terms{
		Game: info.ID, Variant: plan.Variant, Options: plan.Options, Mode: plan.Mode,
		FirstTo: r.FirstTo, Slow: r.Slow || r.Clock >= slowClock, Clock: records.ToMillis(r.Clock), TimeLimit: records.ToMillis(plan.TimeLimit),
		Symbols: plan.Symbols, Quick: plan.Quick, Learns: plan.Learns,
	}
	if least := cmp.Or(plan.MinSeats, plan.Seats); least > 2 {
		terms.MinSeats = least
	}
	return plan, terms, err
}

// Policy is the policy that the request asks for.
func (r Request) Policy() records.Policy {
	return records.Policy{Private: r.Private, Unrated: r.Unrated}
}

// Start begins a match in the interaction's channel, alone or against the bot,
// or invites an opponent to one. With open set, anyone may accept, and two
// such invitations with the same terms in a channel pair up.
func (s *Service) Start(ctx context.Context, ix *chat.Interaction, req Request, opponent *chat.User, open bool) (match.Scene, error) {
	named := opponent != nil && opponent.ID != s.Bot.ID
	switch {
	case open && opponent != nil:
		return match.Scene{}, games.Refuse("`opponent` names one person and `open` invites anyone. Use one of the two.")
	case named && opponent.ID == ix.User.ID:
		return match.Scene{}, games.Refuse("You cannot challenge yourself. Name someone else, or me to play the bot.")
	case named && opponent.Bot:
		return match.Scene{}, games.Refuse("**%s** is a bot, and cannot accept a challenge. Name a person, or me to play the bot.", markup.Escape(opponent.Name))
	case (named || open) && ix.Alone():
		return match.Scene{}, games.Refuse("Nobody else can see this conversation. Challenge people in a server, or play the bot here.")
	case req.Together && (named || open):
		return match.Scene{}, games.Refuse("With `together`, this channel plays alone or against the bot. To play another channel, use `/versus`.")
	case req.Together && ix.GuildID == "":
		return match.Scene{}, games.Refuse("`together` is for a channel of a server that has added me. Leave it out to play here.")
	case open:
		return s.sendOpen(ctx, ix, req)
	}
	return s.Send(ctx, ix, func(tx *records.Tx) (match.Spec, error) { return s.describe(tx, ix, req, opponent, false) })
}

// AgainstBot opens a match against the bot, as a part of a larger change.
func (s *Service) AgainstBot(tx *records.Tx, ix *chat.Interaction, req Request) (match.Scene, error) {
	return s.send(tx, ix, func(tx *records.Tx) (match.Spec, error) { return s.describe(tx, ix, req, &s.Bot, false) })
}

func (s *Service) describe(tx *records.Tx, ix *chat.Interaction, req Request, opponent *chat.User, open bool) (match.Spec, error) {
	named := opponent != nil && opponent.ID != s.Bot.ID
	plan, terms, err := req.Plan(open || opponent != nil)
	if err != nil {
		return match.Spec{}, err
	}
	spec := match.Spec{Terms: terms, Policy: req.Policy(), Boards: []records.Board{match.NewBoard(ix, ix.Channel)}}
	if plan.Claim != nil {
		spec.Home = *plan.Claim
	} else if named || open {
		spec.Home = games.Seat(rand.IntN(plan.Seats))
	}
	vacant := records.Side{Kind: records.Vacant}
	switch {
	case open:
		spec.Sides = slices.Repeat([]records.Side{vacant}, max(plan.Seats, plan.OpenSeats))
	case named:
		spec.Sides = slices.Repeat([]records.Side{vacant}, plan.Seats)
		spec.Sides[(int(spec.Home)+1)%plan.Seats], err = s.invitee(tx, ix, *opponent)
	default:
		s.seatBot(tx, ix, &spec, plan.Seats, req.Level)
	}
	if (named || open) && req.Level != "" {
		if len(spec.Sides) == 2 {
			return spec, games.Refuse("`difficulty` sets how well the bot plays. Leave it out to play a person.")
		}
		spec.Terms.Level = req.Level // for any bots that are added to the table
	}
	if len(spec.Sides) > 2 && terms.FirstTo > 1 {
		return spec, games.Refuse("A series is for two sides, and this game seats %d. Leave `first_to` out, or ask for two seats.", len(spec.Sides))
	}
	switch {
	case req.Together:
		records.Meet(tx, ix.GuildID, ix.User.ID, ix.User.Name, ix.User.Username)
		spec.Sides[spec.Home] = match.ChannelSide(ix)
		spec.Sides[spec.Home].ChannelName = ix.Channel.Name
	case !terms.ForShow():
		spec.Sides[spec.Home] = match.PersonSide(tx, ix)
	}
	if req.Private {
		spec.Boards = nil
	}
	return spec, err
}

// seatBot puts the bot in every seat.
func (s *Service) seatBot(tx *records.Tx, ix *chat.Interaction, spec *match.Spec, seats int, level games.Level) {
	bot := match.ChannelSide(ix)
	bot.Kind, bot.Name = records.Bot, s.Bot.Name
	spec.Sides = slices.Repeat([]records.Side{bot}, seats)
	switch spec.Terms.Mode {
	case games.Solo:
	case games.Contest:
		spec.Terms.Level = cmp.Or(level, games.Medium)
	default:
		spec.Terms.Level = games.Expert
	}
	if spec.Terms.ForShow() {
		spec.Boards[0].Look = records.ProfileKey(ix.User.ID).Get(tx).Look()
	}
}

// invitee is the side of a person who has yet to accept.
func (s *Service) invitee(tx *records.Tx, ix *chat.Interaction, user chat.User) (records.Side, error) {
	if records.MemberKey(ix.GuildID, user.ID).Exists(tx) {
		records.Meet(tx, ix.GuildID, user.ID, user.Name, user.Username)
	}
	both := []records.Member{{Name: user.Name, Username: user.Username}, {Name: ix.User.Name, Username: ix.User.Username}}
	name := people.Names(both, records.Settings{}, s.Bot.Name)[0]
	member, isMember := ix.Members[user.ID]
	switch {
	case ix.Channel.Guest && ix.Channel.GuestOf == "":
		// Discord does not say who is in a DM.
	case !isMember && ix.Channel.Guest:
		return records.Side{}, games.Refuse("**%s** is not a member of this server. Name someone who is.", markup.Escape(name))
	case !isMember:
		return records.Side{}, games.Refuse("**%s** is not a member of this server. Name someone who is, or play their server with `/versus invite`.", markup.Escape(name))
	case !member.Permissions.Has(chat.ViewChannel):
		return records.Side{}, games.Refuse("**%s** cannot see this channel. Challenge them in one that they can.", markup.Escape(name))
	}
	side := match.ChannelSide(ix)
	side.Kind, side.User, side.Name, side.Awaited = records.Person, user.ID, name, true
	side.Roles = match.Roles(ix.GuildID, member.Roles)
	return side, nil
}

// Send opens the match that build describes, for whoever made an interaction. An
// invitation like one that they still have open returns that one instead.
func (s *Service) Send(ctx context.Context, ix *chat.Interaction, build func(*records.Tx) (match.Spec, error)) (scene match.Scene, err error) {
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		scene, err = s.send(tx, ix, build)
		return err
	})
	return scene, err
}

func (s *Service) send(tx *records.Tx, ix *chat.Interaction, build func(*records.Tx) (match.Spec, error)) (match.Scene, error) {
	id := idOf(ix)
	if records.MatchKey(id).Exists(tx) {
		return s.Host.Read(tx, id)
	}
	spec, err := build(tx)
	if err != nil {
		return match.Scene{}, err
	}
	spec.ID, spec.Creator = id, ix.User.ID
	if earlier := s.standing(tx, spec); earlier != "" {
		return s.Host.Resume(tx, ix, earlier)
	}
	for i := range spec.Sides {
		if side := &spec.Sides[i]; side.Awaited {
			if err := s.protect(tx, ix, side); err != nil {
				return match.Scene{}, err
			}
		}
	}
	return s.Host.Open(tx, spec)
}

// idOf is the id of the match that an interaction opens, so that a redelivery
// finds the match that it made before.
func idOf(ix *chat.Interaction) string { return match.DeriveID([]byte(ix.Token), ix.ID) }

// Usable refuses a channel in which a match with another could not be shown:
// the other side's moves bring no interaction here to answer with the board.
func Usable(channel chat.Channel) error {
	if lacks := channel.Lacks(channel.Member); lacks != "" {
		return games.Refuse("You lack the **%s** permission in %s. Pick a channel where you can post.", lacks, markup.Channel(channel.ID))
	}
	if lacks := channel.Lacks(channel.App); lacks != "" {
		return games.Refuse("I lack the **%s** permission in %s, so I could not keep a board there. Ask an admin to grant it, or use another channel.",
			lacks, markup.Channel(channel.ID))
	}
	if channel.Closed {
		return games.Refuse("%s is a private thread that I am not in, so I could not keep a board there. Mention me in it to add me, or use another channel.",
			markup.Channel(channel.ID))
	}
	return nil
}
