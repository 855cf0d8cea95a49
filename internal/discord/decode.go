package discord

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"github.com/parlor/parlor/internal/chat"
)

// wireInteraction names only what Parlor reads, so that nothing else in an
// interaction can spoil it. The library's type loses even the id and the token
// to a component that it does not know.
type wireInteraction struct {
	ID             string                    `json:"id"`
	Token          string                    `json:"token"`
	Type           discordgo.InteractionType `json:"type"`
	GuildID        string                    `json:"guild_id"`
	ChannelID      string                    `json:"channel_id"`
	Channel        wireChannel               `json:"channel"`
	Member         wireMember                `json:"member"`
	User           wireUser                  `json:"user"`
	AppPermissions string                    `json:"app_permissions"`
	Locale         string                    `json:"locale"`
	Context        int                       `json:"context"`
	Owners         map[string]string         `json:"authorizing_integration_owners"`
	Message        wireClicked               `json:"message"`
	Data           struct {
		Name       string                  `json:"name"`
		Type       int                     `json:"type"`
		TargetID   string                  `json:"target_id"`
		Options    []wireArgument          `json:"options"`
		CustomID   string                  `json:"custom_id"`
		Control    discordgo.ComponentType `json:"component_type"`
		Values     []string                `json:"values"`
		Components []wireAnswer            `json:"components"`
		Resolved   struct {
			Users    map[string]wireUser    `json:"users"`
			Members  map[string]wireMember  `json:"members"`
			Channels map[string]wireChannel `json:"channels"`
			Roles    map[string]wireRole    `json:"roles"`
		} `json:"resolved"`
	} `json:"data"`
}

type wireUser struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

type wireMember struct {
	User        wireUser `json:"user"`
	Nick        string   `json:"nick"`
	Roles       []string `json:"roles"`
	Permissions string   `json:"permissions"`
}

type wireChannel struct {
	ID             string                `json:"id"`
	Name           string                `json:"name"`
	Type           discordgo.ChannelType `json:"type"`
	ParentID       string                `json:"parent_id"`
	Permissions    string                `json:"permissions"`
	AppPermissions string                `json:"app_permissions"`
}

type wireArgument struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []wireArgument                         `json:"options"`
}

// wireAnswer is a form's field, or a row or a label around one.
type wireAnswer struct {
	Type       discordgo.ComponentType `json:"type"`
	Value      string                  `json:"value"`
	Components []wireAnswer            `json:"components"`
	Component  *wireAnswer             `json:"component"`
}

// unrestricted is what holds where Discord reports no permissions.
const unrestricted = ^(chat.Administrator | chat.ManageGuild | chat.ManageThreads | chat.ManageEvents | chat.ManageRoles)

// interaction converts w, given the error of unmarshalling it: the decoder
// goes on past a field of the wrong type, so the id and the token survive. It
// returns nil if there is nobody to apologise to.
func (w *wireInteraction) interaction(err error, now time.Time, log *slog.Logger) *chat.Interaction {
	if isBroken(err) || !isID(w.ID) || !isToken(w.Token) {
		log.Warn("dropped an interaction without a usable id and token")
		return nil
	}
	ix := &chat.Interaction{ID: w.ID, Token: w.Token, Received: now}
	if err == nil {
		err = w.fill(ix)
	}
	if err != nil {
		log.Warn("cannot read an interaction", "interaction", w.ID, "error", err)
		return &chat.Interaction{ID: w.ID, Token: w.Token, Received: now, Kind: chat.KindUnreadable}
	}
	return ix
}

// isBroken says whether an error is that of a text that is not JSON. What came before
// the fault has been decoded all the same.
func isBroken(err error) bool {
	_, broken := errors.AsType[*json.SyntaxError](err)
	return broken
}

func (w *wireInteraction) fill(ix *chat.Interaction) error {
	ix.GuildID, ix.Roles = w.GuildID, w.Member.Roles
	ix.Locale = w.Locale
	ix.User = cmp.Or(w.Member.User, w.User).user(w.Member.Nick)
	ix.MessageID, ix.Private = w.Message.ID, w.Message.private()
	if ix.Framed = w.Message.framed(); ix.Framed {
		ix.Attachments = w.Message.attachments()
	}

	here := w.Channel
	here.ID, here.Permissions, here.AppPermissions = cmp.Or(here.ID, w.ChannelID), w.Member.Permissions, w.AppPermissions
	if w.GuildID == "" { // a DM reports a few bits, but restricts nothing
		here.Permissions, here.AppPermissions = "", ""
	}
	var err error
	if ix.Channel, err = here.channel(); err != nil {
		return err
	}
	if !isID(ix.User.ID) || !isID(ix.Channel.ID) || ix.GuildID != "" && !isID(ix.GuildID) || ix.MessageID != "" && !isID(ix.MessageID) {
		return errors.New("the id of its user, channel, server or message is missing or malformed")
	}
	if err := w.resolve(ix); err != nil {
		return err
	}
	w.markGuest(ix)

	switch w.Type {
	case discordgo.InteractionApplicationCommand:
		ix.Kind = chat.KindCommand
		return w.fillCommand(ix)
	case discordgo.InteractionApplicationCommandAutocomplete:
		ix.Kind = chat.KindAutocomplete
		return w.fillCommand(ix)
	case discordgo.InteractionMessageComponent:
		ix.Kind, ix.Values = chat.KindClick, w.Data.Values
		if w.Data.Control != discordgo.ButtonComponent {
			ix.Message = w.Message.message()
		}
	case discordgo.InteractionModalSubmit:
		ix.Kind, ix.Values = chat.KindSubmit, answers(nil, w.Data.Components...)
	default:
		return fmt.Errorf("its type, %d, is unknown", w.Type)
	}
	if ix.CustomID = w.Data.CustomID; ix.CustomID == "" {
		return errors.New("it names no control")
	}
	return nil
}

