package people

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// ErrNotOffered refuses a value that a panel never offered, or no longer does.
var ErrNotOffered = games.Refuse("That is not one of the choices. Use the command again for a fresh panel.")

// Settings returns what a server's admins chose.
func (d *Directory) Settings(ctx context.Context, guild string) (records.Settings, error) {
	return records.SettingsKey(guild).Read(ctx, d.Store)
}

// Change is a change to one of a server's settings. It leaves the others alone.
type Change func(*records.Tx, *records.Settings) error

// Configure makes a change to a server's settings.
func (d *Directory) Configure(ctx context.Context, guild string, change Change) error {
	return records.Update(ctx, d.Store, func(tx *records.Tx) error {
		key := records.SettingsKey(guild)
		s := key.Get(tx)
		err := change(tx, &s)
		key.Put(tx, s)
		return err
	})
}

// SetChannels changes the channels where games are played.
func SetChannels(ticks Ticks) Change {
	return func(_ *records.Tx, s *records.Settings) error { return tickIDs(&s.Channels, ticks) }
}

// SetRoles changes the roles that may play.
func SetRoles(ticks Ticks) Change {
	return func(_ *records.Tx, s *records.Settings) error { return tickIDs(&s.Roles, ticks) }
}

func tickIDs(ids *[]string, ticks Ticks) error {
	if slices.ContainsFunc(ticks.Now, func(id string) bool { return !IsID(id) }) {
		return ErrNotOffered
	}
	*ids = ticks.apply(*ids)
	if len(*ids) > chat.MaxItems {
		return games.Refuse("This list can have up to %d entries, and it has grown since your panel was drawn. Open the page again, and remove some.", chat.MaxItems)
	}
	return nil
}

// SetGames switches on those of the offered games that are ticked, and the rest
// off. A game that is not hosted at the moment keeps its setting.
func SetGames(offered []string, ticks Ticks) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		if len(without(ticks.Now, offered)) > 0 {
			return ErrNotOffered
		}
		on := ticks.apply(without(offered, s.GamesOff))
		s.GamesOff = append(without(s.GamesOff, offered), without(offered, on)...)
		return nil
	}
}

func without(all, drop []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(drop, id) })
}

// AllowCrossServer allows or forbids matches with other servers.
func AllowCrossServer(allowed bool) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		s.NoCrossServer = !allowed
		return nil
	}
}

// ShowChosenNames shows or hides the names that members chose.
func ShowChosenNames(shown bool) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		s.NoNames = !shown
		return nil
	}
}

// Clock is a length of time that admins can set. Its value is in control ids.
type Clock string

// The clocks.
const (
	LiveClock Clock = "live"
	SlowClock Clock = "slow"
	VoteClock Clock = "vote"
)

// Choices lists the lengths that a clock can have. The longest vote is no longer
// than the shortest move.
func (c Clock) Choices() []time.Duration {
	const s, m, h = time.Second, time.Minute, time.Hour
	return map[Clock][]time.Duration{
		LiveClock: {m, 2 * m, 3 * m, 5 * m, 10 * m, 15 * m, 30 * m, h},
		SlowClock: {6 * h, 12 * h, 24 * h, 48 * h, 72 * h, 168 * h},
		VoteClock: {10 * s, 15 * s, 20 * s, 30 * s, 45 * s, m},
	}[c]
}

// SetClock gives a clock one of its choices.
func SetClock(c Clock, length time.Duration) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		if !slices.Contains(c.Choices(), length) {
			return ErrNotOffered
		}
		fields := map[Clock]*records.Millis{LiveClock: &s.LiveMove, SlowClock: &s.SlowMove, VoteClock: &s.Vote}
		*fields[c] = records.ToMillis(length)
		return nil
	}
}

// PostWinners has the daily winners posted in a channel where the bot can post, in
// a locale that holds unless the server has chosen a language. It queues the chore
// of the first post.
func PostWinners(channel chat.Channel, locale string, first records.Chore) Change {
	return func(tx *records.Tx, s *records.Settings) error {
		if err := checkPostable(channel); err != nil {
			return err
		}
		s.DailyChannel, s.DailyLost, s.Locale = channel.ID, "", locale
		first.Add(tx)
		return nil
	}
}

// checkPostable refuses a picked channel in which the bot could not post by itself.
func checkPostable(channel chat.Channel) error {
	link := markup.Channel(channel.ID)
	switch lacks := channel.Lacks(channel.App); {
	case channel.ID == "":
		return ErrNotOffered
	case channel.Forum:
		return games.Refuse("%s is a forum, which takes no messages itself. Pick one of its posts, or a channel.", link)
	case lacks != "":
		return games.Refuse("I lack the **%s** permission in %s, so I could not post there. Grant it, or pick another channel.", lacks, link)
	case channel.Closed:
		return games.Refuse("%s is a private thread that I am not in. Mention me there to add me, or pick another channel.", link)
	}
	return nil
}

// StopWinners stops the posts of daily winners in the channel that a panel showed. A
// panel that names none stops them wherever they are.
func StopWinners(shown string) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		if shown != "" && outdated(shown, cmp.Or(s.DailyChannel, s.DailyLost)) {
			return ErrOutdated
		}
		s.DailyChannel, s.DailyLost = "", ""
		return nil
	}
}

// ErrOutdated refuses to clear a setting that is no longer what a panel showed.
var ErrOutdated = errors.New("the setting has changed since the panel was drawn")

func outdated(shown, stored string) bool { return stored != "" && stored != shown }

// unset clears a setting, unless it has another value than a panel showed.
func unset(setting *string, shown string) error {
	if outdated(shown, *setting) {
		return ErrOutdated
	}
	*setting = ""
	return nil
}

// SetThreads says which matches get a thread of their own.
func SetThreads(use records.ThreadUse) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		if use != "" && use != records.PairingThreads && use != records.MatchThreads {
			return ErrNotOffered
		}
		s.Threads = use
		return nil
	}
}

// QueueEverywhere allows or forbids the queue to pair members with people in other servers.
func QueueEverywhere(allowed bool) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		s.QueueEverywhere = allowed
		return nil
	}
}

// SetQueueRole names the role of a server that is pinged when someone waits.
func SetQueueRole(guild string, role chat.Role) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		switch {
		case !IsID(role.ID):
			return ErrNotOffered
		case role.ID == guild:
			return games.Refuse("I will not ping everyone. Pick a role that members choose to have.")
		case role.Managed:
			return games.Refuse("%s belongs to a bot or an integration. Pick a role that members choose to have.", markup.Role(role.ID))
		}
		s.QueueRole = role.ID
		return nil
	}
}

// UnsetQueueRole stops pinging the role that a panel showed.
func UnsetQueueRole(shown string) Change {
	return func(_ *records.Tx, s *records.Settings) error { return unset(&s.QueueRole, shown) }
}
