package commands

import (
	"context"
	"errors"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/events"
	"github.com/parlor/parlor/internal/ui/live"
)

func (t tournamentRoutes) scene(ctx context.Context, q *request, id string) (tournament.Scene, error) {
	return t.tournaments.Scene(ctx, tournament.Ref{Guild: q.GuildID, ID: id})
}

// card answers with a tournament's card: in place, or afresh.
func (t tournamentRoutes) card(ctx context.Context, q *request, id string, kind chat.ResponseKind) (reply, error) {
	scene, err := t.scene(ctx, q, id)
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Show(ctx, kind, t.cards.Snapshot(scene)) }}, err
}

// done answers a change: with the card if the request came from it, and otherwise
// with a private note.
func (t tournamentRoutes) done(ctx context.Context, q *request, id, note string) (reply, error) {
	if q.onBoard() {
		return t.card(ctx, q, id, chat.Update)
	}
	return aside(q, chat.Message{Content: note}), nil
}

// noted is done for a change that the card may not show, and so always has the note.
func (t tournamentRoutes) noted(ctx context.Context, q *request, id, note string) (reply, error) {
	rep, err := t.done(ctx, q, id, note)
	if q.onBoard() {
		rep = rep.then(chat.Message{Content: note, Private: true})
	}
	return rep, err
}

func (q *request) sure() bool { return q.control.Arg(1) == control.Sure }

func (t tournamentRoutes) join(ctx context.Context, q *request, id string) (reply, error) {
	var channel *chat.Channel
	if q.Kind == chat.KindCommand {
		channel = &q.Channel
	}
	for _, value := range q.Values {
		if picked, known := q.Channels[value]; known {
			channel = &picked
		}
	}
	switch late, err := t.tournaments.Join(ctx, q.Interaction, id, channel); {
	case errors.Is(err, tournament.ErrWhichChannel):
		return aside(q, events.AskChannel(q.printer, id)), nil
	case err != nil:
		return reply{}, err
	case late:
		return t.noted(ctx, q, id, q.printer.Sprintf("You are in. Your next match is posted as soon as an opponent is free."))
	}
	return t.done(ctx, q, id, q.printer.Sprintf("You are in. Your first match is posted when the tournament starts."))
}

func (t tournamentRoutes) leave(ctx context.Context, q *request, id string) (reply, error) {
	err := t.tournaments.Leave(ctx, q.Interaction, id, q.sure())
	if err == nil {
		return t.done(ctx, q, id, q.printer.Sprintf("You have left the tournament."))
	}
	if !errors.Is(err, tournament.ErrStarted) {
		return reply{}, err
	}
	scene, err := t.scene(ctx, q, id)
	if err != nil {
		return reply{}, err
	}
	own, err := scene.Playing(q.Interaction)
	if err != nil {
		return reply{}, err
	}
	return aside(q, t.cards.AskLeave(q.printer, scene, own)), nil
}

func (t tournamentRoutes) pause(ctx context.Context, q *request, id string) (reply, error) {
	if err := t.tournaments.Pause(ctx, q.Interaction, id); err != nil {
		return reply{}, err
	}
	return t.noted(ctx, q, id, q.printer.Sprintf("You are paused. A match that you are playing still counts. Press **Join** to be paired again."))
}

func (t tournamentRoutes) start(ctx context.Context, q *request, id string) (reply, error) {
	if q.sure() {
		if err := t.tournaments.Start(ctx, q.Interaction, id); err != nil {
			return reply{}, err
		}
		return t.done(ctx, q, id, q.printer.Sprintf("The tournament has started."))
	}
	scene, err := t.tournaments.Organised(ctx, q.Interaction, id)
	if err == nil {
		err = scene.MayStart()
	}
	if err != nil {
		return reply{}, err
	}
	return aside(q, t.cards.AskStart(q.printer, scene)), nil
}

