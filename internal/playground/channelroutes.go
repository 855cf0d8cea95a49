package playground

import (
	"cmp"
	"net/http"
	"strings"
	"time"
)

// nonceLife is Discord's "last few minutes".
const nonceLife = 3 * time.Minute

// visibleChannel finds the channel that a path names, if the bot can see it.
func (s *Server) visibleChannel(r *request) (*Channel, *apiError) {
	c := s.channels[r.ChannelID]
	switch {
	case c == nil:
		return nil, unknownChannel()
	case c.neverHadBot():
		return nil, missingAccess().because("where only a person has installed the bot, it has tokens alone")
	case !c.shows(s.Bot):
		return nil, missingAccess()
	}
	return c, nil
}

func (s *Server) visibleMessage(r *request) (*Channel, *Message, *apiError) {
	c, err := s.visibleChannel(r)
	if err != nil {
		return nil, nil, err
	}
	m := c.find(r.MessageID)
	switch {
	case m == nil:
		return nil, nil, unknownMessage()
	case m.Private:
		return nil, nil, unknownMessage().because("a private message can be reached only with an interaction's token")
	}
	return c, m, nil
}

func (s *Server) postMessage(r *request) (any, *apiError) {
	c, err := s.visibleChannel(r)
	if err != nil {
		return nil, err
	}
	switch {
	case c.kind == forumChannel:
		return nil, refuse(http.StatusBadRequest, 50008, "Cannot send messages in a non-text channel")
	case c.guild == nil && c.recipient.closedDMs:
		return nil, refuse(http.StatusForbidden, 50007, "Cannot send messages to this user")
	case !c.permissions(s.Bot).has(c.sendPermission()):
		return nil, missingPermissions()
	}
	d := s.draftOf(r, c)
	if err := cmp.Or(s.spend(r, &c.sends, sendRate), s.decode(r, &d.messageBody)); err != nil {
		return nil, err
	}
	nonce := strings.Trim(string(d.Nonce), `"`)
	if earlier := s.nonces.values[nonce]; d.EnforceNonce && earlier != nil && s.opts.Now().Sub(earlier.Created) < nonceLife {
		return s.wireMessage(earlier), nil
	}
	var m Message
	if ref := d.Reference; ref != nil {
		switch {
		case !d.rights.has(ReadHistory):
			return nil, refuse(http.StatusForbidden, 160002, "Cannot reply without permission to read message history")
		case c.public.values[ref.MessageID] != nil:
			m.ReplyTo = ref.MessageID
		case valueOr(ref.FailIfMissing, true):
			// No bug: the message may have been deleted a moment ago.
			return nil, invalid("message_reference", "MESSAGE_REFERENCE_UNKNOWN_MESSAGE", "Unknown message").because("")
		}
	}
	posted, err := d.post(m)
	if err != nil {
		return nil, err
	}
	if nonce != "" && nonce != "null" {
		s.nonces.put(nonce, posted)
	}
	return s.wireMessage(posted), nil
}

func (s *Server) getMessage(r *request) (any, *apiError) {
	c, m, err := s.visibleMessage(r)
	if err != nil {
		return nil, err
	}
	if !c.permissions(s.Bot).has(ReadHistory) {
		return nil, missingAccess()
	}
	return s.wireMessage(m), nil
}

func (s *Server) editMessage(r *request) (any, *apiError) {
	c, m, err := s.visibleMessage(r)
	if err != nil {
		return nil, err
	}
	if m.AuthorID != s.Bot.ID {
		return nil, refuse(http.StatusForbidden, 50005, "Cannot edit a message authored by another user").because("the message is not the bot's")
	}
	err = s.spend(r, &c.edits, editRate)
	if err == nil && s.opts.Now().Sub(m.Created) > time.Hour {
		err = s.spend(r, &c.oldEdits, oldEditRate)
	}
	if err != nil {
		return nil, err
	}
	return s.patchMessage(r, c, m)
}

// patchMessage is what the channel route and the token route share.
func (s *Server) patchMessage(r *request, c *Channel, m *Message) (*wireMessage, *apiError) {
	d := s.draftOf(r, c)
	if err := s.decode(r, &d.messageBody); err != nil {
		return nil, err
	}
	edited, err := d.revise(m)
	if err != nil {
		return nil, err
	}
	return s.wireMessage(edited), nil
}

func (s *Server) deleteMessage(r *request) (any, *apiError) {
	c, m, err := s.visibleMessage(r)
	switch {
	case err != nil:
		return nil, err
	case m.AuthorID != s.Bot.ID:
		return nil, missingPermissions().because("the message is not the bot's")
	case c.archived:
		return nil, threadArchived()
	}
	if err := s.spend(r, &c.deletes, deleteRate); err != nil {
		return nil, err
	}
	c.remove(m.ID)
	return nil, nil
}
