// Package typing decides which match a typed text is for, and what it means there.
//
// Text goes to a person's current match alone. It reaches another only when they
// have no current match and just one could take it. In every other case they are
// asked, since a move cannot be undone.
package typing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// MaxLength bounds a typed move, in UTF-16 units.
const MaxLength = 200

// NoMatch refuses someone who has nothing to play among a channel's matches. If one
// of those is theirs, and has gone into a thread, it says where.
func NoMatch(ix *chat.Interaction, here []match.Scene) error {
	for _, scene := range here {
		if thread := scene.Match.ThreadIn(ix.Channel.ID); thread != "" && scene.Match.PartOf(ix.User.ID) != games.NoSeat {
			return games.Refuse("Your match is in its thread, %s. Type that again there.", markup.Channel(thread))
		}
	}
	return games.Refuse("You have no match under way in this channel. `/help` lists the games that you can start.")
}

// Reading is what a text means to one match: a Move for the Turn, or else a Word.
type Reading struct {
	match.Scene
	Turn games.Turn
	Move games.Move
	Word Word
}

// Unclear is a refusal, with the other matches that could take the text.
type Unclear struct {
	Refusal error
	Others  []Reading
}

func (u *Unclear) Error() string { return u.Refusal.Error() }
func (u *Unclear) Unwrap() error { return u.Refusal }

// Parse reads a text as the move of a turn, as it stands or else with its words in English.
func Parse(scene match.Scene, ix *chat.Interaction, turn games.Turn, text string) (games.Move, error) {
	if markup.Length(text) > MaxLength {
		return "", games.Refuse("That is longer than the %d characters that a move can have. Type it like %s.", MaxLength, markup.Code(turn.Example))
	}
	move, err := scene.Round.Parse(turn.Seat, text)
	if _, refused := errors.AsType[*games.Refusal](err); refused {
		return parseTranslated(scene, ix, turn.Seat, text, err)
	}
	return move, err
}

// read returns what a text means to a match, or that match's refusal. The game's
// parser sees the text before the host's words do.
func read(scene match.Scene, ix *chat.Interaction, text string) (Reading, error) {
	r := Reading{Scene: scene}
	var err error
	r.Turn, err = scene.Turn(ix, "")
	if err == nil {
		r.Move, err = Parse(scene, ix, r.Turn, text)
	}
	word := wordOf(scene, ix, text)
	if word == Accept && slices.ContainsFunc(scene.Match.Sides, func(s records.Side) bool { return s.OffersDraw() }) {
		word = Draw
	}
	switch {
	case err == nil && r.Move == games.Resign:
		return Reading{Scene: scene, Word: Resign}, nil
	case err == nil:
		return r, scene.Try(r.Turn.Seat, r.Move)
	case word.fits(scene, ix):
		return Reading{Scene: scene, Word: word}, nil
	case (word == Accept || word == Decline) && scene.Match.Phase == records.Invited && scene.Match.Creator == ix.User.ID:
		err = match.ErrOwnChallenge
	}
	return r, err
}

// Route returns the reading of a text that a person typed. If picked is set, it is
// the id of the match that they picked for it. A refusal may be an [*Unclear].
func Route(ctx context.Context, host *match.Host, ix *chat.Interaction, text, picked string) (Reading, error) {
	if picked != "" {
		scene, err := host.Pick(ctx, ix, picked)
		if err != nil {
			return Reading{}, err
		}
		return routeTo(ctx, host, ix, text, scene)
	}
	current, err := host.CurrentMatch(ctx, ix)
	if err != nil {
		return Reading{}, err
	}
	return routeTo(ctx, host, ix, text, current)
}

// routeTo gives a text to the current match, which is empty if there is none.
func routeTo(ctx context.Context, host *match.Host, ix *chat.Interaction, text string, current match.Scene) (Reading, error) {
	var refusal error
	if current.Match != nil {
		reading, err := read(current, ix, text)
		if _, refused := errors.AsType[*games.Refusal](err); !refused {
			return reading, err
		}
		refusal = err
	}
	own, others, err := host.Here(ctx, ix)
	if err != nil {
		return Reading{}, err
	}
	var takers []Reading
	var refusals []error
	for i, scene := range slices.Concat(own, others) {
		reading, err := read(scene, ix, text)
		switch {
		case slices.Contains(scene.Match.Recent, ix.ID):
			// It is a redelivery, and its match has had it.
			return Reading{}, cmp.Or(refusal, err, errHad)
		case current.Match != nil && scene.Match.ID == current.Match.ID:
		case err == nil:
			takers = append(takers, reading)
		case i < len(own):
			refusals = append(refusals, err)
		}
	}
	switch ended := current.Match != nil && current.Match.Phase == records.Over; {
	case len(own) == 0 && len(takers) == 0:
		return Reading{}, NoMatch(ix, others)
	case ended:
		refusal = games.Refuse("The match that you were playing has just ended, so nothing was played.")
	case refusal != nil:
	case len(takers) == 1:
		return takers[0], nil
	case len(takers) > 1:
		refusal = games.Refuse("Several of your matches here could take that, so nothing was played.")
	case len(refusals) == 1:
		refusal = refusals[0]
	default:
		refusal = games.Refuse("None of your %d matches here can take that. Pick one with `/board`, and type it again.", len(refusals))
	}
	return Reading{}, &Unclear{Refusal: refusal, Others: takers}
}

var errHad = games.Refuse("That has been played already.")

// Awaiting returns the turns that a person owes in a channel, the current match's first.
func Awaiting(ctx context.Context, host *match.Host, ix *chat.Interaction) (turns []Reading, err error) {
	current, err := host.CurrentMatch(ctx, ix)
	if err != nil {
		return nil, err
	}
	own, _, err := host.Here(ctx, ix)
	for _, scene := range own {
		turn, err := scene.Turn(ix, "")
		switch {
		case err != nil:
		case current.Match != nil && scene.Match.ID == current.Match.ID:
			turns = slices.Insert(turns, 0, Reading{Scene: scene, Turn: turn})
		default:
			turns = append(turns, Reading{Scene: scene, Turn: turn})
		}
	}
	return turns, err
}
