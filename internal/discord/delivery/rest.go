package delivery

import "time"

// resting is all that is kept of a topic between two moves: it has one message, which is
// up to date, and the token of the last click. That is a third of an entry's memory, and
// most topics of a busy bot are at rest.
type resting struct {
	subject        Subject
	message, token string
	shown          int
	// until is the token's, and awaited the topic's.
	until, awaited time.Time
}

// rest returns the state as it is kept at rest, if that loses nothing of use.
func (s *state) rest() (r resting, ok bool) {
	owes := s.wanted || s.dirty || s.notices || s.confirmed != s.shown || max(s.owed, s.missed) > s.shown || !s.recorded ||
		len(s.unnamed)+len(s.trash)+len(s.told)+len(s.removed)+len(s.noticeEditors) > 0
	special := s.private || s.final || s.ended || s.tokensOnly || s.gist != "" || s.discarded != "" ||
		!s.blocked.IsZero() || !s.nextPaint.IsZero()
	plain := token{value: s.editor.value, until: s.editor.until}
	r = resting{message: s.message, token: plain.value, shown: s.shown, until: plain.until}
	return r, !owes && !special && s.editor == plain && s.poster == plain
}

// state is the inverse of [state.rest].
func (r resting) state() state {
	t := token{value: r.token, until: r.until}
	return state{message: r.message, recorded: true, shown: r.shown, owed: r.shown, confirmed: r.shown, editor: t, poster: t}
}

// The functions below need the mutex held.

// letRest puts a topic to rest, if it can be.
func (c *Courier) letRest(name string) {
	t := c.topic(name)
	if len(t.public) != 1 || len(t.private) > 0 || !t.public[0].idle() {
		return
	}
	if r, ok := t.public[0].rest(); ok {
		r.subject, r.awaited = t.public[0].subject, t.awaited
		c.resting[name] = &r
		delete(c.topics, name)
	}
}

// rouse returns a topic that was at rest, or else an empty one.
func (c *Courier) rouse(name string) *topic {
	r := c.resting[name]
	if r == nil {
		return new(topic)
	}
	delete(c.resting, name)
	e := &entry{state: r.state(), Place: r.subject.Place(), subject: r.subject, passedOn: r.shown}
	return &topic{public: []*entry{e}, awaited: r.awaited}
}
