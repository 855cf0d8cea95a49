package playground

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

func nth(path string, i int) string { return path + "." + strconv.Itoa(i) }

func isID(text string) bool {
	_, err := strconv.ParseUint(text, 10, 64)
	return err == nil && text[0] != '0'
}

func (p *problems) message(body *messageBody) {
	p.length("content", valueOr(body.Content.value, ""), 0, 2000)
	p.length("nonce", strings.Trim(string(body.Nonce), `"`), 0, 25)
	p.embeds(body.Embeds)
	if allowed := body.AllowedMentions; allowed != nil {
		for _, kind := range allowed.Parse {
			if kind != "users" && kind != "roles" && kind != "everyone" {
				p.add("allowed_mentions.parse", "BASE_TYPE_CHOICES", "%q is not a kind of mention.", kind)
			}
		}
		p.mentionList("users", allowed.Users, allowed.Parse)
		p.mentionList("roles", allowed.Roles, allowed.Parse)
	}
}

func (p *problems) mentionList(kind string, ids, parse []string) {
	path := "allowed_mentions." + kind
	p.between(path, len(ids), 0, 100)
	if len(ids) > 0 && slices.Contains(parse, kind) {
		p.add(path, "MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE", "parse:[%q] and a list of ids exclude each other.", kind)
	}
	seen := map[string]bool{}
	for _, id := range ids {
		p.unique(path, "SET_TYPE_ALREADY_CONTAINS_VALUE", id, seen)
		if !isID(id) {
			p.add(path, "NUMBER_TYPE_COERCE", "%q is not an id.", id)
		}
	}
}

func (p *problems) embeds(embeds []Embed) {
	p.between("embeds", len(embeds), 0, 10)
	total := 0
	text := func(path, text string, least, most int) {
		text = strings.TrimSpace(text)
		p.length(path, text, least, most)
		total += units(text)
	}
	for i, e := range embeds {
		at := nth("embeds", i)
		text(at+".title", e.Title, 0, 256)
		text(at+".description", e.Description, 0, 4096)
		text(at+".footer.text", e.Footer.Text, 0, 2048)
		text(at+".author.name", e.Author.Name, 0, 256)
		p.between(at+".color", e.Color, 0, 0xFFFFFF)
		p.between(at+".fields", len(e.Fields), 0, 25)
		for j, f := range e.Fields {
			text(nth(at+".fields", j)+".name", f.Name, 1, 256)
			text(nth(at+".fields", j)+".value", f.Value, 1, 1024)
		}
		for _, link := range []string{e.URL, e.Image.URL, e.Thumbnail.URL, e.Author.URL, e.Author.IconURL, e.Footer.IconURL} {
			if link != "" && !strings.HasPrefix(link, "attachment://") {
				p.link(at+".url", link, 2048)
			}
		}
		if _, err := time.Parse(time.RFC3339, e.Timestamp); err != nil && e.Timestamp != "" {
			p.add(at+".timestamp", "DATE_TIME_TYPE_PARSE", "%q is not ISO 8601.", e.Timestamp)
		}
	}
	if total > 6000 {
		p.add("embeds", "MAX_EMBED_SIZE_EXCEEDED", "Embed size exceeds maximum size of 6000.")
	}
}

func (p *problems) link(path, link string, most int) {
	p.length(path, link, 1, most)
	if !strings.HasPrefix(link, "https://") && !strings.HasPrefix(link, "http://") {
		p.add(path, "URL_TYPE_INVALID_SCHEME", "%q is not a web address.", link)
	}
}

// maxControlBytes is about where Discord has been seen to answer 500 to
// controls that meet every stated limit.
const maxControlBytes = 10_000

// controlCheck checks the controls of one message.
type controlCheck struct {
	*problems
	ids   map[string]bool
	bytes int
}

func (p *problems) rows(rows []Row) {
	p.between("components", len(rows), 0, 5)
	check := controlCheck{problems: p, ids: map[string]bool{}}
	for i, row := range rows {
		check.controls(nth("components", i), row)
	}
	check.done()
}

func (p *controlCheck) controls(path string, row Row) {
	path = p.row(path, row, 5)
	for i, c := range row.Controls {
		p.control(nth(path, i), c, len(row.Controls) == 1)
	}
}

func (p *controlCheck) control(path string, c Control, alone bool) {
	switch {
	case c.Type == Button:
		p.button(path, c)
	case !c.Type.isMenu():
		p.add(path+".type", "UNION_TYPE_CHOICES", "A message's row cannot hold type %d.", c.Type)
	case !alone:
		p.add(path, "COMPONENT_LAYOUT_WIDTH_EXCEEDED", "A menu needs a row to itself.")
	default:
		p.menu(path, c)
	}
	if c.Type != Button || c.Style != linkStyle {
		p.customID(path, c.CustomID, p.ids)
	}
	p.bytes += len(c.CustomID) + len(c.Label)
	for _, item := range c.Items {
		p.bytes += len(item.Label) + len(item.Value) + len(item.Description)
	}
}

