package mill

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

var (
	// filler is what may stand between the points of a move. Longer words come first.
	filler = regexp.MustCompile(`captures?|capturing|removes?|takes?|taking|places?|moves?|swaps?|from|with|then|and|to|on|[x\pP\pS\s]`)
	// A point's name, on a board with coordinates and on one with numbers. Each also
	// matches what is nearly a name, so that a refusal can say that there is no such point.
	coordinates = regexp.MustCompile(`[a-z] *\d|\d *[a-z]`)
	number      = regexp.MustCompile(`1[01]|\d`)
)

// read returns the legal move that a text names, or a refusal that says why it is none.
func (p position) read(text string) (games.Move, error) {
	legal := p.Moves()
	if len(legal) == 0 {
		return "", games.Refuse("This game is over. Start another with `/%s`.", "mill")
	}
	names, ok := p.namesIn(text)
	if !ok {
		return "", games.Refuse("%s is not a move. Type one such as `%s`.", games.Quote(text), legal[0])
	}
	var named []point
	for _, name := range names {
		at := p.Rules.named(name)
		if at == nowhere {
			return "", games.Refuse("There is no point %s on this board. Type a move such as `%s`.", games.Quote(name), legal[0])
		}
		named = append(named, at)
	}
	a, err := p.interpret(named)
	if err == nil {
		err = p.checkPath(a)
	}
	if err == nil {
		err = p.checkTake(a)
	}
	if err != nil {
		return "", err
	}
	return p.Rules.spell(a), nil
}

// namesIn returns the names of points in a text, if it has as many as a move can and nothing else.
func (p *position) namesIn(text string) (names []string, ok bool) {
	form, most := number, 2
	if p.Rules.takes() {
		form, most = coordinates, 3
	}
	if p.Rules.pawn {
		text = strings.Replace(text, "pawn", p.Rules.list(p.pawn(), "")+" ", 1)
	}
	text = filler.ReplaceAllString(text, " ")
	for _, name := range form.FindAllString(text, most+1) {
		name = strings.ReplaceAll(name, " ", "")
		if form == coordinates && name[0] <= '9' {
			name = name[1:] + name[:1]
		}
		names = append(names, name)
	}
	if len(names) == 0 || len(names) > most || strings.TrimSpace(form.ReplaceAllString(text, "")) != "" {
		return nil, false
	}
	return names, true
}

// interpret gives each of the named points its part in a move. The man that moves
// may be left out, if only one can get to the point.
func (p *position) interpret(named []point) (action, error) {
	at := append(slices.Clone(named), nowhere, nowhere)
	first, b := at[0], p.Rules.board
	onlyTarget := len(named) == 1 || len(named) == 2 && p.Rules.takes() && p.Men[1-p.Next].has(at[1])
	switch {
	case onlyTarget && p.placing():
		return action{nowhere, first, at[1]}, nil
	case onlyTarget && p.free().has(first):
		var able points
		for from := range p.movable().all() {
			if p.reach(from).has(first) {
				able |= from.set()
			}
		}
		if able == 0 {
			return action{}, games.Refuse("None of your men is next to **%s**. Type a move such as `%s`.", b.names[first], p.Moves()[0])
		}
		if able.count() > 1 {
			return action{}, games.Refuse("Several pieces can go to **%s**. Say which, as in `%s`.", b.names[first], b.spell(action{able.first(), first, nowhere}))
		}
		return action{able.first(), first, at[1]}, nil
	}
	return action{first, at[1], at[2]}, nil
}

// checkPath refuses a move whose piece cannot leave its point, or cannot get to the other.
func (p *position) checkPath(a action) error {
	b := p.Rules.board
	if a.from == nowhere {
		if !p.free().has(a.to) {
			return games.Refuse("**%s** is taken. Pick a free point, such as `%s`.", b.names[a.to], b.names[p.free().first()])
		}
		return nil
	}
	from, reach := b.names[a.from], p.reach(a.from)
	choices := b.list(reach, ", ")
	switch movable := p.movable().has(a.from); {
	case !movable && p.pawn().has(a.from):
		return games.Refuse("Your opponent just moved the pawn, so it stays for this turn. Play one of your men.")
	case !movable && p.placing():
		return games.Refuse("Your men move only once all are placed. Pick a free point, such as `%s`.", b.names[p.free().first()])
	case !movable:
		return games.Refuse("You have no man on **%s**. Yours are on %s.", from, b.list(p.Men[p.Next], ", "))
	case reach == 0:
		return games.Refuse("Your man on **%s** is blocked. Move another.", from)
	case reach.has(a.to):
		return nil
	case a.to == nowhere, a.to == a.from:
		return games.Refuse("Say where the piece on **%s** goes, as in `%s`.", from, b.spell(action{a.from, reach.first(), nowhere}))
	case p.free().has(a.to):
		return games.Refuse("A man steps to the next point along a line. From **%s** he can go to %s.", from, choices)
	case p.Rules.star && p.Special.has(a.from) && p.Men[1-p.Next].has(a.to):
		return games.Refuse("A star cannot swap with a star, or straight back. From **%s** it can go to %s.", from, choices)
	}
	return games.Refuse("**%s** is taken. The piece on **%s** can go to %s.", b.names[a.to], from, choices)
}

// checkTake refuses a move that takes a man without a mill, or the wrong one or none with one.
func (p *position) checkTake(a action) error {
	b, exposed := p.Rules.board, p.exposed()
	step, choices := b.spell(action{a.from, a.to, nowhere}), b.list(exposed, ", ")
	switch mill := p.mill(a.from, a.to) != 0; {
	case !mill && a.take == nowhere, mill && exposed.has(a.take):
		return nil
	case !mill:
		return games.Refuse("`%s` closes no mill, so it takes no man. Type it without one.", step)
	case a.take == nowhere:
		return games.Refuse("`%s` closes a mill. Add the man to take, as in `%s`. You can take %s.", step, b.spell(action{a.from, a.to, exposed.first()}), choices)
	case p.Men[1-p.Next].has(a.take):
		return games.Refuse("The man on **%s** is safe in a mill. You can take %s.", b.names[a.take], choices)
	}
	return games.Refuse("Your opponent has no man on **%s**. You can take %s.", b.names[a.take], choices)
}
