package discord

import (
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parlor/parlor/internal/chat"
)

const (
	inGuild = `"id":"2","token":"t","guild_id":"7","app_permissions":"1024","channel":{"id":"3","name":"games","type":0,"parent_id":"30"},
		"member":{"nick":"Nick","roles":["8"],"permissions":"32","user":{"id":"5","username":"ann","global_name":"Ann"}}`
	inDM = `"id":"2","token":"t","app_permissions":"49152","channel_id":"3","user":{"id":"5","username":"ann","global_name":null}`
)

type decodeCase struct {
	json string
	want *chat.Interaction
}

func decodeCases() map[string]decodeCase {
	guild := func(ix chat.Interaction) *chat.Interaction {
		ix.ID, ix.Token, ix.GuildID, ix.Roles = "2", "t", "7", []string{"8"}
		ix.User = chat.User{ID: "5", Name: "Nick", Username: "ann"}
		ix.Channel = chat.Channel{ID: "3", Name: "games", Member: chat.ManageGuild, App: chat.ViewChannel}
		return &ix
	}
	unreadable := &chat.Interaction{ID: "2", Token: "t", Kind: chat.KindUnreadable}
	return map[string]decodeCase{
		"subcommand": {`{` + inGuild + `,"type":2,"data":{"name":"versus","options":[{"name":"channel","type":1,"options":[
			{"name":"n","type":4,"value":9007199254740991},{"name":"open","type":5,"value":true},{"name":"text","type":3,"value":"a\n\u00e9"}]}],
			"resolved":{"users":{"6":{"id":"6","username":"bob","global_name":"Bob","bot":true},"9":{"id":"9","username":"cy"}},"members":{"9":{"nick":"C","roles":["8"],"permissions":"2048"}},
			"channels":{"4":{"id":"4","name":"post","type":11,"parent_id":"40","permissions":"18446744073709552640"}}}}}`,
			guild(chat.Interaction{
				Kind: chat.KindCommand, Command: "versus channel", Options: map[string]string{"n": "9007199254740991", "open": "true", "text": "a\né"},
				Users:    map[string]chat.User{"6": {ID: "6", Name: "Bob", Username: "bob", Bot: true}, "9": {ID: "9", Name: "C", Username: "cy"}},
				Members:  map[string]chat.Member{"9": {Roles: []string{"8"}, Permissions: chat.SendMessages}},
				Channels: map[string]chat.Channel{"4": {ID: "4", Name: "post", Thread: true, ParentID: "40", Member: chat.ViewChannel, App: unrestricted}},
			})},
		"an integer being typed": {`{` + inGuild + `,"type":4,"data":{"name":"m","options":[{"name":"n","type":4,"value":"","focused":true}]}}`,
			guild(chat.Interaction{Kind: chat.KindAutocomplete, Command: "m", Options: map[string]string{"n": ""}, Focused: "n"})},
		"a menu among unknown components": {`{` + inGuild + `,"type":3,"message":{"id":"4","flags":68,"components":[{"type":17}]},"data":{"custom_id":"c","values":["a","b"]}}`,
			guild(chat.Interaction{Kind: chat.KindClick, CustomID: "c", Values: []string{"a", "b"}, MessageID: "4", Private: true})},
		"a form of rows and labels": {`{` + inGuild + `,"type":5,"data":{"custom_id":"f","components":[
			{"type":1,"components":[{"type":4,"id":2,"custom_id":"0","value":""}]},{"type":18,"component":{"type":4,"value":"b"}}]}}`,
			guild(chat.Interaction{Kind: chat.KindSubmit, CustomID: "f", Values: []string{"", "b"}})},
		"a DM": {`{` + inDM + `,"type":2,"data":{"name":"help"}}`, &chat.Interaction{
			ID: "2", Token: "t", Kind: chat.KindCommand, Command: "help", User: chat.User{ID: "5", Name: "ann", Username: "ann"},
			Channel: chat.Channel{ID: "3", Member: unrestricted, App: unrestricted},
		}},
		"a member of unknown rights":      {`{` + strings.Replace(inGuild, `"32"`, `"all"`, 1) + `,"type":2,"data":{"name":"help"}}`, unreadable},
		"a new type":                      {`{` + inDM + `,"type":99}`, unreadable},
		"a type past a byte":              {`{` + inDM + `,"type":258,"data":{"name":"help"}}`, unreadable},
		"data of another shape":           {`{"data":[1],"type":3,` + inDM + `}`, unreadable},
		"no data":                         {`{` + inDM + `,"type":3}`, unreadable},
		"no user":                         {`{"id":"2","token":"t","type":2,"channel_id":"3","data":{"name":"help"}}`, unreadable},
		"an object for a value":           {`{` + inDM + `,"type":2,"data":{"name":"m","options":[{"name":"n","value":{}}]}}`, unreadable},
		"a token that is a path":          {`{"id":"2","token":"../x","type":3}`, nil},
		"no id":                           {`{"token":"t","type":3}`, nil},
		"a wrong type, and then not JSON": {`{"id":"2","token":"t","data":[1],`, nil},
		"more after the JSON":             {`{` + inDM + `,"type":2,"data":{"name":"help"}} x`, nil},
		"not JSON":                        {`{"id":"2","token":"t"`, nil},
	}
}

