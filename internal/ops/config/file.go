package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/charmap"

	"github.com/parlor/parlor/internal/ops/config/textfile"
)

// maxFile is far above any real config, and stops a wrong path from filling memory.
const maxFile = 1 << 20

// readText returns a small file as UTF-8 with plain line ends. Its errors leave
// out the path, which may be a token given as token_file.
func readText(path string) (text []byte, err error) {
	defer func() {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if text, err = io.ReadAll(io.LimitReader(textfile.NewReader(file), maxFile+1)); err != nil {
		return nil, err
	}
	if len(text) > maxFile {
		return nil, errors.New("it is over 1 MiB")
	}
	if !utf8.Valid(text) { // Notepad's "ANSI"
		if text, err = charmap.Windows1252.NewDecoder().Bytes(text); err != nil {
			return nil, err
		}
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), nil
}

func readFile(path string) ([]setting, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config file %s: %w", path, err)
	}
	return parseFile(path, text)
}

// fileParser walks the syntax tree, since only that knows each key's line.
type fileParser struct {
	unstable.Parser
	path     string
	section  string
	settings []setting
}

// invisible is what text copied from a web page has in place of spaces. It is
// forgiven in the part of a line that beforeValue matches.
const invisible = "\u00a0\u200b\u3000\ufeff"

var beforeValue = regexp.MustCompile(`(?m)^[^"'\n]+`)

func parseFile(path string, text []byte) ([]setting, error) {
	p := &fileParser{path: path}
	p.Reset(beforeValue.ReplaceAllFunc(text, func(start []byte) []byte {
		return bytes.Map(func(r rune) rune {
			if strings.ContainsRune(invisible, r) {
				return ' '
			}
			return r
		}, start)
	}))
	for p.NextExpression() {
		var err error
		if node := p.Expression(); node.Kind == unstable.KeyValue {
			err = p.keyValue(p.section, node)
		} else {
			err = p.table(node)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := p.Error(); err != nil {
		return nil, p.syntaxError(err)
	}
	return p.settings, nil
}

// name returns a node's dotted name within a section, and its file and line.
func (p *fileParser) name(section string, node *unstable.Node) (name, origin string) {
	name = section
	for parts := node.Key(); parts.Next(); {
		name = join(name, string(parts.Node().Data))
		origin = fmt.Sprintf("%s:%d", p.path, p.Shape(parts.Node().Raw).Start.Line)
	}
	return name, origin
}

func join(section, name string) string {
	if section == "" {
		return name
	}
	return section + "." + name
}

func (p *fileParser) table(node *unstable.Node) error {
	name, origin := p.name("", node)
	if node.Kind != unstable.Table || !isSection(name) {
		var sections []string
		for _, k := range keyNames() {
			section, _, _ := strings.Cut(k, ".")
			sections = append(sections, section)
		}
		meant := nearest(name, sections)
		return fmt.Errorf("%s: unknown section%s: did you mean [%s]?", origin, shown(name), meant)
	}
	p.section = name
	return nil
}

func (p *fileParser) keyValue(section string, node *unstable.Node) error {
	name, origin := p.name(section, node)
	value := node.Value()
	if value.Kind == unstable.InlineTable && isSection(name) {
		for pairs := value.Children(); pairs.Next(); {
			if err := p.keyValue(name, pairs.Node()); err != nil {
				return err
			}
		}
		return nil
	}
	if !slices.Contains(keyNames(), name) {
		meant := nearest(name, keyNames())
		hint := ""
		if home, bare, _ := strings.Cut(meant, "."); home != section {
			hint = fmt.Sprintf(" Write it as %s under [%s].", bare, home)
		}
		return fmt.Errorf("%s: unknown key%s: did you mean %s?%s", origin, shown(name), meant, hint)
	}
	if i := slices.IndexFunc(p.settings, func(s setting) bool { return s.key == name }); i >= 0 {
		return fmt.Errorf("%s: %s is already set at %s: keep one of them", origin, name, p.settings[i].origin)
	}
	text, ok := valueText(value, name == "discord.shard_ids")
	if !ok {
		return fmt.Errorf("%s: %s has the wrong kind of value: see config.example.toml for its form", origin, name)
	}
	p.settings = append(p.settings, setting{name, text, origin})
	return nil
}

// valueText spells a value as a variable would have it.
func valueText(value *unstable.Node, list bool) (text string, ok bool) {
	switch {
	case value.Kind == unstable.String:
		return string(value.Data), true
	case value.Kind == unstable.Integer:
		if n, err := strconv.ParseInt(string(value.Data), 0, 64); err == nil {
			return strconv.FormatInt(n, 10), true
		}
		return string(value.Data), true
	case value.Kind == unstable.Array && list:
		var items []string
		for children := value.Children(); children.Next(); {
			item, ok := valueText(children.Node(), false)
			if !ok {
				return "", false
			}
			items = append(items, item)
		}
		return strings.Join(items, ","), true
	}
	return "", false
}

var plainName = regexp.MustCompile(`^[\w. -]{1,40}$`)

// shown gives an unknown name for an error, unless it could be a pasted secret.
func shown(name string) string {
	if !plainName.MatchString(name) {
		return ""
	}
	return " " + name
}

// syntaxError puts the parser's complaint in other words, since it quotes the file.
func (p *fileParser) syntaxError(err error) error {
	text := p.Data()
	offset := len(text)
	if fault, ok := errors.AsType[*unstable.ParserError](err); ok && len(fault.Highlight) > 0 {
		offset = int(p.Range(fault.Highlight).Offset)
	}
	number := bytes.Count(text[:offset], []byte("\n"))
	line := strings.Trim(strings.Split(string(text), "\n")[number], " \t")
	subject := "this line"
	before, value, _ := strings.Cut(line, "=")
	if name := join(p.section, strings.TrimSpace(before)); slices.Contains(keyNames(), name) {
		subject = name
	}
	remedy := `write key = "value", with text in quotes`
	switch {
	case strings.HasPrefix(line, "```"):
		remedy = "remove the ``` lines that were copied along with the settings"
	case strings.HasPrefix(line, "["):
		remedy = "write a section's name on a line of its own, as in [discord]"
	case strings.ContainsAny(line, "“”‘’„"):
		remedy = `use straight quotes (") in place of curly ones`
	case strings.ContainsAny(line, invisible):
		remedy = "it holds an invisible character, so type it afresh"
	case strings.Contains(value, `\`):
		remedy = backslashRemedy
	case subject == "discord.shard_ids":
		remedy = "write a list, as in shard_ids = [0, 1]"
	}
	return fmt.Errorf("%s:%d: %s is not valid TOML: %s", p.path, number+1, subject, remedy)
}

const backslashRemedy = `put a path with backslashes in single quotes, as in 'C:\parlor\data'`
