package playground

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

// apiError is a refusal in Discord's terms.
type apiError struct {
	status, code int
	message      string
	// bug, if set, says why only a faulty bot gets this error.
	bug    string
	fields problems
	// limit and retryAfter describe a 429.
	limit      Limit
	retryAfter time.Duration
}

func refuse(status, code int, message string) *apiError {
	return &apiError{status: status, code: code, message: message}
}

func (e *apiError) because(format string, args ...any) *apiError {
	e.bug = fmt.Sprintf(format, args...)
	return e
}

func unknownChannel() *apiError { return refuse(http.StatusNotFound, 10003, "Unknown Channel") }
func unknownMessage() *apiError { return refuse(http.StatusNotFound, 10008, "Unknown Message") }
func missingAccess() *apiError  { return refuse(http.StatusForbidden, 50001, "Missing Access") }
func missingPermissions() *apiError {
	return refuse(http.StatusForbidden, 50013, "Missing Permissions")
}
func threadArchived() *apiError { return refuse(http.StatusBadRequest, 50083, "Thread is archived") }
func threadLocked() *apiError   { return refuse(http.StatusForbidden, 160005, "Thread is locked") }

// problem is a fault in one field of a request, which path names with dots.
type problem struct{ path, code, message string }

type problems []problem

func (p *problems) add(path, code, format string, args ...any) {
	*p = append(*p, problem{path, code, fmt.Sprintf(format, args...)})
}

// length checks a text in UTF-16 units, the stricter of the two ways in which
// Discord has been seen to count.
func (p *problems) length(path, text string, least, most int) {
	if n := units(text); n < least || n > most {
		p.add(path, "BASE_TYPE_BAD_LENGTH", "Must be between %d and %d in length, not %d.", least, most, n)
	}
}

func (p *problems) between(path string, n, least, most int) {
	if n < least || n > most {
		p.add(path, "NUMBER_TYPE_OUT_OF_RANGE", "Must be between %d and %d, not %d.", least, most, n)
	}
}

// unique checks that a value is not among those seen, and adds it to them.
func (p *problems) unique(path, code, value string, seen map[string]bool) {
	if seen[value] {
		p.add(path, code, "%q is used twice.", value)
	}
	seen[value] = true
}

func (p problems) err() *apiError {
	if len(p) == 0 {
		return nil
	}
	lines := make([]string, len(p))
	for i, one := range p {
		lines[i] = one.path + ": " + one.message
	}
	return &apiError{status: http.StatusBadRequest, code: 50035, message: "Invalid Form Body", bug: strings.Join(lines, " "), fields: p}
}

func invalid(path, code, format string, args ...any) *apiError {
	var p problems
	p.add(path, code, format, args...)
	return p.err()
}

// tree nests the problems along their paths, as Discord reports them.
func (p problems) tree() object {
	root := object{}
	for _, one := range p {
		node := root
		for key := range strings.SplitSeq(one.path, ".") {
			child, ok := node[key].(object)
			if !ok {
				child = object{}
				node[key] = child
			}
			node = child
		}
		list, _ := node["_errors"].([]object)
		node["_errors"] = append(list, object{"code": one.code, "message": one.message})
	}
	return root
}

func units(text string) int {
	n := 0
	for _, r := range text {
		n++
		if r > 0xFFFF {
			n++
		}
	}
	return n
}
