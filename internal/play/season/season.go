// Package season runs a server's seasons, and follows up every title: it announces
// the champion, and moves the champion's role.
//
// A season's standings are kept by package stats as matches finish. Ending one only
// sets a time, after which no result counts. A chore then names its champions.
package season

import (
	"context"
	"log/slog"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

const (
	// MaxName is the length of a season's name.
	MaxName = 40
	// maxKept is how many seasons keep their standings.
	maxKept = 12

	shortest, longest = time.Hour, 366 * 24 * time.Hour
)

// Service is safe for concurrent use. All of its fields are required.
type Service struct {
	Store   storage.Store
	Client  *discord.Client
	Courier *delivery.Courier
	Clock   clock.Clock
	Log     *slog.Logger
	// Draw draws the announcement of a title.
	Draw func(ctx context.Context, guild string, t records.Title) (chat.Message, error)
}

// Jobs returns the chores of seasons and titles.
func (s *Service) Jobs() chores.Jobs {
	job := func(lease time.Duration, do func(ctx context.Context, guild, title string) error) chores.Job {
		return chores.Job{Lease: lease, Do: func(ctx context.Context, subject string) (*records.Chore, error) {
			guild, title, _ := strings.Cut(subject, "/")
			return nil, do(ctx, guild, title)
		}}
	}
	return chores.Jobs{
		records.CloseSeasons:  job(5*time.Minute, func(ctx context.Context, guild, _ string) error { return s.close(ctx, guild) }),
		records.MoveRole:      job(time.Minute, func(ctx context.Context, guild, _ string) error { return s.moveRole(ctx, guild) }),
		records.AnnounceTitle: job(time.Minute, s.announce),
		records.ExpireTitle:   job(10*time.Minute, s.expire),
	}
}

// Start starts a season. Its name and its length are as typed, and may be empty.
func (s *Service) Start(ctx context.Context, ix *chat.Interaction, name, length string) (started records.Season, err error) {
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		if err := people.MayOrganise(tx, ix); err != nil {
			return err
		}
		key, now := records.SeasonsKey(ix.GuildID), s.Clock.Now().UTC().Truncate(time.Millisecond)
		seasons := key.Get(tx)
		if seasons.Latest().Running(now) {
			return games.Refuse("A season is running already. End it with `/season end`, and then start the next.")
		}
		ends, err := endOf(now, length)
		if err != nil {
			return err
		}
		seasons.Started = max(seasons.Started, stats.LastSeason(tx, ix.GuildID)) + 1
		started = records.Season{
			Number: seasons.Started, Name: markup.Clip(markup.Plain(name), MaxName), Began: now, Ends: ends,
			Channel: ix.Channel.ID, Locale: ix.Locale,
		}
		seasons.Kept = append(seasons.Kept, started)
		key.Put(tx, seasons)
		if !ends.IsZero() {
			started.Closing(ix.GuildID).Add(tx)
		}
		return nil
	})
	return started, err
}

var inMonths = regexp.MustCompile(`^(\d{1,2}) ?(months?|mo|years?|y)$`)

// endOf returns when a season of a typed length ends, or the zero time for no length.
func endOf(now time.Time, length string) (time.Time, error) {
	if length == "" {
		return time.Time{}, nil
	}
	lasts, _ := typed.Duration(length)
	if part := inMonths.FindStringSubmatch(typed.Clean(length)); part != nil {
		months, _ := strconv.Atoi(part[1]) // the pattern lets only numbers through
		if part[2][0] == 'y' {
			months *= 12
		}
		lasts = now.AddDate(0, months, 0).Sub(now)
	}
	if lasts < shortest || lasts > longest {
		return time.Time{}, games.Refuse("A season lasts from an hour to a year. Give a `length` such as `3h`, `2 weeks` or `3 months`, or leave it out to end the season yourself.")
	}
	return now.Add(lasts), nil
}

// Running returns the season that an organiser could end.
func (s *Service) Running(ctx context.Context, ix *chat.Interaction) (running records.Season, err error) {
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		if err := people.MayOrganise(tx, ix); err != nil {
			return err
		}
		running = records.SeasonsKey(ix.GuildID).Get(tx).Latest()
		if !running.Running(s.Clock.Now()) {
			return games.Refuse("No season is running. Start one with `/season start`.")
		}
		return nil
	})
	return running, err
}

// End ends the season with a number, if that is still the one that is running.
func (s *Service) End(ctx context.Context, ix *chat.Interaction, number int) (ended records.Season, err error) {
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		if err := people.MayOrganise(tx, ix); err != nil {
			return err
		}
		key, now := records.SeasonsKey(ix.GuildID), s.Clock.Now().UTC().Truncate(time.Millisecond)
		seasons := key.Get(tx)
		ended = seasons.Latest()
		if ended.Number != number || !ended.Running(now) {
			return games.Refuse("That season has ended already. `/champions` says who won it.")
		}
		ended.Closing(ix.GuildID).Take(tx)
		ended.Ends, ended.Channel, ended.Locale = now, ix.Channel.ID, ix.Locale
		ended.Closing(ix.GuildID).Add(tx)
		seasons.Kept[len(seasons.Kept)-1] = ended
		key.Put(tx, seasons)
		return nil
	})
	return ended, err
}

// close names the champions of each season whose last results are in, and then
// removes the standings that are no longer kept.
func (s *Service) close(ctx context.Context, guild string) error {
	key, now := records.SeasonsKey(guild), s.Clock.Now()
	var surplus []int
	err := records.Update(ctx, s.Store, func(tx *records.Tx) error {
		seasons, found := key.Find(tx)
		for i, season := range seasons.Kept {
			if season.Closed || season.Ends.IsZero() || !season.Closing(guild).At.Passed(records.Unix(now)) {
				continue
			}
			seasons.Kept[i].Closed = true
			stats.Award(tx, guild, records.Title{
				ID: season.TitleID(), Name: season.Name, At: season.Ends, Season: season.Number,
				Champions: stats.SeasonChampions(tx, guild, season.Number), Channel: season.Channel, Locale: season.Locale,
			})
		}
		if found {
			key.Put(tx, seasons)
		}
		surplus = outdated(seasons.Kept, now)
		return nil
	})
	for _, number := range surplus {
		if err == nil {
			err = s.drop(ctx, guild, number)
		}
	}
	return err
}

// outdated returns the numbers of the seasons whose standings are to go.
func outdated(kept []records.Season, now time.Time) (numbers []int) {
	for i, season := range kept {
		if season.Closed && (i < len(kept)-maxKept || !now.Before(season.Ends.Add(stats.KeepHonours))) {
			numbers = append(numbers, season.Number)
		}
	}
	return numbers
}

func (s *Service) drop(ctx context.Context, guild string, number int) error {
	if err := stats.DropSeason(ctx, s.Store, guild, number); err != nil {
		return err
	}
	return records.Update(ctx, s.Store, func(tx *records.Tx) error {
		key := records.SeasonsKey(guild)
		if seasons, found := key.Find(tx); found {
			seasons.Kept = slices.DeleteFunc(seasons.Kept, func(season records.Season) bool { return season.Number == number })
			key.Put(tx, seasons)
		}
		return nil
	})
}

// expire removes a title that has been kept long enough, with its season's
// standings, and with the role if nobody has won anything since.
func (s *Service) expire(ctx context.Context, guild, id string) error {
	err := records.Update(ctx, s.Store, func(tx *records.Tx) error {
		stats.ExpireTitle(tx, guild, id, s.Clock.Now())
		return nil
	})
	if err != nil {
		return err
	}
	return s.close(ctx, guild)
}
