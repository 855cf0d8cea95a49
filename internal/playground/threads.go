package playground

import (
	"net/http"
	"slices"
	"strings"
)

// maxActiveThreads is about how many threads of a server can be unarchived.
const maxActiveThreads = 1000

// Threads lists the threads that the bot has started in the channel, oldest first.
// Each has the id of the message that it was started on.
func (c *Channel) Threads() []*Channel {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.guild.channels), func(t *Channel) bool { return t.parent != c || !t.byBot })
}

// Name is the channel's name.
func (c *Channel) Name() string {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.name
}

func (c *Channel) addBotThread(id, name string) *Channel {
	thread := &Channel{ID: id, s: c.s, kind: threadChannel, guild: c.guild, parent: c, name: name, byBot: true}
	thread.create()
	return thread
}

func (g *Guild) activeThreads() (n int) {
	for _, c := range g.channels {
		if c.parent != nil && !c.archived {
			n++
		}
	}
	return n
}

func (s *Server) startThread(r *request) (any, *apiError) {
	c, m, err := s.visibleMessage(r)
	if err != nil {
		return nil, err
	}
	var body struct {
		Name   string `json:"name"`
		Listed *int   `json:"auto_archive_duration"`
	}
	if err := s.decode(r, &body); err != nil {
		return nil, err
	}
	var p problems
	p.length("name", strings.TrimSpace(body.Name), 1, 100)
	if listed := valueOr(body.Listed, 1440); !slices.Contains([]int{60, 1440, 4320, 10080}, listed) {
		p.add("auto_archive_duration", "BASE_TYPE_CHOICES", "%d is not one of the durations.", listed)
	}
	switch {
	case len(p) > 0:
		return nil, p.err()
	case c.kind != textChannel:
		return nil, refuse(http.StatusBadRequest, 50024, "Cannot execute action on this channel type")
	case !c.permissions(s.Bot).has(CreatePublicThreads):
		return nil, missingPermissions()
	case s.channels[m.ID] != nil:
		return nil, refuse(http.StatusBadRequest, 160004, "A thread has already been created for this message")
	case c.guild.activeThreads() >= maxActiveThreads:
		return nil, refuse(http.StatusBadRequest, 160006, "Maximum number of active threads reached")
	}
	return c.addBotThread(m.ID, strings.TrimSpace(body.Name)).wire(), nil
}

func (s *Server) patchThread(r *request) (any, *apiError) {
	c, err := s.visibleChannel(r)
	if err != nil {
		return nil, err
	}
	var body struct {
		Archived *bool `json:"archived"`
	}
	if err := s.decode(r, &body); err != nil {
		return nil, err
	}
	if c.parent == nil || body.Archived == nil {
		return nil, missingPermissions().because("the bot may only archive or reopen a thread")
	}
	archive, rights := *body.Archived, c.permissions(s.Bot)
	switch {
	case archive && c.archived:
		return nil, threadArchived()
	case archive && !c.byBot && !rights.has(ManageThreads):
		return nil, missingPermissions().because("the thread is not the bot's")
	case c.locked:
		return nil, threadLocked()
	case !archive && !rights.has(SendInThreads):
		return nil, missingPermissions()
	}
	c.setArchived(archive)
	return c.wire(), nil
}
