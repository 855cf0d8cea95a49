package discord

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"github.com/parlor/parlor/internal/chat"
)

// original stands for the id of the reply to an interaction, or after an update
// for that of the message that was clicked.
const original = "@original"

// Respond gives the first answer to an interaction, and for a Reply returns the
// new message's id. It never waits behind other calls. The id is empty in the
// rare case that the reply was made but Discord would not say which it is.
func (c *Client) Respond(ctx context.Context, ix *chat.Interaction, r chat.Response) (messageID string, err error) {
	if r.Kind == chat.Update && ix.Framed {
		r.Message = r.Message.Framed()
	}
	if err := checkResponse(ix, r); err != nil {
		return "", err
	}
	c.pictures.clicked(ix, r.Kind)
	req := &request{
		route: "callback", method: http.MethodPost, path: "/interactions/" + ix.ID + "/" + ix.Token + "/callback",
		token: ix.Token, channel: ix.Channel.ID, answerBy: ix.Received.Add(chat.AnswerWithin),
		doneCode: discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged,
	}
	if ix.Received.IsZero() {
		req.answerBy = time.Now().Add(chat.AnswerWithin)
	}
	if r.Kind == chat.Update {
		req.edits = ix.MessageID
	}
	if r.Kind == chat.Reply || r.Kind == chat.Update && len(allFiles(r.Message)) > 0 {
		req.path += "?with_response=true"
	}
	body, err := c.deliver(ctx, req, r.Message, func(m chat.Message) (payload, error) {
		r.Message = m
		return encodeResponse(r)
	})
	if err != nil || r.Kind != chat.Reply {
		return "", err
	}
	var answer struct {
		Interaction struct {
			MessageID string `json:"response_message_id"`
			Private   bool   `json:"response_message_ephemeral"`
		} `json:"interaction"`
	}
	if json.Unmarshal(body, &answer) == nil && answer.Interaction.MessageID != "" {
		return answer.Interaction.MessageID, hidden(r.Message, answer.Interaction.Private)
	}
	// The answer that named the message was lost.
	if body, err = c.do(ctx, c.byToken("get_reply", http.MethodGet, ix.Token, original)); err == nil {
		messageID, err = idOf(body, r.Message)
	}
	if messageID == "" {
		c.log.Warn("a reply was made, but its id is unknown", "interaction", ix.ID, "error", err)
		return "", nil
	}
	return messageID, err
}

// hidden is the error of a new message that has come out private, or not.
func hidden(sent chat.Message, private bool) error {
	if private && !sent.Private {
		return ErrHidden
	}
	return nil
}

// byToken is a call on a message that an interaction's token reaches.
func (c *Client) byToken(route, method, token, message string) *request {
	return &request{route: route, method: method, path: "/webhooks/" + c.appID + "/" + token + "/messages/" + message, token: token, edits: message}
}

// EditReply replaces the reply to an interaction, or after an Update or a
// DeferUpdate the message that was clicked.
func (c *Client) EditReply(ctx context.Context, token string, m chat.Message) (messageID string, err error) {
	if err := checkToken(token); err != nil {
		return "", err
	}
	return c.write(ctx, c.byToken("edit_reply", http.MethodPatch, token, original), m, "")
}

// DeleteReply deletes the message that EditReply would replace.
func (c *Client) DeleteReply(ctx context.Context, token string) error {
	if err := checkToken(token); err != nil {
		return err
	}
	return c.remove(ctx, c.byToken("delete_reply", http.MethodDelete, token, original))
}

// FollowUp adds a message after the first answer. It has no nonce, so it is not
// repeated when its outcome is unknown.
func (c *Client) FollowUp(ctx context.Context, token string, m chat.Message) (messageID string, err error) {
	if err := checkToken(token); err != nil {
		return "", err
	}
	return c.write(ctx, &request{
		route: "follow_up", method: http.MethodPost, path: "/webhooks/" + c.appID + "/" + token, token: token, once: true,
	}, m, "")
}

// EditFollowUp replaces a message that FollowUp made with the same token. Like
// EditReply, it works on private messages and where the bot has no access.
func (c *Client) EditFollowUp(ctx context.Context, token, message string, m chat.Message) error {
	if err := cmp.Or(checkToken(token), checkIDs(message)); err != nil {
		return err
	}
	_, err := c.write(ctx, c.byToken("edit_follow_up", http.MethodPatch, token, message), m, "")
	return err
}

// DeleteFollowUp deletes a message that FollowUp made with the same token.
func (c *Client) DeleteFollowUp(ctx context.Context, token, message string) error {
	if err := cmp.Or(checkToken(token), checkIDs(message)); err != nil {
		return err
	}
	return c.remove(ctx, c.byToken("delete_follow_up", http.MethodDelete, token, message))
}

