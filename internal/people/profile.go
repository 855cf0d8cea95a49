package people

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/people/alias"
	"github.com/parlor/parlor/internal/records"
)

// Profile is all that a person has chosen, as it holds in one server.
type Profile struct {
	records.Profile
	Blocks []records.Block
	// Name is how boards show the person, and Chosen the name that they chose.
	Name, Chosen string
	// NoNaming is the refusal of a chosen name, where none would be shown.
	NoNaming error
}

// ProfileChange is what a person asks to change. The zero value changes nothing.
type ProfileChange struct {
	// Name is as typed. An empty one, or the person's Discord name, clears it.
	Name              *string
	Display           games.Preference
	Pings, Challenges *bool
	Plain             *bool
	// Language is a language's code, or [Automatic].
	Language string
	Block    *chat.User
	// Unblock is a person's id, or a [BlockID].
	Unblock string
}

// ChangeProfile makes all of a change or none of it, and returns the profile. Only
// looking stores nothing.
func (d *Directory) ChangeProfile(ctx context.Context, guild string, user chat.User, change ProfileChange) (p Profile, err error) {
	err = records.Update(ctx, d.Store, func(tx *records.Tx) error {
		settings := records.SettingsKey(guild).Get(tx)
		chosen, err := changePreferences(tx, user.ID, change)
		if err != nil {
			return err
		}
		p = Profile{Profile: chosen, NoNaming: noNaming(guild, settings)}
		if change.Name != nil {
			if err := d.chooseName(tx, guild, user, *change.Name, p.NoNaming); err != nil {
				return err
			}
		}
		if change.Unblock != "" {
			unblock(tx, user.ID, change.Unblock)
		}
		if change.Block != nil {
			if err := block(tx, user.ID, *change.Block); err != nil {
				return err
			}
		}
		p.Blocks, p.Chosen = records.BlocksKey(user.ID).Get(tx), records.MemberKey(guild, user.ID).Get(tx).Chosen
		p.Name = Names([]records.Member{{Name: user.Name, Username: user.Username, Chosen: p.Chosen}}, settings, d.BotName)[0]
		return nil
	})
	return p, err
}

func changePreferences(tx *records.Tx, user string, change ProfileChange) (records.Profile, error) {
	key := records.ProfileKey(user)
	profile := key.Get(tx)
	if change.Display != "" {
		profile.Display = change.Display
	}
	if profile.Display == games.ShowBoth {
		profile.Display = ""
	}
	if change.Plain != nil {
		profile.Plain = *change.Plain
	}
	if change.Pings != nil {
		profile.NoPings = !*change.Pings
	}
	if change.Challenges != nil {
		profile.NoChallenges = !*change.Challenges
	}
	if change.Language != "" {
		if err := chooseLanguage(&profile.Language, change.Language); err != nil {
			return profile, err
		}
	}
	if profile == (records.Profile{}) {
		key.Delete(tx)
	} else {
		key.Put(tx, profile)
	}
	return profile, nil
}

func noNaming(guild string, settings records.Settings) error {
	switch {
	case guild == "":
		return games.Refuse("A name is chosen for each server. Use `/profile` there.")
	case settings.NoNames:
		return games.Refuse("Chosen names are switched off in this server, so boards show your Discord name.")
	}
	return nil
}

func (d *Directory) chooseName(tx *records.Tx, guild string, user chat.User, typed string, refusal error) error {
	if plain := markup.Plain(typed); plain == "" || plain == markup.Plain(user.Name) {
		clearName(tx, guild, user.ID)
		return nil
	}
	if refusal != nil {
		return refusal
	}
	name, err := alias.Tidy(typed)
	if err != nil {
		return err
	}
	member := records.Meet(tx, guild, user.ID, user.Name, user.Username)
	member.Chosen = name
	records.MemberKey(guild, user.ID).Put(tx, member)
	return alias.CheckFree(tx, guild, user.ID, name, d.BotName)
}
