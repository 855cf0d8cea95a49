package commands

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/ui/panels"
)

// useChosenLanguage lets a person's choice replace the language of their client. The
// interaction goes on whether or not the choice can be read.
func (r *router) useChosenLanguage(ctx context.Context, q *request) {
	if q.Kind == chat.KindUnreadable {
		return
	}
	q.clientLocale = q.Locale
	chosen, err := r.people.Language(ctx, q.User.ID)
	if err != nil {
		r.log.Debug("a person's language could not be read", "id", q.ID, "error", err)
	} else if chosen != "" {
		q.speak(chosen)
	}
}

// speak has the rest of a request use a language or, if that is empty, the client's.
func (q *request) speak(chosen string) {
	q.Locale = cmp.Or(chosen, q.clientLocale)
	q.printer = locale.Printer(q.Locale)
}

func languageOption() chat.Option {
	option := chat.Option{Name: "language", Description: "The language in which I answer you"}
	option.Choices = []chat.Choice{{Name: "Same language as Discord", Value: people.Automatic}}
	for _, l := range locale.All() {
		option.Choices = append(option.Choices, chat.Choice{Name: l.Name, Value: l.Code})
	}
	return option
}

func (r *router) setServerLanguage(ctx context.Context, q *request) (reply, error) {
	rep, err := r.change(ctx, q, panels.Panels.Language, people.SetLanguage(q.picked()), q.printer.Sprintf("✅ Saved."))
	if err != nil {
		return reply{}, err
	}
	return rep, r.host.FollowServerLanguage(ctx, q.GuildID)
}

// timeWords are the words in a length of time, and in the time at which an event starts.
var timeWords = []locale.Word{
	"seconds", "minutes", "hours", "days", "weeks", "months", "in (as in: in 2 hours)", "at (as in: at 20:00)", "today", "tomorrow",
	"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
}

// timeOption returns an option that holds a time, with its words in English.
func (q *request) timeOption(name string) string {
	return typed.NewDictionary(q.printer, timeWords).English(q.Options[name])
}
