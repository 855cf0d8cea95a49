package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Discord's limits for autocomplete.
const (
	maxSuggestions = 25
	maxSuggestion  = 100
)

// explainedMatches is how many of the latest matches a refusal speaks for.
const explainedMatches = 5

// labelGap parts the typed text from its label in a suggestion.
const labelGap = " ← "

var errNoMatch = games.Refuse("You have no match under way in this channel. `/help` lists the games that you can start.")

// moveFeature has the two names for typing a move.
func (r *router) moveFeature() feature {
	declare := func(name, description string) command {
		return command{run: r.move, suggest: r.suggestMove, Command: chat.Command{Name: name, Description: description, Options: []chat.Option{
			{Name: "text", Description: "What your match here is waiting for", Required: true, Autocomplete: true, Max: maxTyped},
		}}}
	}
	return feature{commands: []command{
		declare("move", "Type a move in your match in this channel"),
		declare("guess", "Type a guess in your game in this channel"),
	}}
}

// matchesOf returns the matches in the channel that are a person's to act in, the
// latest first, and then all that are there.
func (r *router) matchesOf(ctx context.Context, q *request) (own, all []match.Scene, err error) {
	all, err = r.host.InChannel(ctx, q.Channel.ID, q.User.ID)
	for _, scene := range all {
		m := scene.Match
		if m.SeatOf(q.User.ID, q.Channel.ID) != games.NoSeat || m.Creator == q.User.ID && m.Sides[m.Home].Channel == q.Channel.ID {
			own = append(own, scene)
		}
	}
	return own, all, err
}

func parse(scene match.Scene, turn games.Turn, typed string) (games.Move, error) {
	if markup.Length(typed) > maxTyped {
		return "", games.Refuse("That is longer than the %d characters that a move can have. Type it like %s.", maxTyped, markup.Code(turn.Example))
	}
	return scene.Round.Parse(turn.Seat, typed)
}

// move gives the text to the latest match that can read it.
func (r *router) move(ctx context.Context, q *request) (reply, error) {
	own, all, err := r.matchesOf(ctx, q)
	if err != nil {
		return reply{}, err
	}
	// A redelivery must not go on to the next match, now that its own has moved.
	if i := slices.IndexFunc(own, func(s match.Scene) bool { return slices.Contains(s.Match.Recent, q.ID) }); i >= 0 {
		own, all = own[i:i+1], nil
	}
	// Clients sometimes send a suggestion's name in place of its value.
	typed, _, _ := strings.Cut(q.Options["text"], labelGap)
	word := buttonWord(typed)
	if word == control.Resign {
		if len(own) == 1 && own[0].Match.Phase == records.Live {
			return r.quit(ctx, q, own[0])
		}
		return r.resign(ctx, q)
	}
	var causes []error
	for i, scene := range own {
		turn, err := scene.Turn(q.Interaction, "")
		if err != nil {
			causes = append(causes, err)
			continue
		}
		move, err := parse(scene, turn, typed)
		switch {
		case err != nil:
			causes = append(causes, err)
		case move == games.Resign:
			return r.quit(ctx, q, scene)
		case !turn.Hidden && scene.Match.Daily == "" && secretTo(own[i+1:], q, typed):
			return reply{}, games.Refuse("Two of your matches here could take that, and one wants it in secret, so nothing was played. Use the buttons on the board that you mean.")
		default:
			return r.play(ctx, q, scene.Match.ID, control.PositionOf(scene.Match), move, turn.Hidden)
		}
	}
	if word == control.Accept {
		own = append(own, slices.DeleteFunc(all, func(s match.Scene) bool { return s.Match.Versus || len(s.Match.Seats(records.Vacant)) == 0 })...)
	}
	var refused error
	for _, scene := range own {
		if act := r.word(scene, word); act != nil {
			rep, err := act(ctx, q)
			if _, is := errors.AsType[*games.Refusal](err); !is {
				return rep, err
			}
			refused = cmp.Or(refused, err)
		}
	}
	return reply{}, cmp.Or(refused, r.untaken(own, causes))
}

