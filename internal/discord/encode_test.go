package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/internal/chat"
)

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	var g, w any
	if err := errors.Join(json.Unmarshal([]byte(got), &g), json.Unmarshal([]byte(want), &w)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(w, g); diff != "" {
		t.Error(diff)
	}
}

func buttons(b ...chat.Button) chat.Message { return chat.Message{Rows: []chat.Row{{Buttons: b}}} }
func menu(m chat.Menu) chat.Message         { return chat.Message{Rows: []chat.Row{{Menu: &m}}} }

// everyControl has each kind of component.
func everyControl() chat.Message {
	return chat.Message{Content: "hi", Rows: []chat.Row{
		{Buttons: []chat.Button{
			{ID: "a", Label: " "}, {ID: "b", Emoji: "1️⃣", Style: chat.Primary},
			{ID: "c", Label: "Go", Style: chat.Success}, {ID: "d", Label: "No", Style: chat.Danger, Disabled: true},
		}},
		{Menu: &chat.Menu{ID: "e", Placeholder: "Pick", Many: 9, Picked: []string{"y"}, Items: []chat.Item{
			{Value: "x", Label: "X", Emoji: "❌"}, {Value: "y", Label: "Y", Description: "Why"},
		}}},
		{Menu: &chat.Menu{ID: "f", Kind: chat.UserMenu}},
		{Menu: &chat.Menu{ID: "g", Kind: chat.RoleMenu, Many: 99, Picked: []string{"8"}}},
		{Menu: &chat.Menu{ID: "h", Kind: chat.ChannelMenu}},
	}}
}

func aForm() chat.Form {
	return chat.Form{ID: "f", Title: "Code", Fields: []chat.Field{{Label: "A", MaxLength: 8, Value: "12", Placeholder: "1234"}, {Label: "B", Optional: true}}}
}

func TestEncodeResponse(t *testing.T) {
	loud := chat.Message{Content: "@everyone", Private: true, Ping: []string{"6", "5", "6"}}
	for want, r := range map[string]chat.Response{
		`{"type":4,"data":{"content":"@everyone","components":[],"attachments":[],"flags":68,"allowed_mentions":{"parse":[],"users":["5","6"]}}}`: {Kind: chat.Reply, Message: loud},
		`{"type":7,"data":{"content":"@everyone","components":[],"attachments":[],"flags":4,"allowed_mentions":{"parse":[],"users":["5","6"]}}}`:  {Kind: chat.Update, Message: loud},

		`{"type":5,"data":{"flags":64}}`:   {Kind: chat.DeferReply, Message: loud},
		`{"type":5,"data":{}}`:             {Kind: chat.DeferReply, Message: picture},
		`{"type":6}`:                       {Kind: chat.DeferUpdate},
		`{"type":8,"data":{"choices":[]}}`: {Kind: chat.Suggest},
		`{"type":9,"data":{"custom_id":"f","title":"Code","components":[
			{"type":18,"label":"A","component":{"type":4,"custom_id":"0","style":1,"max_length":8,"value":"12","placeholder":"1234","required":true}},
			{"type":18,"label":"B","component":{"type":4,"custom_id":"1","style":1,"max_length":4000,"required":false}}]}}`: {Kind: chat.OpenForm, Form: aForm()},
		`{"type":7,"data":{"content":"hi","attachments":[],"flags":4,"allowed_mentions":{"parse":[]},"components":[
			{"type":1,"components":[{"type":2,"custom_id":"a","style":2,"label":"\u200b"},{"type":2,"custom_id":"b","style":1,"emoji":{"name":"1️⃣"}},
				{"type":2,"custom_id":"c","style":3,"label":"Go"},{"type":2,"custom_id":"d","style":4,"label":"No","disabled":true}]},
			{"type":1,"components":[{"type":3,"custom_id":"e","placeholder":"Pick","min_values":0,"max_values":2,"options":[
				{"value":"x","label":"X","emoji":{"name":"❌"}},{"value":"y","label":"Y","description":"Why","default":true}]}]},
			{"type":1,"components":[{"type":5,"custom_id":"f"}]},
			{"type":1,"components":[{"type":6,"custom_id":"g","min_values":0,"max_values":25,"default_values":[{"id":"8","type":"role"}]}]},
			{"type":1,"components":[{"type":8,"custom_id":"h","channel_types":[0,2,5,10,11,12,13,15]}]}]}}`: {Kind: chat.Update, Message: everyControl()},
	} {
		got, err := encodeResponse(r)
		if err != nil {
			t.Fatal(err)
		}
		sameJSON(t, string(got.data), want)
	}
}

