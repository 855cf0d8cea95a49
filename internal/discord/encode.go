package discord

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// The wire types are ours because the library's lack nonces, send null where
// Discord needs [], and marshal each level of components anew.

type wireMessage struct {
	// Content, Components and Attachments are always sent, so that an edit keeps
	// nothing. An edit that frames a message needs a null Content and empty Embeds.
	Content         *string                `json:"content"`
	Embeds          *[0]struct{}           `json:"embeds,omitempty"`
	Components      []wireComponent        `json:"components"`
	Attachments     []wireAttachment       `json:"attachments"`
	AllowedMentions wireMentions           `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags"`
	Nonce           string                 `json:"nonce,omitempty"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
}

type wireAttachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
	Alt      string `json:"description,omitempty"`
}

type wireMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
	Roles []string  `json:"roles,omitempty"`
}

type wireComponent struct {
	Type       discordgo.ComponentType   `json:"type"`
	Components []wireComponent           `json:"components,omitempty"`
	CustomID   string                    `json:"custom_id,omitempty"`
	Style      int                       `json:"style,omitempty"`
	Label      string                    `json:"label,omitempty"`
	Emoji      *discordgo.ComponentEmoji `json:"emoji,omitempty"`
	URL        string                    `json:"url,omitempty"`
	Disabled   bool                      `json:"disabled,omitempty"`
	// These are nil for a row or a button, which keeps a board small.
	*wireDetails
	*wireLayout
}

// wireDetails is the rest of a menu or a form's field.
type wireDetails struct {
	Placeholder  string                             `json:"placeholder,omitempty"`
	Options      []wireItem                         `json:"options,omitempty"`
	Defaults     []discordgo.SelectMenuDefaultValue `json:"default_values,omitempty"`
	ChannelTypes []discordgo.ChannelType            `json:"channel_types,omitempty"`
	MinValues    *int                               `json:"min_values,omitempty"`
	MaxValues    int                                `json:"max_values,omitempty"`
	Value        string                             `json:"value,omitempty"`
	MaxLength    int                                `json:"max_length,omitempty"`
	Required     *bool                              `json:"required,omitempty"`
}

type wireItem struct {
	Value       string                    `json:"value"`
	Label       string                    `json:"label"`
	Description string                    `json:"description,omitempty"`
	Emoji       *discordgo.ComponentEmoji `json:"emoji,omitempty"`
	Default     bool                      `json:"default,omitempty"`
}

type wireForm struct {
	CustomID   string          `json:"custom_id"`
	Title      string          `json:"title"`
	Components []wireComponent `json:"components"`
}

type wireDefer struct {
	Flags discordgo.MessageFlags `json:"flags,omitempty"`
}

type wireSuggestions struct {
	Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

type wireCallback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *T                                `json:"data,omitempty"`
}

func callback[T any](kind discordgo.InteractionResponseType, data *T, files []chat.File) (payload, error) {
	return withFiles(wireCallback[T]{kind, data}, files)
}

// encodeResponse takes a response that has passed checkResponse.
func encodeResponse(r chat.Response) (payload, error) {
	switch r.Kind {
	case chat.Reply:
		w, uploads := encodeMessage(r.Message, true)
		return callback(discordgo.InteractionResponseChannelMessageWithSource, w, uploads)
	case chat.Update:
		w, uploads := encodeMessage(r.Message, false)
		return callback(discordgo.InteractionResponseUpdateMessage, w, uploads)
	case chat.DeferReply:
		return callback(discordgo.InteractionResponseDeferredChannelMessageWithSource, &wireDefer{privacy(r.Message)}, nil)
	case chat.DeferUpdate:
		return callback[wireDefer](discordgo.InteractionResponseDeferredMessageUpdate, nil, nil)
	case chat.OpenForm:
		return callback(discordgo.InteractionResponseModal, encodeForm(r.Form), nil)
	}
	choices, err := encodeChoices(r.Choices, false)
	if err != nil {
		return payload{}, err
	}
	return callback(discordgo.InteractionApplicationCommandAutocompleteResult, &wireSuggestions{choices}, nil)
}

func withFiles[T any](v T, files []chat.File) (payload, error) {
	if len(files) == 0 {
		return jsonPayload(v)
	}
	parts := make([]*discordgo.File, len(files))
	for i, f := range files {
		parts[i] = &discordgo.File{Name: f.Name, ContentType: f.ContentType, Reader: bytes.NewReader(f.Data)}
	}
	contentType, data, err := discordgo.MultipartBodyWithJSON(v, parts)
	return payload{contentType, data}, err
}

func privacy(m chat.Message) discordgo.MessageFlags {
	if m.Private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

// encodeMessage also returns the files to upload. Only a new message can be private.
func encodeMessage(m chat.Message, isNew bool) (w *wireMessage, uploads []chat.File) {
	if isNew {
		m.Kept = nil
	}
	if m.Kept == nil && slices.ContainsFunc(allFiles(m), func(f chat.File) bool { return f.Data == nil }) {
		m, _ = withoutFiles(m)
	}
	w = &wireMessage{}
	if m.Accent == "" {
		w.Content, w.Components, w.Flags = &m.Content, encodeRows(m.Rows), discordgo.MessageFlagsSuppressEmbeds
	} else {
		w.Components, w.Flags = []wireComponent{encodeFrame(m)}, flagFramed
	}
	w.AllowedMentions.Users = slices.Compact(slices.Sorted(slices.Values(m.Ping)))
	w.AllowedMentions.Roles = slices.Compact(slices.Sorted(slices.Values(m.PingRoles)))
	if isNew {
		w.Flags |= privacy(m)
	} else if m.Accent != "" {
		w.Embeds = &[0]struct{}{}
	}
	w.Attachments, uploads = encodeFiles(m)
	return w, uploads
}

func encodeRows(rows []chat.Row) []wireComponent {
	out := make([]wireComponent, len(rows))
	for i, r := range rows {
		if r.Menu != nil {
			out[i] = row(encodeMenu(r.Menu))
			continue
		}
		buttons := make([]wireComponent, len(r.Buttons))
		for j, b := range r.Buttons {
			buttons[j] = encodeButton(b)
		}
		out[i] = row(buttons...)
	}
	return out
}

func row(components ...wireComponent) wireComponent {
	return wireComponent{Type: discordgo.ActionsRowComponent, Components: components}
}

var (
	buttonStyles = map[chat.Style]discordgo.ButtonStyle{
		"": discordgo.SecondaryButton, chat.Primary: discordgo.PrimaryButton,
		chat.Success: discordgo.SuccessButton, chat.Danger: discordgo.DangerButton,
	}
	menuTypes = map[chat.MenuKind]discordgo.ComponentType{
		"": discordgo.SelectMenuComponent, chat.UserMenu: discordgo.UserSelectMenuComponent,
		chat.RoleMenu: discordgo.RoleSelectMenuComponent, chat.ChannelMenu: discordgo.ChannelSelectMenuComponent,
	}
)

func encodeButton(b chat.Button) wireComponent {
	style := cmp.Or(buttonStyles[b.Style], discordgo.SecondaryButton)
	if b.URL != "" {
		style = discordgo.LinkButton
	}
	if b.Emoji == "" && isBlank(b.Label) {
		b.Label = "\u200b" // Discord refuses an empty label, and trims spaces
	}
	return wireComponent{
		Type: discordgo.ButtonComponent, CustomID: b.ID, URL: b.URL, Style: int(style),
		Label: b.Label, Emoji: encodeEmoji(b.Emoji), Disabled: b.Disabled,
	}
}

func encodeEmoji(name string) *discordgo.ComponentEmoji {
	if name == "" {
		return nil
	}
	if name, id, ok := markup.ParseCustom(name); ok {
		return &discordgo.ComponentEmoji{Name: name, ID: id}
	}
	return &discordgo.ComponentEmoji{Name: name}
}

func encodeMenu(m *chat.Menu) wireComponent {
	w := wireComponent{Type: menuTypes[m.Kind], CustomID: m.ID, wireDetails: &wireDetails{Placeholder: m.Placeholder}}
	if m.Many > 0 {
		w.MinValues, w.MaxValues = new(0), min(m.Many, chat.MaxItems)
	}
	if m.Kind == "" {
		w.MaxValues = min(w.MaxValues, len(m.Items))
		for _, item := range m.Items {
			w.Options = append(w.Options, wireItem{
				Value: item.Value, Label: item.Label, Description: item.Description,
				Emoji: encodeEmoji(item.Emoji), Default: slices.Contains(m.Picked, item.Value),
			})
		}
		return w
	}
	for _, id := range m.Picked { // the kinds have Discord's names
		w.Defaults = append(w.Defaults, discordgo.SelectMenuDefaultValue{ID: id, Type: discordgo.SelectMenuDefaultValueType(m.Kind)})
	}
	if m.Kind == chat.ChannelMenu {
		// A forum holds no message itself, but a setting for it covers its posts.
		w.ChannelTypes = append(messageChannels(), discordgo.ChannelTypeGuildForum)
	}
	return w
}

// messageChannels lists the kinds of channel in a server that hold messages.
func messageChannels() []discordgo.ChannelType {
	return []discordgo.ChannelType{
		discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews,
		discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread,
		discordgo.ChannelTypeGuildPrivateThread, discordgo.ChannelTypeGuildStageVoice,
	}
}

// encodeForm puts each field in a label, and names it by its place.
func encodeForm(f chat.Form) *wireForm {
	w := &wireForm{CustomID: f.ID, Title: f.Title}
	for i, field := range f.Fields {
		input := &wireComponent{
			Type: discordgo.TextInputComponent, CustomID: strconv.Itoa(i), Style: int(discordgo.TextInputShort),
			wireDetails: &wireDetails{
				Placeholder: field.Placeholder, Value: field.Value,
				MaxLength: longest(field), Required: new(!field.Optional),
			},
		}
		w.Components = append(w.Components, wireComponent{Type: labelComponent, Label: field.Label, wireLayout: &wireLayout{Input: input}})
	}
	return w
}

// encodeChoices never returns nil, since an empty list must still be sent.
func encodeChoices(choices []chat.Choice, integers bool) ([]*discordgo.ApplicationCommandOptionChoice, error) {
	out := make([]*discordgo.ApplicationCommandOptionChoice, len(choices))
	for i, c := range choices {
		out[i] = &discordgo.ApplicationCommandOptionChoice{Name: c.Name, Value: c.Value}
		if integers {
			n, err := strconv.Atoi(c.Value)
			if err != nil {
				return nil, invalid("the choice %q of an integer option is not an integer", c.Name)
			}
			out[i].Value = n
		}
	}
	return out, nil
}