// untaken refuses a text that no match took, given why each did not. Of several,
// it names each with its cause.
func (r *router) untaken(own []match.Scene, causes []error) error {
	switch len(causes) {
	case 0:
		return errNoMatch
	case 1:
		return causes[0]
	}
	var lines []string
	for i, cause := range causes[:min(len(causes), explainedMatches)] {
		refusal, ok := errors.AsType[*games.Refusal](cause)
		if !ok {
			return cause
		}
		lines = append(lines, "**"+r.artist.Title(own[i].Match)+"**", refusal.Text(r.printer))
	}
	return games.Refuse("None of your %d matches here can take that.\n%s", len(causes), strings.Join(lines, "\n"))
}

// secretTo says whether any of some matches would take a text as a hidden move.
func secretTo(scenes []match.Scene, q *request, typed string) bool {
	return slices.ContainsFunc(scenes, func(scene match.Scene) bool {
		turn, err := scene.Turn(q.Interaction, "")
		if err == nil && turn.Hidden {
			_, err = parse(scene, turn, typed)
		}
		return err == nil && turn.Hidden
	})
}

// buttonWord reads the label of one of the host's buttons as its verb or
// preference, which can be typed too.
func buttonWord(typed string) string {
	word := strings.ToLower(strings.Join(strings.Fields(typed), " "))
	return cmp.Or(map[string]string{
		"give up": control.Resign, "end": control.Resign, "begin now": control.Begin, "next game": control.Next,
		"colours": string(games.ShowColors), "colours only": string(games.ShowColors),
		"digits only": string(games.ShowDigits), "show both": string(games.ShowBoth),
		"use buttons": string(games.UseButtons), "use typing": string(games.UseTyping),
	}[word], word)
}

// word returns the handler for the typed name of one of the host's buttons, if
// the match has that button now.
func (r *router) word(scene match.Scene, word string) handler {
	m := scene.Match
	var verbs []string
	switch {
	case m.Phase == records.Invited:
		verbs = []string{control.Accept, control.Decline, control.Cancel, control.Begin}
	case new(records.Look).Set(games.Preference(word)):
		return func(ctx context.Context, q *request) (reply, error) {
			return r.prefer(ctx, q, m.ID, games.Preference(word), "")
		}
	case m.ForShow():
		verbs = []string{control.Slower, control.Faster}
	case m.NextRound != 0:
		verbs = []string{control.Next}
	}
	if !slices.Contains(verbs, word) {
		return nil
	}
	return r.asControl(control.Spell(word, m.ID, strconv.Itoa(m.Round)))
}

// asControl handles a request as if it had come from a control.
func (r *router) asControl(id string) handler {
	return func(ctx context.Context, q *request) (reply, error) {
		q.control, _ = control.Parse(id)
		return r.controls[q.control.Verb](ctx, q)
	}
}

// suggestMove shows what each match waits for. Picking a suggestion sends what
// was typed, never the example.
func (r *router) suggestMove(ctx context.Context, q *request) (reply, error) {
	own, _, err := r.matchesOf(ctx, q)
	typed := cmp.Or(markup.Plain(q.Options["text"]), "…")
	var all []chat.Choice
	for _, scene := range own {
		turn, err := scene.Turn(q.Interaction, "")
		if err != nil || len(all) == maxSuggestions || markup.Length(typed+labelGap) >= maxSuggestion {
			continue
		}
		label := r.printer.Sprintf("%s, like %s (%s)",
			r.printer.Sprintf(turn.Prompt), turn.Example, r.catalog.Title(r.printer, scene.Match.Game, scene.Match.Variant))
		all = append(all, chat.Choice{Name: markup.Clip(typed+labelGap+label, maxSuggestion), Value: typed})
	}
	return suggestions(all), err
}
