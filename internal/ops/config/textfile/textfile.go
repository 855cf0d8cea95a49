// Package textfile reads text in the encodings that editors and shells save it in.
package textfile

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r's text as UTF-8 with no byte order mark. UTF-16 is known by
// its mark, or else by the zero byte of a first character that is ASCII. Anything
// else is passed on as it is, valid or not.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	var unmarked transform.Transformer = transform.Nop
	if head, err := buffered.Peek(2); err == nil {
		switch {
		case head[0] != 0 && head[1] == 0:
			unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
		case head[0] == 0 && head[1] != 0:
			unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
		}
	}
	return transform.NewReader(buffered, unicode.BOMOverride(unmarked))
}
