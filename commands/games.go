package commands

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// gamesFeature gives each game the slash command that it declares.
func (r *router) gamesFeature() feature {
	f := feature{controls: map[string]handler{control.Rematch: r.rematch}}
	for _, game := range r.catalog {
		f.commands = append(f.commands, command{
			Command: declare(game.Info()),
			run:     func(ctx context.Context, q *request) (reply, error) { return r.start(ctx, q, game) },
		})
	}
	return f
}

func declare(info games.Info) chat.Command {
	options := []chat.Option{{Name: "opponent", Description: "Challenge a person, or name the bot to play it", Type: chat.UserOption}}
	for _, o := range info.Options {
		option := chat.Option{Name: o.Name, Description: o.Description, Choices: choices(o.Choices...)}
		if len(o.Choices) == 0 {
			option.Type, option.Min, option.Max = chat.IntegerOption, o.Min, o.Max
		}
		options = append(options, option)
	}
	levels := append([]games.Level{games.Easy, games.Medium, games.Expert}, info.Levels...)
	options = append(options, chat.Option{Name: "difficulty", Description: "How well the bot plays against you (default medium)", Choices: choices(levels...)})
	if info.Series {
		options = append(options, firstToOption())
	}
	options = append(options, chat.Option{Name: "open", Description: "Let anyone here accept the challenge", Type: chat.BooleanOption}, paceOption())
	return chat.Command{Name: info.ID, Description: info.Summary, Options: options}
}

func (r *router) start(ctx context.Context, q *request, game games.Game) (reply, error) {
	options := make(games.Options)
	for _, o := range game.Info().Options {
		if value, set := q.Options[o.Name]; set {
			options[o.Name] = value
		}
	}
	req, err := q.terms(game, options)
	if err != nil {
		return reply{}, err
	}
	var opponent *chat.User
	if id, set := q.Options["opponent"]; set {
		user, known := q.Users[id]
		if !known {
			return reply{}, games.Refuse("I cannot find that person. Pick `opponent` from the list.")
		}
		opponent = &user
	}
	open := q.Options["open"] == "true"
	if open || opponent != nil && !opponent.Bot {
		if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
			return reply{}, err
		}
	}
	scene, err := r.challenges.Start(ctx, q.Interaction, req, opponent, open)
	return shown(q, scene), err
}

// rematch leaves the finished board as it is, and posts the next.
func (r *router) rematch(ctx context.Context, q *request) (reply, error) {
	old, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	if m := old.Match; m.Versus || len(m.Seats(records.Person)) > 1 {
		if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
			return reply{}, err
		}
	}
	scene, err := r.challenges.Rematch(ctx, q.Interaction, q.match())
	rep := posted(scene)
	rep.changed = scene
	return rep, err
}
