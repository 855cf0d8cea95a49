package discord

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// Requests are checked before they are sent because a refused callback can use
// up an interaction's only answer, leaving no way to apologise.

// checker keeps the first fault that it finds. A fault names a place and a
// limit but never quotes text, which may be someone's secret code.
type checker struct{ err error }

func (c *checker) require(ok bool, fault string) {
	if !ok && c.err == nil {
		c.err = invalid("%s", fault)
	}
}

func (c *checker) count(what string, n, least, most int) {
	if (n < least || n > most) && c.err == nil {
		c.err = invalid("%s is %d, and must be %d to %d", what, n, least, most)
	}
}

// length takes blank text for none, since Discord trims it.
func (c *checker) length(what, text string, least, most int) {
	n := markup.Length(text)
	if least > 0 && isBlank(text) {
		n = 0
	}
	if n < least || n > most {
		c.count("the length of "+what, n, least, most)
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// isID says whether s is a snowflake, and so safe in a path.
func isID(s string) bool {
	return s != "" && len(s) <= 20 && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// isPlain says whether s can stand unescaped as one segment of a path.
func isPlain(s, punctuation string) bool {
	return strings.Trim(s, ".") != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(punctuation, r)
	})
}

func isToken(s string) bool { return isPlain(s, "-_.~=+:") }

func checkIDs(ids ...string) error {
	for _, id := range ids {
		if !isID(id) {
			return invalid("a Discord id is empty or not a number")
		}
	}
	return nil
}

func checkToken(token string) error {
	if !isToken(token) {
		return invalid("the interaction token is empty or malformed")
	}
	return nil
}

func checkResponse(ix *chat.Interaction, r chat.Response) error {
	var c checker
	c.require(isID(ix.ID) && isToken(ix.Token), "the interaction's id or token is malformed")
	c.require((ix.Kind == chat.KindAutocomplete) == (r.Kind == chat.Suggest), "suggestions answer autocomplete, and nothing else does")
	updatable := ix.Kind == chat.KindClick || ix.Kind == chat.KindSubmit && ix.MessageID != ""
	switch r.Kind {
	case chat.Reply:
		c.message(r.Message)
	case chat.Update:
		c.require(updatable, "there is no message to update")
		c.message(r.Message)
	case chat.DeferReply:
	case chat.DeferUpdate:
		c.require(updatable, "there is no message to update")
	case chat.OpenForm:
		c.require(ix.Kind != chat.KindSubmit, "a form cannot answer a form")
		c.form(r.Form)
	case chat.Suggest:
		c.choices(r.Choices)
	default:
		c.require(false, "the response is of no known kind")
	}
	return c.err
}

func checkMessage(m chat.Message) error {
	var c checker
	c.message(m)
	return c.err
}

func (c *checker) message(m chat.Message) {
	c.require(!isEmpty(m), "the message is empty")
	if m.Accent == "" {
		c.require(len(m.Sections) == 0 && m.Caption == "" && m.Footer == "", "only a framed message has sections, a caption or a footer")
		c.length("the content", m.Content, 0, chat.MaxContent)
		c.count("the number of rows", len(m.Rows), 0, chat.MaxRows)
	} else {
		c.frame(m)
	}
	files := allFiles(m)
	c.count("the number of files", len(files), 0, chat.MaxFiles)
	c.count("the number of pings", len(m.Ping), 0, chat.MaxPings)
	for _, id := range m.Ping {
		c.require(isID(id), "a ping is not a user's id")
	}
	c.count("the number of pinged roles", len(m.PingRoles), 0, chat.MaxPings)
	for _, id := range m.PingRoles {
		c.require(isID(id), "a ping is not a role's id")
	}
	for _, f := range files {
		c.require(isPlain(f.Name, "-_."), "a file's name is not plain ASCII")
		c.length("a picture's alt text", f.Alt, 0, chat.MaxAlt)
	}
	ids := make([]string, 0, chat.MaxRows*chat.MaxButtons)
	control := func(id string) {
		c.length("a control's id", id, 1, chat.MaxControlID)
		c.require(!slices.Contains(ids, id), "two controls share an id")
		ids = append(ids, id)
	}
	rows := slices.Clip(m.Rows)
	for _, s := range m.Sections {
		if s.Button != nil {
			rows = append(rows, chat.Row{Buttons: []chat.Button{*s.Button}})
		}
	}
	for _, r := range rows {
		if r.Menu != nil {
			c.require(len(r.Buttons) == 0, "a menu shares its row")
			control(r.Menu.ID)
			c.menu(r.Menu)
			continue
		}
		c.count("the number of buttons in a row", len(r.Buttons), 1, chat.MaxButtons)
		for _, b := range r.Buttons {
			if b.URL == "" {
				control(b.ID)
			} else {
				c.link(b)
			}
			c.length("a button's label", b.Label, 0, chat.MaxButtonLabel)
			c.emoji(b.Emoji)
		}
	}
}

func isEmpty(m chat.Message) bool {
	return isBlank(m.Content) && isBlank(m.Caption) && len(m.Sections)+len(m.Rows)+len(m.Files) == 0
}

func (c *checker) frame(m chat.Message) {
	c.require(accentColors[m.Accent] != 0, "the accent is of no known kind")
	c.count("the number of components", m.Components(), 0, chat.MaxComponents)
	for _, s := range m.Sections {
		c.require(!isBlank(s.Text), "a section has no text")
		c.require(s.Button == nil || s.Thumbnail == nil, "a section has both a button and a thumbnail")
		c.require(s.Thumbnail == nil || s.Thumbnail.IsPicture(), "a thumbnail is not a picture")
	}
	c.count("the length of all texts", m.TextLength(), 0, chat.MaxFramedText)
}

func (c *checker) link(b chat.Button) {
	c.require(b.ID == "", "a link button has an id")
	c.require(strings.HasPrefix(b.URL, "https://") || strings.HasPrefix(b.URL, "http://"), "a button's link is not a web address")
	c.length("a button's link", b.URL, 1, chat.MaxButtonURL)
}

func (c *checker) emoji(s string) {
	_, _, uploaded := markup.ParseCustom(s)
	c.require(s == "" || uploaded || markup.IsEmoji(s), "a control's emoji is not a Unicode emoji or an uploaded one")
}

func (c *checker) menu(m *chat.Menu) {
	c.length("a menu's placeholder", m.Placeholder, 0, chat.MaxMenuPlaceholder)
	c.count("the number of picked items", len(m.Picked), 0, min(max(m.Many, 1), chat.MaxItems))
	if m.Kind != "" {
		c.require(menuTypes[m.Kind] != 0, "a menu is of no known kind")
		for _, id := range m.Picked {
			c.require(isID(id), "a menu's pick is not an id")
		}
		return
	}
	c.count("the number of items in a menu", len(m.Items), 1, chat.MaxItems)
	for i, item := range m.Items {
		c.length("an item's value", item.Value, 1, chat.MaxItemText)
		c.length("an item's label", item.Label, 1, chat.MaxItemText)
		c.length("an item's description", item.Description, 0, chat.MaxItemText)
		c.emoji(item.Emoji)
		c.require(!slices.ContainsFunc(m.Items[:i], func(o chat.Item) bool { return o.Value == item.Value }), "two items share a value")
	}
}

func (c *checker) form(f chat.Form) {
	c.length("a form's id", f.ID, 1, chat.MaxControlID)
	c.length("a form's title", f.Title, 1, chat.MaxFormLabel)
	c.count("the number of fields", len(f.Fields), 1, chat.MaxFields)
	for _, field := range f.Fields {
		c.length("a field's label", field.Label, 1, chat.MaxFormLabel)
		c.length("a field's placeholder", field.Placeholder, 0, chat.MaxFieldPlaceholder)
		c.count("a field's greatest length", field.MaxLength, 0, chat.MaxFieldValue)
		c.length("a field's value", field.Value, 0, longest(field))
	}
}

func longest(f chat.Field) int {
	if f.MaxLength > 0 {
		return f.MaxLength
	}
	return chat.MaxFieldValue
}

func (c *checker) choices(choices []chat.Choice) {
	c.count("the number of choices", len(choices), 0, chat.MaxChoices)
	for _, choice := range choices {
		c.length("a choice's name", choice.Name, 1, chat.MaxChoiceText)
		c.length("a choice's value", choice.Value, 0, chat.MaxChoiceText)
	}
}
