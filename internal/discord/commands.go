package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/chat"
)

// Where a command can be used, and how the application is installed.
const (
	contextGuild = 0
	contextBotDM = 1
	installGuild = 0
)

// wireCommand adds what the library predates. Left out, these two fields would
// follow the portal, where new applications can be installed by users too.
type wireCommand struct {
	discordgo.ApplicationCommand
	Contexts         []int `json:"contexts"`
	IntegrationTypes []int `json:"integration_types"`
}

// Register replaces all of the application's global commands in one call.
func (c *Client) Register(ctx context.Context, commands []chat.Command) error {
	if err := checkCommands(commands); err != nil {
		return err
	}
	list := make([]wireCommand, len(commands))
	for i, command := range commands {
		options, err := encodeOptions(command)
		if err != nil {
			return fmt.Errorf("/%s: %w", command.Name, err)
		}
		list[i] = wireCommand{
			ApplicationCommand: discordgo.ApplicationCommand{
				Type: discordgo.ChatApplicationCommand, Name: command.Name, Description: command.Description, Options: options,
			},
			Contexts: []int{contextGuild, contextBotDM}, IntegrationTypes: []int{installGuild},
		}
		if command.GuildOnly {
			list[i].Contexts = []int{contextGuild}
		}
		if command.Needs != 0 {
			list[i].DefaultMemberPermissions = new(int64(command.Needs))
		}
	}
	body, err := jsonPayload(list)
	if err != nil {
		return fmt.Errorf("register: %w", err)
	}
	_, err = c.do(ctx, &request{route: "register", method: http.MethodPut, path: "/applications/" + c.appID + "/commands", body: body})
	return err
}

func encodeOptions(command chat.Command) ([]*discordgo.ApplicationCommandOption, error) {
	var out []*discordgo.ApplicationCommandOption
	for _, sub := range command.Subcommands {
		options, err := encodeOptions(sub)
		if err != nil {
			return nil, err
		}
		kind := discordgo.ApplicationCommandOptionSubCommand
		if len(sub.Subcommands) > 0 {
			kind = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		out = append(out, &discordgo.ApplicationCommandOption{Type: kind, Name: sub.Name, Description: sub.Description, Options: options})
	}
	for _, o := range command.Options {
		option, err := encodeOption(o)
		if err != nil {
			return nil, err
		}
		out = append(out, option)
	}
	return out, nil
}

func encodeOption(o chat.Option) (*discordgo.ApplicationCommandOption, error) {
	w := &discordgo.ApplicationCommandOption{Name: o.Name, Description: o.Description, Required: o.Required, Autocomplete: o.Autocomplete}
	switch o.Type {
	case "":
		w.Type = discordgo.ApplicationCommandOptionString
		if o.Max != 0 {
			w.MinLength, w.MaxLength = &o.Min, o.Max
		}
	case chat.IntegerOption:
		w.Type = discordgo.ApplicationCommandOptionInteger
		if o.Max != 0 {
			w.MinValue, w.MaxValue = new(float64(o.Min)), float64(o.Max)
		}
	case chat.BooleanOption:
		w.Type = discordgo.ApplicationCommandOptionBoolean
	case chat.UserOption:
		w.Type = discordgo.ApplicationCommandOptionUser
	case chat.ChannelOption:
		w.Type, w.ChannelTypes = discordgo.ApplicationCommandOptionChannel, messageChannels()
	default:
		return nil, invalid("the option %q is of no known type", o.Name)
	}
	if len(o.Choices) == 0 {
		return w, nil
	}
	var err error
	w.Choices, err = encodeChoices(o.Choices, o.Type == chat.IntegerOption)
	return w, err
}

func checkCommands(commands []chat.Command) error {
	var c checker
	c.count("the number of commands", len(commands), 0, chat.MaxCommands)
	var names []string
	for _, command := range commands {
		if c.err != nil {
			break
		}
		c.count("the command's total length", c.command(command, &names, 0), 0, chat.MaxCommandText)
		if c.err != nil {
			return fmt.Errorf("/%s: %w", command.Name, c.err)
		}
	}
	return c.err
}

// command returns the number of characters that count toward the total.
func (c *checker) command(command chat.Command, siblings *[]string, depth int) int {
	total := c.named(command.Name, command.Description, siblings)
	c.count("the depth of subcommands", depth, 0, 2)
	c.require(len(command.Options) == 0 || len(command.Subcommands) == 0, "options stand beside subcommands")
	c.count("the number of options", len(command.Options)+len(command.Subcommands), 0, chat.MaxOptions)
	var names []string
	for _, sub := range command.Subcommands {
		total += c.command(sub, &names, depth+1)
	}
	for i, o := range command.Options {
		total += c.named(o.Name, o.Description, &names)
		c.require(i == 0 || !o.Required || command.Options[i-1].Required, "the required option "+o.Name+" follows an optional one")
		c.require(!o.Autocomplete || len(o.Choices) == 0, o.Name+" has both choices and autocomplete")
		c.require(o.Type == "" || o.Type == chat.IntegerOption || !o.Autocomplete && len(o.Choices) == 0, o.Name+" cannot offer choices")
		c.require(o.Max == 0 || o.Min <= o.Max && (o.Type != "" || o.Min >= 0 && o.Max <= chat.MaxOptionValue), o.Name+" has impossible bounds")
		c.choices(o.Choices)
		for _, choice := range o.Choices {
			total += utf8.RuneCountInString(choice.Name + choice.Value)
		}
	}
	return total
}

func (c *checker) named(name, description string, siblings *[]string) int {
	c.length("the name "+name, name, 1, chat.MaxCommandName)
	c.length("the description of "+name, description, 1, chat.MaxDescription)
	c.require(name == strings.ToLower(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("-_'", r)
	}), "the name "+name+" is not one word in lower case")
	c.require(!slices.Contains(*siblings, name), "the name "+name+" is used twice")
	*siblings = append(*siblings, name)
	return utf8.RuneCountInString(name + description)
}
