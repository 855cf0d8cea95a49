package playground

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"
	"slices"
	"time"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

//go:embed web
var assets embed.FS

// The policy lets the page load nothing from elsewhere and run no inline script.
const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func (s *Server) routeWeb(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", serveAsset)
	mux.HandleFunc("GET /web/{asset}", serveAsset)
	mux.HandleFunc("GET /fonts/{font}", serveFont)
	mux.HandleFunc("GET /files/{channel}/{message}/{file}/{name}", s.serveFile)
	mux.HandleFunc("GET /watch", s.serveWatch)
	mux.HandleFunc("POST /act", s.serveAct)
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("asset")
	if name == "" {
		name = "index.html"
	}
	// The system's own table of types may be wrong, and modules then do not load.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, assets, "web/"+name)
}

// The page brings its own fonts, so that a board measures the same on every machine.
var fonts = map[string][]byte{"regular.ttf": goregular.TTF, "medium.ttf": gomedium.TTF, "bold.ttf": gobold.TTF, "mono.ttf": gomono.TTF}

func serveFont(w http.ResponseWriter, r *http.Request) {
	font, ok := fonts[r.PathValue("font")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "font/ttf")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(font))
}

// serveFile shows pictures, and offers anything else only for download.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	var m Message
	if c := s.ChannelOf(Message{ChannelID: r.PathValue("channel")}); c != nil {
		m, _ = c.Message(r.PathValue("message"))
	}
	i := slices.IndexFunc(m.Files, func(f File) bool { return f.ID == r.PathValue("file") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	f := m.Files[i]
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, f.ContentType) {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.Name}))
	}
	w.Header().Set("Content-Type", f.ContentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.Data))
}

// pageAction is what someone did in the web client.
type pageAction struct {
	Kind, Person, Channel string
	// Text is a message, a command line or a locale, and Focused the option to complete.
	Text, Focused string
	// Target is the person from whose menu the command in Text was picked.
	Target string
	// Control is as the page shows it, which may be behind the Message.
	Message string
	Control Control
	Form    string
	Values  []string
	// Count is how many simulated members enter, and Seconds how far the clock moves.
	Count, Seconds int32
}

// actionResult tells the page how an action went.
type actionResult struct {
	// Error says why nothing was sent, and Failed that the bot did not answer.
	Error   string   `json:"error,omitempty"`
	Failed  bool     `json:"failed,omitempty"`
	Form    *Form    `json:"form,omitempty"`
	FormID  string   `json:"formId,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
	// Revision is the first update that shows the action's effect.
	Revision int `json:"revision"`
}

func (s *Server) serveAct(w http.ResponseWriter, r *http.Request) {
	var d pageAction
	if r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&d) != nil {
		http.Error(w, "Expected a JSON object of at most 1 MiB.", http.StatusBadRequest)
		return
	}
	respond(w, s.perform(r.Context(), d), nil)
}

func (s *Server) perform(ctx context.Context, d pageAction) actionResult {
	// The bot may only now be connecting. If it stays away, the action goes unanswered.
	s.visit()
	connecting, cancel := context.WithTimeout(ctx, s.opts.AnswerWithin)
	defer cancel()
	_ = s.WaitReady(connecting)
	action, err := s.begin(ctx, d)
	if err != nil {
		return actionResult{Error: err.Error()}
	}
	var answer Answer
	if action != nil {
		answer, err = action.Wait(ctx)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	done := actionResult{Failed: err != nil, Choices: answer.Choices, Revision: s.changed.fired}
	if answer.Type == OpenForm {
		s.forms.put(action.ID, action)
		done.Form, done.FormID = &answer.Form, action.ID
	}
	return done
}

// begin returns no Action for what the bot does not hear of.
func (s *Server) begin(ctx context.Context, d pageAction) (*Action, error) {
	s.mu.Lock()
	p, c, form := s.personOf[d.Person], s.channels[d.Channel], s.forms.values[d.Form]
	crowd, ready := s.crowd, s.readStats().Ready
	s.mu.Unlock()
	if p == nil || c == nil {
		return nil, errors.New("the person or the channel is gone")
	}
	switch d.Kind {
	case "say":
		_, err := p.Say(c, d.Text)
		return nil, err
	case "slash":
		return p.Slash(c, d.Text, nil)
	case "menu":
		return p.useOn(c, d.Target, d.Text)
	case "suggest":
		return p.Suggest(c, d.Text, nil, d.Focused)
	case "use":
		shown := Message{ID: d.Message, ChannelID: c.ID, AuthorID: s.Bot.ID, Rows: []Row{{Type: actionRow, Controls: []Control{d.Control}}}}
		return p.ClickStale(shown, d.Control.CustomID, d.Values...)
	case "submit":
		if form == nil {
			return nil, errors.New("the form has expired")
		}
		return p.Submit(form, d.Values...)
	case "locale":
		return nil, p.pickLocale(d.Text)
	case "delete":
		c.DeleteMessage(d.Message)
		return nil, nil
	case "enter", "skip":
		switch {
		case crowd == nil || !ready:
			return nil, errors.New("the bot is not connected to a simulation")
		case d.Kind == "enter":
			return nil, crowd.enter(ctx, c, int(d.Count))
		}
		return nil, crowd.skip(ctx, time.Duration(d.Seconds)*time.Second)
	}
	return nil, fmt.Errorf("%q is not something that a person can do", d.Kind)
}
