package records

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/parlor/parlor/storage"
)

// Stored matches were written by encoding/json, and other programs read exports with it.
func FuzzAMatchIsCodedAsByTheStandardLibrary(f *testing.F) {
	for _, value := range exportedMatches(f) {
		f.Add(value)
	}
	for _, odd := range []string{
		`null`, `[]`, `{"id":1}`, `{"id":"a"} x`, `{"ID":"a","id":"b"}`, `{"began":1e3}`, `{"began":9223372036854775808}`,
		`{"id":"<\u2028\ud83d>"}`, "{\"id\":\"\xff\"}", `{"seed":"!"}`, `{"state":{"data": [ 1 ]}}`, `{"state":{"data":[1}}`, `{"later":[01]}`,
	} {
		f.Add([]byte(odd))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var want *Match
		wantErr := json.Unmarshal(data, &want)
		if err := holds[*Match](data); (err == nil) != (wantErr == nil) {
			t.Fatalf("the error is %v, want %v", err, wantErr)
		} else if err != nil {
			return
		}
		key, input := MatchKey("a"), bytes.Clone(data)
		tx := &Tx{cells: map[string]*storage.Write{string(key): {New: input}}}
		got := key.Get(tx)
		clear(input) // the match must not point into it
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("read %+v, want %+v", got, want)
		}
		wantData, wantErr := json.Marshal(want)
		if key.Put(tx, got); (tx.err == nil) != (wantErr == nil) || !bytes.Equal(key.Raw(tx), wantData) {
			t.Errorf("wrote %s (%v), want %s (%v)", key.Raw(tx), tx.err, wantData, wantErr)
		}
	})
}

// exportedMatches returns the matches in the sample data of every format.
func exportedMatches(tb testing.TB) (matches [][]byte) {
	paths, _ := filepath.Glob("../../bot/testdata/format-*/export.jsonl") // the pattern is well formed
	for _, path := range paths {
		export, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range bytes.Lines(export) {
			var entry struct {
				Key   string
				Value json.RawMessage
			}
			if json.Unmarshal(line, &entry) == nil && strings.HasPrefix(entry.Key, "match/") {
				matches = append(matches, entry.Value)
			}
		}
	}
	if len(matches) == 0 {
		tb.Fatal("the sample data has no matches")
	}
	return matches
}
