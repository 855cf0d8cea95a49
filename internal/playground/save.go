package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"
)

// saveGap follows each write, so that a burst of changes takes few.
const saveGap = 250 * time.Millisecond

// savedMessage adds what a Message's JSON leaves out.
type savedMessage struct {
	Message
	NamedIDs []string
	EditedAt time.Time
	FileData [][]byte
	Thread   savedThread `json:",omitzero"`
}

// savedThread describes a message's channel, if that is a thread that the bot started.
type savedThread struct {
	ParentID, Name string
	Archived       bool
}

// messageVersion is comparable, since each version of a message has its own address.
type messageVersion struct {
	message *Message
	thread  savedThread
}

// LoadMessages puts back the messages that SaveMessages wrote. A missing file
// holds none. Tokens are not kept, so those of the earlier run count as expired.
func (s *Server) LoadMessages(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var saved []savedMessage
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err != nil {
		return fmt.Errorf("read the playground's messages from %s: %w", path, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	stranger := func(id string) bool { return s.personOf[id] == nil }
	for _, one := range saved {
		m, c := one.Message, s.channels[one.ChannelID]
		if parent := s.channels[one.Thread.ParentID]; c == nil && parent != nil && parent.kind == textChannel {
			c = parent.addBotThread(one.ChannelID, one.Thread.Name)
			c.archived = one.Thread.Archived
		}
		id, err := strconv.ParseUint(m.ID, 10, 64)
		if err != nil || c == nil || stranger(m.AuthorID) || len(one.FileData) != len(m.Files) {
			continue
		}
		m.Named, m.Edited = slices.DeleteFunc(one.NamedIDs, stranger), one.EditedAt
		for i := range m.Files {
			m.Files[i].Data = one.FileData[i]
		}
		s.lastID = max(s.lastID, id)
		c.store(&m)
	}
	return nil
}

// SaveMessages keeps the messages that a page can show in a file. It writes after
// each later change, and returns once the stand-in has closed or a write fails.
func (s *Server) SaveMessages(path string) error {
	s.mu.Lock()
	written := s.messagesToSave()
	s.mu.Unlock()
	for {
		s.mu.Lock()
		closed, changed, messages := s.closing.Err() != nil, s.changed.listen(), s.messagesToSave()
		s.mu.Unlock()
		if !slices.Equal(messages, written) {
			if err := writeMessages(path, messages); err != nil {
				return fmt.Errorf("save the playground's messages: %w", err)
			}
			written = messages
			s.sleep(saveGap)
		}
		if closed {
			return nil
		}
		select {
		case <-changed:
		case <-s.closing.Done():
		}
	}
}

func (s *Server) messagesToSave() (messages []messageVersion) {
	for _, id := range slices.Sorted(maps.Keys(s.channels)) {
		c := s.channels[id]
		var thread savedThread
		if c.byBot {
			thread = savedThread{c.parent.ID, c.name, c.archived}
		}
		for _, kept := range []*recent[*Message]{&c.public, &c.private} {
			for _, key := range kept.keys[max(0, len(kept.keys)-pageLength):] {
				if m := kept.values[key]; m != nil && !m.Thinking {
					messages = append(messages, messageVersion{m, thread})
				}
			}
		}
	}
	return messages
}

// writeMessages replaces the file in one step, so that a kill leaves it whole.
func writeMessages(path string, messages []messageVersion) error {
	saved := make([]savedMessage, len(messages))
	for i, version := range messages {
		m := version.message
		saved[i] = savedMessage{Message: *m, NamedIDs: m.Named, EditedAt: m.Edited, Thread: version.thread}
		for _, f := range m.Files {
			saved[i].FileData = append(saved[i].FileData, f.Data)
		}
	}
	if err := os.WriteFile(path+".tmp", encode(saved), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