func decode(data []byte) *chat.Interaction {
	var w wireInteraction
	err := json.Unmarshal(data, &w)
	return w.interaction(err, time.Time{}, slog.New(slog.DiscardHandler))
}

func TestDecode(t *testing.T) {
	for name, c := range decodeCases() {
		if diff := cmp.Diff(c.want, decode([]byte(c.json)), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestUnreportedPermissionsAllowPlayButNotSettings(t *testing.T) {
	if !unrestricted.Has(chat.ViewChannel|chat.SendMessages|chat.SendInThreads|chat.AttachFiles) || unrestricted.Has(chat.ManageGuild) {
		t.Errorf("%b", unrestricted)
	}
}

// listening is a connection with no socket, which is enough for an interaction.
func listening(handle func(*chat.Interaction)) *connection {
	return &connection{shard: &shard{gateway: &gateway{Client: &Client{log: slog.New(slog.DiscardHandler)}, events: Events{Interaction: handle}}}}
}

func inFrame(interaction []byte) []byte {
	return []byte(`{"t":"INTERACTION_CREATE","s":2,"op":0,"d":` + string(interaction) + `}`)
}

func FuzzDecode(f *testing.F) {
	for _, c := range decodeCases() {
		f.Add([]byte(c.json))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ix := decode(data)
		if ix == nil {
			return
		}
		apology := chat.Response{Kind: chat.Reply, Message: text}
		if ix.Kind == chat.KindAutocomplete {
			apology = chat.Response{Kind: chat.Suggest}
		}
		if err := checkResponse(ix, apology); err != nil {
			t.Errorf("it cannot be answered: %v", err)
		}
		if ix.Kind != chat.KindUnreadable && (!isID(ix.User.ID) || !isID(ix.Channel.ID) || ix.Command+ix.CustomID == "") {
			t.Errorf("it is incomplete: %+v", ix)
		}
		var viaGateway *chat.Interaction
		if err := listening(func(ix *chat.Interaction) { viaGateway = ix }).receive(inFrame(data)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(ix, viaGateway, cmpopts.IgnoreTypes(time.Time{})); diff != "" {
			t.Errorf("the gateway reads it otherwise: %s", diff)
		}
	})
}

// BenchmarkDecode reads a click on a 3x3 board, beside what discordgo does with one.
func BenchmarkDecode(b *testing.B) {
	data, err := os.ReadFile("testdata/click.json")
	if err != nil {
		b.Fatal(err)
	}
	data = inFrame(data)
	b.Run("parlor", func(b *testing.B) {
		var kind chat.Kind
		r := listening(func(ix *chat.Interaction) { kind = ix.Kind })
		for b.Loop() {
			if err := r.receive(data); err != nil || kind != chat.KindClick {
				b.Fatal(kind, err)
			}
		}
	})
	b.Run("discordgo", func(b *testing.B) {
		for b.Loop() {
			var e discordgo.Event
			if json.Unmarshal(data, &e) != nil || json.Unmarshal(e.RawData, new(discordgo.InteractionCreate)) != nil {
				b.Fatal("unreadable")
			}
		}
	})
}
