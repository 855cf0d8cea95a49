package playground

import (
	"net/http"
	"time"
)

func (s *Server) gatewayURL() string { return "ws://" + s.addr + "/gateway" }

func (s *Server) getGateway(*request) (any, *apiError) { return object{"url": s.gatewayURL()}, nil }

func (s *Server) getGatewayBot(*request) (any, *apiError) {
	return object{"url": s.gatewayURL(), "shards": s.opts.Shards, "session_start_limit": object{
		"total":           identifyQuota,
		"remaining":       s.identifiesLeft(),
		"reset_after":     (24 * time.Hour).Milliseconds(),
		"max_concurrency": s.opts.MaxConcurrency,
	}}, nil
}

func (s *Server) getApplication(*request) (any, *apiError) {
	installs := object{"0": object{}}
	if !s.opts.NoUserInstalls {
		installs["1"] = object{}
	}
	app := object{
		"id": s.Bot.ID, "name": s.Bot.name, "description": "", "icon": nil, "flags": 0, "bot": s.Bot.wire(),
		"bot_public": true, "bot_require_code_grant": false, "verify_key": s.PublicKey(),
		"interactions_endpoint_url": nil, "approximate_guild_count": len(s.guilds),
		"integration_types_config": installs,
	}
	if len(s.endpoints) > 0 {
		app["interactions_endpoint_url"] = s.endpoints[0]
	}
	return app, nil
}

func (s *Server) getSelf(*request) (any, *apiError) { return s.Bot.wire(), nil }

func (s *Server) getGuild(r *request) (any, *apiError) {
	g, err := s.joinedGuild(r)
	if err != nil {
		return nil, err
	}
	return g.wire(), nil
}

// getChannels lists no threads. Whatever a member lacks of the ordinary permissions
// is reported as an overwrite.
func (s *Server) getChannels(r *request) (any, *apiError) {
	g, err := s.joinedGuild(r)
	if err != nil {
		return nil, err
	}
	channels := []wireChannel{}
	for _, c := range g.channels {
		if c.parent != nil {
			continue
		}
		w := c.wire()
		for p := range g.members {
			if denied := c.denied[p] | ordinary&^g.permissions(p); denied != 0 {
				w.Overwrites = append(w.Overwrites, object{"id": p.ID, "type": 1, "allow": "0", "deny": denied.String()})
			}
		}
		channels = append(channels, w)
	}
	return channels, nil
}

func (s *Server) getChannel(r *request) (any, *apiError) {
	c, err := s.visibleChannel(r)
	if err != nil {
		return nil, err
	}
	return c.wire(), nil
}

func (s *Server) openDM(r *request) (any, *apiError) {
	var body struct {
		RecipientID string `json:"recipient_id"`
	}
	if err := s.decode(r, &body); err != nil {
		return nil, err
	}
	p := s.personOf[body.RecipientID]
	if p == nil || p.bot {
		return nil, refuse(http.StatusBadRequest, 50033, "Invalid Recipient(s)").because("%q is not a person", body.RecipientID)
	}
	return p.dm.wire(), nil
}
