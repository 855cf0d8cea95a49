package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// MaxName is the length of a tournament's name.
const MaxName = 50

// The lengths that an arena can have.
const (
	ShortestArena = 5 * time.Minute
	LongestArena  = 30 * day
)

const (
	perServer = 10
	// An arena lasts liveArena, or slowArena at a slow pace, unless it is told.
	liveArena = time.Hour
	slowArena = 7 * day
	// A sign-up with no start stays open for signUpLife.
	signUpLife = 14 * day
	// A tournament that is over is stored for keepPlayed, or keepUnplayed if it never started.
	keepPlayed   = 30 * day
	keepUnplayed = day
	// A start that is at least remindFrom away is announced remindAhead of it.
	remindFrom  = time.Hour
	remindAhead = 10 * time.Minute
	// Once a live start is lateStart overdue, its entrants may have given up on it.
	lateStart = 10 * time.Minute
	// A weekly series ends after fruitlessWeeks running without a champion.
	fruitlessWeeks = 4
)

// Request is the tournament that an organiser asked for.
type Request struct {
	// Match is what each pairing plays.
	Match  challenge.Request
	Format format.Kind
	// Name and Starts are as typed, and may be empty.
	Name, Starts string
	// Channels makes channels the entrants.
	Channels, Weekly bool
	// Length is an arena's, or 0 for the usual one.
	Length time.Duration
}

// Create opens a sign-up in the interaction's channel. The caller answers with its card.
func (s *Service) Create(ctx context.Context, ix *chat.Interaction, req Request) (Ref, error) {
	ref := Ref{ix.GuildID, match.DeriveID([]byte(ix.Token), ix.ID)}
	if err := s.MayOrganise(ctx, ix); err != nil {
		return ref, err
	}
	t, err := req.plan()
	if err != nil {
		return ref, err
	}
	t.ID, t.Card, t.Seed = ref.ID, match.NewBoard(ix, ix.Channel), []byte(rand.Text())
	here := match.ChannelSide(ix)
	here.Roles = nil // an organiser need not be a player
	if err := cmp.Or(challenge.Usable(ix.Channel), s.admit(ctx, t.Terms, here)); err != nil {
		return ref, err
	}
	return ref, records.Update(ctx, s.Store, func(tx *records.Tx) error {
		if records.TournamentKey(ref.Guild, ref.ID).Exists(tx) {
			return nil
		}
		if err := room(tx, ref.Guild); err != nil {
			return err
		}
		c := s.begin(tx, Scene{Tournament: new(*t)})
		c.urgent, c.Expires = true, records.Unix(c.now.Add(signUpLife))
		if req.Starts != "" {
			at, err := parseStart(req.Starts, c.now.In(c.zone()))
			if err != nil {
				return err
			}
			if c.schedule(at); req.Weekly {
				c.Weekly, c.Slot = c.Starts, c.Starts
			}
		}
		return c.save()
	})
}

func (r Request) plan() (*records.Tournament, error) {
	_, terms, err := r.Match.Plan(true)
	switch {
	case err != nil:
		return nil, err
	case terms.MinSeats > 2:
		return nil, games.Refuse("%s takes at least %d sides, and a tournament pairs two. Pick another game.", locale.Text(r.Match.Game.Info().Name), terms.MinSeats)
	case r.Weekly && r.Starts == "":
		return nil, games.Refuse("A weekly tournament needs a time. Add `starts`, such as `fri 20:00`.")
	case r.Length != 0 && r.Format != format.Arena:
		return nil, games.Refuse("Only an arena has a set length. Leave `length` out.")
	case r.Format == format.Arena && terms.Slow:
		r.Length = cmp.Or(r.Length, slowArena)
	case r.Format == format.Arena:
		r.Length = cmp.Or(r.Length, liveArena)
	}
	terms.Versus = r.Channels
	return &records.Tournament{
		Phase: records.Invited, Name: markup.Clip(markup.Plain(r.Name), MaxName), Format: string(r.Format),
		Terms: terms, Length: records.ToMillis(r.Length),
	}, nil
}

