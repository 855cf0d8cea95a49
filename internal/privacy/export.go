package privacy

import (
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// export is all that is stored about a person. Of others it has only the names
// that boards showed, and of a match that is not over, nothing of the position.
type export struct {
	User    string          `json:"user"`
	Profile records.Profile `json:"profile"`
	Blocked []blocked       `json:"blocked,omitempty"`
	Servers []server        `json:"servers,omitempty"`
	Matches []played        `json:"matches,omitempty"`
	// Features has the part of each [Holder].
	Features map[string]json.RawMessage `json:"features,omitempty"`
	// Records is the rest, such as puzzle results and streaks, under its keys.
	Records map[string]json.RawMessage `json:"records,omitempty"`
	// Unreadable counts the damaged records that name the person. Their keys and
	// text are left out, since they can hold secrets and other people's ids.
	Unreadable int `json:"unreadable_records,omitempty"`
}

// blocked has only the end of the block, for someone who has deleted their data.
type blocked struct {
	Username string          `json:"username,omitempty"`
	Until    records.Instant `json:"until,omitempty"`
}

type server struct {
	// ID is "dm" for direct messages.
	ID    string         `json:"id"`
	Names records.Member `json:"names"`
	// Stats is keyed by ladder.
	Stats      map[string]json.RawMessage `json:"stats,omitempty"`
	HeadToHead []headToHead               `json:"head_to_head,omitempty"`
}

type headToHead struct {
	Against string          `json:"against"`
	Record  json.RawMessage `json:"record"`
}

// played lists what it takes from the stored match, so that no field added there
// can leak by default.
type played struct {
	ID        string          `json:"id"`
	Phase     records.Phase   `json:"phase"`
	Terms     records.Terms   `json:"terms"`
	Daily     string          `json:"daily,omitempty"`
	StartedIt bool            `json:"started_by_you,omitempty"`
	Sides     []side          `json:"sides"`
	End       *records.End    `json:"end,omitempty"`
	Unrated   records.Unrated `json:"unrated,omitempty"`
	// Rounds are the final positions, with their moves, in the game's own form.
	Rounds []records.Snapshot `json:"rounds,omitempty"`
}

type side struct {
	Kind    records.SideKind `json:"kind"`
	Name    string           `json:"name,omitempty"`
	Outcome games.Outcome    `json:"outcome,omitempty"`
	Score   int              `json:"score,omitempty"`
	Place   int              `json:"place,omitempty"`
	You     *own             `json:"you,omitempty"`
}

// own is the person's part in a side.
type own struct {
	Server   string                `json:"server,omitempty"`
	Channel  string                `json:"channel,omitempty"`
	Roles    []string              `json:"roles,omitempty"`
	Look     records.Look          `json:"look,omitzero"`
	Rating   *records.RatingChange `json:"rating,omitempty"`
	Totals   *records.SoloTotals   `json:"totals,omitempty"`
	Voted    bool                  `json:"voted,omitempty"`
	Ballot   games.Move            `json:"ballot,omitempty"`
	Quitting bool                  `json:"votes_to_resign,omitempty"`
}

// gather reads a person's data, and skips what is damaged.
func (s *Service) gather(ctx context.Context, user string) (*export, error) {
	store, now := s.Store, s.Clock.Now()
	cards, err := stats.Export(ctx, store, user)
	if err != nil {
		return nil, err
	}
	d := &export{User: user, Records: map[string]json.RawMessage{}, Features: map[string]json.RawMessage{}}
	err = s.eachHolder(func(name string, h Holder) error {
		part, err := h.ExportPerson(ctx, user)
		if part != nil {
			d.Features[name] = part
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var ids []string
	err = records.View(ctx, store, func(tx *records.Tx) error {
		for e := range tx.Walk(records.UserPrefix(user)) {
			under := func(prefix string) bool { return strings.HasPrefix(e.Key, prefix) }
			switch last := path.Base(e.Key); {
			case under(records.Mentions(user)):
				ids = append(ids, last)
			case under(records.Memberships(user)):
				d.Servers = append(d.Servers, describeServer(tx, last, user, cards))
			case under(records.Blockers(user)):
				// A block is its maker's data, and stays secret from the person blocked.
			case e.Key == string(records.BlocksKey(user)):
				for _, b := range records.Decode[[]records.Block](tx, e) {
					d.Blocked = append(d.Blocked, blocked{Username: b.Username, Until: b.Expires})
				}
			case e.Key == string(records.ProfileKey(user)):
				d.Profile = records.Decode[records.Profile](tx, e)
			default:
				if value, ok := records.TryDecode[json.RawMessage](tx, e); ok {
					d.Records[e.Key[len(records.UserPrefix(user)):]] = value
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		m, err := records.MatchKey(id).Read(ctx, store)
		switch {
		case err != nil:
			return nil, err
		case m.Whole(id):
			d.Matches = append(d.Matches, describeMatch(m, user, now))
		}
	}
	slices.SortStableFunc(d.Matches, func(a, b played) int { return b.ended().Compare(a.ended()) })
	return d, records.View(ctx, store, func(tx *records.Tx) error {
		d.Unreadable = len(slices.Collect(records.SetAsideAbout(tx, user)))
		return nil
	})
}

// ended puts matches that are not over after all that are.
func (m played) ended() time.Time {
	if m.End == nil {
		return time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	return m.End.At
}

// describeServer leaves out the history, which only points at matches.
func describeServer(tx *records.Tx, guild, user string, cards []storage.Entry) server {
	s := server{ID: guild, Names: records.MemberKey(guild, user).Get(tx), Stats: map[string]json.RawMessage{}}
	for _, e := range cards {
		if !strings.HasPrefix(e.Key, records.GuildPrefix(guild)) {
			continue
		}
		value, readable := records.TryDecode[json.RawMessage](tx, e)
		if !readable {
			continue
		}
		if _, ladder, ok := strings.Cut(e.Key, "/"+user+"/card/"); ok {
			s.Stats[ladder] = value
		} else if _, other, ok := strings.Cut(e.Key, "/"+user+"/vs/"); ok {
			s.HeadToHead = append(s.HeadToHead, headToHead{Against: records.MemberKey(guild, other).Get(tx).Shown(records.SettingsKey(guild).Get(tx)), Record: value})
		}
	}
	return s
}

func describeMatch(m *records.Match, user string, now time.Time) played {
	out := played{ID: m.ID, Phase: m.Phase, Terms: m.Terms, Daily: m.Daily, StartedIt: m.Creator == user, End: m.End, Unrated: m.Unrated}
	// The position holds the answer, which someone who failed to find it must not
	// learn while others can still play for it.
	withheld := now.Before(m.Policy.OpenUntil) && m.Sides[m.Home].Outcome != games.Win
	if m.Phase == records.Over && m.State.Data != nil && !withheld {
		out.Rounds = slices.Concat(m.Earlier, []records.Snapshot{m.State})
	}
	guild := m.Guild()
	for i := range m.Sides {
		s := &m.Sides[i]
		out.Sides = append(out.Sides, side{Kind: s.Kind, Name: s.Name, Outcome: s.Outcome, Score: s.Score, Place: s.Place, You: part(m, games.Seat(i), user)})
		if out.Sides[i].You != nil {
			guild = s.Guild
		}
	}
	// Of a channel, or of anyone in another server, boards showed only the place.
	for i, s := range m.Sides {
		if s.Kind == records.Team || m.Versus && s.Guild != guild {
			out.Sides[i].Name = s.ChannelName
		}
	}
	return out
}

// part is nil unless the person sat in a seat, voted for it, or invited for it.
func part(m *records.Match, seat games.Seat, user string) *own {
	s := &m.Sides[seat]
	if s.User == user {
		return &own{Server: s.Guild, Channel: s.Channel, Roles: s.Roles, Look: s.Look, Rating: s.Rating, Totals: s.Totals}
	}
	if s.Roles != nil && m.Creator == user && seat == m.Home {
		return &own{Server: s.Guild, Channel: s.Channel, Roles: s.Roles}
	}
	if _, voted := s.Voters[user]; !voted {
		return nil
	}
	o := &own{Server: s.Guild, Channel: s.Channel, Voted: true, Quitting: slices.Contains(s.Quitters, user)}
	if turn := m.Turn(seat); turn != nil && turn.Vote != nil {
		for _, p := range turn.Vote.Proposals {
			if slices.Contains(p.Voters, user) {
				o.Ballot = p.Move
			}
		}
	}
	return o
}
