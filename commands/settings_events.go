package commands

import (
	"context"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/panels"
)

// rolesTimeout is how long a page of settings waits for a server's roles.
const rolesTimeout = 3 * time.Second

// lookUpRoles returns nil if Discord does not say what roles the server has.
func (r *router) lookUpRoles(ctx context.Context, q *request) *chat.Hierarchy {
	ctx, cancel := context.WithTimeout(ctx, rolesTimeout)
	defer cancel()
	h, err := r.client.Hierarchy(ctx, q.GuildID)
	if err != nil {
		r.log.Info("a server's roles cannot be read", "id", q.ID, "error", err)
		return nil
	}
	return &h
}

func threadsChange(q *request) people.Change {
	if q.picked() == panels.Off {
		return people.SetThreads("")
	}
	return people.SetThreads(records.ThreadUse(q.picked()))
}

func queueRoleChange(q *request) people.Change {
	if !q.switchedOn() {
		return people.UnsetQueueRole(q.shownID())
	}
	return people.SetQueueRole(q.GuildID, q.NamedRoles[q.picked()])
}

func (r *router) askZone(_ context.Context, q *request) (reply, error) {
	return openForm(r.panels(q).ZoneForm()), nil
}

func resultsChange(q *request) people.Change {
	if !q.switchedOn() {
		return people.StopResults(q.shownID())
	}
	return people.PostResults(q.GuildID, q.Channels[q.picked()], q.Locale)
}

func (r *router) setChampionRole(ctx context.Context, q *request) (reply, error) {
	change := people.UnsetChampionRole(q.GuildID, q.shownID(), r.clock.Now())
	if q.switchedOn() {
		h := r.lookUpRoles(ctx, q)
		if h == nil {
			return reply{}, games.Refuse("Discord did not tell me this server's roles, so I could not check that one. Try again in a moment.")
		}
		change = people.SetChampionRole(q.Interaction, *h, q.picked(), r.clock.Now())
	}
	return r.change(ctx, q, panels.Panels.Champions, change, q.printer.Sprintf("✅ Saved."))
}

func (r *router) retryChampionRole(ctx context.Context, q *request) (reply, error) {
	return r.change(ctx, q, panels.Panels.Champions, people.RetryChampionRole(q.GuildID, r.clock.Now()), q.printer.Sprintf("I am trying again."))
}