// room refuses a server that has its fill of tournaments. Saving one writes the same
// list, so two at once cannot both take the last place.
func room(tx *records.Tx, guild string) error {
	open := records.OpenTournaments(guild)
	for _, id := range open.Get(tx) {
		if !records.TournamentKey(guild, id).Exists(tx) {
			open.Remove(tx, id)
		}
	}
	if len(open.Get(tx)) >= perServer {
		return games.Refuse("This server has %d tournaments open, which is the limit. Wait for one to end, or cancel one: `/tournament list` shows them.", perServer)
	}
	return nil
}

// admit refuses a side that the host would keep out of a match. It offers the host
// an invitation, and does not commit that.
func (s *Service) admit(ctx context.Context, terms records.Terms, side records.Side) error {
	return records.View(ctx, s.Store, func(tx *records.Tx) error {
		_, err := s.Host.Open(tx, match.Spec{ID: "trial", Terms: terms, Sides: []records.Side{side, {Kind: records.Vacant}}})
		return err
	})
}

// MayOrganise refuses someone who may not create, start or cancel tournaments.
func (s *Service) MayOrganise(ctx context.Context, ix *chat.Interaction) error {
	return records.View(ctx, s.Store, func(tx *records.Tx) error { return people.MayOrganise(tx, ix) })
}

// Organised reads a tournament that is not over, for an organiser.
func (s *Service) Organised(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	if err := s.MayOrganise(ctx, ix); err != nil {
		return Scene{}, err
	}
	scene, err := s.Scene(ctx, Ref{ix.GuildID, id})
	if err == nil && scene.Phase == records.Over {
		err = errOver
	}
	return scene, err
}

func (c *change) zone() *time.Location { return people.Zone(records.SettingsKey(c.Guild()).Get(c.tx)) }

func (c *change) schedule(at time.Time) {
	wait := at.Sub(c.now)
	c.Starts, c.Due, c.Expires = records.Unix(at), c.played.Add(wait), 0
	if wait >= remindFrom {
		c.Remind = c.Starts.Add(-remindAhead)
	}
}

// MayStart refuses a tournament that cannot be started now.
func (s Scene) MayStart() error {
	switch {
	case s.Phase == records.Over:
		return errOver
	case s.Phase == records.Live:
		return games.Refuse("This tournament has already started. **Standings** shows how far it has come.")
	case len(s.Entrants) < 2 && s.Kind() != format.Arena:
		return games.Refuse("A tournament needs two entrants, and this one has %d. Wait for more to press **Join**.", len(s.Entrants))
	}
	return nil
}

// Start ends the sign-up on an organiser's word.
func (s *Service) Start(ctx context.Context, ix *chat.Interaction, id string) error {
	return s.act(ctx, ix, id, func(c *change) error {
		if err := cmp.Or(people.MayOrganise(c.tx, ix), c.MayStart()); err != nil {
			return err
		}
		return c.start()
	})
}

// start seeds the entrants by rating, and then by who joined first.
func (c *change) start() (err error) {
	ratings := make(map[string]int, len(c.Entrants))
	for _, e := range c.Entrants {
		ratings[e.Key()] = stats.RatingOf(c.tx, c.side(e), stats.Ladder{Game: c.Terms.Game, Variant: c.Terms.Variant})
	}
	slices.SortStableFunc(c.Entrants, func(a, b records.Entrant) int { return ratings[b.Key()] - ratings[a.Key()] })
	c.Rules, err = format.New(c.Kind(), len(c.Entrants), binary.BigEndian.Uint64(match.DeriveSeed(c.Seed, "lots")))
	c.Phase, c.urgent = records.Live, true
	c.Starts, c.Due, c.Remind, c.Expires, c.Notice = 0, 0, 0, 0, ""
	if c.Length != 0 {
		c.Ends, c.Closes = c.played.Add(c.Length.Duration()), records.Unix(c.now.Add(c.Length.Duration()))
	}
	return err
}

