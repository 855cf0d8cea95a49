package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

var errOffered = errors.New("a rematch is open")

// Rematch starts or offers a finished match again, with the seats rotated. If
// the other side has offered it already, this accepts.
func (s *Service) Rematch(ctx context.Context, ix *chat.Interaction, id string) (scene match.Scene, err error) {
	var offered *records.Match
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		old, err := s.Host.Read(tx, id)
		if err != nil {
			return err
		}
		seat, err := old.RepeatSeat(ix)
		if err == nil && old.Match.Versus {
			err = Usable(ix.Channel)
		}
		if err != nil {
			return err
		}
		offered = nil
		if old.Match.Rematch != "" {
			offered = records.MatchKey(old.Match.Rematch).Get(tx)
		}
		switch {
		case offered == nil || offered.ID == idOf(ix):
		case offered.Phase != records.Over:
			return errOffered
		case old.Match.CrossServer() && offered.Guild() == ix.GuildID:
			// Each offer is a post in the other server, whose admins cannot stop the sender.
			return games.Refuse("Another server is offered a rematch only once. They can still offer it, or use a new code from `/versus invite`.")
		}
		scene, err = s.send(tx, ix, func(tx *records.Tx) (match.Spec, error) {
			return repeat(tx, ix, old.Match.Unthreaded(ix.Channel.ID), seat), nil
		})
		if err == nil {
			_, err = s.Host.Annotate(tx, id, func(m *records.Match) { m.Rematch = scene.Match.ID })
		}
		return err
	})
	switch {
	case !errors.Is(err, errOffered):
		return scene, err
	case offered.Phase == records.Live:
		return match.Scene{}, games.Refuse("The next match is already under way. Use `/board` to bring it down here.")
	case offered.Creator == ix.User.ID:
		return match.Scene{}, games.Refuse("You have offered a rematch already. It starts when the other side accepts.")
	}
	return s.Host.Accept(ctx, ix, offered.ID)
}

// repeat describes an old match again, for the person in one of its seats.
func repeat(tx *records.Tx, ix *chat.Interaction, old *records.Match, seat games.Seat) match.Spec {
	spec := match.Spec{Terms: old.Terms, Pause: old.Pause, Home: seat, Boards: []records.Board{match.NewBoard(ix, ix.Channel)}}
	spec.Policy = records.Policy{Private: old.Policy.Private, Unrated: old.Policy.Unrated}
	profile := records.ProfileKey(ix.User.ID).Get(tx)
	for i, was := range old.Sides {
		side := records.Side{Kind: was.Kind, User: was.User, Guild: was.Guild, Channel: was.Channel, Awaited: was.Kind != records.Bot}
		switch own := games.Seat(i) == seat; {
		case own && was.Kind == records.Person:
			side = match.PersonSide(tx, ix)
			side.Look = records.Look{Display: cmp.Or(profile.Display, was.Look.Display), Input: was.Look.Input, Plain: profile.Plain}
		case own:
			side = match.ChannelSide(ix)
			side.Kind = was.Kind
		default:
			side.Parent = old.Board(was.Channel).Parent
		}
		side.Name, side.GuildName, side.ChannelName, side.Tally = was.Name, was.GuildName, was.ChannelName, was.Tally
		if old.Mode == games.Contest && was.Outcome == games.Win && !old.End.Void {
			side.Tally++
		}
		spec.Sides = append(spec.Sides, side)
	}
	if old.Mode == games.Contest {
		seats := games.Seat(len(spec.Sides))
		spec.Sides, spec.Home = slices.Concat(spec.Sides[1:], spec.Sides[:1]), (seat+seats-1)%seats
	}
	for _, b := range old.Boards {
		if b.Channel == ix.Channel.ID {
			spec.Boards[0].Look = b.Look
		} else {
			spec.Boards = append(spec.Boards, records.Board{Guild: b.Guild, Channel: b.Channel, Parent: b.Parent, PublicThread: b.PublicThread, Files: b.Files, Look: b.Look, Locale: b.Locale})
		}
	}
	if look := &spec.Boards[0].Look; old.ForShow() {
		look.Display, look.Plain = cmp.Or(profile.Display, look.Display), profile.Plain
	}
	if old.Policy.Private {
		spec.Boards = nil
	}
	return spec
}