func (t tournamentRoutes) cancel(ctx context.Context, q *request, id string) (reply, error) {
	if q.sure() {
		if err := t.tournaments.Cancel(ctx, q.Interaction, id); err != nil {
			return reply{}, err
		}
		return t.done(ctx, q, id, q.printer.Sprintf("The tournament is cancelled."))
	}
	scene, err := t.tournaments.Organised(ctx, q.Interaction, id)
	if err != nil {
		return reply{}, err
	}
	return aside(q, t.cards.AskCancel(q.printer, scene)), nil
}

func (t tournamentRoutes) remove(ctx context.Context, q *request, id string) (reply, error) {
	if q.sure() {
		if err := t.tournaments.Remove(ctx, q.Interaction, id, q.control.Arg(2)); err != nil {
			return reply{}, err
		}
		return t.done(ctx, q, id, q.printer.Sprintf("The entrant is removed."))
	}
	scene, err := t.tournaments.Organised(ctx, q.Interaction, id)
	if err != nil {
		return reply{}, err
	}
	key := ""
	if len(q.Values) == 1 {
		key = q.Values[0]
	} else if found := entrantsCalled(q, scene); len(found) == 1 {
		key = found[0].Value
	}
	i, err := scene.Removable(key)
	if err != nil {
		return reply{}, err
	}
	return aside(q, t.cards.AskRemove(q.printer, scene, i)), nil
}

func (t tournamentRoutes) table(ctx context.Context, q *request, id string) (reply, error) {
	scene, err := t.scene(ctx, q, id)
	if err != nil {
		return reply{}, err
	}
	reader := events.Reader{Own: scene.Own(q.Interaction), Organiser: t.tournaments.MayOrganise(ctx, q.Interaction) == nil}
	return aside(q, t.cards.Table(q.printer, scene, reader, q.control.Int(1))), nil
}

// ownMatch brings a person's board to the bottom of the channel, or says where it is.
func (t tournamentRoutes) ownMatch(ctx context.Context, q *request, id string) (reply, error) {
	scene, err := t.scene(ctx, q, id)
	if err != nil {
		return reply{}, err
	}
	own, err := scene.Playing(q.Interaction)
	if here := scene.Find(q.Channel.ID); err != nil && here >= 0 {
		own, err = here, nil
	}
	if _, refused := errors.AsType[*games.Refusal](err); refused && scene.Terms.Versus && own < 0 {
		return private(q.printer.Sprintf("Each channel plays on a board of its own. Go to yours, and use `/board`.")), nil
	}
	if err != nil {
		return reply{}, err
	}
	playing, err := t.host.Scene(ctx, scene.MatchOf(format.Entrant(own+1)))
	if errors.Is(err, match.ErrGone) || err == nil && playing.Match.End != nil {
		return post(t.cards.Whereabouts(q.printer, scene, own, nil)), nil
	}
	if err != nil {
		return reply{}, err
	}
	m := playing.Match
	if m.Board(q.Channel.ID) != nil {
		return t.bring(ctx, q, m.ID)
	}
	board := m.Board(scene.Entrants[own].Channel)
	if board == nil {
		board = &m.Boards[0]
	}
	return post(t.cards.Whereabouts(q.printer, scene, own, board)), nil
}

// showCard posts a card afresh. Someone who only watches gets a private copy.
func (t tournamentRoutes) showCard(ctx context.Context, q *request, id string) (reply, error) {
	may, err := t.tournaments.Bring(ctx, q.Interaction, id)
	if err != nil {
		return reply{}, err
	}
	if may {
		return t.card(ctx, q, id, chat.Reply)
	}
	scene, err := t.scene(ctx, q, id)
	if err != nil {
		return reply{}, err
	}
	card := t.cards.Card(q.printer, scene)
	if !q.Channel.App.Has(chat.AttachFiles) {
		card.Files = nil
	}
	return aside(q, card), nil
}
