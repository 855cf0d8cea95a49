package commands

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/ui/panels"
)

// profileFeature has what each person chooses for themselves. Its controls set the
// command's options.
func (r *router) profileFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "profile", Description: "Your language, name on boards, display, pings, challenges and blocks", Options: []chat.Option{
				{Name: "name", Description: "Your name on this server's boards. Your Discord name clears it", Max: maxTyped},
				{Name: "display", Description: "How pegs are shown to you (default both)", Choices: choices(games.ShowBoth, games.ShowColors, games.ShowDigits)},
				{Name: "plain", Description: "Draw your boards with standard emoji, which screen readers can name", Type: chat.BooleanOption},
				{Name: "pings", Description: "Ping you for challenges, slow turns and when your time is short", Type: chat.BooleanOption},
				{Name: "challenges", Description: "Let people challenge you by name", Type: chat.BooleanOption},
				{Name: "block", Description: "Stop one person from challenging you, in every server", Type: chat.UserOption},
				{Name: "unblock", Description: "Let a person whom you blocked challenge you again", Type: chat.UserOption},
				languageOption(),
			}},
			run: func(ctx context.Context, q *request) (reply, error) {
				return r.profile(ctx, q, q.Options, q.Options["block"]+q.Options["unblock"] != "")
			},
		}},
		controls: map[string]handler{
			panels.ProfileVerb: func(ctx context.Context, q *request) (reply, error) {
				return r.profile(ctx, q, map[string]string{q.control.Arg(0): cmp.Or(q.control.Arg(1), q.picked())}, false)
			},
			panels.BlocksVerb: func(ctx context.Context, q *request) (reply, error) {
				return r.profile(ctx, q, map[string]string{q.control.Arg(1): q.picked()}, true)
			},
			panels.NameFormVerb: r.nameForm,
		},
	}
}

// profile makes the changes that some options ask for, and shows the profile or
// its page of blocks.
func (r *router) profile(ctx context.Context, q *request, options map[string]string, showBlocks bool) (reply, error) {
	q.Options = options
	change, err := q.profileChange()
	if err != nil {
		return reply{}, err
	}
	profile, err := r.people.ChangeProfile(ctx, q.GuildID, q.User, change)
	if err == nil && change.Name != nil {
		err = r.host.Rename(ctx, q.GuildID, q.User.ID)
	}
	if err == nil && (change.Display != "" || change.Plain != nil) {
		err = r.host.Restyle(ctx, q.User.ID)
	}
	if err == nil && change.Language != "" {
		q.speak(profile.Language)
		err = r.host.FollowOwnLanguage(ctx, q.User.ID, q.Locale)
	}
	p := r.panels(q)
	page := p.Profile(profile)
	if showBlocks {
		page = p.Blocks(profile, q.control.Int(0))
	}
	if change != (people.ProfileChange{}) {
		page = p.Saved(page)
	}
	return aside(q, page), err
}

func (q *request) profileChange() (people.ProfileChange, error) {
	change := people.ProfileChange{Unblock: q.Options["unblock"], Language: q.Options["language"]}
	for option, value := range q.Options {
		switch option {
		case "name":
			change.Name = &value
		case "plain":
			change.Plain = new(value != "false")
		case "pings":
			change.Pings = new(value != "false")
		case "challenges":
			change.Challenges = new(value != "false")
		case "display":
			if _, err := q.pick(option, string(games.ShowBoth), string(games.ShowColors), string(games.ShowDigits)); err != nil {
				return change, err
			}
			change.Display = games.Preference(value)
		case "block":
			user, err := q.user(value)
			if err != nil {
				return change, err
			}
			change.Block = &user
		}
	}
	return change, nil
}

func (r *router) nameForm(ctx context.Context, q *request) (reply, error) {
	profile, err := r.people.ChangeProfile(ctx, q.GuildID, q.User, people.ProfileChange{})
	return openForm(r.panels(q).NameForm(profile)), cmp.Or(err, profile.NoNaming)
}
