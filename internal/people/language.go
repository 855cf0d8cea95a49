package people

import (
	"context"

	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
)

// Automatic is the pick that clears a choice of language.
const Automatic = "auto"

// chooseLanguage sets a choice to a language's code, or clears it.
func chooseLanguage(choice *string, pick string) error {
	switch {
	case pick == Automatic:
		*choice = ""
	case locale.Offered(pick):
		*choice = pick
	default:
		return ErrNotOffered
	}
	return nil
}

// SetLanguage picks the language of a server's boards and posts, or [Automatic].
func SetLanguage(pick string) Change {
	return func(_ *records.Tx, s *records.Settings) error { return chooseLanguage(&s.Language, pick) }
}

// Language returns the language that a person has chosen, which is empty for most.
func (d *Directory) Language(ctx context.Context, user string) (string, error) {
	profile, err := records.ProfileKey(user).Read(ctx, d.Store)
	return profile.Language, err
}
