package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxKey bounds the bytes of a dotted name.
const maxKey = 100

// tomlFile walks the syntax tree, since only that knows each key's line.
type tomlFile struct {
	unstable.Parser
	path     string
	section  string
	settings layer
}

func parseTOML(path, text string) (layer, error) {
	f := &tomlFile{path: path, settings: layer{}}
	f.Reset([]byte(plainSpaces(text)))
	for f.NextExpression() {
		if err := f.visit(f.section, f.Expression()); err != nil {
			return nil, err
		}
	}
	if err := f.Error(); err != nil {
		return nil, f.syntaxError(err)
	}
	return f.settings, nil
}

// origin counts lines from the top, so it is not for every expression.
func (f *tomlFile) origin(node *unstable.Node) string {
	parts := node.Key()
	parts.Next()
	return fmt.Sprintf("%s:%d", f.path, f.Shape(parts.Node().Raw).Start.Line)
}

// visit takes in a section's heading, or a key and its value.
func (f *tomlFile) visit(section string, node *unstable.Node) error {
	fail := func(format string, args ...any) error {
		return fmt.Errorf("%s: %s", f.origin(node), fmt.Sprintf(format, args...))
	}
	heading, name := node.Kind != unstable.KeyValue, ""
	if !heading {
		name = section
	}
	for parts := node.Key(); parts.Next(); {
		name = strings.TrimPrefix(name+"."+string(parts.Node().Data), ".")
		if len(name) > maxKey {
			return fail("unknown key, over the limit of %d characters: see config.example.toml for the keys", maxKey)
		}
	}
	switch {
	case node.Kind == unstable.Table && isSection(name):
		f.section = name
		return nil
	case heading:
		var sections []string
		for _, key := range keys {
			sections = append(sections, key[:strings.IndexByte(key, '.')])
		}
		return fail("unknown section%s: did you mean [%s]?", shown(name), nearest(name, sections))
	case node.Value().Kind == unstable.InlineTable && isSection(name):
		for pairs := node.Value().Children(); pairs.Next(); {
			if err := f.visit(name, pairs.Node()); err != nil {
				return err
			}
		}
		return nil
	case !slices.Contains(keys, name):
		meant, hint := nearest(name, keys), ""
		if home, bare, _ := strings.Cut(meant, "."); home != section {
			hint = fmt.Sprintf(" Write it as %s under [%s].", bare, home)
		}
		return fail("unknown key%s: did you mean %s?%s", shown(name), meant, hint)
	}
	text, ok := valueText(node.Value(), name == "discord.shard_ids")
	switch earlier, repeated := f.settings[name]; {
	case repeated:
		return fail("%s is already set at %s: keep one of them", name, earlier.origin)
	case !ok:
		return fail("%s has the wrong kind of value: see config.example.toml for its form", name)
	case garbled(text):
		return fail("%s %s", name, notText)
	}
	f.settings[name] = setting{strings.TrimSpace(text), f.origin(node)}
	return nil
}

// valueText spells a value as a variable would have it.
func valueText(value *unstable.Node, list bool) (text string, ok bool) {
	if value.Kind == unstable.Array && list {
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
	if n, err := strconv.ParseInt(string(value.Data), 0, 64); err == nil && value.Kind == unstable.Integer {
		return strconv.FormatInt(n, 10), true
	}
	return string(value.Data), value.Kind == unstable.String || value.Kind == unstable.Integer
}

// syntaxError puts the parser's complaint in other words, since it quotes the file.
func (f *tomlFile) syntaxError(err error) error {
	text := f.Data()
	offset := len(text)
	if fault, ok := errors.AsType[*unstable.ParserError](err); ok && len(fault.Highlight) > 0 {
		offset = int(f.Range(fault.Highlight).Offset)
	}
	number := bytes.Count(text[:offset], []byte("\n"))
	line := strings.Trim(strings.Split(string(text), "\n")[number], " \t")
	subject := "this line"
	before, value, _ := strings.Cut(line, "=")
	if name := strings.TrimPrefix(f.section+"."+strings.TrimSpace(before), "."); slices.Contains(keys, name) {
		subject = name
	}
	remedy := `write key = "value", with text in quotes`
	switch {
	case garbled(line):
		return fmt.Errorf("%s:%d: %s %s", f.path, number+1, subject, notText)
	case strings.HasPrefix(line, "```"):
		remedy = "remove the ``` lines that were copied along with the settings"
	case strings.HasPrefix(line, "["):
		remedy = "write a section's name on a line of its own, as in [discord]"
	case strings.ContainsAny(line, curlyQuotes):
		remedy = curlyRemedy
	case strings.ContainsAny(line, invisible):
		remedy = "it holds an invisible character, so type it afresh"
	case strings.Contains(value, `\`):
		remedy = backslashRemedy
	case subject == "discord.shard_ids":
		remedy = "write a list, as in shard_ids = [0, 1]"
	}
	return fmt.Errorf("%s:%d: %s is not valid TOML: %s", f.path, number+1, subject, remedy)
}
