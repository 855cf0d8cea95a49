// Package quickjson decodes JSON as encoding/json does, but sooner. Every click
// has its interaction and its match decoded.
package quickjson

import (
	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// SyntaxError is the error for text that is not JSON.
type SyntaxError = jsonv1.SyntaxError

// onePass leaves out the check of the whole text that comes before decoding it.
var onePass = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

// Unmarshal decodes into a zero value. It goes on past a field of the wrong
// type, and leaves the value zero if the text is not JSON.
func Unmarshal[T any](data []byte, zero *T) error {
	if json.Unmarshal(data, zero, onePass) == nil {
		return nil
	}
	*zero = *new(T)
	return jsonv1.Unmarshal(data, zero)
}
