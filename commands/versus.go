package commands

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/records"
)

const maxCode = 32

// versusFeature sets channels against each other.
func (r *router) versusFeature() feature {
	return feature{commands: []command{{
		run: r.versus, suggest: r.suggestGames(nil),
		Command: chat.Command{Name: "versus", Description: "Play channel against channel", GuildOnly: true, Subcommands: []chat.Command{
			{Name: "channel", Description: "Challenge another channel of this server", Options: []chat.Option{
				gameOption("What to play", true),
				{Name: "opponent", Description: "The channel to challenge", Type: chat.ChannelOption, Required: true},
				firstToOption(), paceOption(), clockOption(), ratedOption(),
			}},
			{Name: "invite", Description: "Get a code with which a channel in any server can play this one", Options: []chat.Option{
				gameOption("What to play", false),
				{Name: "team", Description: "everyone here votes (default), or me alone against the other host", Choices: choices("everyone", "me")},
				firstToOption(), paceOption(), clockOption(), ratedOption(),
			}},
			{Name: "join", Description: "Play the channel that gave you a code", Options: []chat.Option{
				{Name: "code", Description: "The code from /versus invite", Required: true, Max: maxCode},
			}},
		}},
	}}}
}

func (r *router) versus(ctx context.Context, q *request) (reply, error) {
	if q.GuildID == "" {
		return reply{}, games.Refuse("Channels play each other in servers. Use `/versus` in one.")
	}
	if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
		return reply{}, err
	}
	scene, err := r.oppose(ctx, q)
	return shown(q, scene), err
}

func (r *router) oppose(ctx context.Context, q *request) (match.Scene, error) {
	if q.Command == "versus join" {
		return r.channels.Join(ctx, q.Interaction, q.Options["code"])
	}
	req, err := r.versusTerms(q)
	if err != nil {
		return match.Scene{}, err
	}
	if q.Command == "versus channel" {
		opponent, known := q.Channels[q.Options["opponent"]]
		if !known {
			return match.Scene{}, games.Refuse("I cannot find that channel. Pick `opponent` from the list.")
		}
		return r.channels.Challenge(ctx, q.Interaction, req, opponent)
	}
	team, err := q.pick("team", "everyone", "me")
	if err != nil {
		return match.Scene{}, err
	}
	kind := records.Team
	if team == "me" {
		kind = records.Person
	}
	return r.channels.Invite(ctx, q.Interaction, req, kind)
}

func (r *router) versusTerms(q *request) (challenge.Request, error) {
	pick := r.catalog.Picks()[0]
	if typed, set := q.Options["game"]; set {
		var err error
		if pick, err = r.catalog.Resolve(q.printer, typed); err != nil {
			return challenge.Request{}, err
		}
	}
	return q.terms(pick.Game, pick.Variant.Options)
}
