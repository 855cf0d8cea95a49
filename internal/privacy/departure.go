package privacy

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/records"
)

// KeepDeparted is how long a server's data is kept once the bot has left it.
const KeepDeparted = 30 * 24 * time.Hour

// The roll call finds the servers that no gateway reported: those that removed
// the bot while it was down, or while it takes interactions over HTTP. It asks
// after rollCallBatch servers each rollCallStep, and rests after the last.
const (
	rollCallBatch = 50
	rollCallStep  = time.Minute
	rollCallRest  = 7 * 24 * time.Hour
)

// Left ends the matches of a server that has removed the bot, and sets the day on
// which its data goes.
//
// Nothing is done when the bot is added back. Instead Discord is asked before the
// data is deleted, which also works if no gateway saw the bot return.
func (s *Service) Left(ctx context.Context, guild string) error {
	return errors.Join(s.noteDeparture(ctx, guild), s.leaveServer(ctx, guild), s.Host.Leave(ctx, guild))
}

func (s *Service) noteDeparture(ctx context.Context, guild string) error {
	departure := records.Departure{Since: s.Host.Now(), Due: s.now().Add(KeepDeparted)}
	return records.Update(ctx, s.Store, func(tx *records.Tx) error {
		records.DepartureKey(guild).Put(tx, departure)
		records.Chore{Kind: records.Purge, Subject: guild, At: departure.Due}.Add(tx)
		return nil
	})
}

// present asks Discord whether the bot is in a server. It is false only if Discord
// says that it is not.
func (s *Service) present(ctx context.Context, guild string) (bool, error) {
	_, err := s.Client.GuildName(ctx, guild)
	if errors.Is(err, discord.ErrChannelGone) || errors.Is(err, discord.ErrNoAccess) {
		return false, nil
	}
	return true, err
}

func (s *Service) purge(ctx context.Context, guild string) (*records.Chore, error) {
	key := records.DepartureKey(guild)
	departure, err := key.Read(ctx, s.Store)
	if err != nil || !departure.Due.Passed(s.now()) {
		return nil, err // a later departure has a chore of its own
	}
	stays, err := s.present(ctx, guild)
	if err == nil && !stays {
		stays, err = s.playedSince(ctx, guild, departure.Since)
	}
	switch {
	case err != nil:
		return nil, err
	case stays:
		return nil, records.Update(ctx, s.Store, func(tx *records.Tx) error {
			if key.Get(tx) == departure {
				key.Delete(tx)
			}
			return nil
		})
	}
	if err := s.eraseServer(ctx, guild); err != nil {
		return nil, err
	}
	s.Log.Info("the data of a departed server is deleted", "server", guild)
	return nil, nil
}

// playedSince says whether a match has begun in a server since a time. One can,
// without the bot as a member, where only its commands are installed.
func (s *Service) playedSince(ctx context.Context, guild string, since records.Instant) (bool, error) {
	type beginning struct {
		Began records.Instant `json:"began"`
	}
	ids, err := records.Listed(ctx, s.Store, records.GuildMentions(guild))
	for _, id := range ids {
		m, err := records.Key[beginning](records.MatchKey(id)).Read(ctx, s.Store)
		if err != nil || m.Began > since {
			return true, err
		}
	}
	return false, err
}

// queueFirstRollCall queues a store's first roll call. Each then queues the next.
func (s *Service) queueFirstRollCall(tx *records.Tx) {
	if !records.RollCallKey.Exists(tx) {
		records.RollCallKey.Put(tx, true)
		records.Chore{Kind: records.RollCall, At: s.now().Add(rollCallRest)}.Add(tx)
	}
}

// rollCall checks the servers after the given one. It only notes a departure and
// ends no match, so a wrong answer during an outage loses nothing: the purge asks
// Discord again.
func (s *Service) rollCall(ctx context.Context, guild string) (*records.Chore, error) {
	for range rollCallBatch {
		noted := false
		err := records.View(ctx, s.Store, func(tx *records.Tx) error {
			guild = records.NextGuild(tx, guild)
			noted = records.DepartureKey(guild).Exists(tx)
			return nil
		})
		if err != nil || guild == "" {
			return &records.Chore{Kind: records.RollCall, At: s.now().Add(rollCallRest)}, err
		}
		if noted {
			continue
		}
		here, err := s.present(ctx, guild)
		if err != nil {
			// One server that never answers must not hold up those after it.
			s.Log.Debug("the roll call passes a server over", "server", guild, "error", err)
			break
		}
		if !here {
			if err := s.noteDeparture(ctx, guild); err != nil {
				return nil, err
			}
		}
	}
	return &records.Chore{Kind: records.RollCall, Subject: guild, At: s.now().Add(rollCallStep)}, nil
}
