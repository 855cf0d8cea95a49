package commands

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// The verbs of /privacy. Each is about whoever clicks, and names nobody.
const (
	privacyVerb = "privacy"
	exportVerb  = "privacy-export"
	// readVerb shows the page of the export in its first argument.
	readVerb = "privacy-read"
	// askEraseVerb asks, and eraseVerb is the answer yes.
	askEraseVerb = "privacy-ask"
	eraseVerb    = "privacy-delete"
)

// privacyFeature lets a person see and delete what is stored about them.
func (r *router) privacyFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "privacy", Description: "See what I store about you, export it, or delete it"},
			run:     r.privacy,
		}},
		controls: map[string]handler{
			privacyVerb: r.privacy, exportVerb: r.exportData, readVerb: r.readData, askEraseVerb: r.askErase, eraseVerb: r.erase,
		},
	}
}

func (r *router) privacy(_ context.Context, q *request) (reply, error) {
	p := r.printer
	days := func(d time.Duration) int { return int(d / (24 * time.Hour)) }
	return panel{
		lines: []string{
			p.Sprintf("### 🔒 Your data"),
			p.Sprintf("When you play I store your Discord id and names, your moves and votes, your stats and your `/profile`. I cannot read your messages."),
			p.Sprintf("-# A finished match is deleted after %d days, and a server's data %d days after it removes me.",
				days(match.KeepFinished), days(privacy.KeepDeparted)),
		},
		rows: []chat.Row{buttonRow(
			chat.Button{ID: control.Spell(exportVerb), Label: p.Sprintf("Export my data"), Style: chat.Primary},
			chat.Button{ID: control.Spell(askEraseVerb), Label: p.Sprintf("Delete my data"), Style: chat.Danger},
		)},
	}.in(q, ""), nil
}

func (r *router) exportData(ctx context.Context, q *request) (reply, error) {
	if !q.Channel.App.Has(chat.AttachFiles) {
		return r.readData(ctx, q)
	}
	dossier, err := privacy.Export(ctx, r.store, q.User.ID)
	if err != nil {
		return reply{}, err
	}
	file, err := dossier.File()
	return post(chat.Message{
		Private: true, Files: []chat.File{file},
		Content: r.printer.Sprintf("Here is all that I store about you, in every server. Matches under way are listed without their positions."),
	}), err
}

// readData shows the export as text, a page at a time.
func (r *router) readData(ctx context.Context, q *request) (reply, error) {
	dossier, err := privacy.Export(ctx, r.store, q.User.ID)
	if err != nil {
		return reply{}, err
	}
	pages, err := dossier.Pages()
	if err != nil {
		return reply{}, err
	}
	p, number := r.printer, min(q.control.Int(0), len(pages)-1)
	buttons := []chat.Button{{ID: control.Spell(privacyVerb), Label: p.Sprintf("Back")}}
	if len(pages) > 1 {
		buttons = append(buttons,
			chat.Button{ID: control.Spell(readVerb, strconv.Itoa(max(number-1, 0))), Label: p.Sprintf("Previous"), Disabled: number == 0},
			chat.Button{ID: control.Spell(readVerb, strconv.Itoa(number+1)), Label: p.Sprintf("Next"), Disabled: number == len(pages)-1})
	}
	return panel{
		lines: []string{
			p.Sprintf("### 🔒 Your data · %d of %d", number+1, len(pages)),
			"```json\n" + pages[number] + "\n```",
			p.Sprintf("-# I lack the **Attach Files** permission here. For a file, use `/privacy` in a direct message to me."),
		},
		rows: []chat.Row{buttonRow(buttons...)},
	}.in(q, ""), nil
}

func (r *router) askErase(ctx context.Context, q *request) (reply, error) {
	p := r.printer
	open := 0
	err := records.View(ctx, r.store, func(tx *records.Tx) error {
		open = len(records.UserMatches(q.User.ID).Get(tx)) + len(records.Puzzles(q.User.ID).Get(tx))
		return nil
	})
	text := p.Sprintf("### Delete all your data?\nYour stats, ratings, streaks, names and profile go, **in every server**, and cannot be brought back. Other people's matches will call you “Someone”.")
	switch {
	case open == 1:
		text += "\n" + p.Sprintf("You give up the match that you have open.")
	case open > 1:
		text += "\n" + p.Sprintf("You give up the %d matches that you have open.", open)
	}
	return r.question(text, "Delete everything", control.Spell(eraseVerb), control.Spell(privacyVerb)).in(q, ""), err
}

func (r *router) erase(ctx context.Context, q *request) (reply, error) {
	text := "✅ Your data is deleted. Messages that I posted earlier stay in their channels, where an admin can remove them. If you play again, you start afresh."
	err := privacy.Request(ctx, r.store, r.host, q.User.ID, r.clock.Now())
	if errors.Is(err, privacy.ErrUnderWay) {
		r.log.Warn("a deletion was cut short, and will be finished later", "id", q.ID, "error", err)
		text, err = "Your data is being deleted, and I will finish that by myself. In a few minutes an export will show that it is gone.", nil
	}
	return aside(q, chat.Message{Content: r.printer.Sprintf(text)}), err
}
