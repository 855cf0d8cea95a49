// Package commands turns interactions into calls on the host, and what comes
// back into answers. It is part of package bot's wiring, and of no use alone.
//
// Each file declares a feature: slash commands, controls, and their handlers. A
// handler returns its reply as a value. A [*games.Refusal] is shown in private,
// and any other error or panic becomes an apology with an id that is in the log.
// The router sees to it that every interaction is answered, unless an overload has
// kept it waiting too long for any answer to arrive.
package commands

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/play/daily"
	"github.com/parlor/parlor/internal/play/hub"
	"github.com/parlor/parlor/internal/play/queue"
	"github.com/parlor/parlor/internal/play/season"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/versus"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
	hubui "github.com/parlor/parlor/internal/ui/hub"
	"github.com/parlor/parlor/internal/ui/live"
	"github.com/parlor/parlor/internal/ui/pages"
	"github.com/parlor/parlor/internal/wiring"
)

// A handler has handleTimeout, and its answer answerTimeout more.
const (
	handleTimeout = 30 * time.Second
	answerTimeout = 30 * time.Second
)

// router holds what handlers work with, and the table of routes.
type router struct {
	catalog     catalog.Catalog
	host        *match.Host
	artist      *board.Artist
	people      *people.Directory
	pages       *pages.Pages
	personal    *privacy.Service
	challenges  *challenge.Service
	channels    *versus.Service
	daily       *daily.Service
	queue       *queue.Service
	tournaments *tournament.Service
	seasons     *season.Service
	hub         *hub.Service
	hubArtist   *hubui.Artist
	links       wiring.Links
	courier     *live.Courier
	client      *discord.Client
	clock       clock.Clock
	log         *slog.Logger
	observe     func(chat.Kind, wiring.Outcome, time.Duration)

	commands map[string]command
	controls map[string]handler
	gate     gate
	door     door
}

// New returns the slash commands to register, and the function that answers an
// interaction. That function blocks until it has, and is safe for concurrent use.
func New(parts wiring.Parts) ([]chat.Command, func(context.Context, *chat.Interaction), error) {
	r := &router{
		catalog: parts.Catalog, host: parts.Host, artist: parts.Artist,
		courier: parts.Courier, client: parts.Client, clock: parts.Clock, log: parts.Log,
		challenges: parts.Challenges, channels: parts.Versus, daily: parts.Daily,
		people: parts.People, pages: parts.Pages, personal: parts.Privacy, links: parts.Links,
		queue: parts.Queue, tournaments: parts.Tournaments, seasons: parts.Seasons,
		hub: parts.Hub, hubArtist: parts.HubArtist, observe: parts.Observe,
	}
	declared, err := r.mount(r.features())
	return declared, r.handle, err
}

// request is an interaction, with its control's id parsed.
type request struct {
	*chat.Interaction
	control control.ID
	// printer speaks the language of the person who asked.
	printer *message.Printer
	// clientLocale is the language of their client, which their choice replaces.
	clientLocale string
}

// match is the match that a control belongs to.
func (q *request) match() string { return q.control.Arg(0) }

// onBoard says whether the request came from a control on a public message.
func (q *request) onBoard() bool { return q.MessageID != "" && !q.Private }

type handler func(context.Context, *request) (reply, error)

func (r *router) handle(ctx context.Context, ix *chat.Interaction) {
	if !r.gate.firstSight(ix.ID) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, handleTimeout+answerTimeout)
	defer cancel()
	q, answer := &request{Interaction: ix, printer: locale.Printer(ix.Locale)}, r.courier.Answer(ix)

	var rep reply
	outcome, served := wiring.Done, func() {}
	defer func() { served() }()
	err := contained(func() error {
		if err := r.gate.countAction(ix, r.clock.Now()); err != nil {
			return err
		}
		if r.opensMatch(ix) && r.door.shut() {
			answer.Promise(ctx)
			pass, err := r.door.wait(ctx)
			if err != nil {
				return err
			}
			defer pass()
			rep, err = r.run(ctx, q)
			return err
		}
		served = r.door.watch(ix.Received)
		leave, err := r.gate.enter(ix)
		if err != nil {
			return err
		}
		defer leave()
		// Not before the gate, or an overload would double the calls that a refusal takes.
		answer.Promise(ctx)
		rep, err = r.run(ctx, q)
		return err
	})
	if errors.Is(err, errHopeless) {
		r.observe(ix.Kind, wiring.Unanswered, time.Since(ix.Received))
		return
	}
	if err != nil {
		rep, outcome = r.explain(ctx, q, err)
		if outcome != wiring.Busy {
			rep = r.resettingMenu(ctx, q, rep)
		}
	}
	if err := contained(func() error { return rep.send(ctx, answer) }); err != nil {
		outcome = wiring.Unanswered
		r.unanswered(ctx, q, answer, err)
	}
	r.observe(ix.Kind, outcome, time.Since(ix.Received))
	if rep.changed.Match != nil {
		r.host.Announce(rep.changed)
	}
	if outcome == wiring.Done || outcome == wiring.Refused {
		answer.CatchUp(ctx)
	}
}

