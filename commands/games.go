package commands

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/challenge"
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
	later := []chat.Option{
		{Name: "together", Description: "Play as a whole channel, by vote", Type: chat.BooleanOption},
		clockOption(), ratedOption(),
	}
	if info.PoorScore != 0 || info.HigherScores {
		later = append(later, chat.Option{Name: "private", Description: "Play alone where only you can see it", Type: chat.BooleanOption})
	}
	// A game that was written before these existed keeps its own names, and its room.
	for _, option := range later {
		if len(options) < chat.MaxOptions && !slices.ContainsFunc(info.Options, func(o games.Option) bool { return o.Name == option.Name }) {
			options = append(options, option)
		}
	}
	return chat.Command{Name: info.ID, Description: info.Summary, Options: options}
}

func (r *router) start(ctx context.Context, q *request, game games.Game) (reply, error) {
	options := make(games.Options)
	for _, o := range game.Info().Options {
		if value, set := q.Options[o.Name]; set {
			options[o.Name] = value
			delete(q.Options, o.Name)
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
	return r.startMatch(ctx, q, req, opponent, q.Options["open"] == "true")
}

// startMatch answers with a new match, or the invitation to one.
func (r *router) startMatch(ctx context.Context, q *request, req challenge.Request, opponent *chat.User, open bool) (reply, error) {
	if open || opponent != nil && !opponent.Bot {
		if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
			return reply{}, err
		}
	}
	scene, err := r.challenges.Start(ctx, q.Interaction, req, opponent, open)
	if err != nil {
		return reply{}, err
	}
	return r.started(q, scene), nil
}

// started answers with a new match on a new message.
func (r *router) started(q *request, scene match.Scene) reply {
	rep := posted(scene)
	if scene.Match.Policy.Private {
		rep = post(r.artist.Private(scene, q.Interaction, 0, ""))
	}
	rep.changed = scene
	return rep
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
	if err != nil {
		return reply{}, err
	}
	return r.started(q, scene), nil
}
