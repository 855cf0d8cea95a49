package commands

import (
	"fmt"

	"github.com/parlor/parlor/internal/chat"
)

// features lists everything that the bot answers to.
func (r *router) features() []feature {
	return []feature{
		r.hubFeature(),
		r.gamesFeature(),
		r.invitationFeature(),
		r.pressFeature(),
		r.moveFeature(),
		r.boardFeature(),
		r.resignFeature(),
		r.drawFeature(),
		r.versusFeature(),
		r.reviewFeature(),
		r.dailyFeature(),
		r.queueFeature(),
		r.tournamentFeature(),
		r.seasonFeature(),
		r.spectateFeature(),
		r.statsFeature(),
		r.leaderboardFeature(),
		r.historyFeature(),
		r.profileFeature(),
		r.privacyFeature(),
		r.settingsFeature(),
		r.helpFeature(),
	}
}

// feature is some slash commands, and the controls on their messages by verb.
type feature struct {
	commands []command
	controls map[string]handler
}

// command is a slash command. Its handlers also get its subcommands.
type command struct {
	chat.Command
	run, suggest handler
}

// mount fills the table of routes, and returns the commands to register.
func (r *router) mount(features []feature) ([]chat.Command, error) {
	r.commands, r.controls = make(map[string]command), make(map[string]handler)
	var declared []chat.Command
	for _, f := range features {
		for _, c := range f.commands {
			if _, taken := r.commands[c.Key()]; taken {
				return nil, fmt.Errorf("the command /%s is declared twice: give the game another id", c.Name)
			}
			r.commands[c.Key()] = c
			declared = append(declared, c.Command)
		}
		for verb, h := range f.controls {
			if _, taken := r.controls[verb]; taken {
				return nil, fmt.Errorf("the control %q is declared twice", verb)
			}
			r.controls[verb] = h
		}
	}
	return declared, nil
}
