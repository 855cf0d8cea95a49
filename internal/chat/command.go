package chat

// Command declares a slash command, or a subcommand of one. Descriptions and the
// names of choices are in English, and are translated as locale.Text when the
// command is registered.
type Command struct {
	Name, Description string
	// A command has Options or Subcommands, not both.
	Options     []Option
	Subcommands []Command
	// GuildOnly hides it in DMs, and Needs from members who lack a permission.
	GuildOnly bool
	Needs     Permissions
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
