package privacy

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/parlor/parlor/internal/chat"
)

const (
	// plainLimit keeps a file well under the 10 MiB that Discord takes.
	plainLimit = 8 << 20
	// pageLength leaves room in a message for a heading and a hint.
	pageLength = 1700
)

// File is the dossier as indented JSON, compressed if it is large.
func (d *Dossier) File() (chat.File, error) {
	data, err := json.MarshalIndent(d, "", "  ")
	if err != nil || len(data) <= plainLimit {
		return chat.File{Name: "parlor-data.json", ContentType: "application/json", Data: append(data, '\n')}, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return chat.File{Name: "parlor-data.json.gz", ContentType: "application/gzip", Data: packed.Bytes()}, err
}

// Pages is the dossier as JSON in pieces that each fit a code block. They are
// ASCII without a backtick, so no name can close the block or reorder its text.
func (d *Dossier) Pages() ([]string, error) {
	data, err := json.Marshal(d)
	var text []byte
	for _, r := range string(data) {
		if r < unicode.MaxASCII && r != '`' {
			text = append(text, byte(r))
			continue
		}
		// Only a string can hold these, and there an escape means the same.
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	var pages []string
	for page := range slices.Chunk(text, pageLength) {
		pages = append(pages, string(page))
	}
	return pages, err
}
