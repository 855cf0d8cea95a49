package playground

import (
	"fmt"
	"slices"
)

// userCommand checks a command of the menu on a person, and adds it to the names there.
func (p *problems) userCommand(path string, c command, menu map[string]bool) {
	name := func(path, text string) { p.length(path, text, 1, 32) }
	name(path+".name", c.Name)
	p.localizations(path+".name_localizations", c.Names, name)
	p.unique(path+".name", "APPLICATION_COMMANDS_DUPLICATE_NAME", c.Name, menu)
	p.between("commands", len(menu), 0, 15)
	if c.Description != "" || len(c.Descriptions)+len(c.Options) > 0 {
		p.add(path, "APPLICATION_COMMAND_CONTEXT_MENU_INVALID", "Context menu commands cannot have a description or options.")
	}
}

// UseOn uses a command of the menu on a person.
func (p *Person) UseOn(c *Channel, target *Person, name string) (*Action, error) {
	return p.useOn(c, target.ID, name)
}

func (p *Person) useOn(c *Channel, target, name string) (*Action, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	if err := p.canType(c); err != nil {
		return nil, err
	}
	offered := c.offered(p)
	i := slices.IndexFunc(offered, func(cmd command) bool { return cmd.Type == userCommand && cmd.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("the menu on a person has no %q here", name)
	}
	found := resolver{channel: c, person: p}
	id, err := found.find(userOption, nil, target)
	if err != nil {
		return nil, err
	}
	data := interactionData{ID: offered[i].ID, Name: name, Type: userCommand, TargetID: id, Resolved: found.resolved}
	a := p.newAction(c, commandKind, name)
	a.grant.command = name
	return p.s.dispatch(a, a.envelope(data, nil)), nil
}