func (p *controlCheck) done() {
	if p.bytes > maxControlBytes {
		p.add("components", "COMPONENT_DATA_TOO_LARGE", "%d bytes of controls are more than Discord reliably takes.", p.bytes)
	}
}

// row checks the row itself, and gives the path of its controls.
func (p *problems) row(path string, row Row, most int) string {
	if row.Type != actionRow {
		p.add(path+".type", "UNION_TYPE_CHOICES", "Expected a row, not type %d.", row.Type)
	}
	path += ".components"
	p.between(path, len(row.Controls), 1, most)
	return path
}

func (p *problems) customID(path, id string, seen map[string]bool) {
	path += ".custom_id"
	p.length(path, id, 1, 100)
	p.unique(path, "COMPONENT_CUSTOM_ID_DUPLICATED", id, seen)
}

func (p *problems) button(path string, c Control) {
	p.between(path+".style", c.Style, 1, linkStyle)
	p.length(path+".label", c.Label, 0, 80)
	p.emoji(path, c.Emoji)
	if strings.TrimSpace(c.Label) == "" && c.Emoji == nil {
		p.add(path+".label", "BASE_TYPE_REQUIRED", "A button needs a label or an emoji.")
	}
	if c.Style == linkStyle {
		p.link(path+".url", c.URL, 512)
	}
	if c.URL != "" && c.CustomID != "" {
		p.add(path, "BUTTON_COMPONENT_CUSTOM_ID_URL_MUTUALLY_EXCLUSIVE", "A custom id and a URL exclude each other.")
	}
}

func (p *problems) emoji(path string, e *Emoji) {
	if e != nil && !isID(e.ID) && !isEmoji(e.Name) {
		p.add(path+".emoji.name", "BUTTON_COMPONENT_INVALID_EMOJI", "%+q is not one fully-qualified emoji.", e.Name)
	}
}

func (p *problems) menu(path string, c Control) {
	least, most := c.picks()
	p.length(path+".placeholder", c.Placeholder, 0, 150)
	p.between(path+".min_values", least, 0, most)
	if c.Type != StringMenu {
		p.between(path+".max_values", most, 1, 25)
		p.between(path+".options", len(c.Items), 0, 0)
		if len(c.Defaults) > 0 {
			p.between(path+".default_values", len(c.Defaults), least, most)
		}
		return
	}
	p.between(path+".options", len(c.Items), 1, 25)
	p.between(path+".max_values", most, 1, len(c.Items))
	values, defaults := map[string]bool{}, 0
	for i, item := range c.Items {
		at := nth(path+".options", i)
		p.length(at+".label", strings.TrimSpace(item.Label), 1, 100)
		p.length(at+".value", item.Value, 1, 100)
		p.length(at+".description", item.Description, 0, 100)
		p.unique(at+".value", "SELECT_COMPONENT_OPTION_VALUE_DUPLICATED", item.Value, values)
		p.emoji(at, item.Emoji)
		if item.Default {
			defaults++
		}
	}
	if defaults > most {
		p.add(path+".options", "SELECT_COMPONENT_TOO_MANY_DEFAULT_VALUES", "%d options are selected, of at most %d.", defaults, most)
	}
}

// readForm checks a form. The stand-in knows no input but text.
func readForm(id, title string, components []Component) (Form, *apiError) {
	var p problems
	form := Form{CustomID: id, Title: title}
	p.length("data.custom_id", id, 1, 100)
	p.length("data.title", title, 1, 45)
	p.between("data.components", len(components), 1, 5)
	ids := map[string]bool{}
	for i, c := range components {
		row, path := c.row(), nth("data.components", i)
		if c.Type == Label {
			input := valueOr(c.Input, Control{})
			p.length(path+".description", c.Description, 0, 100)
			p.length(path+".component.label", input.Label, 0, 0)
			input.Label = c.Label
			row.Controls, row.Description = []Control{input}, c.Description
			p.textInput(path+".component", input, ids)
		} else {
			path = p.row(path, row, 1)
			for j, input := range row.Controls {
				p.textInput(nth(path, j), input, ids)
			}
		}
		form.Rows = append(form.Rows, row)
	}
	return form, p.err()
}

func (p *problems) textInput(path string, c Control, ids map[string]bool) {
	if c.Type != TextInput || c.Disabled {
		p.add(path+".type", "UNION_TYPE_CHOICES", "A form's row or label holds one enabled text input.")
	}
	most := valueOr(c.MaxLength, 4000)
	p.customID(path, c.CustomID, ids)
	p.length(path+".label", c.Label, 1, 45)
	p.length(path+".placeholder", c.Placeholder, 0, 100)
	p.length(path+".value", c.Value, 0, most)
	p.between(path+".style", c.Style, 1, 2)
	p.between(path+".max_length", most, 1, 4000)
	p.between(path+".min_length", valueOr(c.MinLength, 0), 0, most)
}
