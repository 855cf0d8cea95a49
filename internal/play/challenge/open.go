package challenge

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

var errMet = errors.New("the same invitation is open")

// sendOpen sends an invitation to anyone, unless someone else has one open in the
// channel with the same terms: then it accepts that. Saving an invitation writes the
// channel's list, so of two that are sent at once, the second finds the first.
func (s *Service) sendOpen(ctx context.Context, ix *chat.Interaction, req Request) (match.Scene, error) {
	plan, _, err := req.Plan(true)
	if err != nil {
		return match.Scene{}, err
	}
	for tried := []string{}; ; {
		var twin string
		scene, err := s.Send(ctx, ix, func(tx *records.Tx) (match.Spec, error) {
			spec, err := s.describe(tx, ix, req, nil, true)
			if err != nil {
				return spec, err
			}
			for _, id := range records.ChannelMatches(ix.Channel.ID).Get(tx) {
				m := records.MatchKey(id).Get(tx)
				// A repeated delivery finds the match that it has accepted.
				if m != nil && !slices.Contains(tried, id) && (slices.Contains(m.Recent, ix.ID) || meets(m, spec, plan.Claim)) {
					twin = id
					return spec, errMet
				}
			}
			return spec, nil
		})
		if !errors.Is(err, errMet) {
			return scene, err
		}
		// It may have been taken meanwhile, or be from someone who blocks this person.
		scene, err = s.Host.Accept(ctx, ix, twin)
		if _, refused := errors.AsType[*games.Refusal](err); !refused {
			return scene, err
		}
		tried = append(tried, twin)
	}
}

// meets says whether accepting a match would give the sender of an open invitation
// all that they ask for, including any seat that they claim.
func meets(m *records.Match, spec match.Spec, claim *games.Seat) bool {
	free := m.Seats(records.Vacant)
	return m.Phase == records.Invited && len(free) > 0 && awaited(m.Sides) == nil && sameTerms(m, spec) &&
		m.PartOf(spec.Sides[spec.Home].User) == games.NoSeat && (claim == nil || *claim == free[0])
}

func sameTerms(m *records.Match, spec match.Spec) bool {
	t := spec.Terms
	return m.Game == t.Game && maps.Equal(m.Options, t.Options) && max(m.FirstTo, 1) == max(t.FirstTo, 1) &&
		m.Slow == t.Slow && m.Versus == t.Versus && m.Clock == t.Clock && m.Policy.Unrated == spec.Policy.Unrated
}
