package delivery

// backlogWidth is how many subjects of the backlog are attempted at once. That is
// enough to use up the bot's global limit, and so few that a call which someone is
// waiting for finds next to nothing ahead of it.
const backlogWidth = 16

// ticket is a place in the backlog. It receives true when its turn comes, and
// false if it need not wait any more. Either way it receives once.
type ticket struct {
	turn chan bool
	used bool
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
}

// join returns a ticket. Call leave after the turn that it gives.
func (b *backlog) join(final bool) *ticket {
	t := &ticket{turn: make(chan bool, 1)}
	if final {
		b.final = append(b.final, t)
	} else {
		b.changing = append(b.changing, t)
	}
	b.advance()
	return t
}

func (b *backlog) leave() {
	b.running--
	b.advance()
}

func (b *backlog) advance() {
	for _, line := range []*[]*ticket{&b.changing, &b.final} {
		for ; b.running < backlogWidth && len(*line) > 0; *line = (*line)[1:] {
			if (*line)[0].call(true) {
				b.running++
			}
		}
	}
}
