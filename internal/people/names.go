package people

import (
	"cmp"
	"context"
	"hash/maphash"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/people/alias"
	"github.com/parlor/parlor/internal/records"
)

// Names returns the name to show for each of the members who appear together, not
// yet escaped. The username is added to a name that looks like another of them or
// like the bot's, and replaces one that shows as nothing. A member may be listed
// twice. The zero Member has the empty name.
func Names(members []records.Member, settings records.Settings, bot string) []string {
	// readers has the usernames of those whom each look could be taken for.
	readers := make(map[string][]string, 2*len(members))
	names, looks := make([]string, len(members)), make([]string, len(members))
	for i, m := range members {
		names[i] = m.Name
		if m.Chosen != "" && !settings.NoNames {
			names[i] = m.Chosen
		}
		if alias.Visible(names[i]) == "" {
			names[i] = m.Username
		}
		looks[i] = look(names[i])
		for _, l := range []string{looks[i], looks[i] + look(m.Username)} {
			readers[l] = append(readers[l], m.Username)
		}
	}
	for i, m := range members {
		unclear := m.Shown(settings) != m.Name || alias.Official(names[i], bot)
		for _, username := range readers[looks[i]] {
			unclear = unclear || username != m.Username
		}
		if unclear && m.Username != "" {
			names[i] += " (" + m.Username + ")"
		}
	}
	return names
}

// look is equal for names that look alike, even those made only of emoji or signs.
func look(name string) string { return cmp.Or(alias.Skeleton(name), alias.Visible(name)) }

// ReadNames is [Names] for people of one server, by their ids. Someone of whom
// nothing is stored has the empty name.
func ReadNames(tx *records.Tx, guild, bot string, users ...string) []string {
	members := make([]records.Member, len(users))
	for i, user := range users {
		if user != "" {
			members[i] = records.MemberKey(guild, user).Get(tx)
		}
	}
	return Names(members, records.SettingsKey(guild).Get(tx), bot)
}

var checkSeed = maphash.MakeSeed()

// Refresh stores the names that came with an interaction, and reports whether they
// had changed. It stores nothing about someone who is not stored in that server.
// While a person's names stay the same, it reads the store once a minute.
func (d *Directory) Refresh(ctx context.Context, ix *chat.Interaction) (changed bool, err error) {
	user, key := ix.User, records.MemberKey(ix.GuildID, ix.User.ID)
	type sighting struct {
		key    records.Key[records.Member]
		user   chat.User
		minute int64
	}
	slot := &d.checked[maphash.Comparable(checkSeed, key)%uint64(len(d.checked))]
	seen := maphash.Comparable(checkSeed, sighting{key, user, ix.Received.Unix() / 60})
	if user.Username == "" || slot.Load() == seen {
		return false, nil
	}
	err = records.Update(ctx, d.Store, func(tx *records.Tx) error {
		member, known := key.Find(tx)
		changed = known && (member.Name != user.Name || member.Username != user.Username)
		if changed {
			records.Meet(tx, ix.GuildID, user.ID, user.Name, user.Username)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	slot.Store(seen)
	return changed, nil
}