func TestWhatDiscordWouldRefuseIsNotSent(t *testing.T) {
	f := newFixture(t, inTurn(success))
	long := strings.Repeat
	item := chat.Item{Value: "v", Label: "l"}
	refused := func(fault string, err error) {
		t.Helper()
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), strings.TrimSpace(fault)) {
			t.Errorf("got %v, want %q", err, fault)
		}
	}
	for fault, m := range map[string]chat.Message{
		"empty":                 {Content: " \n"},
		"content is 2002":       {Content: long("🎲", 1001)},
		"rows is 6":             board(6, 1),
		"in a row is 6":         board(1, 6),
		"in a row is 0":         {Rows: []chat.Row{{}}},
		"share an id":           buttons(chat.Button{ID: "a"}, chat.Button{ID: "a", Disabled: true}),
		"id is 101":             buttons(chat.Button{ID: long("a", 101)}),
		"label is 81":           buttons(chat.Button{ID: "a", Label: long("a", 81)}),
		"emoji":                 buttons(chat.Button{ID: "a", Emoji: ":x:"}),
		"emoji ":                buttons(chat.Button{ID: "a", Emoji: "1"}),
		"emoji  ":               buttons(chat.Button{ID: "a", Emoji: "✓"}),
		"emoji   ":              buttons(chat.Button{ID: "a", Emoji: "❌⭕"}),
		"shares its row":        {Rows: []chat.Row{{Buttons: []chat.Button{{ID: "a"}}, Menu: &chat.Menu{ID: "m"}}}},
		"in a menu is 0":        menu(chat.Menu{ID: "m"}),
		"share a value":         menu(chat.Menu{ID: "m", Items: []chat.Item{item, item}}),
		"picked items is 2":     menu(chat.Menu{ID: "m", Kind: chat.UserMenu, Picked: []string{"1", "2"}}),
		"ping":                  {Content: "hi", Ping: []string{"bot"}},
		"name is not plain":     {Files: []chat.File{{Name: "é.png"}}},
		"number of files is 11": {Files: slices.Repeat(picture.Files, 11)},
	} {
		refused(fault, f.Edit(t.Context(), "3", "4", m))
		_, err := responding(chat.Reply, m)(t.Context(), f.Client)
		refused(fault, err)
	}
	for fault, c := range map[string]struct {
		kind chat.Kind
		r    chat.Response
	}{
		"no message to update":  {chat.KindCommand, chat.Response{Kind: chat.Update, Message: text}},
		"no message to update ": {chat.KindSubmit, chat.Response{Kind: chat.DeferUpdate}},
		"cannot answer a form":  {chat.KindSubmit, chat.Response{Kind: chat.OpenForm, Form: aForm()}},
		"fields is 0":           {chat.KindClick, chat.Response{Kind: chat.OpenForm, Form: chat.Form{ID: "f", Title: "t"}}},
		"autocomplete":          {chat.KindAutocomplete, chat.Response{Kind: chat.DeferReply}},
		"choices is 26":         {chat.KindAutocomplete, chat.Response{Kind: chat.Suggest, Choices: make([]chat.Choice, 26)}},
		"no known kind":         {chat.KindClick, chat.Response{}},
	} {
		_, err := f.Respond(t.Context(), &chat.Interaction{ID: "2", Token: ixToken, Kind: c.kind}, c.r)
		refused(fault, err)
	}
	option := func(o ...chat.Option) chat.Command { return chat.Command{Name: "c", Description: "d", Options: o} }
	plain, choices := chat.Option{Name: "a", Description: "d"}, []chat.Choice{{Name: "x", Value: "x"}}
	for fault, command := range map[string]chat.Command{
		"lower case":       {Name: "Play", Description: "d"},
		"description of c": {Name: "c"},
		"beside":           {Name: "c", Description: "d", Options: []chat.Option{plain}, Subcommands: []chat.Command{option()}},
		"used twice":       option(plain, plain),
		"follows":          option(plain, chat.Option{Name: "b", Description: "d", Required: true}),
		"both":             option(chat.Option{Name: "a", Description: "d", Autocomplete: true, Choices: choices}),
		"not an integer":   option(chat.Option{Name: "a", Description: "d", Type: chat.IntegerOption, Choices: choices}),
		"bounds":           option(chat.Option{Name: "a", Description: "d", Min: 3, Max: 2}),
	} {
		refused(fault, f.Register(t.Context(), []chat.Command{command}))
	}
	refused("not a number", f.Delete(t.Context(), "3", ""))
	refused("not a number", f.Delete(t.Context(), "3/../4", "4"))
	refused("token", f.DeleteReply(t.Context(), ""))
	_, err := f.Send(t.Context(), "3", "", chat.Message{Content: "a secret", Private: true})
	refused("private", err)
	if r := f.requests(); len(r) > 0 {
		t.Errorf("sent %s", r[0].line)
	}
}

func TestTheLimitsThemselvesPass(t *testing.T) {
	m := board(5, 5)
	m.Content = strings.Repeat("🎲", 1000)
	for i, emoji := range []string{"⬅️", "#️⃣", "🇫🇷", "🧑‍🚀", "©️"} {
		m.Rows[0].Buttons[i] = chat.Button{ID: strings.Repeat("a", 100-i), Label: strings.Repeat("é", 80), Emoji: emoji}
	}
	if err := checkMessage(m); err != nil {
		t.Error(err)
	}
}

func board(rows, columns int) chat.Message {
	m := chat.Message{Content: "**Tic-tac-toe**\n❌ <@1321000000000000007> against ⭕ <@1321000000000000009>\nYour move, <t:1800000000:R>", Rows: make([]chat.Row, rows)}
	for i := range rows * columns {
		m.Rows[i/columns].Buttons = append(m.Rows[i/columns].Buttons, chat.Button{ID: fmt.Sprint("1:m:k3j4h5g6f7:1:4:", i)})
	}
	return m
}

// BenchmarkEncode checks and encodes the answer to a click on a 3x3 board.
func BenchmarkEncode(b *testing.B) {
	ix, r := clicked(), chat.Response{Kind: chat.Update, Message: board(3, 3)}
	for b.Loop() {
		if _, err := encodeResponse(r); err != nil || checkResponse(ix, r) != nil {
			b.Fatal("refused")
		}
	}
}
