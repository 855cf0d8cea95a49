// Package discord puts the plain values of package chat on the wire and back.
// It is the only importer of discordgo.
//
// Interactions come in through [Client.Listen] or [Endpoint], which share one
// decoder. Everything goes out through the methods of [Client], which check a
// message before sending it, retry what is safe to retry, and report failures
// as the errors of this package. No error or log line holds a token.
//
// discordgo v0.28.1 makes the requests and supplies the types, but it decides
// nothing about waiting or reconnecting: its rate limiter leaks and serialises
// edits, its retries are endless, and its gateway session deadlocks on frames
// that Discord may send at any time. See request.go and connection.go.
package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	defaultAPIURL = "https://discord.com/api"
	apiVersion    = "10"
	userAgent     = "DiscordBot (https://github.com/parlor/parlor, 1) discordgo/" + discordgo.VERSION
)

var versioned = regexp.MustCompile(`[^/]/v\d+/*$`)

// Options configure a Client.
type Options struct {
	// Token is the bot's, with or without "Bot ". APIURL has no version, and is
	// Discord's own if empty.
	Token, APIURL string
	// CallbackWait, if set, is how long an attempt to answer an interaction may take.
	CallbackWait time.Duration
	// Log may be nil.
	Log *slog.Logger
	// Observe, if set, is told of every attempt at a call. The route is one of some
	// twenty fixed names, and the status is 0 when no answer came.
	Observe func(route string, status int, took time.Duration)
}

// Client is one bot's connection to Discord. It is safe for concurrent use once
// Login has returned.
type Client struct {
	token   string
	base    string // the API's URL with its version
	appID   string
	botID   string
	log     *slog.Logger
	observe func(route string, status int, took time.Duration)
	waits   waits

	transport *http.Transport
	// Calls that carry an interaction token go without the bot's.
	asBot, anonymous *discordgo.Session
	limits           *limits
	// revoked is set by a 401, since more of them would get the address banned.
	revoked  atomic.Bool
	threads  threadAccess
	standIn  func(emoji string) string
	pictures pictureMemory
	installs installs
}

// waits holds every duration, so that tests can shorten them.
type waits struct {
	callback, call time.Duration // for one attempt
	login          time.Duration // for all attempts
	lookup         time.Duration // for what an interaction waits to learn
	retry          time.Duration // after the first failure; it doubles
	patience       time.Duration // the longest rate limit worth waiting out
	window         time.Duration // that holds callsPerWindow
	recheck        time.Duration // between tries of the bot's token
	ban            time.Duration // after the first sign of a ban; it doubles

	handshake time.Duration // from dialling to READY or RESUMED
	reconnect time.Duration // after the second failure in a row; it doubles
	identify  time.Duration // between identifies that share a key
	stable    time.Duration // a connection this old resets the back-off
}

func defaultWaits() waits {
	return waits{
		callback: 2 * time.Second, call: 10 * time.Second, login: 8 * time.Second, lookup: 700 * time.Millisecond,
		retry: 200 * time.Millisecond, patience: 10 * time.Second, window: time.Second, ban: 5 * time.Second, recheck: time.Minute,
		handshake: 20 * time.Second, reconnect: time.Second, identify: 5250 * time.Millisecond, stable: 30 * time.Second,
	}
}

// New checks the options. It makes no call.
func New(o Options) (*Client, error) {
	token := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(o.Token)+" ", "Bot "))
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fmt.Errorf("the bot token is empty, or holds a space or a character that no token has: %s", tokenRemedy)
	}
	if o.APIURL == "" {
		o.APIURL = defaultAPIURL
	}
	if u, err := url.Parse(o.APIURL); err != nil || u.Host == "" || u.RawQuery != "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("discord.api_url must be a URL like " + defaultAPIURL)
	}
	if versioned.MatchString(o.APIURL) {
		return nil, errors.New("discord.api_url must not end in a version, since Parlor adds its own")
	}
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	if o.Observe == nil {
		o.Observe = func(string, int, time.Duration) {}
	}
	waits := defaultWaits()
	waits.callback = cmp.Or(o.CallbackWait, waits.callback)
	return &Client{
		token: token, base: strings.TrimRight(o.APIURL, "/") + "/v" + apiVersion,
		log: o.Log, observe: o.Observe, waits: waits,
		transport: newTransport(), asBot: newSession("Bot " + token), anonymous: newSession(""),
		limits: newLimits(), pictures: newPictureMemory(),
	}, nil
}

