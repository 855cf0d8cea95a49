package playground

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

const tokenLife = 15 * time.Minute

// grant is what an interaction's token stands for. It outlives the Action, so
// it holds little.
type grant struct {
	id      string
	kind    interactionKind
	channel *Channel
	person  *Person
	command string
	source  string // the message whose control was used
	created time.Time
	// guest says that only a person's install stands behind the interaction, and
	// installer is whose, if anyone's does.
	guest     bool
	installer string
	// sourcePlain says that the source lacked IS_COMPONENTS_V2 when it was clicked.
	sourcePlain bool

	// action is set until the first answer, which callback then records.
	action   *Action
	callback Callback
	// mayRepeat excuses a second answer: the bot got the interaction twice, or a
	// fault hid from it whether the first arrived.
	mayRepeat bool

	original  string
	followUps []string
	calls     window
}

// checkToken checks the token of a webhook route.
func (s *Server) checkToken(r *request) (*grant, *apiError) {
	g := r.grant
	unknown := refuse(http.StatusNotFound, 10015, "Unknown Webhook")
	switch {
	case r.http.PathValue("webhook_id") != s.Bot.ID:
		return nil, unknown.because("the path does not hold the application's id")
	case g == nil || s.opts.Now().Sub(g.created) > tokenLife:
		return nil, refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	case g.callback == 0:
		return nil, unknown
	case g.channel.deleted:
		return nil, unknownChannel()
	}
	return g, s.spend(r, &g.calls, tokenRate)
}

func (s *Server) messageOfToken(r *request) (*Channel, *Message, *apiError) {
	g, err := s.checkToken(r)
	if err != nil {
		return nil, nil, err
	}
	id := cmp.Or(r.MessageID, g.original)
	if id == "" || id != g.original && !slices.Contains(g.followUps, id) {
		return nil, nil, unknownMessage().because("the message does not belong to this token")
	}
	m := g.channel.find(id)
	if m == nil {
		return nil, nil, unknownMessage()
	}
	return g.channel, m, nil
}

func (s *Server) getByToken(r *request) (any, *apiError) {
	_, m, err := s.messageOfToken(r)
	if err != nil {
		return nil, err
	}
	return s.wireMessage(m), nil
}

func (s *Server) editByToken(r *request) (any, *apiError) {
	c, m, err := s.messageOfToken(r)
	if err != nil {
		return nil, err
	}
	return s.patchMessage(r, c, m)
}

func (s *Server) deleteByToken(r *request) (any, *apiError) {
	c, m, err := s.messageOfToken(r)
	if err != nil {
		return nil, err
	}
	if c.archived && !m.Private {
		return nil, threadArchived()
	}
	c.remove(m.ID)
	return nil, nil
}

func (s *Server) postFollowUp(r *request) (any, *apiError) {
	g, err := s.checkToken(r)
	if err != nil {
		return nil, err
	}
	d := s.draftOf(r, g.channel)
	if err := s.decode(r, &d.messageBody); err != nil {
		return nil, err
	}
	var m *Message
	if placeholder := g.channel.find(g.original); placeholder != nil && placeholder.Thinking {
		if d.private() && !placeholder.Private {
			s.violate(Invalid, "a private follow-up filled in a public \"thinking\" message, so everyone sees it")
		}
		d.Flags &^= flagEphemeral
		m, err = d.revise(placeholder)
	} else {
		if err := g.mayFollowUp(); err != nil {
			return nil, err
		}
		if !d.private() {
			if err := s.spend(r, &g.channel.sends, sendRate); err != nil {
				return nil, err
			}
		}
		m, err = d.post(Message{UserID: g.person.ID, ReplyTo: g.original})
	}
	if err != nil {
		return nil, err
	}
	g.followUps = append(g.followUps, m.ID)
	return s.wireMessage(m), nil
}
