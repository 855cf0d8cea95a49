package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
)

// How many entrants a tournament takes, unless its format takes fewer.
const (
	maxPeople   = 256
	maxChannels = 32
)

// Scene is a tournament as it stood at one commit, with all that drawing it takes.
type Scene struct {
	*records.Tournament
	// Rules is nil before the start, or if the state cannot be read.
	Rules *format.State
	// Names has each entrant's, not yet escaped. It is empty for someone whose data
	// was deleted.
	Names []string
	// Ping is the champion, if that is a person who takes pings.
	Ping string
	// Language is that of its card and its pings.
	Language string
}

// Kind is the tournament's format.
func (s Scene) Kind() format.Kind { return format.Kind(s.Format) }

// Limit is the most entrants that it takes.
func (s Scene) Limit() int {
	if s.Terms.Versus {
		return maxChannels
	}
	return min(maxPeople, s.Kind().Limit())
}

// Champion is the winner of a tournament that was played to its end, or 0.
func (s Scene) Champion() format.Entrant {
	if s.Phase != records.Over || s.CalledOff != "" || s.Rules == nil {
		return 0
	}
	return s.Rules.Champion()
}

// Left says whether an entrant, by its index, has been taken out for good.
func (s Scene) Left(i int) bool { return s.Rules != nil && slices.Contains(s.Rules.Left, seedOf(i)) }

// Standing returns the row of an entrant, by its index, once the tournament has started.
func (s Scene) Standing(i int) (format.Standing, bool) {
	if s.Rules != nil {
		for _, row := range s.Rules.Standings() {
			if row.Entrant == seedOf(i) {
				return row, true
			}
		}
	}
	return format.Standing{}, false
}

// Own returns the index of the entrant for which an interaction speaks, or -1. Among
// channels that is the one which the person entered, the one that they are in first.
func (s Scene) Own(ix *chat.Interaction) int {
	if i := s.Find(ix.Channel.ID); i >= 0 && s.Entrants[i].User == ix.User.ID {
		return i
	}
	return slices.IndexFunc(s.Entrants, func(e records.Entrant) bool { return e.User == ix.User.ID })
}

// MatchOf returns the id of the match that an entrant is playing, if any.
func (s Scene) MatchOf(e format.Entrant) string {
	for _, p := range slices.Backward(s.Pairings) {
		if slices.Contains(p.Seeds[:], int(e)) {
			return p.Match
		}
	}
	return ""
}

// Near says whether an interaction is made where the card is, or in a thread there.
func (s Scene) Near(ix *chat.Interaction) bool {
	return s.Card.Channel != "" && (ix.Channel.ID == s.Card.Channel || ix.Channel.ParentID == s.Card.Channel)
}

// Concerns says whether a person may look into the tournament from where they are.
// One in another channel may be in a channel that they cannot see.
func (s Scene) Concerns(ix *chat.Interaction) bool {
	return s.Near(ix) || s.Terms.Versus || s.Own(ix) >= 0
}

// Within says whether the card is in one of some channels, or in a public thread of one.
func (s Scene) Within(channels map[string]bool) bool {
	return channels[s.Card.Channel] || s.Card.PublicThread && channels[s.Card.Parent]
}

func seedOf(index int) format.Entrant { return format.Entrant(index + 1) }

// Scene reads a tournament. One that is not stored gives [ErrGone].
func (s *Service) Scene(ctx context.Context, ref Ref) (scene Scene, err error) {
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		if scene, err = load(tx, ref); err != nil {
			return err
		}
		scene.Names = s.names(tx, scene.Tournament)
		scene.Language = cmp.Or(records.SettingsKey(scene.Guild()).Get(tx).Language, scene.Card.Locale)
		if champion := scene.Champion(); champion != 0 && !scene.Terms.Versus {
			if user := scene.Entrants[champion-1].User; !records.ProfileKey(user).Get(tx).NoPings {
				scene.Ping = user
			}
		}
		return nil
	})
	return scene, err
}

func (s *Service) names(tx *records.Tx, t *records.Tournament) []string {
	all := make([]string, len(t.Entrants))
	for i, e := range t.Entrants {
		if all[i] = e.User; t.Terms.Versus {
			all[i] = "#" + e.ChannelName
		}
	}
	if t.Terms.Versus {
		return all
	}
	return people.ReadNames(tx, t.Guild(), s.BotName, all...)
}

// List reads a server's tournaments that are not over, oldest first, without names.
func (s *Service) List(ctx context.Context, guild string) (scenes []Scene, err error) {
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		for _, id := range records.OpenTournaments(guild).Get(tx) {
			if scene, err := load(tx, Ref{guild, id}); err == nil {
				scenes = append(scenes, scene)
			}
		}
		return nil
	})
	return scenes, err
}

// Current says whether a revision of the card is the latest.
func (s *Service) Current(ctx context.Context, ref Ref, rev int) (bool, error) {
	t, err := records.TournamentKey(ref.Guild, ref.ID).Read(ctx, s.Store)
	return t == nil || t.Card.Rev <= rev, err
}

// Receipt says what the card's channel is no longer owed.
type Receipt struct {
	// Card has the channel, and the message with the revision that it shows.
	Card records.Board
	// Notices are the kinds of those that were sent.
	Notices []records.NoticeKind
}

// Delivered stores a receipt. Of two messages the newer is the card, and the other
// is returned for removal.
func (s *Service) Delivered(ctx context.Context, ref Ref, r Receipt) (surplus string, err error) {
	defer s.lock(ref)()
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		key := records.TournamentKey(ref.Guild, ref.ID)
		t := key.Get(tx)
		if surplus = ""; t == nil || t.Card.Channel != r.Card.Channel {
			return nil
		}
		if slices.Contains(r.Notices, t.Notice) {
			t.Notice = ""
		}
		surplus = t.Card.Delivered(r.Card.Message, r.Card.Shown, r.Card.Missed)
		key.Put(tx, t)
		return nil
	})
	return surplus, err
}

func unlessGone(err error) error {
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}
