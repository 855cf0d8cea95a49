package playground

import (
	"net/http"
	"time"
)

// Fault is what goes wrong with a REST call. The zero value is nothing.
type Fault struct {
	// Delay holds the request up on its way in, and DelayAnswer the answer on its
	// way out. A delayed request is applied even if its sender has given up.
	Delay, DelayAnswer time.Duration

	// Hang never answers, and Drop cuts the connection.
	Hang, Drop bool
	// Status answers with that status, and with Code in the body.
	Status, Code int
	// Limit answers with that shape of 429, and RetryAfter if it has one.
	Limit      Limit
	RetryAfter time.Duration

	// Applied lets the call take effect before it fails in one of these ways.
	Applied bool
}

// SetFault installs a hook that sees each REST call before it is applied, or
// removes it if nil. The hook runs concurrently, may block, and may use the
// Server.
func (s *Server) SetFault(hook func(Call) Fault) { s.edit(func() { s.fault = hook }) }

func (f Fault) silent() bool { return f.Hang || f.Drop }

func (f Fault) err() *apiError {
	switch {
	case f.Limit != "":
		return tooMany(f.Limit, f.RetryAfter)
	case f.Status != 0 || f.silent():
		return refuse(f.Status, f.Code, http.StatusText(f.Status))
	}
	return nil
}
