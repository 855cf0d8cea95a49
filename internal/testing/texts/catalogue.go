package texts

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/chai2010/gettext-go/po"

	"github.com/parlor/parlor/internal/locale"
)

// Catalogue is a language's file.
type Catalogue struct {
	*po.File
	Language *locale.Language
	path     string
}

// OpenCatalogue reads the file at a path.
func OpenCatalogue(path string, l *locale.Language) (Catalogue, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Catalogue{}, err
	}
	file, err := locale.Parse(data)
	return Catalogue{file, l, path}, err
}

func (c Catalogue) byID() map[string]po.Message {
	all := map[string]po.Message{}
	for _, m := range c.Messages {
		e, _ := locale.EntryOf(m)
		all[e.Key] = m
	}
	return all
}

// Check returns the texts that have no translation, and every other fault of the file.
func (c Catalogue) Check(all []Text) (missing []Text, faults []string) {
	entries, forms := c.byID(), len(c.Language.Forms())
	if len(entries) < len(c.Messages) {
		faults = append(faults, "a text has two entries")
	}
	if !strings.HasPrefix(c.MimeHeader.PluralForms, fmt.Sprintf("nplurals=%d;", forms)) {
		faults = append(faults, fmt.Sprintf("the header's Plural-Forms must have nplurals=%d", forms))
	}
	for _, text := range all {
		m := entries[text.ID()]
		delete(entries, text.ID())
		e, translated := locale.EntryOf(m)
		if !translated {
			missing = append(missing, text)
		} else if err := text.CompareEntry(e, forms); err != nil {
			faults = append(faults, fmt.Sprintf("line %d, %q: %v", m.StartLine, text.Key, err))
		}
	}
	for _, m := range entries {
		faults = append(faults, fmt.Sprintf("line %d, %q: no code uses it", m.StartLine, m.MsgId))
	}
	slices.Sort(faults)
	return missing, faults
}

// CompareEntry is [Text.Compare] for an entry in a language with so many plural forms.
func (t Text) CompareEntry(e locale.Entry, forms int) error {
	if t.CountArg == 0 {
		forms = 1
	}
	if len(e.Forms) != forms {
		return fmt.Errorf("it has %d forms, and needs %d", len(e.Forms), forms)
	}
	if e.CountArg != t.CountArg {
		return fmt.Errorf("argument %d selects its form, and must be argument %d", e.CountArg, t.CountArg)
	}
	for _, form := range e.Forms {
		if err := t.Compare(form); err != nil {
			return err
		}
	}
	return nil
}

// Refresh gives the file an entry for each text and no others, in the order of the
// source. Translations, and what translators have noted on them, stay.
func (c Catalogue) Refresh(all []Text) {
	old, forms := c.byID(), len(c.Language.Forms())
	c.Messages = nil
	for _, text := range slices.SortedFunc(slices.Values(all), func(a, b Text) int {
		return cmp.Or(a.Places[0].compare(b.Places[0]), cmp.Compare(a.ID(), b.ID()))
	}) {
		was := old[text.ID()]
		m := po.Message{MsgContext: text.Sense, MsgId: text.Key, MsgStr: was.MsgStr}
		m.TranslatorComment, m.ExtractedComment = was.TranslatorComment, text.notes()
		if text.CountArg > 0 {
			m.MsgId, m.MsgIdPlural, m.MsgStr = cmp.Or(text.One, text.Key), text.Key, ""
			m.MsgStrPlural = make([]string, forms)
			copy(m.MsgStrPlural, was.MsgStrPlural)
			m.Flags = []string{locale.CountFlag + strconv.Itoa(text.CountArg)}
		}
		if was.GetFuzzy() {
			m.Flags = append(m.Flags, "fuzzy")
		}
		c.Messages = append(c.Messages, m)
	}
}

// notes tells a translator where a text is used, what it holds and how long it may be.
func (t Text) notes() string {
	const mostPlaces, longestArg = 4, 60
	var places []string
	for _, place := range t.Places {
		places = append(places, strings.TrimSpace(place.File+" "+place.Func))
	}
	if places = slices.Compact(places); len(places) > mostPlaces {
		places = append(places[:mostPlaces], "…")
	}
	lines := []string{strings.Join(places, ", ")}
	switch {
	case t.Sense == locale.WordSense:
		lines = append(lines, "List all that players would type for this, with commas between.")
	case t.Refusal:
		lines = append(lines, "A refusal.")
	case t.Use.Limit > 0:
		lines = append(lines, fmt.Sprintf("At most %d characters: %s.", t.Use.Limit, t.Use.What))
	}
	for i, arg := range t.Args {
		lines = append(lines, fmt.Sprintf("[%d] %.*s", i+1, longestArg, arg))
	}
	return strings.Join(lines, "\n")
}

// Save writes the file with its entries in their order, which the library's own Save would not keep.
func (c Catalogue) Save() error {
	h := c.MimeHeader
	var b strings.Builder
	b.WriteString(h.Comment.String() + "msgid \"\"\nmsgstr \"\"\n")
	for _, field := range []string{
		"Project-Id-Version: Parlor", "Language: " + h.Language, "MIME-Version: 1.0", "Content-Type: text/plain; charset=UTF-8",
		"Content-Transfer-Encoding: 8bit", "Plural-Forms: " + h.PluralForms,
	} {
		b.WriteString(strconv.Quote(field+"\n") + "\n")
	}
	for _, m := range c.Messages {
		b.WriteString("\n" + m.String())
	}
	return os.WriteFile(c.path, []byte(strings.ReplaceAll(b.String(), "\n# \n", "\n#\n")), 0o600)
}
