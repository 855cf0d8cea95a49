package privacy

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf16"

	"github.com/parlor/parlor/internal/chat"
)

const (
	// plainLimit is the size above which a file is compressed.
	plainLimit = chat.MaxFileBytes - 2<<20
	// pageLength leaves room in a message for a heading and a hint.
	pageLength = chat.MaxContent - 300
)

// ExportFile returns all that is stored about a person as indented JSON, compressed
// if it is large. It refuses a person whose last export is still being made.
func (s *Service) ExportFile(ctx context.Context, user string) (file chat.File, err error) {
	err = s.exports.run(ctx, user, func() error {
		data, err := s.gather(ctx, user)
		if err == nil {
			file, err = data.file()
		}
		return err
	})
	return file, err
}

// Page is a piece of an export that fits a code block. It is ASCII without a
// backtick, so no name can close the block or reorder its text.
type Page struct {
	JSON string
	// Number counts from 0, and Of is the number of pages.
	Number, Of int
}

// ExportPage is [Service.ExportFile] a page at a time. Past the end it gives the last.
func (s *Service) ExportPage(ctx context.Context, user string, number int) (page Page, err error) {
	err = s.exports.run(ctx, user, func() error {
		data, err := s.gather(ctx, user)
		if err == nil {
			page, err = data.page(number)
		}
		return err
	})
	return page, err
}

func (d *export) file() (chat.File, error) {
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

func (d *export) page(number int) (Page, error) {
	data, err := json.Marshal(d)
	if err != nil {
		return Page{}, err
	}
	text := make([]byte, 0, len(data))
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
	pages := (len(text) + pageLength - 1) / pageLength
	number = min(number, pages-1)
	return Page{JSON: string(text[number*pageLength : min(len(text), (number+1)*pageLength)]), Number: number, Of: pages}, nil
}
