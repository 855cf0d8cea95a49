package playground

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Callback is Discord's number for a way to answer an interaction.
type Callback int

// The first answers.
const (
	Reply       Callback = 4
	DeferReply  Callback = 5
	DeferUpdate Callback = 6
	Update      Callback = 7
	Suggestions Callback = 8
	OpenForm    Callback = 9
)

type callbackBody struct {
	Type Callback `json:"type"`
	Data struct {
		messageBody
		Choices  []wireChoice `json:"choices"`
		CustomID string       `json:"custom_id"`
		Title    string       `json:"title"`
	} `json:"data"`
}

func (g *grant) allows(c Callback) bool {
	switch c {
	case Reply, DeferReply:
		return g.kind != autocompleteKind
	case Update, DeferUpdate:
		return g.kind == componentKind || g.kind == submitKind
	case Suggestions:
		return g.kind == autocompleteKind
	case OpenForm:
		return g.kind == commandKind || g.kind == componentKind
	}
	return false
}

func (s *Server) postCallback(r *request) (any, *apiError) {
	g := r.grant
	unknown := refuse(http.StatusNotFound, 10062, "Unknown interaction")
	switch {
	case g == nil:
		return nil, unknown
	case g.id != r.http.PathValue("interaction_id"):
		return nil, unknown.because("the token is another interaction's")
	}
	answer, err := s.acknowledge(r)
	if err != nil || r.http.URL.Query().Get("with_response") != "true" {
		return nil, err
	}
	interaction, resource := object{"id": g.id, "type": g.kind}, object{"type": answer.Type}
	if m := answer.Message; m.ID != "" {
		interaction["response_message_id"] = m.ID
		interaction["response_message_loading"], interaction["response_message_ephemeral"] = m.Thinking, m.Private
	}
	if answer.Type == Reply || answer.Type == Update {
		resource["message"] = s.wireMessage(&answer.Message)
	}
	return object{"interaction": interaction, "resource": resource}, nil
}

// acknowledge applies the first answer to an interaction. One that is refused
// does not use up the acknowledgement.
func (s *Server) acknowledge(r *request) (Answer, *apiError) {
	g := r.grant
	if g.callback != 0 {
		err := refuse(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
		if !g.mayRepeat {
			err.bug = "the interaction was answered twice"
		}
		return Answer{}, err
	}
	a := g.action
	latency := time.Since(a.sent)
	if latency > s.opts.AnswerWithin {
		s.abandon(a)
	}
	if a.err != nil {
		s.stats.Late++
		if !a.excused {
			s.violate(Late, "%s was answered after %v", a.what, latency.Round(time.Millisecond))
		}
		return Answer{}, refuse(http.StatusNotFound, 10062, "Unknown interaction")
	}

	var body callbackBody
	if err := s.decode(r, &body); err != nil {
		return Answer{}, err
	}
	if !g.allows(body.Type) {
		return Answer{}, invalid("type", "BASE_TYPE_CHOICES", "Callback type %d cannot answer %s.", body.Type, a.what)
	}
	answer, err := s.applyCallback(r, &body)
	if err != nil {
		return Answer{}, err
	}
	answer.Type, answer.Latency, answer.Private = body.Type, latency, answer.Message.Private
	g.callback, g.original, g.action = body.Type, answer.Message.ID, nil
	if answer.Message.Thinking {
		s.thinking[g.original] = a
	}
	s.stats.Answered++
	s.finish(a, answer, nil)
	return answer, nil
}

func (s *Server) applyCallback(r *request, body *callbackBody) (Answer, *apiError) {
	g, data := r.grant, &body.Data
	switch body.Type {
	case Suggestions:
		choices, err := checkSuggestions(data.Choices, g.action.focused)
		return Answer{Choices: choices}, err
	case OpenForm:
		form, err := readForm(data.CustomID, data.Title, data.Components)
		return Answer{Form: form}, err
	}
	// When its target is gone the bot has done its part, and need not find
	// another way to answer.
	if g.channel.deleted {
		g.action.excused = true
		return Answer{}, unknownChannel()
	}
	d := s.draftOf(r, g.channel)
	d.messageBody = data.messageBody
	d.rights |= EmbedLinks | AttachFiles // a first answer may always have them

	if body.Type == Reply || body.Type == DeferReply {
		m, err := d.post(Message{UserID: g.person.ID, Command: g.command, ReplyTo: g.source, Thinking: body.Type == DeferReply})
		return Answer{Message: m.snapshot()}, err
	}
	m := g.channel.find(g.source)
	switch {
	case g.source == "":
		return Answer{}, unknownMessage().because("a form that a command opened has no message to update")
	case m == nil:
		g.action.excused = true
		return Answer{}, unknownMessage()
	case body.Type == DeferUpdate:
		return Answer{Message: *m}, nil
	}
	m, err := d.revise(m)
	return Answer{Message: m.snapshot()}, err
}

// Choice is a value that an option offers. A number is in decimal.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type wireChoice struct {
	Name          string            `json:"name"`
	Localizations map[string]string `json:"name_localizations,omitempty"`
	Value         json.RawMessage   `json:"value"`
}

func (c wireChoice) plain() (choice Choice, isText bool) {
	choice = Choice{c.Name, string(c.Value)}
	isText = len(c.Value) > 0 && c.Value[0] == '"' && json.Unmarshal(c.Value, &choice.Value) == nil
	return choice, isText
}

func plainChoices(wire []wireChoice) []Choice {
	choices := make([]Choice, len(wire))
	for i, c := range wire {
		choices[i], _ = c.plain()
	}
	return choices
}

func checkSuggestions(choices []wireChoice, kind optionKind) ([]Choice, *apiError) {
	var p problems
	if choices == nil {
		p.add("data.choices", "BASE_TYPE_REQUIRED", "This field is required, if only as [].")
	}
	p.choices("data.choices", choices, kind)
	return plainChoices(choices), p.err()
}

func (p *problems) choices(path string, choices []wireChoice, kind optionKind) {
	p.between(path, len(choices), 0, 25)
	for i, c := range choices {
		at := path + "." + strconv.Itoa(i)
		choice, isText := c.plain()
		p.length(at+".name", c.Name, 1, 100)
		p.localizations(at+".name_localizations", c.Localizations, func(path, text string) { p.length(path, text, 1, 100) })
		switch {
		case !slices.Contains([]optionKind{stringOption, integerOption, numberOption}, kind):
			p.add(at, "APPLICATION_COMMAND_OPTION_CHOICES_INVALID", "This type of option has no choices.")
		case isText != (kind == stringOption):
			p.add(at+".value", "MODEL_TYPE_CONVERT", "%s is not of the option's type.", c.Value)
		case isText:
			p.length(at+".value", choice.Value, 1, 100)
		default:
			if _, ok := parseNumber(choice.Value, kind); !ok {
				p.add(at+".value", "NUMBER_TYPE_COERCE", "%s is not a number of the option's type.", c.Value)
			}
		}
	}
}
