package playground

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// pageLength is how many messages a pane shows.
	pageLength = 200
	// updateGap merges a burst of changes into one update.
	updateGap = 20 * time.Millisecond
)

// update is what changed since a page's last one.
type update struct {
	Revision int `json:"revision"`
	// Now lets the page count down by the stand-in's clock.
	Now   int64           `json:"now"`
	World json.RawMessage `json:"world,omitempty"`
	Panes []paneUpdate    `json:"panes"`
}

type paneUpdate struct {
	Order    []string        `json:"order"`
	Changed  []Message       `json:"changed"`
	Commands json.RawMessage `json:"commands,omitempty"`
}

// watcher remembers what a page has been sent.
type watcher struct {
	world []byte
	panes []*pane
}

// pane is one person's view of one channel.
type pane struct {
	person, channel string
	shown           map[string]*Message
	commands        []byte
}

// serveWatch streams the world, and each pane=person:channel of the query.
func (s *Server) serveWatch(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	s.visit()
	ctx, cancel := context.WithCancel(s.closing)
	defer cancel()
	context.AfterFunc(ctx, func() { conn.Close() })
	go func() {
		_, _, _ = conn.NextReader() // the page sends nothing, so this is its leaving
		cancel()
	}()

	var page watcher
	for _, seat := range r.URL.Query()["pane"] {
		person, channel, _ := strings.Cut(seat, ":")
		page.panes = append(page.panes, &pane{person: person, channel: channel})
	}
	_, _ = await(ctx, s, &s.changed, func() update { return page.next(s) }, func(u update) (gone bool) {
		gone = conn.WriteJSON(u) != nil
		s.sleep(updateGap)
		return gone
	})
}

// ifChanged encodes v, and returns it unless it is what was sent last.
func ifChanged(last *[]byte, v any) json.RawMessage {
	data := encode(v)
	if bytes.Equal(data, *last) {
		return nil
	}
	*last = data
	return data
}

func (w *watcher) next(s *Server) update {
	u := update{Revision: s.changed.fired, Now: s.opts.Now().UnixMilli(), World: ifChanged(&w.world, s.describeWorld()), Panes: []paneUpdate{}}
	for _, p := range w.panes {
		u.Panes = append(u.Panes, p.next(s))
	}
	return u
}

func (p *pane) next(s *Server) paneUpdate {
	u := paneUpdate{Order: []string{}, Changed: []Message{}}
	person, c := s.personOf[p.person], s.channels[p.channel]
	shown := map[string]*Message{}
	var commands []command
	if person != nil && c != nil && c.shows(person) {
		commands = c.offered(person)
		for i := range commands {
			commands[i].naming = commands[i].in(person.locale)
		}
		list := slices.DeleteFunc(c.list(), func(m Message) bool { return m.Private && m.UserID != person.ID })
		for _, m := range list[max(0, len(list)-pageLength):] {
			u.Order, shown[m.ID] = append(u.Order, m.ID), c.find(m.ID)
			if shown[m.ID] != p.shown[m.ID] {
				u.Changed = append(u.Changed, m)
			}
		}
	}
	p.shown, u.Commands = shown, ifChanged(&p.commands, orEmpty(commands))
	return u
}

func (s *Server) describeWorld() object {
	var people, guilds []object
	pings, latest := map[string][]Ping{}, map[string]string{}
	for _, p := range s.people {
		described := object{"id": p.ID, "name": p.name, "bot": p.bot, "simulated": s.crowd.has(p.ID), "locale": p.locale}
		if p.dm != nil {
			described["dm"], pings[p.ID] = p.dm.ID, orEmpty(p.pings)
		}
		people = append(people, described)
	}
	for _, g := range s.guilds {
		members, channels := object{}, []wireChannel{}
		for p, m := range g.members {
			members[p.ID] = object{"nick": m.nick, "manager": m.permissions&(ManageGuild|Administrator) != 0}
		}
		for _, c := range g.channels {
			channels = append(channels, c.wire())
			if ids := c.public.keys; len(ids) > 0 {
				latest[c.ID] = ids[len(ids)-1]
			}
		}
		guilds = append(guilds, object{"id": g.ID, "name": g.name, "members": members, "channels": channels, "roles": orEmpty(g.roles)})
	}
	conversations := []object{}
	for _, c := range s.conversations {
		var ids []string
		for _, p := range c.people {
			ids = append(ids, p.ID)
		}
		conversations = append(conversations, object{"id": c.ID, "type": c.kind, "name": c.name, "people": ids})
	}
	return object{"bot": s.Bot.ID, "ready": s.readStats().Ready, "people": people, "guilds": guilds, "conversations": conversations, "pings": pings, "latest": latest, "lastSeat": s.lastSeat(), "locales": offeredLocales}
}

// lastSeat is who last got an answer and where, which is where a new page opens.
func (s *Server) lastSeat() object {
	var last Message
	for _, c := range s.channels {
		for _, kept := range []*recent[*Message]{&c.public, &c.private} {
			for _, id := range slices.Backward(kept.keys) {
				if m := kept.values[id]; m != nil && m.UserID != "" && !s.crowd.has(m.UserID) {
					if compareIDs(id, last.ID) > 0 {
						last = *m
					}
					break
				}
			}
		}
	}
	return object{"person": last.UserID, "channel": last.ChannelID}
}
