package playground

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"hash/fnv"
	"image/png"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// RouteEmoji lists the application's emoji, and RouteUploadEmoji adds one.
const (
	RouteEmoji       Route = "emoji"
	RouteUploadEmoji Route = "upload emoji"
)

const (
	maxAppEmoji   = 2000
	maxEmojiBytes = 256 << 10
	emojiSide     = 128
)

// emojiRate is a guess, since Discord gives no figure. Like its own, it shows in no header.
var emojiRate = rate{"emoji", 20, 5 * time.Second, SharedLimit}

var (
	emojiName   = regexp.MustCompile(`^\w{2,32}$`)
	customEmoji = regexp.MustCompile(`<a?:(\w+):(\d+)>`)
	codeSpan    = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
)

// AppEmoji is an emoji of the application's.
type AppEmoji struct {
	ID, Name string
	PNG      []byte
}

// appEmoji is all that the application has uploaded.
type appEmoji struct {
	live    []AppEmoji
	byID    map[string]AppEmoji // deleted ones too, whose pictures old messages keep
	deleted map[string]bool
	uploads window
}

func (a *appEmoji) add(e AppEmoji) {
	if a.byID == nil {
		a.byID, a.deleted = map[string]AppEmoji{}, map[string]bool{}
	}
	a.live, a.byID[e.ID] = append(a.live, e), e
}

func (a *appEmoji) index(name string) int {
	return slices.IndexFunc(a.live, func(e AppEmoji) bool { return e.Name == name })
}

// Emoji lists the application's emoji, oldest first.
func (s *Server) Emoji() []AppEmoji {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.emoji.live)
}

// AddEmoji gives the application an emoji, unless it has one of that name. Its id is
// the same in every run, so saved messages keep their pictures.
func (s *Server) AddEmoji(name string, picture []byte) {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(name)) // a hash cannot fail
	s.edit(func() {
		if s.emoji.index(name) < 0 {
			s.emoji.add(AppEmoji{ID: fixedID(1<<20 + sum.Sum64()>>26), Name: name, PNG: picture})
		}
	})
}

// DeleteEmoji deletes an emoji as the developer portal does, which tells the bot nothing.
func (s *Server) DeleteEmoji(name string) {
	s.edit(func() {
		if i := s.emoji.index(name); i >= 0 {
			s.emoji.deleted[s.emoji.live[i].ID] = true
			s.emoji.live = slices.Delete(s.emoji.live, i, i+1)
		}
	})
}

func (e AppEmoji) wire() object {
	return object{"id": e.ID, "name": e.Name, "roles": []string{}, "require_colons": true, "managed": false, "animated": false, "available": true}
}

func (s *Server) ownApplication(r *request) *apiError {
	if id := r.http.PathValue("application_id"); id != s.Bot.ID {
		return missingAccess().because("the application %s is not the bot's", id)
	}
	return nil
}

func (s *Server) getEmoji(r *request) (any, *apiError) {
	items := []object{}
	for _, e := range s.emoji.live {
		items = append(items, e.wire())
	}
	return object{"items": items}, s.ownApplication(r)
}

func (s *Server) postEmoji(r *request) (any, *apiError) {
	var body struct {
		Name  string `json:"name"`
		Image string `json:"image"`
	}
	if err := cmp.Or(s.ownApplication(r), s.decode(r, &body), s.spend(r, &s.emoji.uploads, emojiRate)); err != nil {
		return nil, err
	}
	encoded, isPNG := strings.CutPrefix(body.Image, "data:image/png;base64,")
	data, _ := base64.StdEncoding.DecodeString(encoded) // what is garbled is no picture
	picture, err := png.DecodeConfig(bytes.NewReader(data))
	switch {
	case !emojiName.MatchString(body.Name):
		return nil, invalid("name", "STRING_TYPE_REGEX", "%q is not 2 to 32 letters, digits and underscores.", body.Name)
	case len(data) > maxEmojiBytes:
		return nil, refuse(http.StatusBadRequest, 0, "400: Bad Request").because("the picture is over 256 KiB")
	case !isPNG || err != nil || picture.Width != emojiSide || picture.Height != emojiSide:
		return nil, invalid("image", "IMAGE_INVALID", "Expected the data URI of a PNG, 128 pixels square.")
	case s.emoji.index(body.Name) >= 0:
		taken := invalid("name", "APPLICATION_EMOJI_NAME_ALREADY_TAKEN", "An emoji with this name already exists.")
		taken.bug = "" // another process may have been first
		return nil, taken
	case len(s.emoji.live) >= maxAppEmoji:
		return nil, refuse(http.StatusBadRequest, 30008, "Maximum number of emojis reached (2000)")
	}
	e := AppEmoji{ID: s.newID(), Name: body.Name, PNG: data}
	s.emoji.add(e)
	return e.wire(), nil
}

// checkEmoji judges the custom emoji of a message that is about to be stored. One that
// never existed is a violation. A deleted one is not, since the bot cannot know of it
// at once: in a text it turns into its name, and on a control it is refused.
func (d *draft) checkEmoji(m *Message) *apiError {
	if d.Components == nil {
		return nil
	}
	for i, row := range m.Rows {
		for j, c := range row.Controls {
			path := nth(nth("components", i)+".components", j)
			err := d.controlEmoji(path, c.Emoji, c.Label+c.Placeholder)
			for k, item := range c.Items {
				err = cmp.Or(err, d.controlEmoji(nth(path+".options", k), item.Emoji, item.Label+item.Description))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// resolveEmoji returns a text as Discord stores it.
func (d *draft) resolveEmoji(text string) string {
	if !customEmoji.MatchString(text) {
		return text
	}
	s := d.channel.s
	for _, code := range codeSpan.FindAllString(text, -1) {
		d.forbidEmoji(code)
	}
	for _, e := range customEmoji.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, " "), -1) {
		known := s.emoji.byID[e[2]].Name == e[1]
		if !known {
			s.violate(Invalid, "%s: the application has no emoji %s", d.request.Route, e[0])
		}
		if !known || s.emoji.deleted[e[2]] {
			text = strings.ReplaceAll(text, e[0], ":"+e[1]+":")
		}
	}
	return text
}

// forbidEmoji checks a text in which clients draw no emoji.
func (d *draft) forbidEmoji(text string) {
	s := d.channel.s
	for _, e := range customEmoji.FindAllStringSubmatch(text, -1) {
		if _, own := s.emoji.byID[e[2]]; own {
			s.violate(Invalid, "%s: an emoji is not drawn in code or a label: %q", d.request.Route, text)
		}
	}
}

func (d *draft) controlEmoji(path string, e *Emoji, label string) *apiError {
	d.forbidEmoji(label)
	if e == nil || e.ID == "" {
		return nil
	}
	all := &d.channel.s.emoji
	if own, known := all.byID[e.ID]; known && own.Name == e.Name && !all.deleted[e.ID] {
		return nil
	}
	err := invalid(path+".emoji.id", "BUTTON_COMPONENT_INVALID_EMOJI", "The application has no emoji %q with the id %s.", e.Name, e.ID)
	if all.deleted[e.ID] {
		err.bug = ""
	}
	return err
}

func (s *Server) serveEmoji(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	e, known := s.emoji.byID[r.PathValue("id")]
	s.mu.Unlock()
	if !known {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(e.PNG))
}
