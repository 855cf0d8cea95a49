package playground

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (p *Person) canAct(c *Channel) error {
	switch {
	case c == nil || c.deleted:
		return errors.New("the channel is gone")
	case p.bot || !c.shows(p):
		return fmt.Errorf("%s cannot see this channel", p.name)
	case c.locked:
		return errors.New("the thread is locked")
	}
	return nil
}

func (p *Person) canType(c *Channel) error {
	if err := p.canAct(c); err != nil {
		return err
	}
	if c.kind == forumChannel || !c.permissions(p).has(c.sendPermission()) {
		return fmt.Errorf("%s cannot send messages in this channel", p.name)
	}
	return nil
}

// Say posts an ordinary message. The bot is not told: it has no message intent.
func (p *Person) Say(c *Channel, text string) (Message, error) {
	s := p.s
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := p.canType(c); err != nil {
		return Message{}, err
	}
	if text = strings.TrimSpace(text); text == "" || units(text) > 2000 {
		return Message{}, errors.New("a message has 1 to 2000 characters")
	}
	m := &Message{ID: s.newID(), ChannelID: c.ID, AuthorID: p.ID, Content: text, Created: s.opts.Now()}
	m.Mentioned = (&draft{request: &request{}, channel: c, rights: c.permissions(p)}).mentioned(text)
	c.setArchived(false)
	c.notify(m)
	c.store(m)
	return *m, nil
}

// Click presses a button of the message as it is now. See Message.Control for
// the ways to name one.
func (p *Person) Click(m Message, button string) (*Action, error) {
	return p.use(m, false, button, nil)
}

// Pick chooses from a menu of the message as it is now, or from its first menu
// if none is named. A value may be an item's label, or a name.
func (p *Person) Pick(m Message, menu string, values ...string) (*Action, error) {
	return p.use(m, false, menu, orEmpty(values))
}

// ClickStale uses a control of this very snapshot, as a client does that has
// not yet seen a later edit or deletion. Values are for a menu.
func (p *Person) ClickStale(m Message, control string, values ...string) (*Action, error) {
	return p.use(m, true, control, values)
}

// use takes nil values for a button.
func (p *Person) use(m Message, stale bool, name string, values []string) (*Action, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	c, now, err := p.locate(m)
	switch {
	case err != nil:
		return nil, err
	case now == nil && !stale:
		return nil, errors.New("the message is gone")
	case !stale:
		m = *now
	}
	if name == "" {
		controls := m.Controls()
		if i := slices.IndexFunc(controls, func(c Control) bool { return c.Type.isMenu() }); i >= 0 {
			name = controls[i].CustomID
		}
	}
	control, ok := m.Control(name)
	switch {
	case !ok:
		return nil, fmt.Errorf("the message has no control %q:\n%v", name, m)
	case control.Disabled || control.URL != "":
		return nil, fmt.Errorf("the control %q is disabled or a link:\n%v", name, m)
	case control.Type.isMenu() != (values != nil):
		return nil, fmt.Errorf("%q: a button is clicked, and a menu is picked from", name)
	}
	data := interactionData{CustomID: control.CustomID, ComponentType: control.Type}
	if values != nil {
		found := resolver{channel: c, person: p}
		if data.Values, err = control.read(values, &found); err != nil {
			return nil, err
		}
		data.Resolved = found.resolved
	}
	return p.sendComponent(c, cmp.Or(now, &m), data), nil
}

// locate finds the channel of a message that p may use, and the message's
// present version unless it is gone.
func (p *Person) locate(m Message) (*Channel, *Message, error) {
	c := p.s.channels[m.ChannelID]
	if err := p.canAct(c); err != nil {
		return nil, nil, err
	}
	now := c.find(m.ID)
	if known := cmp.Or(now, &m); known.Private && known.UserID != p.ID {
		return nil, nil, fmt.Errorf("%s cannot see someone else's private message", p.name)
	}
	if !c.hasBot() && cmp.Or(now, &m).Installer == "" {
		return nil, nil, errors.New("the bot has left this server")
	}
	return c, now, nil
}

