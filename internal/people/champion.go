package people

import (
	"context"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// CheckChampionRole refuses a role that the bot cannot give, or must not. A role can
// be edited after it was picked, so check again before each giving.
func CheckChampionRole(h chat.Hierarchy, id string) error {
	role, exists := h.Roles[id]
	name := markup.Role(id)
	// What everyone may do is no prize.
	power := (role.Permissions &^ h.Roles[h.GuildID].Permissions).Moderating()
	switch {
	case !exists:
		return games.Refuse("The champion's role no longer exists. Pick another.")
	case id == h.GuildID:
		return games.Refuse("Everyone has that role already. Make a role for the champion, and pick that.")
	case role.Managed:
		return games.Refuse("%s belongs to a bot or an integration, so only Discord can give it. Pick another role.", name)
	case power != "":
		return games.Refuse("%s has the **%s** permission, which nobody should get by winning a game. Take it off the role, or pick another.", name, power)
	case !h.Permissions(h.BotRoles).Has(chat.ManageRoles):
		return games.Refuse("I lack the **Manage Roles** permission, so I cannot give %s. Grant it to my role under Server Settings → Roles.", name)
	case !h.Highest(h.BotRoles).Above(role):
		return games.Refuse("%s is not below my highest role, so I cannot give it. Drag my role above it under Server Settings → Roles.", name)
	}
	return nil
}

// Crown returns how the last announcement of a champion and the last move of their role went.
func (d *Directory) Crown(ctx context.Context, guild string) (records.Crown, error) {
	return records.CrownKey(guild).Read(ctx, d.Store)
}

// SetChampionRole names the role that moves to each new champion. Discord checks only
// the bot's rank when it gives a role, so the admin's is checked here.
func SetChampionRole(admin *chat.Interaction, h chat.Hierarchy, id string, now time.Time) Change {
	return func(tx *records.Tx, s *records.Settings) error {
		if !IsID(id) {
			return ErrNotOffered
		}
		if err := CheckChampionRole(h, id); err != nil {
			return err
		}
		if admin.User.ID != h.OwnerID && !h.Highest(admin.Roles).Above(h.Roles[id]) {
			return games.Refuse("%s is not below your highest role, so it is not yours to give. Pick a lower one, or ask someone who ranks above it.", markup.Role(id))
		}
		s.ChampionRole = id
		moveRole(tx, admin.GuildID, now)
		return checkChampionIsNoOrganiser(s)
	}
}

// UnsetChampionRole stops giving the role that a panel showed, and has it taken back.
func UnsetChampionRole(guild, shown string, now time.Time) Change {
	return func(tx *records.Tx, s *records.Settings) error {
		moveRole(tx, guild, now)
		return unset(&s.ChampionRole, shown)
	}
}

// RetryChampionRole has the role moved again, after an admin has mended what stopped it.
func RetryChampionRole(guild string, now time.Time) Change {
	return func(tx *records.Tx, _ *records.Settings) error {
		moveRole(tx, guild, now)
		return nil
	}
}

// moveRole queues the move, and forgets why the last one failed.
func moveRole(tx *records.Tx, guild string, now time.Time) {
	editCrown(tx, guild, func(c *records.Crown) { c.Trouble = "" })
	records.Chore{Kind: records.MoveRole, Subject: guild, At: records.Unix(now)}.Add(tx)
}

func editCrown(tx *records.Tx, guild string, edit func(*records.Crown)) {
	key := records.CrownKey(guild)
	if crown, found := key.Find(tx); found {
		edit(&crown)
		key.Put(tx, crown)
	}
}

// PostResults has champions announced in a channel where the bot can post, in a
// locale that holds unless the server has chosen a language.
func PostResults(guild string, channel chat.Channel, locale string) Change {
	return func(tx *records.Tx, s *records.Settings) error {
		s.ResultsChannel, s.Locale = channel.ID, locale
		editCrown(tx, guild, func(c *records.Crown) { c.LostChannel = "" })
		return checkPostable(channel)
	}
}

// StopResults stops the announcements in the channel that a panel showed.
func StopResults(shown string) Change {
	return func(_ *records.Tx, s *records.Settings) error { return unset(&s.ResultsChannel, shown) }
}