// keepTime does what is due by the time of day.
func (c *change) keepTime() error {
	now := records.Unix(c.now)
	switch {
	case c.Phase == records.Over:
		c.deleted = c.Expires.Passed(now) && len(c.Pairings) == 0
	case c.Expires.Passed(now):
		c.callOff(records.NeverStarted)
	case c.Starts.Passed(now) && c.sleptThrough():
		c.Starts, c.Due, c.Remind, c.Notice = 0, 0, 0, ""
		c.Missed, c.Expires, c.urgent = true, now.Add(day), true
	case c.Starts.Passed(now) && c.MayStart() != nil:
		c.callOff(records.TooFew)
	case c.Starts.Passed(now):
		return c.start()
	case c.Remind.Passed(now):
		// Redrawing the card brings it back if it was deleted.
		c.Remind, c.Notice, c.urgent = 0, records.StartsSoon, true
	case c.Closes != 0:
		// Downtime puts off the end of an arena.
		if ends := records.Unix(c.service.Host.Wall(c.Ends)); ends.Sub(c.Closes).Abs() > cardGap {
			c.Closes, c.Stale = ends, true
		}
	}
	return nil
}

// sleptThrough says whether downtime has made the start so late that starting now
// would forfeit people who came on time.
func (c *change) sleptThrough() bool {
	late, down := c.now.Sub(wall(c.Starts)), c.service.Host.Wall(c.Due).Sub(wall(c.Starts))
	return !c.Terms.Slow && min(late, down) > lateStart
}

// Cancel calls a tournament off, and ends its series.
func (s *Service) Cancel(ctx context.Context, ix *chat.Interaction, id string) error {
	return s.act(ctx, ix, id, func(c *change) error {
		if err := people.MayOrganise(c.tx, ix); err != nil {
			return err
		}
		c.callOff(records.ByOrganiser)
		return nil
	})
}

func (c *change) callOff(why records.CallOff) {
	if c.CalledOff = why; why != records.TooFew && why != records.NeverStarted {
		c.Weekly = 0
	}
	c.finish()
}

// crown ends a tournament that has nothing left to play.
func (c *change) crown() {
	c.finish()
	champion := c.Champion()
	if champion == 0 {
		return
	}
	e := c.Entrants[champion-1]
	winner := records.Champion{User: e.User}
	if c.Terms.Versus {
		winner = records.Champion{Channel: e.Channel, ChannelName: e.ChannelName}
	}
	stats.Award(c.tx, c.Guild(), records.Title{
		ID: c.ID, Name: c.Name, At: c.now.UTC(), Game: c.Terms.Game, Variant: c.Terms.Variant, Entrants: len(c.Entrants),
		Champions: []records.Champion{winner}, Channel: c.Card.Channel, Locale: c.Card.Locale,
	})
	// The results channel announces every champion itself.
	if records.SettingsKey(c.Guild()).Get(c.tx).ResultsChannel != c.Card.Channel {
		c.Notice = records.Crowned
	}
}

// finish is the one way in which a tournament ends.
func (c *change) finish() {
	keep := keepUnplayed
	if c.Phase == records.Live {
		keep = keepPlayed
	}
	c.Phase, c.Expires, c.urgent = records.Over, records.Unix(c.now.Add(keep)), true
	c.Starts, c.Due, c.Remind, c.Closes, c.Blocked, c.Notice, c.Barred = 0, 0, 0, 0, 0, "", nil
	c.Pairings = slices.DeleteFunc(c.Pairings, func(p records.Pairing) bool { return p.Match == "" })
	c.repeat()
}

// repeat opens the sign-up of a weekly series' next tournament, or ends the series.
func (c *change) repeat() {
	fruitless := c.Fruitless + 1
	if c.Champion() != 0 {
		fruitless = 0
	}
	if c.Weekly == 0 || fruitless == fruitlessWeeks || c.Card.Channel == "" {
		c.Weekly = 0
		return
	}
	next := c.service.begin(c.tx, Scene{Tournament: &records.Tournament{
		ID: match.DeriveID(c.Seed, "next"), Seed: match.DeriveSeed(c.Seed, "next seed"), Phase: records.Invited,
		Name: c.Name, Format: c.Format, Terms: c.Terms, Length: c.Length, Weekly: c.Weekly, Fruitless: fruitless, Card: c.besideCard(),
	}})
	next.Card.Rev = 1
	next.schedule(nextWeekly(wall(c.Weekly).In(c.zone()), wall(max(records.Unix(c.now), c.Slot))))
	next.Slot = next.Starts
	records.SaveTournament(c.tx, next.Tournament, c.now)
}
