package playground

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Args holds a command's options as a person would type them. A choice is its
// value or name; a user, channel or role is its id, name or mention.
type Args map[string]string

// Slash uses a command. The line is its name with any subcommands, and may go
// on with options: "/versus channel game:connect4 opponent:blue-team". Those in
// args are added, and are taken as they are.
func (p *Person) Slash(c *Channel, line string, args Args) (*Action, error) {
	return p.invoke(c, line, args, "")
}

// Suggest asks for autocompletion of the focused option, as typed so far.
func (p *Person) Suggest(c *Channel, line string, args Args, focused string) (*Action, error) {
	return p.invoke(c, line, args, focused)
}

type wireOption struct {
	Name    string       `json:"name"`
	Type    optionKind   `json:"type"`
	Value   any          `json:"value,omitempty"`
	Focused bool         `json:"focused,omitempty"`
	Options []wireOption `json:"options,omitempty"`
}

func (p *Person) invoke(c *Channel, line string, args Args, focused string) (*Action, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	if err := p.canType(c); err != nil {
		return nil, err
	}
	use, err := parseLine(c.offered(p), line)
	if err != nil {
		return nil, err
	}
	maps.Copy(use.args, args)
	found := resolver{channel: c, person: p}
	options, err := use.values(&found, focused)
	if err != nil {
		return nil, err
	}
	for _, level := range slices.Backward(use.path) {
		options = []wireOption{{Name: level.Name, Type: level.Type, Options: options}}
	}
	data := interactionData{ID: use.command.ID, Name: use.command.Name, Type: 1, GuildID: use.command.GuildID, Options: options, Resolved: found.resolved}
	a := p.newAction(c, commandKind, "/"+use.name)
	a.grant.command = use.name
	if focused != "" {
		a.grant.kind, a.focused = autocompleteKind, use.option(focused).Type
	}
	return p.s.dispatch(a, a.envelope(data, nil)), nil
}

// usage is a command line, taken apart.
type usage struct {
	command command
	path    []option // the group and subcommand
	name    string
	options []option
	args    Args
}

func (u *usage) option(name string) option {
	if i := slices.IndexFunc(u.options, func(o option) bool { return o.Name == name }); i >= 0 {
		return u.options[i]
	}
	return option{}
}

var optionLabel = regexp.MustCompile(`(?:^|\s)([^\s:]+):`)

func parseLine(offered []command, line string) (*usage, error) {
	rest := strings.TrimPrefix(strings.TrimSpace(line), "/")
	nextWord := func() (word string) {
		word, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
		return strings.ToLower(word)
	}
	u := &usage{name: nextWord(), args: Args{}}
	i := slices.IndexFunc(offered, func(c command) bool { return c.Name == u.name && c.Type != userCommand })
	if i < 0 {
		return nil, fmt.Errorf("there is no command /%s here", u.name)
	}
	u.command, u.options = offered[i], offered[i].Options
	for len(u.options) > 0 && u.options[0].nests() {
		sub := u.option(nextWord())
		if sub.Name == "" {
			return nil, fmt.Errorf("/%s goes on with one of: %s", u.name, optionNames(u.options))
		}
		u.path, u.name, u.options = append(u.path, sub), u.name+" "+sub.Name, sub.Options
	}

	// A value runs up to the next option's label, so it may hold spaces and colons.
	end := len(rest)
	for _, at := range slices.Backward(optionLabel.FindAllStringSubmatchIndex(rest, -1)) {
		if name := strings.ToLower(rest[at[2]:at[3]]); u.option(name).Name != "" {
			if value := strings.TrimSpace(rest[at[1]:end]); value != "" {
				u.args[name] = cmp.Or(u.args[name], value)
			}
			end = at[0]
		}
	}
	// As in Discord's client, text with no label goes to the first required option.
	if bare := strings.TrimSpace(rest[:end]); bare != "" {
		i := slices.IndexFunc(u.options, func(o option) bool { return o.Required && u.args[o.Name] == "" })
		if i < 0 {
			return nil, fmt.Errorf("%q is not an option of /%s, which takes: %s", bare, u.name, optionNames(u.options))
		}
		u.args[u.options[i].Name] = bare
	}
	return u, nil
}

func optionNames(options []option) string {
	var names []string
	for _, o := range options {
		names = append(names, o.Name)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// values gives the options their types. While one is focused it stays text,
// and the others may be missing or wrong.
func (u *usage) values(found *resolver, focused string) ([]wireOption, error) {
	for name := range u.args {
		if u.option(name).Name == "" {
			return nil, fmt.Errorf("/%s has no option %q, only: %s", u.name, name, optionNames(u.options))
		}
	}
	if focused != "" && !u.option(focused).Autocomplete {
		return nil, fmt.Errorf("option %q of /%s has no autocomplete", focused, u.name)
	}
	var values []wireOption
	for _, o := range u.options {
		text := u.args[o.Name]
		switch {
		case o.Name == focused:
			values = append(values, wireOption{Name: o.Name, Type: o.Type, Value: text, Focused: true})
		case text != "":
			value, err := o.read(text, found)
			if err == nil {
				values = append(values, wireOption{Name: o.Name, Type: o.Type, Value: value})
			} else if focused == "" {
				return nil, fmt.Errorf("%s: %w", o.Name, err)
			}
		case o.Required && focused == "":
			return nil, fmt.Errorf("/%s needs the option %s", u.name, o.Name)
		}
	}
	return values, nil
}

// read turns typed text into the option's JSON value.
func (o option) read(text string, found *resolver) (any, error) {
	if len(o.Choices) > 0 {
		var err error
		if text, err = choose(plainChoices(o.Choices), text); err != nil {
			return nil, err
		}
	}
	switch o.Type {
	case stringOption:
		if least, most := valueOr(o.MinLength, 0), valueOr(o.MaxLength, 6000); units(text) < least || units(text) > most {
			return nil, fmt.Errorf("it takes %d to %d characters", least, most)
		}
		return text, nil
	case integerOption, numberOption:
		n, ok := parseNumber(text, o.Type)
		if !ok {
			return nil, fmt.Errorf("%q is not a number that it takes", text)
		}
		if least, most := valueOr(o.MinValue, math.Inf(-1)), valueOr(o.MaxValue, math.Inf(1)); n < least || n > most {
			return nil, fmt.Errorf("it takes a number from %v to %v", least, most)
		}
		return n, nil
	case booleanOption:
		yes, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			return nil, fmt.Errorf("%q is neither True nor False", text)
		}
		return yes, nil
	}
	return found.find(o.Type, o.ChannelTypes, text)
}

// choose gives the value of the choice that text names.
func choose(choices []Choice, text string) (string, error) {
	if slices.ContainsFunc(choices, func(c Choice) bool { return c.Value == text }) {
		return text, nil
	}
	var values []string
	for _, c := range choices {
		if strings.EqualFold(c.Name, text) || strings.EqualFold(c.Value, text) {
			return c.Value, nil
		}
		values = append(values, c.Value)
	}
	return "", fmt.Errorf("%q is not one of: %s", text, strings.Join(values, ", "))
}
