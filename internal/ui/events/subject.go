package events

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/records"
)

// Cards makes subjects of tournaments' cards. All of its fields are required.
type Cards struct {
	Artist
	Tournaments *tournament.Service
}

// card is a tournament's message in a channel.
type card struct {
	cards   *Cards
	ref     tournament.Ref
	channel string
}

// Snapshot is a tournament's card at one revision. Drawing it takes the scene's names.
func (c *Cards) Snapshot(scene tournament.Scene) delivery.Snapshot {
	at, ref, p := scene.Card, tournament.RefOf(scene.Tournament), locale.Printer(scene.Language)
	snap := delivery.Snapshot{
		Subject: card{c, ref, at.Channel}, Rev: at.Rev,
		Stored:  delivery.Progress{Message: at.Message, Shown: at.Shown, Missed: at.Missed},
		Draw:    func() chat.Message { return c.Card(p, scene) },
		Current: func(ctx context.Context) (bool, error) { return c.Tournaments.Current(ctx, ref, at.Rev) },
		Final:   scene.Phase == records.Over,
		// Whoever deleted it wanted it gone, and it has no result to show.
		Optional: scene.CalledOff != "",
	}
	if scene.Notice != "" {
		snap.Notices = []delivery.Notice{{ID: ref.ID + string(scene.Notice), Draw: func() chat.Message { return c.Notice(p, scene) }}}
	}
	return snap
}

func (c card) Place() delivery.Place {
	return delivery.Place{Topic: "tournament/" + c.ref.ID, Channel: c.channel}
}

func (c card) Load(ctx context.Context) (delivery.Snapshot, error) {
	scene, err := c.cards.Tournaments.Scene(ctx, c.ref)
	switch {
	case errors.Is(err, tournament.ErrGone), err == nil && scene.Card.Channel != c.channel:
		return delivery.Snapshot{}, delivery.ErrGone
	case err != nil:
		return delivery.Snapshot{}, err
	}
	return c.cards.Snapshot(scene), nil
}

func (c card) Record(ctx context.Context, r delivery.Receipt) (string, error) {
	receipt := tournament.Receipt{Card: records.Board{Channel: c.channel, Message: r.Message, Shown: r.Shown, Missed: r.Missed}}
	for _, id := range r.Notices {
		receipt.Notices = append(receipt.Notices, records.NoticeKind(id[len(c.ref.ID):]))
	}
	return c.cards.Tournaments.Delivered(ctx, c.ref, receipt)
}

func (c card) ChannelGone(ctx context.Context) error {
	return c.cards.Tournaments.CardGone(ctx, c.ref, c.channel)
}
