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
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/typing"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
)

const (
	// pickMark parts the typed text from the rest of a suggestion: the label in its
	// name, or the match's id in its value.
	pickMark = " ← "
	// nothingTyped stands for the text in a suggestion that is picked without any.
	nothingTyped = "…"
)

// moveFeature has the two names for typing a move.
func (r *router) moveFeature() feature {
	declare := func(name string, description locale.Text) command {
		return command{run: r.move, suggest: r.suggestMove, Command: chat.Command{Name: name, Description: string(description), Options: []chat.Option{
			{Name: "text", Description: "What your match here is waiting for", Required: true, Autocomplete: true, Max: typing.MaxLength},
		}}}
	}
	return feature{commands: []command{
		declare("move", "Type a move in your match in this channel"),
		declare("guess", "Type a guess in your game in this channel"),
	}}
}

func (r *router) move(ctx context.Context, q *request) (reply, error) {
	text, picked, err := r.suggested(ctx, q)
	switch {
	case err != nil:
		return reply{}, err
	case text == nothingTyped && picked != "":
		return r.bring(ctx, q, picked)
	}
	reading, err := typing.Route(ctx, r.host, q.Interaction, text, picked)
	if unclear, is := errors.AsType[*typing.Unclear](err); is && len(unclear.Others) > 0 {
		return r.offer(q, text, unclear), nil
	}
	switch {
	case err != nil:
		return reply{}, err
	case reading.Word == "":
		return r.play(ctx, q, reading.Match.ID, reading.Match.Position(), reading.Move, reading.Turn.Hidden)
	}
	q.control, _ = control.Parse(controlOf(reading))
	return r.controls[q.control.Verb](ctx, q)
}

// controlOf is the id of the button that does what a reading says.
func controlOf(reading typing.Reading) string {
	m := reading.Match
	press := control.Press{Match: m.ID, Position: m.Position(), Action: games.Play, Value: string(reading.Move)}
	if preference, is := reading.Word.Preference(); is {
		press.Action, press.Value = games.Prefer, string(preference)
	} else if reading.Word != "" {
		return control.Spell(string(reading.Word), m.ID, strconv.Itoa(m.Round))
	}
	return press.ButtonID(0)
}

// offer refuses a text, with a button for each match that could take it.
func (r *router) offer(q *request, text string, unclear *typing.Unclear) reply {
	refusal, _ := errors.AsType[*games.Refusal](unclear)
	choices := make([]board.Choice, len(unclear.Others))
	for i, other := range unclear.Others {
		choices[i] = board.Choice{Match: other.Match, Control: controlOf(other)}
	}
	heading := refusal.Text(q.printer) + "\n" + q.printer.Sprintf("Was %s meant for one of these?", games.Quote(text))
	return post(r.artist.Offer(q.printer, q.Interaction, heading, choices))
}

// suggested splits what was sent into the typed text and, if a suggestion was
// picked, its match.
func (r *router) suggested(ctx context.Context, q *request) (text, id string, err error) {
	text, rest, picked := strings.Cut(q.Options["text"], pickMark)
	if id, isValue := strings.CutPrefix(rest, "#"); isValue || !picked {
		return text, id, nil
	}
	// Clients sometimes send a suggestion's name in place of its value.
	all, err := r.moveChoices(ctx, q, text)
	i := slices.IndexFunc(all, func(c chat.Choice) bool { return c.Name == q.Options["text"] })
	if i < 0 {
		return "", "", cmp.Or(err, games.Refuse("That suggestion is out of date, so nothing was played. Type your move again."))
	}
	_, id, _ = strings.Cut(all[i].Value, pickMark+"#")
	return text, id, nil
}

// suggestMove shows what each match waits for. Picking a suggestion sends what
// was typed, never the example.
func (r *router) suggestMove(ctx context.Context, q *request) (reply, error) {
	text, _, _ := strings.Cut(q.Options["text"], pickMark)
	all, err := r.moveChoices(ctx, q, cmp.Or(markup.Plain(text), nothingTyped))
	return suggestions(all), err
}

func (r *router) moveChoices(ctx context.Context, q *request, text string) ([]chat.Choice, error) {
	turns, err := typing.Awaiting(ctx, r.host, q.Interaction)
	var all []chat.Choice
	for _, t := range turns[:min(len(turns), chat.MaxChoices)] {
		label := q.printer.Sprintf("%s, like %s (%s)", locale.Text(t.Turn.Prompt), t.Turn.Example, r.artist.Label(q.printer, t.Match, q.Interaction))
		choice := chat.Choice{Name: markup.Clip(text+pickMark+label, chat.MaxChoiceText), Value: text + pickMark + "#" + t.Match.ID}
		if markup.Length(choice.Value) > chat.MaxChoiceText {
			break
		}
		// A name must tell its match from the others.
		if slices.ContainsFunc(all, func(c chat.Choice) bool { return c.Name == choice.Name }) {
			tag := " #" + t.Match.ID[:4]
			choice.Name = markup.Clip(choice.Name, chat.MaxChoiceText-len(tag)) + tag
		}
		all = append(all, choice)
	}
	return all, err
}
