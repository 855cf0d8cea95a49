package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile is far above any real config, and stops a wrong path from filling memory.
const maxFile = 1 << 20

// readText returns a small file's text with plain line ends. Its errors leave out
// the path, which may be a token given as token_file.
func readText(path string) (_ string, err error) {
	defer func() {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFile+1))
	if len(text) > maxFile {
		return "", errors.New("it is over the limit of 1 MiB")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), err
}

// garbled says whether a value from readText is not valid text.
func garbled(value string) bool { return strings.ContainsAny(value, "\x00\ufffd") }

const (
	notText         = "is not valid text: open the file in an editor and save as UTF-8"
	backslashRemedy = `put a path with backslashes in single quotes, as in 'C:\parlor\data'`
	curlyQuotes     = "“”‘’„"
	curlyRemedy     = `use straight quotes (") in place of curly ones`
	// invisible is what text copied from a web page has in place of spaces.
	invisible = "\u00a0\u200b\u3000\ufeff"
)

var (
	beforeQuote  = regexp.MustCompile(`(?m)^[^"'\n]+`)
	anyInvisible = regexp.MustCompile("[" + invisible + "]")
)

// plainSpaces turns invisible characters into spaces, up to each line's first quote.
func plainSpaces(text string) string {
	return beforeQuote.ReplaceAllStringFunc(text, func(start string) string { return anyInvisible.ReplaceAllString(start, " ") })
}
