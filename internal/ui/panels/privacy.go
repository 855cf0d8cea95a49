package panels

import (
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/ui/control"
)

// The verbs of /privacy. Each is about whoever clicks, and names nobody.
const (
	PrivacyVerb = "privacy"
	ExportVerb  = "privacy-export"
	// ReadVerb shows the page of the export in its first argument.
	ReadVerb = "privacy-read"
	// AskEraseVerb asks, and EraseVerb is the answer yes.
	AskEraseVerb = "privacy-ask"
	EraseVerb    = "privacy-delete"
)

// Privacy is the page from which a person exports or deletes their data.
func (p Panels) Privacy() chat.Message {
	const day = 24 * time.Hour
	return page([]string{
		p.Sprintf("### 🔒 Your data"),
		p.Sprintf("When you play I store your Discord id and names, your moves and votes, your stats and your `/profile`. I also keep your place in a queue, your tournament entries, and your standings and titles. I cannot read your messages."),
		p.Sprintf("-# A finished match is deleted after %d days, and a server's data %d days after it removes me.",
			int(match.KeepFinished/day), int(privacy.KeepDeparted/day)),
		p.links(),
	},
		row(chat.Button{ID: control.Spell(ExportVerb), Label: p.Sprintf("Export my data"), Style: chat.Primary}),
		row(chat.Button{ID: control.Spell(AskEraseVerb), Label: p.Sprintf("Delete my data"), Style: chat.Danger}),
	)
}

// ExportFile is the message that carries an export.
func (p Panels) ExportFile(file chat.File) chat.Message {
	return chat.Message{
		Private: true, Files: []chat.File{file},
		Content: p.Sprintf("Here is all that I store about you, in every server. Matches under way are listed without their positions."),
	}
}

// ExportPage shows an export as text, where the bot may not attach a file.
func (p Panels) ExportPage(text privacy.Page) chat.Message {
	turns := p.pager(text.Number, text.Of, func(number, _ string) string { return control.Spell(ReadVerb, number) })
	return page([]string{
		p.Sprintf("### 🔒 Your data · %d of %d", text.Number+1, text.Of),
		"```json\n" + text.JSON + "\n```",
		p.Sprintf("-# I lack the **Attach Files** permission here. For a file, use `/privacy` in a direct message to me."),
	}, row(append([]chat.Button{p.button("Back", control.Spell(PrivacyVerb))}, turns...)...))
}

// AskErase asks before the data of someone with some open matches is deleted.
func (p Panels) AskErase(open int) chat.Message {
	text := p.Sprintf("### Delete all your data?\nYour stats, ratings, streaks, titles, names, profile and blocks go, **in every server**, and cannot be brought back. You leave every queue and tournament. Other people's matches will call you “Someone”.")
	if open > 0 {
		text += "\n" + locale.Count(p.Printer, open, "You give up the match that you have open.", "You give up the %d matches that you have open.", open)
	}
	return p.question(lastRow, text, "Delete everything", control.Spell(EraseVerb), control.Spell(PrivacyVerb))
}

// Erased says that a deletion is finished, or will be.
func (p Panels) Erased(finished bool) chat.Message {
	return chat.Message{Content: p.either(!finished,
		"✅ Your data is deleted. Messages that I posted earlier stay in their channels, where an admin can remove them. If you play again, you start afresh.",
		"Your data is being deleted, and I will finish that by myself. In a few minutes an export will show that it is gone.")}
}
