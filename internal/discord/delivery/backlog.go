package delivery

import "slices"

// backlogWidth is how many subjects of the backlog are attempted at once. That is
// enough to use up the bot's global limit, and so few that a call which someone is
// waiting for finds next to nothing ahead of it.
const backlogWidth = 16

// channelWidth is how many of those may be in one channel. More would only wait for
// that channel's limit, and hold up all the others.
const channelWidth = 4

// ticket is a place in the backlog. It receives true when its turn comes, and
// false if it need not wait any more. Either way it receives once.
type ticket struct {
	turn    chan bool
	used    bool
	channel string
	final   bool
}

// call ends a ticket's wait, and reports whether it was still waiting.
func (t *ticket) call(turn bool) bool {
	if t == nil || t.used {
		return false
	}
	t.used = true
	t.turn <- turn
	return true
}

// backlog lines up the work that no interaction has just asked for, such as the
// redraws after a restart. Subjects that are still changing go before final ones.
type backlog struct {
	running         int
	changing, final []*ticket
	channels        map[string]*channelTurns
}

// channelTurns counts the turns that a channel holds, and has the tickets that were
// passed over because of that.
type channelTurns struct {
	running int
	passed  []*ticket
}

// join returns a ticket. Call leave after the turn that it gives.
func (b *backlog) join(channel string, final bool) *ticket {
	t := &ticket{turn: make(chan bool, 1), channel: channel, final: final}
	if final {
		b.final = append(b.final, t)
	} else {
		b.changing = append(b.changing, t)
	}
	b.advance()
	return t
}

// leave ends a turn. It goes to a ticket of the same channel that was passed over, if any.
func (b *backlog) leave(channel string) {
	turns := b.channels[channel]
	b.running--
	turns.running--
	turns.passed = slices.DeleteFunc(turns.passed, func(t *ticket) bool { return t.used })
	if len(turns.passed) > 0 {
		i := max(0, slices.IndexFunc(turns.passed, func(t *ticket) bool { return !t.final }))
		next := turns.passed[i]
		turns.passed = slices.Delete(turns.passed, i, i+1)
		b.start(next)
	}
	if turns.running == 0 {
		delete(b.channels, channel)
	}
	b.advance()
}

func (b *backlog) advance() {
	for _, line := range []*[]*ticket{&b.changing, &b.final} {
		for ; b.running < backlogWidth && len(*line) > 0; *line = (*line)[1:] {
			b.start((*line)[0])
		}
	}
}

// start gives a waiting ticket its turn, or passes it over if its channel has enough.
func (b *backlog) start(t *ticket) {
	if t.used {
		return
	}
	if b.channels == nil {
		b.channels = make(map[string]*channelTurns)
	}
	turns := b.channels[t.channel]
	if turns == nil {
		turns = new(channelTurns)
		b.channels[t.channel] = turns
	}
	if turns.running == channelWidth {
		turns.passed = append(turns.passed, t)
		return
	}
	t.call(true)
	turns.running++
	b.running++
}
