package discord

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

// The types of Parlor's commands.
const (
	slashCommand = 1
	userCommand  = 2
)

// maxUserCommands is how many commands the menu on a person takes from one application.
const maxUserCommands = 15

// wireCommand is a command as it is sent, and as much of a registered one as can
// differ. Empty fields are left out, so that equal commands encode alike.
type wireCommand struct {
	wireOption
	Names map[discordgo.Locale]string `json:"name_localizations,omitempty"`
	Needs string                      `json:"default_member_permissions,omitempty"`
	// Left out, these would follow the portal, even for commands that need a server.
	Contexts         []int `json:"contexts"`
	IntegrationTypes []int `json:"integration_types"`
}

// wireOption declares an option or a subcommand.
type wireOption struct {
	Type         discordgo.ApplicationCommandOptionType      `json:"type"`
	Name         string                                      `json:"name"`
	Description  string                                      `json:"description,omitempty"`
	Descriptions map[discordgo.Locale]string                 `json:"description_localizations,omitempty"`
	Options      []wireOption                                `json:"options,omitempty"`
	Required     bool                                        `json:"required,omitempty"`
	Autocomplete bool                                        `json:"autocomplete,omitempty"`
	Choices      []*discordgo.ApplicationCommandOptionChoice `json:"choices,omitempty"`
	ChannelTypes []discordgo.ChannelType                     `json:"channel_types,omitempty"`
	MinValue     *float64                                    `json:"min_value,omitempty"`
	MaxValue     *float64                                    `json:"max_value,omitempty"`
	MinLength    int                                         `json:"min_length,omitempty"`
	MaxLength    int                                         `json:"max_length,omitempty"`
}

// length counts what Discord counts toward a command's total.
func (w wireOption) length() int {
	longest := func(text string, translations map[discordgo.Locale]string) int {
		n := utf8.RuneCountInString(text)
		for _, translation := range translations {
			n = max(n, utf8.RuneCountInString(translation))
		}
		return n
	}
	total := longest(w.Name, nil) + longest(w.Description, w.Descriptions)
	for _, o := range w.Options {
		total += o.length()
	}
	for _, c := range w.Choices {
		total += longest(c.Name, c.NameLocalizations) + longest(fmt.Sprint(c.Value), nil)
	}
	return total
}

// translator holds a printer for each of Discord's locales that is not shown English.
type translator map[discordgo.Locale]*message.Printer

func newTranslator() translator {
	// The library predates the last two.
	served := map[*locale.Language][]discordgo.Locale{}
	for _, name := range append(slices.Collect(maps.Keys(discordgo.Locales)), "id", "es-419") {
		if l := locale.Find(string(name)); l != locale.English {
			served[l] = append(served[l], name)
		}
	}
	var (
		t       = translator{}
		mu      sync.Mutex
		loading sync.WaitGroup
	)
	for l, names := range served {
		loading.Go(func() {
			printer := l.BorrowPrinter()
			mu.Lock()
			defer mu.Unlock()
			for _, name := range names {
				t[name] = printer
			}
		})
	}
	loading.Wait()
	return t
}

// translate returns the text in each locale in which it is not as in English.
func (t translator) translate(english string, limit int) map[discordgo.Locale]string {
	translations := map[discordgo.Locale]string{}
	for name, printer := range t {
		if text := locale.Text(english).In(printer); text != english && !isBlank(text) {
			translations[name] = markup.Clip(text, limit)
		}
	}
	return translations
}

// encodeCommands offers the commands to those who install the application on their
// accounts only if byUsers is set, since Discord refuses that unless the portal allows it.
func (t translator) encodeCommands(commands []chat.Command, byUsers bool) ([]wireCommand, error) {
	var c checker
	c.count("the number of commands", len(commands), 0, chat.MaxCommands)
	if c.err != nil {
		return nil, c.err
	}
	list := make([]wireCommand, len(commands))
	var names, menu []string
	for i, command := range commands {
		if command.OnUser {
			c.userCommand(command, &menu)
		} else {
			c.command(command, &names, 0)
		}
		w, err := t.encodeCommand(command)
		c.count("the command's total length", w.length(), 0, chat.MaxCommandText)
		if err := cmp.Or(c.err, err); err != nil {
			return nil, fmt.Errorf("/%s: %w", command.Name, err)
		}
		w.Type = slashCommand
		list[i] = wireCommand{wireOption: w, Contexts: []int{contextGuild, contextBotDM}, IntegrationTypes: []int{installGuild}}
		if command.OnUser {
			list[i].Type, list[i].Names = userCommand, t.translate(command.Name, chat.MaxCommandName)
		}
		if command.GuildOnly {
			list[i].Contexts = []int{contextGuild}
		} else if byUsers {
			list[i].Contexts, list[i].IntegrationTypes = []int{contextGuild, contextBotDM, contextOtherDM}, []int{installGuild, installUser}
		}
		if command.Needs != 0 {
			list[i].Needs = strconv.FormatUint(uint64(command.Needs), 10)
		}
	}
	return list, nil
}

