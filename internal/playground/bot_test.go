package playground_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// toStandIn sends every request to the stand-in, whatever host it names.
type toStandIn struct{ host string }

func (s toStandIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.Host = "http", s.host, s.host
	return http.DefaultTransport.RoundTrip(r)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type (
	interaction = discordgo.InteractionCreate
	response    = discordgo.InteractionResponse
	data        = discordgo.InteractionResponseData
	components  = []discordgo.MessageComponent
	options     = []*discordgo.ApplicationCommandOption
)

func noPings() *discordgo.MessageAllowedMentions {
	return &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
}

func row(controls ...discordgo.MessageComponent) discordgo.ActionsRow {
	return discordgo.ActionsRow{Components: controls}
}

func testCommands() []*discordgo.ApplicationCommand {
	return []*discordgo.ApplicationCommand{
		{Name: "panel", Description: "Show controls"},
		{Name: "admin", Description: "For managers", DefaultMemberPermissions: new(int64(32)), DMPermission: new(false)},
		{Name: "say", Description: "Repeat a text", Options: options{{Type: 3, Name: "text", Description: "What", Required: true}}},
		{Name: "echo", Description: "Repeat the options", Options: options{{Type: 1, Name: "all", Description: "All of them", Options: options{
			{Type: 3, Name: "word", Description: "A word", Autocomplete: true},
			{Type: 4, Name: "count", Description: "A count", MinValue: new(1.0), MaxValue: 5},
			{Type: 5, Name: "open", Description: "Yes or no"},
			{Type: 6, Name: "who", Description: "A person"},
			{Type: 7, Name: "where", Description: "A channel", ChannelTypes: []discordgo.ChannelType{0}},
			{Type: 3, Name: "pace", Description: "A pace", Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "A day a move", Value: "slow"}}},
		}}}},
	}
}

// startBot connects a small bot that is built on plain discordgo.
func startBot(t testing.TB, w *playtest.World) *discordgo.Session {
	t.Helper()
	bot := must(discordgo.New("Bot " + playground.Token))
	bot.Client = &http.Client{Transport: toStandIn{must(url.Parse(w.URL())).Host}}
	bot.Identify.Intents = discordgo.IntentGuilds
	bot.ShouldReconnectOnError = false
	bot.LogLevel = -1
	bot.AddHandler(func(_ *discordgo.Session, i *interaction) {
		// The stand-in records whatever is wrong with these calls.
		r := answer(i)
		_ = bot.InteractionRespond(i.Interaction, r)
		if r.Type == discordgo.InteractionResponseDeferredChannelMessageWithSource {
			_, _ = bot.InteractionResponseEdit(i.Interaction, &discordgo.WebhookEdit{
				Content: new("Here it is"), AllowedMentions: noPings(),
				Files:       []*discordgo.File{{Name: "notes.txt", Reader: strings.NewReader("hello")}},
				Attachments: &[]*discordgo.MessageAttachment{{ID: "0", Filename: "notes.txt"}},
			})
		}
	})
	if err := bot.Open(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { go bot.Close() }) // Close sleeps for a second
	must(bot.ApplicationCommandBulkOverwrite(w.Bot.ID, "", testCommands()))
	w.Ready()
	return bot
}

func panel(content string) *data {
	return &data{Content: content, AllowedMentions: noPings(), Components: components{
		row(
			discordgo.Button{CustomID: "more", Label: "More", Emoji: &discordgo.ComponentEmoji{Name: "➡️"}},
			discordgo.Button{CustomID: "secret", Label: "Secret", Style: discordgo.SecondaryButton},
			discordgo.Button{CustomID: "form", Label: "Form", Style: discordgo.SuccessButton},
			discordgo.Button{CustomID: "file", Label: "File", Style: discordgo.DangerButton},
			discordgo.Button{CustomID: "off", Label: "Off", Disabled: true},
		),
		row(discordgo.SelectMenu{CustomID: "fruit", Placeholder: "Fruit", MaxValues: 2, Options: []discordgo.SelectMenuOption{
			{Label: "Apple", Value: "a"}, {Label: "Banana", Value: "b"}, {Label: "Cherry", Value: "c"},
		}}),
		row(discordgo.SelectMenu{CustomID: "people", Placeholder: "People", MenuType: discordgo.UserSelectMenu}),
	}}
}

func say(content string, flags discordgo.MessageFlags) *response {
	return &response{Type: 4, Data: &data{Content: content, Flags: flags, AllowedMentions: noPings()}}
}

func answer(i *interaction) *response {
	switch i.Type {
	case discordgo.InteractionApplicationCommandAutocomplete:
		typed := i.ApplicationCommandData().Options[0].Options[0].StringValue()
		return &response{Type: 8, Data: &data{Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: typed + " indeed", Value: typed + "!"}}}}
	case discordgo.InteractionModalSubmit:
		field := i.ModalSubmitData().Components[0].(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput)
		return &response{Type: 7, Data: panel("Code " + field.Value)}
	case discordgo.InteractionMessageComponent:
		return answerClick(i)
	}
	switch command := i.ApplicationCommandData(); command.Name {
	case "say":
		r := say(strings.ReplaceAll(command.Options[0].StringValue(), `\n`, "\n"), 0)
		r.Data.AllowedMentions.Parse = []discordgo.AllowedMentionType{discordgo.AllowedMentionTypeUsers}
		return r
	case "echo":
		text := "Got"
		for _, o := range command.Options[0].Options {
			text += " " + o.Name + "=" + string(must(discordgo.Marshal(o.Value)))
		}
		return say(text, 0)
	}
	return &response{Type: 4, Data: panel("Panel")}
}

func answerClick(i *interaction) *response {
	switch click := i.MessageComponentData(); click.CustomID {
	case "more":
		return &response{Type: 7, Data: panel(i.Message.Content + "+")}
	case "fruit", "people":
		return &response{Type: 7, Data: panel("Picked " + strings.Join(click.Values, ","))}
	case "file":
		return &response{Type: 5}
	case "form":
		return &response{Type: 9, Data: &data{CustomID: "code", Title: "Your code", Components: components{
			row(discordgo.TextInput{CustomID: "pegs", Label: "Pegs", Style: 1, Required: true, MaxLength: 4}),
		}}}
	default:
		return say("Only for you: "+click.CustomID, discordgo.MessageFlagsEphemeral)
	}
}
