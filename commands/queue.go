package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/play/queue"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/live"
)

// queueFeature finds people an opponent.
func (r *router) queueFeature() feature {
	return feature{
		commands: []command{{
			run: r.queueCommand, suggest: r.suggestGames(forTwo),
			Command: chat.Command{Name: "queue", Description: "Find an opponent of about your strength", GuildOnly: true, Options: []chat.Option{
				gameOption("What to play", true), paceOption(),
				{Name: "everywhere", Description: "Also meet people in other servers, unrated and with no names", Type: chat.BooleanOption},
			}},
		}},
		controls: map[string]handler{
			control.Queue: func(ctx context.Context, q *request) (reply, error) {
				return r.joinQueue(ctx, q, q.control.Rest(2), q.control.Arg(0), q.control.Arg(1) == control.Everywhere)
			},
			control.Unqueue: func(ctx context.Context, q *request) (reply, error) {
				result, err := r.queue.Leave(ctx, q.Interaction, q.control.Arg(0))
				return r.queued(q, result, chat.Update), err
			},
			control.Meanwhile: func(ctx context.Context, q *request) (reply, error) {
				result, earlier, err := r.queue.Meanwhile(ctx, q.Interaction, q.control.Arg(0))
				if err == nil && earlier != "" {
					return r.bring(ctx, q, earlier)
				}
				return r.queued(q, result, chat.Update), err
			},
		},
	}
}

// forTwo says whether two people can play a pick against each other.
func forTwo(pick catalog.Pick) bool {
	_, terms, err := challenge.Request{Game: pick.Game, Options: pick.Variant.Options}.Plan(true)
	return err == nil && terms.MinSeats <= 2
}

func (r *router) queueCommand(ctx context.Context, q *request) (reply, error) {
	pace, err := q.pick("pace", "live", "slow")
	if err != nil {
		return reply{}, err
	}
	return r.joinQueue(ctx, q, q.Options["game"], pace, q.Options["everywhere"] == "true")
}

func (r *router) joinQueue(ctx context.Context, q *request, game, pace string, everywhere bool) (reply, error) {
	pick, err := r.catalog.Resolve(q.printer, game)
	if err != nil {
		return reply{}, err
	}
	if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
		return reply{}, err
	}
	req := challenge.Request{Game: pick.Game, Options: pick.Variant.Options, Slow: pace == "slow"}
	result, err := r.queue.Join(ctx, q.Interaction, req, everywhere)
	return r.queued(q, result, chat.Reply), err
}

// queued answers with the person's new match, or else with their card.
func (r *router) queued(q *request, result queue.Result, kind chat.ResponseKind) reply {
	answer := func(ctx context.Context, a *live.Answer) error { return a.Show(ctx, kind, result.Card) }
	if result.Scene.Match != nil {
		answer = r.started(q, result.Scene).send
	}
	return reply{changed: result.Scene, send: func(ctx context.Context, a *live.Answer) error {
		defer r.queue.Announce(result)
		return answer(ctx, a)
	}}
}
