package texts

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strconv"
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
