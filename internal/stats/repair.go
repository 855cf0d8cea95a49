package stats

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Repair reads every stats record, which sets the damaged ones aside, and rebuilds
// the indexes from the rest. It returns how many index entries it added or
// removed. It is safe while the bot runs.
func Repair(ctx context.Context, store storage.Store) (mended int, err error) {
	// The commit of a batch may be tried again, so changes are counted by key.
	changed := map[string]bool{}
	for _, root := range []string{"user/", "guild/"} {
		err = records.Sweep(ctx, store, root, func(tx *records.Tx, rest string) {
			repairer{tx, changed}.visit(root + rest)
		})
		if err != nil {
			break
		}
	}
	return len(changed), err
}

type repairer struct {
	tx      *records.Tx
	changed map[string]bool
}

// visit passes over the keys that are not this package's.
func (r repairer) visit(key string) {
	parts := strings.SplitN(key, "/", 4)
	if len(parts) < 4 {
		return
	}
	id, rest := parts[1], parts[3]
	switch kind := parts[0] + "/" + parts[2]; kind {
	case "user/streak":
		records.Key[Streak](key).Get(r.tx)
	case "guild/erased":
		records.Key[erasedPair](key).Get(r.tx)
	case "user/result":
		attempt := parsePuzzle(id, rest)
		p := attempt.key().Get(r.tx)
		for _, guild := range p.Guilds {
			if p.listed(guild) {
				r.require(attempt.place(guild, p))
			}
		}
	case "guild/daily":
		attempt := parsePuzzle(lastPart(key), rest)
		p := attempt.key().Get(r.tx)
		r.keepIf(key, p.listed(id) && string(attempt.place(id, p)) == key)
	case "guild/rank":
		p := parsePlace(id, rest)
		card, _ := p.readCard(r.tx, p.ladder)
		r.keepIf(key, slices.Contains(p.places(p.ladder, card), records.Key[bool](key)))
	case "guild/title":
		r.visitTitle(id, rest)
	case "guild/titles":
		r.keepIf(key, string(records.TitleKey(id, lastPart(key)).Get(r.tx).Listing(id)) == key)
	case "guild/player", "guild/channel":
		who, _, _ := strings.Cut(rest, "/")
		r.visitOwned(owner{guild: id, id: who, channel: kind == "guild/channel"}, key)
	}
}

func (r repairer) visitTitle(guild, id string) {
	t, found := records.TitleKey(guild, id).Find(r.tx)
	if !found {
		return
	}
	r.require(t.Listing(guild))
	for _, user := range Holders(t) {
		r.require(owner{guild: guild, id: user}.title(id))
		r.require(records.MembershipKey(user, guild))
	}
}

func (r repairer) visitOwned(o owner, key string) {
	if path, ok := strings.CutPrefix(key, o.cards()); ok {
		if first := r.tx.Scan(records.Under(o.cards()), 1); len(first) == 1 && first[0].Key == key && o.recount(r.tx, nil) {
			r.changed[string(o.card(Overall))] = true
		}
		card, _ := o.readCard(r.tx, parseLadder(path))
		for _, place := range o.places(parseLadder(path), card) {
			r.require(place)
		}
	} else if other, ok := strings.CutPrefix(key, o.rivalries()); ok {
		r.mirror(o, other)
	} else if id, ok := strings.CutPrefix(key, o.titles()); ok {
		r.keepIf(key, slices.Contains(Holders(records.TitleKey(o.guild, id).Get(r.tx)), o.id))
	} else if strings.HasPrefix(key, o.log()) {
		_, readable := records.Key[string](key).Find(r.tx)
		r.keepIf(key, readable && records.MatchKey(lastPart(key)).Exists(r.tx))
	}
	if !o.channel && records.Key[bool](key).Exists(r.tx) {
		r.require(records.MembershipKey(o.id, o.guild))
	}
}

// mirror restores the other's view of a pair, all but its streaks.
func (r repairer) mirror(o owner, other string) {
	ours, found := o.rivalry(other).Find(r.tx)
	key := owner{guild: cmp.Or(ours.Guild, o.guild), id: other, channel: o.channel}.rivalry(o.id)
	if _, whole := key.Find(r.tx); whole || !found {
		return
	}
	if ours.Guild != "" {
		ours.Guild = o.guild
	}
	for path, met := range ours.Ladders {
		ours.Ladders[path] = meetings{Tally{Won: met.Lost, Drawn: met.Drawn, Lost: met.Won}, met.dayCount}
	}
	key.Put(r.tx, ours)
	r.changed[string(key)] = true
}

func (r repairer) require(key records.Key[bool]) {
	if !key.Get(r.tx) {
		key.Put(r.tx, true)
		r.changed[string(key)] = true
	}
}

func (r repairer) keepIf(key string, valid bool) {
	if !valid && records.Key[bool](key).Exists(r.tx) {
		r.tx.Delete(key)
		r.changed[key] = true
	}
}
