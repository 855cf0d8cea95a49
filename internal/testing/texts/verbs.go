package texts

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// verb matches a verb, with its argument's index and its letter as groups.
var verb = regexp.MustCompile(`%[-+# 0]*\d*(?:\.\d+)?(?:\[(\d+)\])?(.?)`)

// verbKinds has the verbs that a text may use, and the types that each prints.
var verbKinds = map[string]types.BasicInfo{
	"s": types.IsString, "q": types.IsString, "d": types.IsInteger, "c": types.IsInteger,
	"f": types.IsFloat, "g": types.IsFloat, "v": types.IsConstType,
}

// checkVerbs requires that each verb has an argument that it can print, and that
// each argument is used. A singular may leave some out, as in "one guess".
func checkVerbs(format string, args []types.Type, singular bool) error {
	used, next, indexed := make([]bool, len(args)), 0, false
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[0] == "%%" {
			continue
		}
		if index, err := strconv.Atoi(match[1]); err == nil {
			next, indexed = index-1, true
		}
		switch kind, known := verbKinds[match[2]]; {
		case !known:
			return fmt.Errorf("%q is not a verb", match[0])
		case next < 0 || next >= len(args):
			return fmt.Errorf("%s has no argument", match[0])
		case !prints(kind, args[next]):
			return fmt.Errorf("%s cannot print %s", match[0], args[next])
		}
		used[next] = true
		next++
	}
	// A printer complains of spare arguments unless there is an index, or no verb.
	if spare := slices.Index(used, false); spare >= 0 && (!singular || !indexed && next > 0) {
		return fmt.Errorf("argument %d is not used", spare+1)
	}
	return nil
}

func prints(kind types.BasicInfo, t types.Type) bool {
	has := func(method string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, false, nil, method)
		return found != nil
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0 || has("Format") || kind&types.IsString != 0 && (has("String") || has("Error"))
}

// numbered gives each verb of a format the index of its argument: "%s %d" is "%[1]s %[2]d".
func numbered(format string) string {
	next := 0
	return verb.ReplaceAllStringFunc(format, func(v string) string {
		if v == "%%" {
			return v
		}
		match := verb.FindStringSubmatch(v)
		if next++; match[1] != "" {
			next, _ = strconv.Atoi(match[1]) // the pattern lets only digits through
		}
		flags, _, _ := strings.Cut(strings.TrimSuffix(v, match[2]), "[")
		return fmt.Sprintf("%s[%d]%s", flags, next, match[2])
	})
}

// beforePlural matches a number and the one or two words after it, if the last looks like a plural.
var beforePlural = regexp.MustCompile(`\[(\d+)\]d[*½]* (?:[a-z]+ )??([a-z]{3,}s|men|people|dice|times)\b`)

// countedArg returns the argument, from 1, that counts a plural in a format, or 0. English
// needs no singular for a number that is never 1, but Russian has other forms for 2 and 5.
func countedArg(format string) int {
	match := beforePlural.FindStringSubmatch(numbered(format))
	if match == nil {
		return 0
	}
	arg, _ := strconv.Atoi(match[1]) // the pattern lets only digits through
	return arg
}
