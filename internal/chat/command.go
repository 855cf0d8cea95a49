package chat

import "strings"

// Command declares a slash command, or a subcommand of one. Descriptions and the
// names of choices are in English, and are translated as locale.Text when the
// command is registered.
type Command struct {
	Name, Description string
	// A command has Options or Subcommands, not both.
	Options     []Option
	Subcommands []Command
	// GuildOnly hides it outside the servers that have the bot, and Needs from
	// members who lack a permission.
	GuildOnly bool
	Needs     Permissions
	// OnUser puts it in the menu on a person instead. It then has a Name alone,
	// which may hold capitals and spaces, and is translated.
	OnUser bool
}

// onUser starts the key of a command in the menu on a person. No slash command has a colon.
const onUser = "user:"

// Key tells commands apart, since two of different types may share a name.
func (c Command) Key() string {
	if c.OnUser {
		return onUser + c.Name
	}
	return c.Name
}

// CommandKey is the Key of the command that was used.
func (ix *Interaction) CommandKey() string {
	if ix.TargetID != "" {
		return onUser + ix.Command
	}
	name, _, _ := strings.Cut(ix.Command, " ")
	return name
}

// OptionType is what an option takes. The zero value is text.
type OptionType string

// The other types. A channel option offers the channels that hold messages.
const (
	IntegerOption OptionType = "integer"
	BooleanOption OptionType = "boolean"
	UserOption    OptionType = "user"
	ChannelOption OptionType = "channel"
)

// Option declares an option of a command.
type Option struct {
	Name, Description string
	Type              OptionType
	Required          bool
	Autocomplete      bool
	Choices           []Choice
	// Min and Max, if Max is set, bound an integer or the length of a text.
	Min, Max int
}
