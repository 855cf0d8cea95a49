package playground

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// PublicKey is the application's key in hex, which verifies HTTP interactions.
func (s *Server) PublicKey() string { return hex.EncodeToString(s.key[ed25519.SeedSize:]) }

// SetEndpoints sends interactions to these loopback URLs in turn, and no longer
// over the gateway. As behind a load balancer, one that refuses the connection
// is passed over. With no URL, the gateway is used again.
func (s *Server) SetEndpoints(urls ...string) error {
	for _, endpoint := range urls {
		if err := checkLocal(endpoint); err != nil {
			return err
		}
	}
	s.edit(func() { s.endpoints = slices.Clone(urls) })
	return nil
}

func checkLocal(endpoint string) error {
	if u, err := url.Parse(endpoint); err != nil || !isLoopback(u.Host) {
		return fmt.Errorf("the endpoint %q is not a URL on loopback", endpoint)
	}
	return nil
}

// CheckEndpoint does what Discord does when an endpoint's URL is saved: a PING
// must get its PONG, and one with a bad signature a 401.
func (s *Server) CheckEndpoint(ctx context.Context, endpoint string) error {
	if err := checkLocal(endpoint); err != nil {
		return err
	}
	var ping []byte
	s.edit(func() {
		ping = encode(object{"type": 1, "id": s.newID(), "application_id": s.Bot.ID, "token": "ping", "version": 1, "user": s.Alex.wire()})
	})
	reply, err := s.postSigned(ctx, endpoint, ping, ping)
	if err != nil {
		return err
	}
	var pong struct{ Type int }
	if json.Unmarshal(reply.body, &pong) != nil || pong.Type != 1 || reply.status != http.StatusOK || reply.contentType == "" {
		return fmt.Errorf("a PING got %d %q, not a PONG", reply.status, reply.body)
	}
	if reply, err = s.postSigned(ctx, endpoint, ping, []byte("something else")); err != nil {
		return err
	}
	if reply.status != http.StatusUnauthorized {
		return fmt.Errorf("a bad signature got %d, not 401", reply.status)
	}
	return nil
}

type endpointReply struct {
	status      int
	contentType string
	body        []byte
}

func (s *Server) postSigned(ctx context.Context, endpoint string, body, signed []byte) (endpointReply, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(body))
	if err != nil {
		return endpointReply{}, err
	}
	stamp := strconv.FormatInt(s.opts.Now().Unix(), 10)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-Signature-Timestamp", stamp)
	req.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(s.key, append([]byte(stamp), signed...))))
	resp, err := s.client.Transport.RoundTrip(req) // Discord follows no redirect
	if err != nil {
		return endpointReply{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxRequest+1))
	return endpointReply{resp.StatusCode, resp.Header.Get("Content-Type"), data}, err
}

func (s *Server) postInteraction(a *Action) {
	first := s.turn % len(s.endpoints)
	endpoints := slices.Concat(s.endpoints[first:], s.endpoints[:first])
	s.turn++
	s.workers.Go(func() {
		ctx, cancel := context.WithTimeout(s.closing, s.opts.AnswerWithin)
		defer cancel()
		for _, endpoint := range endpoints {
			reply, err := s.postSigned(ctx, endpoint, a.payload, a.payload)
			if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
				continue
			}
			if err == nil {
				s.takeReply(a, reply)
			}
			return
		}
	})
}

// takeReply applies an answer that came inline. Its sender never learns of an
// error in it.
func (s *Server) takeReply(a *Action, reply endpointReply) {
	r := &request{Call: Call{Route: RouteCallback}, header: http.Header{}, version: 10, grant: a.grant}
	s.edit(func() {
		switch {
		case reply.status == http.StatusOK:
			err := r.parse(reply.contentType, reply.body)
			if err == nil {
				_, err = s.acknowledge(r)
			}
			if err != nil && err.bug != "" {
				s.violate(Invalid, "inline answer: %s (%d): %s", err.message, err.code, err.bug)
			}
		case reply.status == http.StatusAccepted && len(reply.body) > 0:
			s.violate(Invalid, "the endpoint's 202 has a body: %q", reply.body)
		case reply.status != http.StatusAccepted:
			s.abandon(a)
		}
	})
}
