package season

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// moveTimeout is how long a process has to move a role.
const moveTimeout = 10 * time.Second

// reign is who should have the champion's role, and who has been given one.
type reign struct {
	role, language string
	wanted, worn   []records.Wearer
}

func (s *Service) readReign(ctx context.Context, guild string) (r reign, err error) {
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		settings := records.SettingsKey(guild).Get(tx)
		r = reign{role: settings.ChampionRole, worn: records.CrownKey(guild).Get(tx).Wearers}
		if r.role == "" {
			return nil
		}
		title := stats.Reigning(tx, guild)
		r.language = cmp.Or(settings.Language, title.Locale)
		for _, user := range stats.Holders(title) {
			r.wanted = append(r.wanted, records.Wearer{User: user, Role: r.role})
		}
		return nil
	})
	return r, err
}

// moveRole gives the champion's role to the latest champions, and takes it from
// those before them. What only an admin can mend is stored as the crown's trouble,
// and is not tried again until the next title or change of the setting.
func (s *Service) moveRole(ctx context.Context, guild string) error {
	if err := s.lockRole(ctx, guild); err != nil {
		return err
	}
	moving, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	r, err := s.readReign(moving, guild)
	if err == nil {
		err = s.applyReign(moving, guild, r)
	}
	return errors.Join(err, s.editCrown(ctx, guild, func(c *records.Crown) { c.Moving = 0 }))
}

// lockRole waits until no other process is moving a server's role. Two moves that
// overlapped could leave the role with a former champion.
func (s *Service) lockRole(ctx context.Context, guild string) error {
	for {
		now, locked := records.Unix(s.Clock.Now()), false
		err := s.editCrown(ctx, guild, func(c *records.Crown) {
			if locked = c.Moving <= now; locked {
				c.Moving = now.Add(moveTimeout)
			}
		})
		if err != nil || locked {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.Clock.After(100 * time.Millisecond):
		}
	}
}

func (s *Service) applyReign(ctx context.Context, guild string, r reign) error {
	trouble, err := s.checkRole(ctx, guild, r.role)
	if err != nil {
		return err
	}
	if trouble != "" {
		r.worn = slices.DeleteFunc(r.worn, func(w records.Wearer) bool { return trouble != records.RoleDeleted && slices.Contains(r.wanted, w) })
		r.wanted = nil
	}
	note := func(err error) error {
		if found := troubleOf(err); found != "" {
			trouble, err = found, nil
		}
		return err
	}
	p := locale.Printer(r.language)
	for _, w := range r.worn {
		if !slices.Contains(r.wanted, w) {
			err = errors.Join(err, note(s.takeRole(ctx, guild, w, p.Sprintf("No longer the champion"))))
		}
	}
	for _, w := range r.wanted {
		err = errors.Join(err, note(s.giveRole(ctx, guild, w, p.Sprintf("The new champion"))))
	}
	if err != nil {
		return err
	}
	if trouble != "" {
		s.Log.Info("the champion's role cannot be moved until an admin mends it", "server", guild, "trouble", trouble)
	}
	return s.editCrown(ctx, guild, func(c *records.Crown) { c.Trouble = trouble })
}

// troubleOf is empty for an error that may pass.
func troubleOf(err error) records.RoleTrouble {
	switch {
	case errors.Is(err, discord.ErrRoleGone):
		return records.RoleDeleted
	case errors.Is(err, discord.ErrNoAccess), errors.Is(err, discord.ErrChannelGone):
		return records.RoleForbidden
	}
	return ""
}

// checkRole looks at a role afresh, since it may have changed since it was picked.
func (s *Service) checkRole(ctx context.Context, guild, id string) (records.RoleTrouble, error) {
	if id == "" {
		return "", nil
	}
	h, err := s.Client.Hierarchy(ctx, guild)
	role, exists := h.Roles[id]
	switch {
	case troubleOf(err) != "":
		return troubleOf(err), nil
	case err != nil:
		return "", err
	case !exists:
		return records.RoleDeleted, nil
	case !h.Permissions(h.BotRoles).Has(chat.ManageRoles), !h.Highest(h.BotRoles).Above(role):
		return records.RoleForbidden, nil
	}
	if refusal := people.CheckChampionRole(h, id); refusal == nil {
		return "", nil
	}
	return records.RoleUnsafe, nil
}

// giveRole notes the wearer before the call, in case of a crash.
func (s *Service) giveRole(ctx context.Context, guild string, w records.Wearer, reason string) error {
	if err := s.noteWearer(ctx, guild, w, true); err != nil {
		return err
	}
	err := s.Client.AddRole(ctx, guild, w.User, w.Role, reason)
	if errors.Is(err, discord.ErrMemberGone) {
		return s.noteWearer(ctx, guild, w, false)
	}
	return err
}

func (s *Service) takeRole(ctx context.Context, guild string, w records.Wearer, reason string) error {
	if err := s.Client.RemoveRole(ctx, guild, w.User, w.Role, reason); err != nil {
		return err
	}
	return s.noteWearer(ctx, guild, w, false)
}

func (s *Service) noteWearer(ctx context.Context, guild string, w records.Wearer, wears bool) error {
	return s.editCrown(ctx, guild, func(c *records.Crown) {
		if i := slices.Index(c.Wearers, w); i < 0 && wears {
			c.Wearers = append(c.Wearers, w)
		} else if i >= 0 && !wears {
			c.Wearers = slices.Delete(c.Wearers, i, i+1)
		}
	})
}

// editCrown stores no empty crown, so that it brings nothing back of a purged server.
func (s *Service) editCrown(ctx context.Context, guild string, edit func(*records.Crown)) error {
	return records.Update(ctx, s.Store, func(tx *records.Tx) error {
		key := records.CrownKey(guild)
		c := key.Get(tx)
		edit(&c)
		key.Put(tx, c)
		if len(c.Wearers) == 0 && c.Trouble == "" && c.LostChannel == "" && c.Moving == 0 {
			key.Delete(tx)
		}
		return nil
	})
}
