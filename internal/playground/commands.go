package playground

import (
	"cmp"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type optionKind int

const (
	subcommandOption optionKind = iota + 1
	groupOption
	stringOption
	integerOption
	booleanOption
	userOption
	channelOption
	roleOption
	mentionableOption
	numberOption
	attachmentOption
)

// naming is what a command and an option have in common.
type naming struct {
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Options      []option          `json:"options,omitempty"`
}

type command struct {
	naming
	ID               string  `json:"id"`
	ApplicationID    string  `json:"application_id"`
	GuildID          string  `json:"guild_id,omitempty"`
	Version          string  `json:"version"`
	Type             int     `json:"type"`
	Needs            *string `json:"default_member_permissions"`
	DMPermission     *bool   `json:"dm_permission,omitempty"`
	Contexts         []int   `json:"contexts"`
	IntegrationTypes []int   `json:"integration_types,omitempty"`
	NSFW             bool    `json:"nsfw"`
	Handler          int     `json:"handler,omitempty"`
}

// The types of command. An Entry Point launches an Activity, and is never typed.
const (
	slashCommand = 1
	userCommand  = 2
	entryPoint   = 4
)

func (c command) isEntryPoint() bool { return c.Type == entryPoint }

// AddEntryPoint registers the command that Discord makes when an application's
// Activity is switched on. A list of commands must then include it.
func (s *Server) AddEntryPoint() {
	s.edit(func() {
		launch := command{naming: naming{Name: "launch", Description: "Launch an activity"}, Type: entryPoint, Handler: 2}
		launch.ID, launch.Version, launch.ApplicationID = s.newID(), s.newID(), s.Bot.ID
		s.commands[""] = append(slices.Clip(s.commands[""]), launch)
	})
}

// CommandTexts returns the descriptions and the names of choices of all global
// commands, as a client in that locale shows them.
func (s *Server) CommandTexts(locale string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var texts []string
	var gather func(naming)
	gather = func(n naming) {
		texts = append(texts, n.Description)
		for _, o := range n.Options {
			gather(o.naming)
			for _, c := range o.Choices {
				texts = append(texts, c.Name)
			}
		}
	}
	for _, c := range s.commands[""] {
		gather(c.in(locale))
	}
	return texts
}

type option struct {
	naming
	Type         optionKind   `json:"type"`
	Required     bool         `json:"required,omitempty"`
	Autocomplete bool         `json:"autocomplete,omitempty"`
	Choices      []wireChoice `json:"choices,omitempty"`
	ChannelTypes []int        `json:"channel_types,omitempty"`
	MinValue     *float64     `json:"min_value,omitempty"`
	MaxValue     *float64     `json:"max_value,omitempty"`
	MinLength    *int         `json:"min_length,omitempty"`
	MaxLength    *int         `json:"max_length,omitempty"`
}

func (o option) nests() bool { return o.Type == subcommandOption || o.Type == groupOption }

// commandScope gives the guild id in a path, or "" for the global commands.
func (s *Server) commandScope(r *request) (string, *apiError) {
	if r.http.PathValue("application_id") != s.Bot.ID {
		return "", refuse(http.StatusNotFound, 10002, "Unknown Application").because("the path does not hold the application's id")
	}
	scope := r.http.PathValue("guild_id")
	if g := s.guildOf[scope]; scope != "" && (g == nil || !g.hasBot()) {
		return "", missingAccess()
	}
	return scope, nil
}

func (s *Server) getCommands(r *request) (any, *apiError) {
	scope, err := s.commandScope(r)
	list := slices.Clone(s.commands[scope])
	if r.http.URL.Query().Get("with_localizations") != "true" {
		for i := range list {
			list[i].Names, list[i].Descriptions = nil, nil
		}
	}
	return orEmpty(list), err
}

func (s *Server) putCommands(r *request) (any, *apiError) {
	scope, err := s.commandScope(r)
	var list []command
	if err := cmp.Or(err, s.decode(r, &list)); err != nil {
		return nil, err
	}
	if err := checkCommands(list, s.opts.NoUserInstalls); err != nil {
		return nil, err
	}
	old := s.commands[scope]
	if slices.ContainsFunc(old, command.isEntryPoint) && !slices.ContainsFunc(list, command.isEntryPoint) {
		return nil, refuse(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.").
			because("the list leaves out the Entry Point command")
	}
	for i := range list {
		c := &list[i]
		c.ID, c.Type, c.ApplicationID, c.GuildID = s.newID(), cmp.Or(c.Type, slashCommand), s.Bot.ID, scope
		c.Version = c.ID
		if j := slices.IndexFunc(old, func(o command) bool { return o.Name == c.Name && o.Type == c.Type }); j >= 0 {
			c.ID = old[j].ID
		}
	}
	s.commands[scope] = list
	s.stats.Registrations++
	return list, nil
}

func checkCommands(list []command, noUserInstalls bool) *apiError {
	var p problems
	if list == nil {
		p.add("commands", "LIST_TYPE_CONVERT", "Expected a list, if only [].")
	}
	p.between("commands", len(list), 0, 100)
	names, menu := map[string]bool{}, map[string]bool{}
	for i, c := range list {
		path := strconv.Itoa(i)
		if !c.isEntryPoint() {
			p.between(path+".type", c.Type, 0, userCommand) // the stand-in has no menu on messages
		}
		if _, err := strconv.ParseUint(valueOr(c.Needs, "0"), 10, 64); err != nil {
			p.add(path+".default_member_permissions", "NUMBER_TYPE_COERCE", "%q is not a set of permissions.", *c.Needs)
		}
		for _, context := range c.Contexts {
			p.between(path+".contexts", context, inGuild, inOtherDM)
		}
		for _, install := range c.IntegrationTypes {
			p.between(path+".integration_types", install, byGuild, byUser)
			if install == byUser && noUserInstalls {
				p.add(path+".integration_types", "APPLICATION_COMMAND_INTEGRATION_TYPE_INVALID", "The application cannot be installed by users.")
			}
		}
		if c.Type == userCommand {
			p.userCommand(path, c, menu)
			continue
		}
		p.unique(path+".name", "APPLICATION_COMMANDS_DUPLICATE_NAME", c.Name, names)
		if size := p.naming(path, c.naming, 0); size > 8000 {
			p.add(path, "APPLICATION_COMMAND_TOO_LARGE", "The command has %d characters, of at most 8000.", size)
		}
	}
	return p.err()
}

// commandName leaves the length out. With it, the pattern takes a megabyte of every process.
var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)

// naming checks a command, or an option of the given kind, with all that is
// under it. It returns the characters that count toward the command's total.
func (p *problems) naming(path string, n naming, kind optionKind) int {
	name := func(path, text string) {
		if !commandName.MatchString(text) || utf8.RuneCountInString(text) > 32 || text != strings.ToLower(text) {
			p.add(path, "APPLICATION_COMMAND_INVALID_NAME", "%q is not a valid name.", text)
		}
	}
	description := func(path, text string) { p.length(path, text, 1, 100) }
	name(path+".name", n.Name)
	description(path+".description", n.Description)
	size := max(units(n.Name), p.localizations(path+".name_localizations", n.Names, name)) +
		max(units(n.Description), p.localizations(path+".description_localizations", n.Descriptions, description))

	path += ".options"
	p.between(path, len(n.Options), 0, 25)
	names := map[string]bool{}
	for i, o := range n.Options {
		at := nth(path, i)
		p.unique(at+".name", "APPLICATION_COMMAND_OPTIONS_NAME_INVALID", o.Name, names)
		fits := kind == 0 || kind == groupOption && o.Type == subcommandOption || kind == subcommandOption && !o.nests()
		if !fits || o.nests() != n.Options[0].nests() {
			p.add(at+".type", "APPLICATION_COMMAND_OPTIONS_TYPE_INVALID", "An option of type %d cannot stand here.", o.Type)
		}
		if o.Required && i > 0 && !n.Options[i-1].Required {
			p.add(at, "APPLICATION_COMMAND_OPTIONS_REQUIRED_INVALID", "Required options must come before optional ones.")
		}
		size += p.option(at, o)
	}
	return size
}

func (p *problems) option(path string, o option) int {
	p.between(path+".type", int(o.Type), int(subcommandOption), int(attachmentOption))
	p.choices(path+".choices", o.Choices, o.Type)
	p.between(path+".max_length", valueOr(o.MaxLength, 1), 1, 6000)
	p.between(path+".min_length", valueOr(o.MinLength, 0), 0, valueOr(o.MaxLength, 6000))
	numeric := o.Type == integerOption || o.Type == numberOption
	if o.Autocomplete && (len(o.Choices) > 0 || !numeric && o.Type != stringOption) {
		p.add(path+".autocomplete", "APPLICATION_COMMAND_OPTION_AUTOCOMPLETE_INVALID", "Autocomplete needs a text or number without choices.")
	}
	if !numeric && (o.MinValue != nil || o.MaxValue != nil) || o.Type != stringOption && (o.MinLength != nil || o.MaxLength != nil) {
		p.add(path, "APPLICATION_COMMAND_OPTION_BOUNDS_INVALID", "These bounds do not suit the option's type.")
	}
	size := p.naming(path, o.naming, o.Type)
	for _, c := range plainChoices(o.Choices) {
		size += units(c.Name) + units(c.Value)
	}
	return size
}

const locales = "id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko"

// localizations checks each translation, and returns the length of the longest.
func (p *problems) localizations(path string, texts map[string]string, check func(path, text string)) int {
	longest := 0
	for locale, text := range texts {
		if !slices.Contains(strings.Fields(locales), locale) {
			p.add(path, "ENUM_TYPE_COERCE", "%q is not a locale.", locale)
		}
		check(path+"."+locale, text)
		longest = max(longest, units(text))
	}
	return longest
}

func parseNumber(text string, kind optionKind) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && math.Abs(n) < 1<<53 && (kind == numberOption || n == math.Trunc(n))
}

// offered lists the commands that a client shows to p in the channel.
func (c *Channel) offered(p *Person) []command {
	list := slices.DeleteFunc(slices.Clone(c.s.commands[""]), command.isEntryPoint)
	rights := c.permissions(p)
	if c.guild != nil {
		list = append(list, c.s.commands[c.guild.ID]...)
	}
	return slices.DeleteFunc(list, func(cmd command) bool {
		needs, _ := strconv.ParseUint(valueOr(cmd.Needs, UseCommands.String()), 10, 64) // checked when registered
		return !cmd.reaches(c, p) || c.guild != nil && !rights.has(UseCommands|cmp.Or(Permissions(needs), Administrator))
	})
}