func (w *wireInteraction) resolve(ix *chat.Interaction) error {
	resolved := w.Data.Resolved
	if len(resolved.Users) > 0 {
		ix.Users = make(map[string]chat.User, len(resolved.Users))
	}
	for id, u := range resolved.Users {
		ix.Users[id] = u.user(resolved.Members[id].Nick)
	}
	if len(resolved.Members) > 0 {
		ix.Members = make(map[string]chat.Member, len(resolved.Members))
	}
	for id, m := range resolved.Members {
		granted, ok := permissions(m.Permissions)
		if !ok {
			return errors.New("a member's permissions are not a number")
		}
		ix.Members[id] = chat.Member{Roles: m.Roles, Permissions: granted}
	}
	if len(resolved.Roles) > 0 {
		ix.NamedRoles = make(map[string]chat.Role, len(resolved.Roles))
	}
	for id, r := range resolved.Roles {
		var err error
		if ix.NamedRoles[id], err = r.role(); err != nil {
			return err
		}
	}
	if len(resolved.Channels) > 0 {
		ix.Channels = make(map[string]chat.Channel, len(resolved.Channels))
	}
	for id, c := range resolved.Channels {
		var err error
		if ix.Channels[id], err = c.channel(); err != nil {
			return err
		}
	}
	return nil
}

func (w *wireInteraction) fillCommand(ix *chat.Interaction) error {
	if ix.Command = w.Data.Name; ix.Command == "" {
		return errors.New("it names no command")
	}
	if w.Data.Type == userCommand {
		if ix.TargetID = w.Data.TargetID; ix.Users[ix.TargetID].ID == "" {
			return errors.New("it names no person")
		}
	}
	options := w.Data.Options
	for len(options) == 1 && (options[0].Type == discordgo.ApplicationCommandOptionSubCommand ||
		options[0].Type == discordgo.ApplicationCommandOptionSubCommandGroup) {
		ix.Command += " " + options[0].Name
		options = options[0].Options
	}
	ix.Options = make(map[string]string, len(options))
	for _, o := range options {
		// A value is read by its own type, not the option's: an integer that is
		// being typed comes as a string.
		text := string(o.Value)
		switch {
		case text == "" || text == "null":
			text = ""
		case text[0] == '{' || text[0] == '[':
			return errors.New("an option's value is not text, a number or a boolean")
		case text[0] == '"':
			if err := json.Unmarshal(o.Value, &text); err != nil {
				return err
			}
		}
		ix.Options[o.Name] = text
		if o.Focused {
			ix.Focused = o.Name
		}
	}
	return nil
}

func answers(values []string, components ...wireAnswer) []string {
	for _, c := range components {
		if c.Type == discordgo.TextInputComponent {
			values = append(values, c.Value)
		}
		if c.Component != nil {
			values = answers(values, *c.Component)
		}
		values = answers(values, c.Components...)
	}
	return values
}

func (u wireUser) user(nick string) chat.User {
	return chat.User{ID: u.ID, Name: cmp.Or(nick, u.GlobalName, u.Username), Username: u.Username, Bot: u.Bot}
}

func (w wireChannel) channel() (chat.Channel, error) {
	c := chat.Channel{ID: w.ID, Name: w.Name, Forum: w.Type == discordgo.ChannelTypeGuildForum}
	switch w.Type {
	case discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread:
		c.Thread, c.ParentID = true, w.ParentID // any other channel's parent is its category
	case discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice:
		c.Voice = true
	}
	var memberOK, appOK bool
	c.Member, memberOK = permissions(w.Permissions)
	c.App, appOK = permissions(w.AppPermissions)
	if !memberOK || !appOK {
		return c, errors.New("its permissions are not a number")
	}
	c.PrivateThread = w.Type == discordgo.ChannelTypeGuildPrivateThread
	c.Closed = c.PrivateThread && !c.App.Has(chat.ManageThreads) // until CheckThreads finds otherwise
	return c, nil
}

// permissions keeps the low 64 bits of a decimal, which Discord may outgrow.
func permissions(decimal string) (p chat.Permissions, ok bool) {
	if decimal == "" {
		return unrestricted, true
	}
	for _, digit := range decimal {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		p = p*10 + chat.Permissions(digit-'0')
	}
	return p, true
}

// recoverPanic, when deferred, confines a panic to the event that caused it.
func recoverPanic(log *slog.Logger, event string) {
	if p := recover(); p != nil {
		log.Error("panic while handling an event", "event", event, "panic", fmt.Sprint(p), "stack", string(debug.Stack()))
	}
}