func contained(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return f()
}

func (r *router) run(ctx context.Context, q *request) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, handleTimeout)
	defer cancel()

	r.useChosenLanguage(ctx, q)
	r.noticeRename(ctx, q)
	name := q.CommandKey()
	var run handler
	switch q.Kind {
	case chat.KindCommand:
		run = r.commands[name].run
	case chat.KindAutocomplete:
		run = r.commands[name].suggest
	case chat.KindClick, chat.KindSubmit:
		q.control, _ = control.Parse(q.CustomID)
		run = r.controls[q.control.Verb]
		if q.Private && q.Channel.Guest && r.courier.IsBoard(ctx, q.Interaction, q.match()) {
			q.Private = false
		}
	case chat.KindUnreadable:
		return reply{}, errors.New("the interaction cannot be decoded")
	}
	if run == nil {
		return reply{}, games.Refuse("I do not know that command or control. `/help` lists what I can do.")
	}
	return run(ctx, q)
}

// noticeRename redraws a person's matches if they have a new name. The interaction
// goes on whether or not that works.
func (r *router) noticeRename(ctx context.Context, q *request) {
	if q.Kind == chat.KindUnreadable {
		return
	}
	renamed, err := r.people.Refresh(ctx, q.Interaction)
	if renamed {
		err = r.host.Rename(ctx, q.GuildID, q.User.ID)
	}
	if err != nil {
		r.log.Debug("a new name could not be stored", "id", q.ID, "error", err)
	}
}

// explain turns a handler's error into its answer.
func (r *router) explain(ctx context.Context, q *request, err error) (reply, wiring.Outcome) {
	rep, outcome := reply{}, wiring.Refused
	refusal, refused := errors.AsType[*games.Refusal](err)
	switch {
	case !refused:
		rep, outcome = r.apology(q, err), wiring.Failed
	case errors.Is(err, match.ErrStale) && q.MessageID != "":
		// Mending the message draws it, which a game can fail at.
		if err := contained(func() error { rep = r.rebuff(ctx, q, refusal.Text(q.printer)); return nil }); err != nil {
			rep, outcome = r.apology(q, err), wiring.Failed
		}
	default:
		rep = private(refusal.Text(q.printer))
	}
	if errors.Is(err, errBusy) {
		outcome = wiring.Busy
	}
	if q.Kind == chat.KindAutocomplete {
		rep = suggestions(nil)
	}
	return rep, outcome
}

func (r *router) apology(q *request, err error) reply {
	r.log.Error("an interaction failed", "id", q.ID, "kind", q.Kind, "command", q.Command, "control", q.control.Verb, "error", err)
	if errors.Is(err, records.ErrUnsure) {
		return private(q.printer.Sprintf("Sorry, I cannot tell whether that was saved. Check with `/board` before you repeat it. If it keeps happening, give whoever runs me this id: `%s`.", q.ID))
	}
	return private(q.printer.Sprintf("Sorry, something went wrong on my side. Please try again. If it keeps happening, give whoever runs me this id: `%s`.", q.ID))
}

// unanswered deals with an answer that did not go out. If the fault was in the
// answer itself, an apology still can.
func (r *router) unanswered(ctx context.Context, q *request, answer *live.Answer, err error) {
	for _, outside := range []error{
		discord.ErrTooLate, discord.ErrAnswered, discord.ErrUnsure, discord.ErrRateLimited, discord.ErrTokenExpired,
		discord.ErrChannelGone, context.Canceled, context.DeadlineExceeded,
	} {
		if errors.Is(err, outside) || q.Kind == chat.KindAutocomplete {
			r.log.Warn("an interaction could not be answered", "id", q.ID, "error", err)
			return
		}
	}
	if err := r.apology(q, err).send(ctx, answer); err != nil {
		r.log.Warn("an apology could not be sent", "id", q.ID, "error", err)
	}
}
