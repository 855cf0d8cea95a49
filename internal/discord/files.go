package discord

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/goccy/go-json"

	"github.com/parlor/parlor/internal/chat"
)

// uploadName is a file's name in a framed message. A picture's has a digest of it,
// so that any process can tell by the name that a message has it already.
func uploadName(f chat.File) string {
	if f.Data == nil || !f.IsPicture() {
		return f.Name
	}
	sum, ext := sha256.Sum256(f.Data), path.Ext(f.Name)
	return strings.TrimSuffix(f.Name, ext) + "-" + hex.EncodeToString(sum[:6]) + ext
}

// allFiles lists a message's files, with its thumbnails.
func allFiles(m chat.Message) []chat.File {
	files := slices.Clip(m.Files)
	for _, s := range m.Sections {
		if s.Thumbnail != nil {
			files = append(files, *s.Thumbnail)
		}
	}
	return files
}

// withoutFiles returns the message without its files, if it has any and says
// something without them.
func withoutFiles(m chat.Message) (bare chat.Message, changed bool) {
	bare = m
	bare.Files, bare.Sections = nil, slices.Clone(m.Sections)
	for i := range bare.Sections {
		bare.Sections[i].Thumbnail = nil
	}
	return bare, len(allFiles(m)) > 0 && !isEmpty(bare)
}

// encodeFiles lists the attachments that a message is to have, and the files among
// them that must be uploaded.
func encodeFiles(m chat.Message) (list []wireAttachment, uploads []chat.File) {
	list = []wireAttachment{}
	for _, f := range allFiles(m) {
		if m.Accent != "" {
			f.Name = uploadName(f)
		}
		kept := slices.IndexFunc(m.Kept, func(a chat.Attachment) bool { return a.Filename == f.Name })
		switch {
		case slices.ContainsFunc(list, func(a wireAttachment) bool { return a.Filename == f.Name }) && m.Accent != "":
		case kept >= 0 && (f.Data == nil || f.IsPicture() && m.Accent != ""):
			list = append(list, wireAttachment{m.Kept[kept].ID, f.Name, f.Alt})
		default:
			list, uploads = append(list, wireAttachment{strconv.Itoa(len(uploads)), f.Name, f.Alt}), append(uploads, f)
		}
	}
	return list, uploads
}

// rememberedMessages bounds a pictureMemory. Forgetting one costs an upload.
const rememberedMessages = 20_000

// pictureMemory knows the pictures on framed messages, from Discord's answers and
// from clicks. Another process may have changed them since.
type pictureMemory struct {
	byMessage *lru.Cache[string, []chat.Attachment]
	// originals gives the message that an interaction's token edits.
	originals *lru.Cache[string, string]
}

func newPictureMemory() pictureMemory {
	// Only a size below one is an error.
	byMessage, _ := lru.New[string, []chat.Attachment](rememberedMessages)
	originals, _ := lru.New[string, string](rememberedMessages)
	return pictureMemory{byMessage, originals}
}

// clicked learns what a click says of its message. A click can be older or newer
// than what is known, so only what both agree on counts.
func (p pictureMemory) clicked(ix *chat.Interaction, answer chat.ResponseKind) {
	if !ix.Framed {
		return
	}
	known, seen := p.byMessage.Get(ix.MessageID)
	if !seen && len(ix.Attachments) == 0 {
		return
	}
	p.byMessage.Add(ix.MessageID, slices.DeleteFunc(slices.Clone(ix.Attachments), func(a chat.Attachment) bool {
		return seen && !slices.Contains(known, a)
	}))
	if answer == chat.Update || answer == chat.DeferUpdate {
		p.originals.Add(ix.Token, ix.MessageID)
	}
}

// on returns the pictures of the message that a request edits.
func (p pictureMemory) on(r *request) []chat.Attachment {
	known, _ := p.byMessage.Get(p.target(r))
	return known
}

func (p pictureMemory) target(r *request) string {
	if r.edits != original {
		return r.edits
	}
	id, _ := p.originals.Get(r.token)
	return id
}

// wrote learns from the answer to a call that carried m.
func (p pictureMemory) wrote(r *request, m chat.Message, answer []byte) {
	var got struct {
		wireClicked
		Resource struct {
			Message *wireClicked `json:"message"`
		} `json:"resource"` // of a callback
	}
	got.Resource.Message = &got.wireClicked
	if m.Accent != "" && len(allFiles(m)) > 0 && json.Unmarshal(answer, &got) == nil && got.ID != "" {
		p.byMessage.Add(got.ID, got.attachments())
		if r.isCallback() || r.edits == original {
			p.originals.Add(r.token, got.ID)
		}
	} else if id := p.target(r); p.byMessage.Contains(id) {
		p.byMessage.Add(id, nil)
	}
}
