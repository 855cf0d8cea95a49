package records

import (
	"fmt"
	"maps"
	"slices"
)

// Entries are the index entries that a match calls for. Take them before
// changing a match, so that [SaveMatch] can write the difference.
type Entries struct {
	wake   Instant
	lists  []List
	flags  []Key[bool]
	code   string
	people []string
}

// Entries derives the match's index entries. A nil match has none.
func (m *Match) Entries() Entries {
	if m == nil {
		return Entries{}
	}
	e := Entries{wake: m.Wake, code: m.Code, people: m.People()}
	for _, user := range e.people {
		e.flags = append(e.flags, Key[bool](Mentions(user)+m.ID))
	}
	for _, s := range m.Sides {
		if s.Guild != "" && s.Guild != Departed {
			e.flags = append(e.flags, Key[bool](GuildMentions(s.Guild)+m.ID))
		}
	}
	for _, s := range m.Sides {
		if prefix := s.challenges(); prefix != "" {
			e.flags = append(e.flags, Key[bool](fmt.Sprintf("%s%014d/%s", prefix, m.LastAsked(), m.ID)))
		}
	}
	for _, b := range m.Boards {
		if b.Missed {
			e.lists = append(e.lists, MissedBoards(b.Channel))
		}
	}
	if m.Phase == Over {
		return e
	}
	if m.Policy.Private {
		e.lists = append(e.lists, PrivateMatches(m.Creator))
		return e
	}
	for _, b := range m.Boards {
		e.lists = append(e.lists, ChannelMatches(b.Channel))
		e.flags = append(e.flags, Key[bool](GuildMatches(b.Guild)+m.ID))
	}
	for _, card := range m.Cards {
		e.lists = append(e.lists, ChannelMatches(card.Channel))
	}
	if m.Creator != "" {
		e.lists = append(e.lists, UserMatches(m.Creator))
	}
	for _, s := range m.Sides {
		if s.User != "" && !s.Awaited && !s.Left && s.User != m.Creator {
			e.lists = append(e.lists, UserMatches(s.User))
		}
	}
	if m.ForShow() && m.Guild() != "" {
		e.lists = append(e.lists, Shows(m.Guild()))
	}
	return e
}

// People returns everyone whom the match names, sorted.
func (m *Match) People() []string {
	people := []string{m.Creator}
	for _, s := range m.Sides {
		people = append(people, s.User)
		people = slices.AppendSeq(people, maps.Keys(s.Voters))
	}
	slices.Sort(people)
	return slices.DeleteFunc(slices.Compact(people), func(user string) bool { return user == "" })
}

// SaveMatch writes a match and brings its index entries up to date.
func SaveMatch(tx *Tx, m *Match, before Entries) {
	if first := m.earliest(); m.Wake == 0 || first < m.Wake {
		m.Wake = first
	}
	MatchKey(m.ID).Put(tx, m)
	reindex(tx, m.ID, before, m.Entries())
}

// DeleteMatch removes a match and its index entries.
func DeleteMatch(tx *Tx, id string, before Entries) {
	MatchKey(id).Delete(tx)
	reindex(tx, id, before, Entries{})
}

// DamagedKey holds the text of a match that was set aside whole.
func DamagedKey(id string) Key[string] { return Key[string]("damaged/" + id) }

func reindex(tx *Tx, id string, before, after Entries) {
	MatchQueue.Move(tx, id, before.wake, after.wake)
	for _, l := range without(before.lists, after.lists) {
		l.Remove(tx, id)
	}
	for _, l := range without(after.lists, before.lists) {
		l.Add(tx, id)
	}
	for _, k := range without(before.flags, after.flags) {
		RemoveFlag(tx, k)
	}
	for _, k := range without(after.flags, before.flags) {
		AddFlag(tx, k)
	}
	for _, user := range without(before.people, after.people) {
		List(CurrentKey(user)).Remove(tx, id)
	}
	if before.code != after.code {
		if before.code != "" {
			CodeKey(before.code).Delete(tx)
		}
		if after.code != "" {
			CodeKey(after.code).Put(tx, id)
		}
	}
}

func without[T comparable](all, drop []T) []T {
	if slices.Equal(all, drop) {
		return nil
	}
	dropped := make(map[T]bool, len(drop))
	for _, v := range drop {
		dropped[v] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return dropped[v] })
}

// earliest is the first time at which the match needs attention.
func (m *Match) earliest() Instant {
	var first Instant
	consider := func(times ...Instant) {
		for _, t := range times {
			if t != 0 && (first == 0 || t < first) {
				first = t
			}
		}
	}
	consider(m.NextRound, m.Expires, m.Archive, m.Deliver)
	for _, t := range m.Turns {
		if t.Vote != nil {
			consider(t.Vote.Due())
		} else {
			consider(t.Deadline, t.Warn, t.Think)
		}
	}
	return first
}
