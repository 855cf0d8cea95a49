package records

import (
	"fmt"
	"slices"
)

// index is a family of keys that point to matches.
type index int

// Those before missedBoards hold a flag for each match, and the others a list.
const (
	mentions index = iota
	guildMentions
	guildMatches
	challenges
	missedBoards
	privateMatches
	channelMatches
	userMatches
	shows
)

// entry is a match's place in an index. Its key is spelled only when it changes.
type entry struct {
	index index
	// of is the person, channel or server or, for a challenge, the start of the key.
	of string
}

func (e entry) isList() bool { return e.index >= missedBoards }

func (e entry) key(match string) string {
	switch e.index {
	case mentions:
		return Mentions(e.of) + match
	case guildMentions:
		return GuildMentions(e.of) + match
	case guildMatches:
		return GuildMatches(e.of) + match
	case challenges:
		return e.of + match
	case missedBoards:
		return string(MissedBoards(e.of))
	case privateMatches:
		return string(PrivateMatches(e.of))
	case channelMatches:
		return string(ChannelMatches(e.of))
	case userMatches:
		return string(UserMatches(e.of))
	case shows:
	}
	return string(Shows(e.of))
}

// Entries are the index entries that a match calls for. Take them before
// changing a match, so that [SaveMatch] can write the difference.
type Entries struct {
	wake Instant
	all  []entry
	code string
}

func (e *Entries) add(to index, of string) { e.all = append(e.all, entry{to, of}) }

// Entries derives the match's index entries. A nil match has none.
func (m *Match) Entries() Entries {
	if m == nil {
		return Entries{}
	}
	const usual = 8 // for two people in a channel
	e := Entries{wake: m.Wake, code: m.Code, all: make([]entry, 0, usual)}
	for _, user := range m.People() {
		e.add(mentions, user)
	}
	for i := range m.Sides {
		s := &m.Sides[i]
		if s.Guild != "" && s.Guild != Departed {
			e.add(guildMentions, s.Guild)
		}
		if prefix := s.challenges(); prefix != "" {
			e.add(challenges, fmt.Sprintf("%s%014d/", prefix, m.LastAsked()))
		}
	}
	for _, b := range m.Boards {
		if b.Missed {
			e.add(missedBoards, b.Channel)
		}
	}
	if m.Phase == Over {
		return e
	}
	if m.Policy.Private {
		e.add(privateMatches, m.Creator)
		return e
	}
	for _, b := range m.Boards {
		e.add(channelMatches, b.Channel)
		e.add(guildMatches, b.Guild)
	}
	for _, card := range m.Cards {
		e.add(channelMatches, card.Channel)
	}
	if m.Creator != "" {
		e.add(userMatches, m.Creator)
	}
	for i := range m.Sides {
		if s := &m.Sides[i]; s.User != "" && !s.Awaited && !s.Left && s.User != m.Creator {
			e.add(userMatches, s.User)
		}
	}
	if m.ForShow() && m.Guild() != "" {
		e.add(shows, m.Guild())
	}
	return e
}

// People returns everyone whom the match names, sorted.
func (m *Match) People() []string {
	people := append(make([]string, 0, 1+len(m.Sides)), m.Creator)
	for i := range m.Sides {
		people = append(people, m.Sides[i].User)
		for voter := range m.Sides[i].Voters {
			people = append(people, voter)
		}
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
	for _, e := range without(before.all, after.all) {
		if e.isList() {
			List(e.key(id)).Remove(tx, id)
		} else {
			RemoveFlag(tx, Key[bool](e.key(id)))
		}
		if e.index == mentions {
			List(CurrentKey(e.of)).Remove(tx, id)
		}
	}
	for _, e := range without(after.all, before.all) {
		if e.isList() {
			List(e.key(id)).Add(tx, id)
		} else {
			AddFlag(tx, Key[bool](e.key(id)))
		}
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
