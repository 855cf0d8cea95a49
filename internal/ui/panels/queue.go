package panels

import (
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

func (p Panels) queueReach(s Server) string {
	return p.either(!s.QueueEverywhere || s.NoCrossServer, "other servers too", "this server only")
}

func (p Panels) queueSummary(s Server) string {
	if s.QueueRole == "" {
		return p.queueReach(s)
	}
	return p.Sprintf("%s · pings %s", p.queueReach(s), markup.Role(s.QueueRole))
}

// Queue is the page of how far /queue looks for an opponent, and whom it pings.
func (p Panels) Queue(s Server) chat.Message {
	lines := []string{p.Sprintf("### 🔎 Queue"), p.Sprintf("**Finds opponents in:** %s", p.queueReach(s))}
	if s.QueueEverywhere && s.NoCrossServer {
		lines = append(lines, p.Sprintf("⚠️ Other servers are forbidden on the **Games** page, which holds for the queue too."))
	}
	lines = append(lines, p.Sprintf("**When someone waits, pings:** %s", p.roleOrNone(s.QueueRole)))
	if s.QueueRole != "" && s.Hierarchy() != nil {
		switch role, exists := s.Hierarchy().Roles[s.QueueRole]; {
		case !exists:
			lines = append(lines, p.Sprintf("⚠️ That role no longer exists. Pick another."))
		case !role.Mentionable && !s.Here.App.Has(chat.MentionEveryone):
			lines = append(lines, p.Sprintf("⚠️ I cannot ping that role. Switch on **Allow anyone to @mention this role** for it under Server Settings → Roles."))
		}
	}
	lines = append(lines, p.Sprintf("-# Pings are rare, but pick a role that members choose to have. A match with another server is unrated, and shows no names."))
	reach := chat.Button{ID: settingsID(SetQueueEverywhere, flipped(!s.QueueEverywhere)), Label: p.either(s.QueueEverywhere, "Allow other servers", "This server only")}
	return page(lines,
		pickOne(SetQueueRole, chat.RoleMenu, p.Sprintf("Ping this role…"), s.existing(s.QueueRole)),
		row(reach, p.unset("No pings", SetQueueRole, s.QueueRole)),
		row(p.back()),
	)
}

func (p Panels) roleOrNone(id string) string {
	if id == "" {
		return p.Sprintf("no role")
	}
	return markup.Role(id)
}

// existing returns a role's id, or nothing if it is known to be deleted.
func (s Server) existing(role string) string {
	if role == "" || s.Hierarchy() == nil {
		return role
	}
	return s.Hierarchy().Roles[role].ID
}