func (p *Person) sendComponent(c *Channel, m *Message, data interactionData) *Action {
	a := p.newAction(c, componentKind, "the click on "+data.CustomID)
	a.grant.sourcePlain = !m.Framed()
	return p.s.dispatch(a, a.envelope(data, m))
}

// read turns what was picked from a menu into its values.
func (c Control) read(picked []string, found *resolver) ([]string, error) {
	if least, most := c.picks(); len(picked) < least || len(picked) > most {
		return nil, fmt.Errorf("the menu takes %d to %d picks, not %d", least, most, len(picked))
	}
	var items []Choice
	for _, item := range c.Items {
		items = append(items, Choice{item.Label, item.Value})
	}
	kinds := map[ControlType]optionKind{UserMenu: userOption, RoleMenu: roleOption, MentionableMenu: mentionableOption, ChannelMenu: channelOption}
	values := []string{}
	for _, text := range picked {
		var value string
		var err error
		if c.Type == StringMenu {
			value, err = choose(items, text)
		} else {
			value, err = found.find(kinds[c.Type], c.ChannelTypes, text)
		}
		if err != nil {
			return nil, err
		}
		if slices.Contains(values, value) {
			return nil, fmt.Errorf("%q is picked twice", text)
		}
		values = append(values, value)
	}
	return values, nil
}

// Submit fills in the form that an action of this person opened, a value for
// each field in order. Fields beyond the values keep what they start with.
func (p *Person) Submit(opened *Action, values ...string) (*Action, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	c, form := opened.grant.channel, opened.answer.Form
	switch {
	case opened.answer.Type != OpenForm || opened.grant.person != p:
		return nil, fmt.Errorf("%s opened no form for %s", opened.what, p.name)
	case len(values) > len(form.Rows):
		return nil, fmt.Errorf("the form has %d fields, not %d", len(form.Rows), len(values))
	}
	if err := p.canAct(c); err != nil {
		return nil, err
	}
	data := interactionData{CustomID: form.CustomID}
	for i, row := range form.Rows {
		field := row.Controls[0]
		if i < len(values) {
			field.Value = values[i]
		}
		least, most := max(1, valueOr(field.MinLength, 0)), valueOr(field.MaxLength, 4000)
		if n := units(field.Value); (n > 0 || valueOr(field.Required, true)) && (n < least || n > most) {
			return nil, fmt.Errorf("%s takes %d to %d characters", field.Label, least, most)
		}
		input := object{"type": TextInput, "id": 2*i + 2, "custom_id": field.CustomID, "value": field.Value}
		around := object{"type": row.Type, "id": 2*i + 1}
		if row.Type == Label {
			around["component"] = input
		} else {
			around["components"] = []object{input}
		}
		data.Components = append(data.Components, around)
	}
	a := p.newAction(c, submitKind, "the form "+form.CustomID)
	return p.s.dispatch(a, a.envelope(data, cmp.Or(c.find(opened.grant.source), opened.message))), nil
}

// Forge sends a click on the message with any custom id, or a pick if there
// are values, as a modified client could.
func (p *Person) Forge(m Message, customID string, values ...string) (*Action, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	c, now, err := p.locate(m)
	if err != nil {
		return nil, err
	}
	data := interactionData{CustomID: customID, ComponentType: Button}
	if len(values) > 0 {
		data.ComponentType, data.Values = StringMenu, values
	}
	return p.sendComponent(c, cmp.Or(now, &m), data), nil
}

// Raw sends a command interaction in which the fields of a JSON object replace
// those of the payload: `{"type":3,"data":{"custom_id":7}}`.
func (p *Person) Raw(c *Channel, fields string) (*Action, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	if err := p.canAct(c); err != nil {
		return nil, err
	}
	a := p.newAction(c, commandKind, "a raw interaction")
	var payload map[string]json.RawMessage
	for _, layer := range [][]byte{a.envelope(interactionData{}, nil), []byte(fields)} {
		if err := json.Unmarshal(layer, &payload); err != nil {
			return nil, fmt.Errorf("read the raw fields: %w", err)
		}
	}
	_ = json.Unmarshal(payload["type"], &a.grant.kind) // a type that is no number is answered as a command
	a.focused = stringOption
	return p.s.dispatch(a, encode(payload)), nil
}