// newTransport keeps enough spare connections for the ups and downs of a heavy load,
// where HTTP/2 is not on offer. Each takes about 20 KiB.
func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		ForceAttemptHTTP2:   true,
		// Without pings, every call would go on using a link that died silently.
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		MaxIdleConnsPerHost: 512,
		IdleConnTimeout:     time.Minute,
		DisableCompression:  true,
		ReadBufferSize:      1 << 10,
		WriteBufferSize:     4 << 10, // a board and its headers in one write
	}
}

// newSession returns a session that never waits, retries or logs. Its log lines
// can hold either kind of token.
func newSession(authorization string) *discordgo.Session {
	s, _ := discordgo.New(authorization) // its error is always nil
	s.LogLevel = discordgo.LogError - 1
	s.UserAgent = userAgent
	s.MaxRestRetries = 0
	s.ShouldRetryOnRateLimit = false
	return s
}

// Close drops the idle connections. The Client stays usable.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// TokenRefused says whether Discord has refused the bot's token, after which
// only calls with an interaction's token are made.
func (c *Client) TokenRefused() bool { return c.revoked.Load() }

// WatchToken tries the bot's token now and then, until ctx ends or the token is
// refused. Without a gateway, nothing else may use it for hours.
func (c *Client) WatchToken(ctx context.Context) {
	for !c.TokenRefused() && sleep(ctx, c.waits.recheck) == nil {
		_ = c.get(ctx, "user", "/users/@me", new(wireUser)) // only a refused token matters
	}
}

// Application is the bot as the developer portal has it.
type Application struct {
	ID, BotID, BotName string
	// PublicKey is in hex. While EndpointURL is set, interactions go there and
	// none arrives on the gateway.
	PublicKey, EndpointURL string
	// InstallURL is [Client.InstallURL].
	InstallURL string
}

// Login learns whose token this is, and must come before any other call. It
// returns within seconds; a wrong token gives ErrBadToken.
func (c *Client) Login(ctx context.Context) (Application, error) {
	ctx, cancel := context.WithTimeout(ctx, c.waits.login)
	defer cancel()
	var app struct {
		ID          string           `json:"id"`
		PublicKey   string           `json:"verify_key"`
		EndpointURL string           `json:"interactions_endpoint_url"`
		Bot         discordgo.User   `json:"bot"`
		Installs    map[int]struct{} `json:"integration_types_config"`
	}
	if err := c.get(ctx, "application", "/applications/@me", &app); errors.Is(err, ErrBadToken) {
		return Application{}, ErrBadToken
	} else if err != nil {
		return Application{}, fmt.Errorf("cannot log in to Discord; check the network, and check discord.api_url if it is set: %w", err)
	}
	if app.Bot.ID == "" { // the field is optional
		if err := c.get(ctx, "user", "/users/@me", &app.Bot); err != nil {
			return Application{}, err
		}
	}
	if !isID(app.ID) || !isID(app.Bot.ID) {
		return Application{}, errors.New("the answer to logging in names no application: check discord.api_url")
	}
	c.appID, c.botID = app.ID, app.Bot.ID
	_, c.installs.byUsers = app.Installs[installUser]
	return Application{
		ID: app.ID, BotID: app.Bot.ID, BotName: app.Bot.Username,
		PublicKey: app.PublicKey, EndpointURL: app.EndpointURL, InstallURL: c.InstallURL(),
	}, nil
}

// InviteURL is the link that adds the bot to a server.
func InviteURL(appID string) string {
	const permissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles | discordgo.PermissionReadMessageHistory |
		discordgo.PermissionCreatePublicThreads | discordgo.PermissionSendMessagesInThreads
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		url.QueryEscape(appID), permissions)
}

// GuildName returns a server's name as typed. A server that is gone gives
// ErrChannelGone, and one without the bot that or ErrNoAccess.
func (c *Client) GuildName(ctx context.Context, guild string) (string, error) {
	if err := checkIDs(guild); err != nil {
		return "", err
	}
	var g struct {
		Name string `json:"name"`
	}
	err := c.get(ctx, "guild", "/guilds/"+guild, &g)
	return g.Name, err
}
