package playground

import (
	"cmp"
	"encoding/json"
	"mime"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// messageBody is a new message or an edit. In an edit, what is absent or null
// is kept: Discord clears some fields on null and not others, so a bot must
// not count on it.
type messageBody struct {
	Content         nullableText     `json:"content"`
	Embeds          []Embed          `json:"embeds"`
	Components      []Component      `json:"components"`
	Attachments     []attachmentRef  `json:"attachments"`
	AllowedMentions *allowedMentions `json:"allowed_mentions"`
	Flags           int              `json:"flags"`
	Nonce           json.RawMessage  `json:"nonce"`
	EnforceNonce    bool             `json:"enforce_nonce"`
	Reference       *struct {
		MessageID     string `json:"message_id"`
		ChannelID     string `json:"channel_id"`
		GuildID       string `json:"guild_id"`
		FailIfMissing *bool  `json:"fail_if_not_exists"`
	} `json:"message_reference"`

	// discordgo sends these unasked.
	TTS         bool     `json:"tts"`
	StickerIDs  []string `json:"sticker_ids"`
	ID, Channel string
}

// nullableText tells null from absent, since a null content does make way for
// IS_COMPONENTS_V2.
type nullableText struct {
	sent  bool
	value *string
}

func (n *nullableText) UnmarshalJSON(data []byte) error {
	n.sent = true
	return json.Unmarshal(data, &n.value)
}

type attachmentRef struct {
	ID          json.Number `json:"id"`
	Filename    string      `json:"filename"`
	Description string      `json:"description"`

	// discordgo sends these unasked.
	URL                 string
	ProxyURL            string `json:"proxy_url"`
	ContentType         string `json:"content_type"`
	Width, Height, Size int
	Ephemeral           bool
}

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []string `json:"users"`
	Roles       []string `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

// draft is a body on its way into a channel.
type draft struct {
	messageBody
	request *request
	channel *Channel
	rights  Permissions
}

func (s *Server) draftOf(r *request, c *Channel) *draft {
	if g := r.grant; g != nil && g.guest {
		return &draft{request: r, channel: c, rights: c.permissions(g.person)}
	}
	return &draft{request: r, channel: c, rights: c.permissions(s.Bot)}
}

func (d *draft) private() bool { return d.Flags&flagEphemeral != 0 }
func (d *draft) framed() bool  { return d.Flags&flagComponentsV2 != 0 }

// post makes a new message of the draft. It notifies whom it mentions.
func (d *draft) post(m Message) (*Message, *apiError) {
	c, s := d.channel, d.channel.s
	allowed := flagSuppressEmbeds | flagSilent | flagComponentsV2
	switch {
	case c.locked && !d.private():
		return nil, threadLocked()
	case m.Thinking:
		allowed = flagEphemeral
	case d.request.grant != nil:
		allowed |= flagEphemeral
	}
	if d.Flags&^allowed != 0 {
		return nil, invalid("flags", "MESSAGE_FLAGS_INVALID", "Flags %d cannot be set here.", d.Flags)
	}
	m.ID, m.ChannelID, m.AuthorID = s.newID(), c.ID, s.Bot.ID
	m.Created, m.Private = s.opts.Now(), d.private()
	if g := d.request.grant; g != nil {
		m.Private, m.Installer = m.Private || g.hides(), g.installer
	}
	if !m.Thinking {
		if err := d.fill(&m); err != nil {
			return nil, err
		}
	}
	if !m.Private {
		c.setArchived(false)
		if d.Flags&flagSilent == 0 {
			c.notify(&m)
		}
	}
	c.store(&m)
	return &m, nil
}

func (c *Channel) notify(m *Message) {
	m.Pinged = m.Mentioned
	for _, id := range m.Pinged {
		p := c.s.personOf[id]
		p.pings = appendCapped(p.pings, Ping{c.ID, m.ID}, 100)
	}
}

// revise makes the next version of a message. It notifies nobody.
func (d *draft) revise(old *Message) (*Message, *apiError) {
	c, s := d.channel, d.channel.s
	if c.archived && !old.Private {
		return nil, threadArchived()
	}
	if d.Flags&^(flagSuppressEmbeds|flagEphemeral|flagSilent|flagComponentsV2) != 0 {
		return nil, invalid("flags", "MESSAGE_FLAGS_INVALID", "Flags %d cannot be set in an edit.", d.Flags)
	}
	if d.private() && !old.Private {
		s.violate(Invalid, "%s: an edit cannot make a public message private, so everyone sees it", d.request.Route)
	}
	m := *old
	if err := d.fill(&m); err != nil {
		return nil, err
	}
	if m.Thinking {
		m.Thinking = false
		delete(s.thinking, m.ID)
	} else {
		m.Edits++
		m.Edited = s.opts.Now()
	}
	c.store(&m)
	return &m, nil
}

// fill checks the draft and writes it over m.
func (d *draft) fill(m *Message) *apiError {
	s := d.channel.s
	if len(d.request.uploads) > 0 && !d.rights.has(AttachFiles) {
		return missingPermissions()
	}
	var p problems
	p.message(&d.messageBody)
	if d.request.Route != RouteSend && (d.Nonce != nil || d.EnforceNonce) {
		s.violate(Invalid, "%s: only a channel send takes a nonce", d.request.Route)
	}
	raced := d.isOvertaken(m)
	if d.framed() || m.Framed() {
		d.fillLayout(m, &p)
	} else {
		d.fillPlain(m, &p)
	}
	switch {
	case len(p) > 0 && raced:
		return p.err().because("")
	case len(p) > 0:
		return p.err()
	case len(m.Files) > 10:
		return refuse(http.StatusBadRequest, 30015, "Maximum number of attachments in a message reached (10)").because("%d files", len(m.Files))
	case m.Content == "" && len(m.Rows)+len(m.Files)+len(m.Embeds)+len(m.Layout) == 0:
		return refuse(http.StatusBadRequest, 50006, "Cannot send an empty message").because("nothing would be shown")
	}
	if err := d.checkEmoji(m); err != nil {
		return err
	}
	if d.AllowedMentions == nil {
		s.violate(Invalid, "%s: allowed_mentions is missing from %q", d.request.Route, m.Content)
	}
	for _, text := range m.textBlocks() {
		if n := countMarkup(text); n > maxMarkup {
			s.violate(Invalid, "%s: clients cut off a text with %d emoji and spans: %q", d.request.Route, n, text)
		}
	}
	m.Mentioned = d.mentioned(m.Content)
	m.Named, m.Unknown = d.named(m)
	if len(m.Unknown) > 0 {
		s.violate(UnknownUser, "%s: allowed_mentions leaves out %v, mentioned in %q", d.request.Route, m.Unknown, m.Content)
	}
	return nil
}

// isOvertaken says whether an edit may be right for an earlier version of m, which is
// all that its sender could know: it keeps a file that has gone since, or answers a
// click that was made before m was framed.
func (d *draft) isOvertaken(m *Message) bool {
	if g := d.request.grant; g != nil && g.source == m.ID && g.sourcePlain && m.Framed() && !d.framed() {
		return true
	}
	return slices.ContainsFunc(d.Attachments, func(ref attachmentRef) bool {
		return compareIDs(ref.ID.String(), m.ID) > 0 && !m.hasFile(ref.ID.String())
	})
}

func (d *draft) fillPlain(m *Message, p *problems) {
	if d.Content.value != nil {
		m.Content = d.resolveEmoji(strings.TrimSpace(*d.Content.value))
	}
	if d.Components != nil {
		m.Rows = rowsOf(d.Components)
		p.rows(m.Rows)
	}
	m.Files = d.files(m, p)
	if d.Embeds != nil {
		m.Embeds = nil
		if d.rights.has(EmbedLinks) {
			m.Embeds = linkFiles(d.Embeds, m.Files, p)
		}
	}
}

func (m *Message) textBlocks() []string {
	if m.Framed() {
		var texts []string
		for c := range walk(m.Layout) {
			if c.Type == TextDisplay {
				texts = append(texts, c.Content)
			}
		}
		return texts
	}
	blocks := []string{m.Content}
	for _, e := range m.Embeds {
		blocks = append(blocks, e.Description)
		for _, f := range e.Fields {
			blocks = append(blocks, f.Value)
		}
	}
	return blocks
}

var plainFilename = regexp.MustCompile(`^[\w.-]+$`)

// files gives the attachments that m has after the draft. Without a list, new
// files pile up beside the old on v9, and replace them on v10.
func (d *draft) files(m *Message, p *problems) []File {
	uploads := d.request.uploads
	var files []File
	if d.Attachments == nil && (d.request.version == 9 || len(uploads) == 0) {
		files = slices.Clone(m.Files)
	}
	for _, ref := range d.Attachments {
		id := ref.ID.String()
		if kept := slices.IndexFunc(m.Files, func(f File) bool { return f.ID == id }); kept >= 0 {
			files = append(files, m.Files[kept])
		} else if i := slices.IndexFunc(uploads, func(u upload) bool { return u.index == id }); i >= 0 {
			uploads[i].Name, uploads[i].Description = cmp.Or(ref.Filename, uploads[i].Name), ref.Description
		} else {
			p.add("attachments", "ATTACHMENT_NOT_FOUND", "Attachment %q is neither uploaded nor on the message.", id)
		}
	}
	for _, u := range uploads {
		if u.Size == 0 || !plainFilename.MatchString(u.Name) {
			p.add("files."+u.index, "FILE_INVALID", "%q is empty, or its name is not plain ASCII.", u.Name)
		}
		u.ID = d.channel.s.newID()
		u.ContentType = cmp.Or(mime.TypeByExtension(path.Ext(u.Name)), http.DetectContentType(u.Data))
		u.URL = d.channel.s.URL() + path.Join("/files", m.ChannelID, m.ID, u.ID, url.PathEscape(u.Name))
		files = append(files, u.File)
	}
	return files
}

// linkFiles turns each attachment:// in the embeds into the file's address.
func linkFiles(embeds []Embed, files []File, p *problems) []Embed {
	for i := range embeds {
		e := &embeds[i]
		for _, link := range []*string{&e.Image.URL, &e.Thumbnail.URL, &e.Author.IconURL, &e.Footer.IconURL} {
			name, ok := strings.CutPrefix(*link, "attachment://")
			if !ok {
				continue
			}
			if j := slices.IndexFunc(files, func(f File) bool { return f.Name == name }); j >= 0 {
				*link = files[j].URL
			} else {
				p.add("embeds", "ATTACHMENT_NOT_FOUND", "No file is named %q.", name)
			}
		}
	}
	return embeds
}
