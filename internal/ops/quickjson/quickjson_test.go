package quickjson

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type sample struct {
	ID     string          `json:"id"`
	Count  int             `json:"count"`
	Seed   []byte          `json:"seed"`
	At     time.Time       `json:"at"`
	Raw    json.RawMessage `json:"raw"`
	Votes  map[string]int  `json:"votes"`
	Nested []*sample       `json:"nested"`
}

// Every text is also cut short at each of its bytes.
func TestAgreesWithTheStandardLibrary(t *testing.T) {
	for _, whole := range []string{
		`{"id":"a\u00e9","count":-3,"seed":"AQI=","at":"2026-03-01T10:00:00Z","raw":[1, {}],"votes":{"x":1},"nested":[null,{"id":"b"}]}`,
		`{"count":"three","id":"after a wrong type"}`,
		`{"nested":[{"id":"kept"},{"id":7,"count":1}],"votes":{"x":1.5,"y":2}}`,
		`{"ID":"any case","id":"twice","unknown":{"deep":[true]}}`,
		"{\"id\":\"\xff\\ud800\"}",
		`{"count":99999999999999999999,"seed":"not base64"}`,
		`{"id":"a"} trailing`,
		` null `,
		`[]`,
	} {
		for end := range len(whole) + 1 {
			text := []byte(whole[:end])
			var got, want sample
			err, wantErr := Unmarshal(text, &got), json.Unmarshal(text, &want)
			if _, syntax := errors.AsType[*SyntaxError](err); (err == nil) != (wantErr == nil) || syntax == json.Valid(text) {
				t.Errorf("%q: got the error %v, want %v", text, err, wantErr)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%q (-want +got):\n%s", text, diff)
			}
		}
	}
}