// encodeCommand encodes a command as a subcommand, or as a group of them.
func (t translator) encodeCommand(command chat.Command) (wireOption, error) {
	w := wireOption{
		Type: discordgo.ApplicationCommandOptionSubCommand, Name: command.Name,
		Description: command.Description, Descriptions: t.translate(command.Description, chat.MaxDescription),
	}
	for _, sub := range command.Subcommands {
		option, err := t.encodeCommand(sub)
		if err != nil {
			return w, err
		}
		w.Type, w.Options = discordgo.ApplicationCommandOptionSubCommandGroup, append(w.Options, option)
	}
	for _, o := range command.Options {
		option, err := t.encodeOption(o)
		if err != nil {
			return w, err
		}
		w.Options = append(w.Options, option)
	}
	return w, nil
}

func (t translator) encodeOption(o chat.Option) (wireOption, error) {
	w := wireOption{
		Name: o.Name, Description: o.Description, Descriptions: t.translate(o.Description, chat.MaxDescription),
		Required: o.Required, Autocomplete: o.Autocomplete,
	}
	switch o.Type {
	case "":
		w.Type = discordgo.ApplicationCommandOptionString
		if o.Max != 0 {
			w.MinLength, w.MaxLength = o.Min, o.Max
		}
	case chat.IntegerOption:
		w.Type = discordgo.ApplicationCommandOptionInteger
		if o.Max != 0 {
			w.MinValue, w.MaxValue = new(float64(o.Min)), new(float64(o.Max))
		}
	case chat.BooleanOption:
		w.Type = discordgo.ApplicationCommandOptionBoolean
	case chat.UserOption:
		w.Type = discordgo.ApplicationCommandOptionUser
	case chat.ChannelOption:
		w.Type, w.ChannelTypes = discordgo.ApplicationCommandOptionChannel, messageChannels()
	default:
		return w, invalid("the option %q is of no known type", o.Name)
	}
	var err error
	w.Choices, err = encodeChoices(o.Choices, o.Type == chat.IntegerOption)
	for _, choice := range w.Choices {
		// Help pages spell a choice by its value, so that stays in sight.
		suffix := ""
		if choice.Value == choice.Name {
			suffix = " (" + choice.Name + ")"
		}
		choice.NameLocalizations = t.translate(choice.Name, chat.MaxChoiceText)
		for name, text := range choice.NameLocalizations {
			choice.NameLocalizations[name] = markup.Clip(text+suffix, chat.MaxChoiceText)
		}
	}
	return w, err
}

func (c *checker) command(command chat.Command, siblings *[]string, depth int) {
	c.named(command.Name, command.Description, siblings)
	c.count("the depth of subcommands", depth, 0, 2)
	c.require(len(command.Options) == 0 || len(command.Subcommands) == 0, "options stand beside subcommands")
	c.count("the number of options", len(command.Options)+len(command.Subcommands), 0, chat.MaxOptions)
	var names []string
	for _, sub := range command.Subcommands {
		c.command(sub, &names, depth+1)
	}
	for i, o := range command.Options {
		c.named(o.Name, o.Description, &names)
		c.require(i == 0 || !o.Required || command.Options[i-1].Required, "the required option "+o.Name+" follows an optional one")
		c.require(!o.Autocomplete || len(o.Choices) == 0, o.Name+" has both choices and autocomplete")
		c.require(o.Type == "" || o.Type == chat.IntegerOption || !o.Autocomplete && len(o.Choices) == 0, o.Name+" cannot offer choices")
		c.require(o.Max == 0 || o.Min <= o.Max && (o.Type != "" || o.Min >= 0 && o.Max <= chat.MaxOptionValue), o.Name+" has impossible bounds")
		c.choices(o.Choices)
	}
}

func (c *checker) userCommand(command chat.Command, siblings *[]string) {
	c.length("the name "+command.Name, command.Name, 1, chat.MaxCommandName)
	c.require(command.Description == "" && len(command.Options)+len(command.Subcommands) == 0, "a command on a person has a description or options")
	c.require(!slices.Contains(*siblings, command.Name), "the name "+command.Name+" is used twice")
	*siblings = append(*siblings, command.Name)
	c.count("the number of commands on a person", len(*siblings), 0, maxUserCommands)
}

func (c *checker) named(name, description string, siblings *[]string) {
	c.length("the name "+name, name, 1, chat.MaxCommandName)
	c.length("the description of "+name, description, 1, chat.MaxDescription)
	c.require(name == strings.ToLower(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("-_'", r)
	}), "the name "+name+" is not one word in lower case")
	c.require(!slices.Contains(*siblings, name), "the name "+name+" is used twice")
	*siblings = append(*siblings, name)
}
