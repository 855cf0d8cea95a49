package games

import (
	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

// Refusal is an error meant for the player who caused it: whole sentences that
// name the cause and say what to do next. It is shown in private, costs no turn
// and changes nothing. Any other error is logged, and shown as an apology.
type Refusal struct {
	say func(*message.Printer) string
}

// Refuse returns a [*Refusal] in markdown. Pass anything that a player typed
// through [Quote].
func Refuse(format string, args ...any) error {
	return &Refusal{say: func(p *message.Printer) string { return p.Sprintf(format, args...) }}
}

// Text prints the refusal in the printer's language.
func (r *Refusal) Text(p *message.Printer) string { return r.say(p) }

// Error prints the refusal in English.
func (r *Refusal) Error() string { return r.Text(locale.English.Printer()) }

// Quote returns typed text as short inline code, in which no markdown, mention
// or link takes effect.
func Quote(typed string) string { return markup.Code(markup.Clip(typed, 40)) }