// Send posts a message in a channel. For a few minutes, sending again with the
// same nonce returns the same message. A nonce may be of any length, and an
// empty one is drawn at random.
func (c *Client) Send(ctx context.Context, channel, nonce string, m chat.Message) (messageID string, err error) {
	if err := checkIDs(channel); err != nil {
		return "", err
	}
	if m.Private {
		return "", invalid("only a reply can be private")
	}
	if nonce == "" {
		nonce = rand.Text()
	}
	if len(nonce) > 25 {
		sum := sha256.Sum256([]byte(nonce))
		nonce = base64.RawURLEncoding.EncodeToString(sum[:18])
	}
	return c.write(ctx, &request{
		route: "send", method: http.MethodPost, path: "/channels/" + channel + "/messages", channel: channel,
	}, m, nonce)
}

// Edit replaces a public message of the bot's, however old.
func (c *Client) Edit(ctx context.Context, channel, message string, m chat.Message) error {
	if err := checkIDs(channel, message); err != nil {
		return err
	}
	_, err := c.write(ctx, inChannel("edit", http.MethodPatch, channel, message), m, "")
	return err
}

// Delete deletes a public message of the bot's.
func (c *Client) Delete(ctx context.Context, channel, message string) error {
	if err := checkIDs(channel, message); err != nil {
		return err
	}
	return c.remove(ctx, inChannel("delete", http.MethodDelete, channel, message))
}

func inChannel(route, method, channel, message string) *request {
	return &request{route: route, method: method, path: "/channels/" + channel + "/messages/" + message, channel: channel, edits: message}
}

func (c *Client) remove(ctx context.Context, r *request) error {
	r.doneCode = discordgo.ErrCodeUnknownMessage
	_, err := c.do(ctx, r)
	return err
}

// write creates or replaces a message, and returns its id.
func (c *Client) write(ctx context.Context, r *request, m chat.Message, nonce string) (string, error) {
	if err := checkMessage(m); err != nil {
		return "", err
	}
	body, err := c.deliver(ctx, r, m, func(m chat.Message) (payload, error) {
		w, uploads := encodeMessage(m, r.method == http.MethodPost)
		w.Nonce, w.EnforceNonce = nonce, nonce != ""
		return withFiles(w, uploads)
	})
	if err != nil {
		return "", err
	}
	id, err := idOf(body, m)
	if errors.Is(err, ErrHidden) && r.method != http.MethodPost {
		return id, nil // an edit leaves a message as visible as it was
	}
	return id, err
}

// deliver makes a call that carries m, and makes it again if m can be mended.
func (c *Client) deliver(ctx context.Context, r *request, m chat.Message, encode func(chat.Message) (payload, error)) ([]byte, error) {
	if m.Accent != "" && m.Kept == nil && r.edits != "" && len(allFiles(m)) > 0 {
		m.Kept = c.pictures.on(r)
	}
	for {
		var err error
		if r.body, err = encode(m); err != nil {
			return nil, fmt.Errorf("%s: %w", r.route, err)
		}
		body, err := c.do(ctx, r)
		mended, changed := c.mend(m, err)
		if !changed {
			c.pictures.wrote(r, m, body)
			return body, err
		}
		c.log.Debug("sending a message again in another form", "error", err)
		m = mended
	}
}

// mend returns a message without what may have had it refused.
func (c *Client) mend(m chat.Message, err error) (mended chat.Message, changed bool) {
	r, refused := errors.AsType[*refusal](err)
	if !refused {
		return m, false
	}
	if plain, changed := c.withStandIns(m, err); changed {
		return plain, true
	}
	switch invalid := errors.Is(r, ErrInvalid); {
	case mayPassWithoutFiles(err):
		return withoutFiles(m)
	case invalid && m.Accent == "" && strings.Contains(r.detail, "COMPONENTS_V2"): // framed since it was clicked
		return m.Framed(), true
	case invalid && len(m.Kept) > 0: // its pictures have changed since
		m.Kept = nil
		return m, true
	}
	return m, false
}

// idOf reads the message that Discord has made of the one that was sent.
func idOf(message []byte, sent chat.Message) (string, error) {
	var m struct {
		ID    string                 `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	}
	if json.Unmarshal(message, &m) != nil || !isID(m.ID) {
		return "", fmt.Errorf("%w: the answer names no message", ErrUnsure)
	}
	return m.ID, hidden(sent, m.Flags&discordgo.MessageFlagsEphemeral != 0)
}
