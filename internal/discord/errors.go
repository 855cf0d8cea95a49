package discord

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

const tokenRemedy = "copy a new one from the Bot page of Discord's developer portal into DISCORD_TOKEN or discord.token"

// The ways a call fails, for errors.Is. A call that may have taken effect is
// ErrUnsure, besides whatever stopped its last attempt.
var (
	// ErrBadToken is final: the Client makes no more calls with the bot's token.
	ErrBadToken    = errors.New("the bot token was refused: " + tokenRemedy)
	ErrChannelGone = errors.New("the channel or server is gone")
	ErrMessageGone = errors.New("the message is gone")
	ErrMemberGone  = errors.New("the person is not in the server")
	ErrRoleGone    = errors.New("the role is gone")
	// ErrTokenExpired means that an interaction's token is of no more use, but
	// the channel route may be. That includes an archived thread, which Edit
	// reopens and EditReply cannot.
	ErrTokenExpired = errors.New("the interaction token no longer works")
	ErrTooLate      = errors.New("the interaction was not answered within 3 s")
	ErrAnswered     = errors.New("the interaction was already answered")
	// ErrHidden comes with the id of a message that was meant for everyone, and that
	// Discord shows only to the person who asked.
	ErrHidden = errors.New("the message was made private")
	// ErrNoAccess is Discord's own word that the bot cannot see a channel or lacks a
	// permission there, or that it is a locked thread or a forum. It also stands for a
	// thread that cannot be started and a role that cannot be given.
	ErrNoAccess = errors.New("the bot has no access")
	// ErrBlocked is a refusal by a proxy on the way. It says nothing about the channel
	// or the token: the call had no effect, and may work later.
	ErrBlocked = errors.New("a proxy refused the call")
	// ErrInvalid is a request that Discord refused or would refuse.
	ErrInvalid     = errors.New("invalid request")
	ErrUnsure      = errors.New("no clear answer from Discord")
	ErrRateLimited = errors.New("rate limited by Discord")
)

// Error codes that discordgo has no name for.
const (
	codeFollowUpsUsed  = 40094
	codeBlockedByProxy = 40333
	codeInvalidRole    = 50028
	codeNeeds2FA       = 60003
	codeFileTooBig     = 50045
	codeUploadsLimited = 400001
)

// refusal is an answer other than success.
type refusal struct {
	kind         error
	status, code int
	detail       string
}

func (r *refusal) Unwrap() error { return r.kind }

func (r *refusal) Error() string {
	return fmt.Sprintf("%v (%s)", r.kind, strings.TrimSpace(fmt.Sprintf("HTTP %d, code %d %s", r.status, r.code, r.detail)))
}

// errorBody is the JSON of a refusal.
type errorBody struct {
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	Errors     json.RawMessage `json:"errors"`
	RetryAfter *float64        `json:"retry_after"` // seconds
	Global     bool            `json:"global"`
}

// classify picks the error of this package that a refusal stands for. Only a
// refusal with a JSON body can be Discord's own.
func classify(status, code int, isJSON, byToken bool) error {
	switch {
	case status == http.StatusTooManyRequests:
		return ErrRateLimited
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		return ErrUnsure
	case !isJSON && status >= http.StatusBadRequest && status != http.StatusRequestEntityTooLarge,
		status == http.StatusForbidden && (code == 0 || code == codeBlockedByProxy):
		return ErrBlocked
	}
	switch code {
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild:
		return ErrChannelGone
	case discordgo.ErrCodeUnknownMessage:
		return ErrMessageGone
	case discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser:
		return ErrMemberGone
	case discordgo.ErrCodeUnknownRole:
		return ErrRoleGone
	case discordgo.ErrCodeCannotExecuteActionOnThisChannelType, discordgo.ErrCodeMaximumNumberOfActiveThreadsReached,
		discordgo.ErrCodeMaximumNumberOfActiveAnnouncementThreadsReached, codeInvalidRole, codeNeeds2FA:
		return ErrNoAccess
	case discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeInvalidWebhookTokenProvided, codeFollowUpsUsed:
		return ErrTokenExpired
	case discordgo.ErrCodeUnknownInteraction:
		return ErrTooLate
	case discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		return ErrAnswered
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeThreadIsLocked,
		discordgo.ErrCodeCannotSendMessagesInVoiceChannel: // which is for any channel that holds none, such as a forum
		return ErrNoAccess
	case discordgo.ErrCodePerformedOperationOnArchivedThread:
		if byToken {
			return ErrTokenExpired
		}
		return ErrNoAccess
	}
	switch {
	case status == http.StatusUnauthorized && byToken:
		return ErrTokenExpired
	case status == http.StatusUnauthorized:
		return ErrBadToken
	}
	return ErrInvalid
}

// hasCode says whether Discord refused with that error code.
func hasCode(err error, code int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.code == code
}

// mayPassWithoutFiles says whether the same message might pass without its files.
func mayPassWithoutFiles(err error) bool {
	r, ok := errors.AsType[*refusal](err)
	if !ok {
		return false
	}
	switch r.code {
	case discordgo.ErrCodeRequestEntityTooLarge, discordgo.ErrCodeMaximumNumberOfAttachmentsInAMessageReached,
		discordgo.ErrCodeMissingPermissions, codeFileTooBig, codeUploadsLimited:
		return true
	}
	return r.status == http.StatusRequestEntityTooLarge
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

// redact makes text from outside fit for a log: short, and without the bot's
// token or the given one, which a proxy's error may echo.
func (c *Client) redact(text, token string) string {
	for _, secret := range []string{c.token, token} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[token]")
		}
	}
	const longest = 600
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
