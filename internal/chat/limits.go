package chat

import "time"

// Discord's limits on a message. Lengths are in UTF-16 units, which is what
// markup.Length counts.
const (
	MaxContent = 2000
	// MaxWeight is the markup.Weight near which clients silently cut a text off.
	MaxWeight = 200
	MaxRows   = 5
	MaxFiles  = 10
	MaxPings  = 100
	// MaxFileBytes is the size of one attachment.
	MaxFileBytes = 10 << 20
	// MaxName is the length of a username or a nickname.
	MaxName = 32
	// MaxThreadName is the length of a thread's name.
	MaxThreadName = 100
)

// Discord's limits on a framed message, in place of MaxContent and MaxRows.
const (
	// MaxFramedText is the length of all its texts together.
	MaxFramedText = 4000
	// MaxComponents bounds [Message.Components].
	MaxComponents = 40
	// MaxAlt is the length of a picture's alt text.
	MaxAlt = 1024
)

// Discord's limits on buttons and menus.
const (
	// MaxButtons is the number of buttons in a row.
	MaxButtons     = 5
	MaxButtonLabel = 80
	MaxButtonURL   = 512
	// MaxControlID is the length of the id of a button, a menu or a form.
	MaxControlID = 100
	// MaxItems is the number of items in a menu, and of picks from one.
	MaxItems = 25
	// MaxItemText is the length of an item's label, value or description.
	MaxItemText        = 100
	MaxMenuPlaceholder = 150
)

// Discord's limits on a form.
const (
	MaxFields = 5
	// MaxFormLabel is the length of a form's title, or of a field's label.
	MaxFormLabel        = 45
	MaxFieldPlaceholder = 100
	MaxFieldValue       = 4000
)

// Discord's limits on commands.
const (
	MaxCommands = 100
	// MaxCommandName and MaxDescription hold for subcommands and options too.
	MaxCommandName = 32
	MaxDescription = 100
	// MaxCommandText is the length of all of a command's names, descriptions and
	// choices, each at its longest translation.
	MaxCommandText = 8000
	MaxOptions     = 25
	// MaxOptionValue is the length of the text that an option can take.
	MaxOptionValue = 6000
	// MaxChoices is the number of an option's choices, or of suggestions.
	MaxChoices = 25
	// MaxChoiceText is the length of a choice's name or value.
	MaxChoiceText = 100
)

// Discord's time limits on an interaction.
const (
	// AnswerWithin is how long Discord waits for the first answer.
	AnswerWithin = 3 * time.Second
	// TokenLife is how long the interaction's token works.
	TokenLife = 15 * time.Minute
)
