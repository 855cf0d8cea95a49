package commands

import (
	"context"
	"errors"
	"hash/crc64"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/hub"
	hubui "github.com/parlor/parlor/internal/ui/hub"
	"github.com/parlor/parlor/internal/ui/live"
)

// hubFeature is the one place from which any game starts.
func (r *router) hubFeature() feature {
	f := feature{
		commands: []command{{Command: chat.Command{Name: "Challenge", OnUser: true}, run: r.challengeMember}},
		controls: map[string]handler{
			hubui.ShelfVerb: r.hubShelf, hubui.ListVerb: r.hubList, hubui.GameVerb: r.hubGame,
			hubui.StartVerb: r.hubStart, hubui.JoinVerb: r.hubJoin,
		},
	}
	// A game that had this id first keeps its command. /help still leads to the hub.
	if r.catalog.Game("play") == nil {
		f.commands = append(f.commands, command{
			Command: chat.Command{Name: "play", Description: "Start any game, or see what is waiting for you"}, run: r.hubShelf,
		})
	}
	return f
}

func (r *router) challengeMember(ctx context.Context, q *request) (reply, error) {
	user, known := q.Users[q.TargetID]
	switch {
	case !known:
		return reply{}, errNobodyPicked
	case user.ID == r.challenges.Bot.ID:
		return r.shelf(ctx, q, 0, nil)
	}
	if err := r.hub.Choose(q.Interaction, user); err != nil {
		return reply{}, err
	}
	return r.shelf(ctx, q, 0, r.hub.Chosen(q.Interaction, user.ID))
}

var errNobodyPicked = games.Refuse("I cannot find that person. Pick them from the list.")

func (r *router) hubShelf(ctx context.Context, q *request) (reply, error) {
	shelf := hubui.ReadShelf(q.control)
	return r.shelf(ctx, q, shelf.From, r.hub.Chosen(q.Interaction, shelf.Opponent))
}

func (r *router) shelf(ctx context.Context, q *request, from int, opponent *hub.Opponent) (reply, error) {
	all, err := r.hub.Games(ctx, q.Interaction, opponent != nil)
	var news hub.News
	if err == nil && from == 0 && opponent == nil {
		news, err = r.hub.News(ctx, q.Interaction)
	}
	if err != nil {
		return reply{}, err
	}
	return aside(q, r.hubArtist.For(q.printer, q.Interaction, opponent).Shelf(all, from, news)), nil
}

func (r *router) hubList(ctx context.Context, q *request) (reply, error) {
	news, err := r.hub.News(ctx, q.Interaction)
	return aside(q, r.hubArtist.For(q.printer, q.Interaction, nil).List(news, hubui.Topic(q.control.Arg(0)), q.control.Int(1))), err
}

func (r *router) hubGame(ctx context.Context, q *request) (reply, error) {
	c, err := hubui.ReadChoice(r.catalog, q.control, q.picked())
	if err != nil {
		return reply{}, err
	}
	opponent, warning := r.hub.Chosen(q.Interaction, c.Opponent), ""
	obstacle, err := r.hub.Obstacle(ctx, q.Interaction, c.Pick.Game)
	switch {
	case obstacle != nil:
		warning = obstacle.Text(q.printer)
	case opponent == nil && c.Opponent != "":
		warning = q.printer.Sprintf("I have lost track of whom you chose. Pick them again below.")
	}
	return aside(q, r.hubArtist.For(q.printer, q.Interaction, opponent).Game(c, warning)), err
}

// hubStart starts a match as its command would.
func (r *router) hubStart(ctx context.Context, q *request) (reply, error) {
	c, err := hubui.ReadChoice(r.catalog, q.control, "")
	if err != nil {
		return reply{}, err
	}
	req, once := c.Way.Request(c.Pick, c.Level, c.Slow), hub.Once(q.Interaction, c.Stamp)
	var opponent *chat.User
	switch c.Way {
	case hub.Alone, hub.Private, hub.Together, hub.Open:
	case hub.Bot:
		opponent = &r.challenges.Bot
	case hub.Person:
		id := q.picked()
		if c.Opponent != "" {
			chosen := r.hub.Chosen(q.Interaction, c.Opponent)
			if chosen == nil {
				return r.hubGame(ctx, q)
			}
			id = chosen.ID
			chosen.Describe(once)
		}
		user, known := once.Users[id]
		if !known {
			return reply{}, errNobodyPicked
		}
		opponent = &user
	case hub.Queue:
		return r.hubQueue(ctx, q, once, c)
	default:
		return reply{}, games.Refuse("I do not know that way to play. `/play` shows those that I know.")
	}
	if c.Way == hub.Open || opponent != nil && !opponent.Bot {
		if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
			return reply{}, err
		}
	}
	scene, err := r.challenges.Start(ctx, once, req, opponent, c.Way == hub.Open)
	if err != nil {
		return reply{}, err
	}
	return r.startedFromHub(ctx, q, once, scene)
}

func (r *router) hubQueue(ctx context.Context, q *request, once *chat.Interaction, c hubui.Choice) (reply, error) {
	if err := r.gate.challenge(q.User.ID, r.clock.Now()); err != nil {
		return reply{}, err
	}
	result, err := r.queue.Join(ctx, once, c.Way.Request(c.Pick, "", c.Slow), false)
	if err != nil {
		return reply{}, err
	}
	return r.belowHub(q, once.ID+"/queue", r.queued(q, result, chat.Reply)), nil
}

func (r *router) hubJoin(ctx context.Context, q *request) (reply, error) {
	once := hub.Once(q.Interaction, q.control.Arg(1))
	scene, err := r.host.Accept(ctx, once, q.match())
	if err != nil {
		return reply{}, err
	}
	return r.startedFromHub(ctx, q, once, scene)
}

// startedFromHub puts a private match in the hub's place, and posts any other.
func (r *router) startedFromHub(ctx context.Context, q *request, once *chat.Interaction, scene match.Scene) (reply, error) {
	m := scene.Match
	if m.Policy.Private {
		rep, err := r.puzzle(ctx, q, scene, "")
		rep.changed = scene
		return rep, err
	}
	rep := r.started(q, scene)
	if m.Board(q.Channel.ID) == nil { // a second tap can find that the board has gone to its thread
		rep.send = func(context.Context, *live.Answer) error { return nil }
	}
	return r.belowHub(q, once.ID+"/"+m.ID, rep), nil
}

// belowHub folds the hub up, and then gives a public answer. The second tap of a double
// one has the same key, and leaves that to the first.
func (r *router) belowHub(q *request, key string, public reply) reply {
	folded := aside(q, r.hubArtist.For(q.printer, q.Interaction, nil).Started())
	if !r.gate.firstSight(strconv.FormatUint(crc64.Checksum([]byte(key), crc64.MakeTable(crc64.ECMA)), 10)) {
		return folded
	}
	return reply{changed: public.changed, send: func(ctx context.Context, a *live.Answer) error {
		return errors.Join(folded.send(ctx, a), public.send(ctx, a))
	}}
}
