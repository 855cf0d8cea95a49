package season

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/records"
)

// announce moves the role first, so that the announcement can say if that failed.
//
// A title goes to the results channel. Without one that works, a season's goes to
// where it was started or ended. A tournament's card names its own champion.
func (s *Service) announce(ctx context.Context, guild, id string) error {
	roleErr := s.moveRole(ctx, guild)

	var channels []string
	err := records.View(ctx, s.Store, func(tx *records.Tx) error {
		if results := records.SettingsKey(guild).Get(tx).ResultsChannel; results != "" {
			channels = append(channels, results)
		}
		if t := records.TitleKey(guild, id).Get(tx); t.Season > 0 {
			channels = append(channels, t.Channel)
		}
		return nil
	})
	for _, channel := range channels {
		if err == nil {
			err = s.Courier.Deliver(ctx, announcement{s, guild, id, channel})
		}
	}
	return errors.Join(roleErr, err)
}

// announcement is a title's post in a channel: a [delivery.Unique] with one revision.
// It is gone once the title has been announced anywhere.
type announcement struct {
	service               *Service
	guild, title, channel string
}

var _ delivery.Unique = announcement{}

func (a announcement) Place() delivery.Place {
	return delivery.Place{Topic: "title/" + a.guild + "/" + a.title, Channel: a.channel}
}

func (a announcement) Load(ctx context.Context) (delivery.Snapshot, error) {
	t, err := records.TitleKey(a.guild, a.title).Read(ctx, a.service.Store)
	switch {
	case err != nil:
		return delivery.Snapshot{}, err
	case t.ID == "" || t.Announced:
		return delivery.Snapshot{}, delivery.ErrGone
	}
	msg, err := a.service.Draw(ctx, a.guild, t)
	return delivery.Snapshot{
		Subject: a, Rev: 1, Final: true,
		Draw:    func() chat.Message { return msg },
		Current: func(context.Context) (bool, error) { return true, nil },
	}, err
}

func (a announcement) edit(ctx context.Context, edit func(*records.Title)) error {
	return records.Update(ctx, a.service.Store, func(tx *records.Tx) error {
		key := records.TitleKey(a.guild, a.title)
		if t, found := key.Find(tx); found {
			edit(&t)
			key.Put(tx, t)
		}
		return nil
	})
}

func (a announcement) Claim(ctx context.Context, now time.Time) (earlier time.Time, err error) {
	err = a.edit(ctx, func(t *records.Title) {
		if t.Tried != 0 {
			earlier = time.UnixMilli(int64(t.Tried))
		} else {
			earlier, t.Tried = time.Time{}, records.Unix(now)
		}
	})
	return earlier, err
}

func (a announcement) Release(ctx context.Context) error {
	return a.edit(ctx, func(t *records.Title) { t.Tried = 0 })
}

func (a announcement) Record(ctx context.Context, r delivery.Receipt) (string, error) {
	if r.Missed {
		return "", a.ChannelGone(ctx)
	}
	if err := a.edit(ctx, func(t *records.Title) { t.Announced = true }); err != nil {
		return "", err
	}
	return "", a.service.editCrown(ctx, a.guild, func(c *records.Crown) {
		if c.LostChannel == a.channel {
			c.LostChannel = ""
		}
	})
}

// ChannelGone notes a results channel that cannot be posted in, for admins to see.
func (a announcement) ChannelGone(ctx context.Context) error {
	s := a.service
	s.Log.Info("the bot cannot announce a champion", "server", a.guild, "channel", a.channel)
	settings, err := records.SettingsKey(a.guild).Read(ctx, s.Store)
	if err != nil || settings.ResultsChannel != a.channel {
		return err
	}
	return s.editCrown(ctx, a.guild, func(c *records.Crown) { c.LostChannel = a.channel })
}
