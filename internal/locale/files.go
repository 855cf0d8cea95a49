package locale

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/message/catalog"
)

//go:embed po/*.po
var files embed.FS

// read returns the translated entries of a file, or none if it is absent.
func read(folder fs.FS, name string) ([]Entry, error) {
	data, err := fs.ReadFile(folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	file, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var entries []Entry
	for _, m := range file.Messages {
		if e, translated := EntryOf(m); translated {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// added has the entries that games brought, by language and then by game.
var added struct {
	sync.Mutex
	entries map[*Language]map[string][]Entry
}

// Add takes in a game's own translations for the whole process: a file <code>.po for
// any of the languages. They fill gaps, so Parlor's own translation of a text stays.
func Add(game string, folder fs.FS) error {
	found := false
	for _, l := range Translated {
		entries, err := read(folder, l.Code+".po")
		if err != nil {
			return err
		}
		if entries == nil {
			continue
		}
		found = true
		forms := len(l.Forms())
		if i := slices.IndexFunc(entries, func(e Entry) bool { return e.CountArg > 0 && len(e.Forms) != forms }); i >= 0 {
			return fmt.Errorf("%s.po: %q has %d plural forms, and needs %d", l.Code, entries[i].Key, len(entries[i].Forms), forms)
		}
		l.add(game, entries)
		l.forget()
	}
	if !found {
		return errors.New("no file at the top of the folder, such as de.po, translates anything")
	}
	return nil
}

func (l *Language) add(game string, entries []Entry) {
	added.Lock()
	defer added.Unlock()
	if added.entries == nil {
		added.entries = map[*Language]map[string][]Entry{}
	}
	if added.entries[l] == nil {
		added.entries[l] = map[string][]Entry{}
	}
	added.entries[l][game] = entries
}

// entries lists all of a language's translations. Of two with one key, the later counts.
func (l *Language) entries() (all []Entry) {
	own, err := read(files, "po/"+l.Code+".po")
	if err != nil {
		panic(err) // only in a broken build, since a test reads each file
	}
	added.Lock()
	defer added.Unlock()
	for _, game := range slices.Sorted(maps.Keys(added.entries[l])) {
		all = append(all, added.entries[l][game]...)
	}
	return slices.Concat(all, own, l.given)
}

func (l *Language) compile(entries []Entry) catalog.Catalog {
	compiled, forms := catalog.NewBuilder(), l.Forms()
	for _, e := range entries {
		text := catalog.String(e.Forms[len(e.Forms)-1])
		if e.CountArg > 0 && len(e.Forms) == len(forms) {
			var cases []any
			for i, form := range forms[:len(forms)-1] {
				cases = append(cases, form.Form, e.Forms[i])
			}
			text = plural.Selectf(e.CountArg, "", append(cases, plural.Other, text)...)
		}
		// Only a ${macro}, which no text has, can fail. It is then printed as its name.
		_ = compiled.Set(l.tag, e.Key, text)
	}
	return compiled
}
