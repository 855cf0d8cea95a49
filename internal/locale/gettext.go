package locale

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chai2010/gettext-go/po"
)

// CountFlag starts the flag of a counted entry that names the argument, from 1, which
// selects its form. Without the flag that is the first.
const CountFlag = "count-"

// Entry is the translation of a text.
type Entry struct {
	Key string
	// Forms has the translation or, if CountArg is set, one for each of [Language.Forms].
	Forms    []string
	CountArg int
}

// EntryOf reads an entry of a file, and says whether it is translated. One that a
// translator has marked as fuzzy is not.
func EntryOf(m po.Message) (Entry, bool) {
	e := Entry{Key: Key(m.MsgContext, m.MsgId), Forms: []string{m.MsgStr}}
	if m.MsgIdPlural != "" {
		e = Entry{Key: Key(m.MsgContext, m.MsgIdPlural), Forms: m.MsgStrPlural, CountArg: 1}
		for _, flag := range m.Flags {
			if arg, err := strconv.Atoi(strings.TrimPrefix(flag, CountFlag)); err == nil {
				e.CountArg = arg
			}
		}
	}
	return e, len(e.Forms) > 0 && !slices.Contains(e.Forms, "") && !m.GetFuzzy()
}

// Parse reads a gettext file. It keeps two kinds of line from the library, which would never
// return from a string that belongs to no entry, and takes the ] of a %[2]d for the end of a
// plural form's number.
func Parse(data []byte) (*po.File, error) {
	const bracket = "\uFDD0" // a noncharacter
	safe, number, inEntry := make([]byte, 0, len(data)), 0, false
	for line := range bytes.Lines(data) {
		number++
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte(`"`)) && !inEntry {
			return nil, fmt.Errorf("line %d belongs to no entry", number)
		}
		inEntry = len(line) > 0 && line[0] != '#'
		if at := bytes.IndexByte(line, '"'); at > 0 && bytes.HasPrefix(line, []byte("msgstr[")) {
			safe = append(safe, line[:at]...)
			line = bytes.ReplaceAll(line[at:], []byte("]"), []byte(bracket))
		}
		safe = append(append(safe, line...), '\n')
	}
	file, err := po.Load(safe)
	if err != nil {
		return nil, err
	}
	for _, m := range file.Messages {
		for i, form := range m.MsgStrPlural {
			m.MsgStrPlural[i] = strings.ReplaceAll(form, bracket, "]")
		}
	}
	return file, nil
}
