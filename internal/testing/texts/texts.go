// Package texts finds in the source every text that a person can see, and
// translates texts into a pseudo-language for tests.
//
// It keeps no list of functions or fields. A format is whatever reaches a
// printer's Sprintf, through any number of wrappers, or locale.Count. A plain
// text is a constant of the type locale.Text, or a constant that is assigned,
// however indirectly, to a variable or field that is converted to that type.
package texts

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"
)

const (
	localePath = "github.com/parlor/parlor/internal/locale"
	refuse     = "github.com/parlor/parlor/games.Refuse"
	sprintf    = "(*golang.org/x/text/message.Printer).Sprintf"
)

// Text is an entry of a catalogue.
type Text struct {
	// Key is the English format. A plain text has each % doubled.
	Key string
	// One is the English singular of a counted text, and CountArg the argument
	// that selects the form, from 1. Other texts have neither.
	One      string
	CountArg int
	// Refusal is set if the text is only ever a reason to refuse something.
	Refusal bool
	// At is the first place that uses it.
	At token.Position
}

// Extract returns the texts of the packages and of all that they import from
// this module, sorted by key. Each fault is a place whose text cannot be
// translated, or would be printed wrongly.
func Extract(patterns ...string) (all []Text, faults []string, err error) {
	p, err := load(patterns)
	if err != nil {
		return nil, nil, err
	}
	x := &extractor{program: p, given: p.assignments(), followed: map[types.Object]bool{}, found: map[string]Text{}}
	x.formats()
	p.inspect(func(n ast.Node) {
		e, ok := n.(ast.Expr)
		if !ok || !isText(p.Types[e].Type) {
			return
		}
		call, _ := e.(*ast.CallExpr)
		if call != nil && p.Types[call.Fun].IsType() {
			x.follow(call.Args[0])
		} else if p.Types[e].Value != nil {
			x.follow(e)
		}
	})
	slices.Sort(x.faults)
	return slices.SortedFunc(maps.Values(x.found), func(a, b Text) int { return cmp.Compare(a.Key, b.Key) }), x.faults, nil
}

type extractor struct {
	*program
	given    map[types.Object][]ast.Expr
	followed map[types.Object]bool
	found    map[string]Text
	faults   []string
	// joined is the latest constant sum, whose parts are no texts of their own.
	joined ast.Expr
}

func isText(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "Text" && named.Obj().Pkg().Path() == localePath
}

func (x *extractor) fault(at ast.Node, format string, args ...any) {
	x.faults = append(x.faults, x.fset.Position(at.Pos()).String()+": "+fmt.Sprintf(format, args...))
}

func (x *extractor) constant(e ast.Expr) (string, bool) {
	value := x.Types[e].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

func (x *extractor) add(at ast.Node, text Text) {
	text.At = x.fset.Position(at.Pos())
	if strings.Trim(text.Key, " ") != text.Key {
		x.fault(at, "%q is a piece of a sentence: make what it is joined to an argument", text.Key)
	}
	if old, ok := x.found[text.Key]; !ok {
		x.found[text.Key] = text
	} else if old.One != text.One || old.CountArg != text.CountArg {
		x.fault(at, "%q is counted differently at %s", text.Key, old.At)
	} else if old.Refusal && !text.Refusal {
		x.found[text.Key] = text
	}
}

// follow adds the constants that an expression can stand for, as plain texts.
func (x *extractor) follow(e ast.Expr) {
	if text, ok := x.constant(e); ok {
		if x.joined != nil && x.joined.Pos() <= e.Pos() && e.End() <= x.joined.End() {
			return
		}
		x.joined = e
		if strings.ContainsFunc(text, unicode.IsLetter) {
			x.add(e, Text{Key: strings.ReplaceAll(text, "%", "%%")})
		}
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			x.follow(element)
		}
	case *ast.KeyValueExpr:
		x.follow(e.Value)
	case *ast.CallExpr:
		if name := x.callee(e); x.Types[e.Fun].IsType() || name == "append" || name == "cmp.Or" {
			for _, arg := range e.Args {
				x.follow(arg)
			}
		} else if len(e.Args) == 0 {
			x.follow(e.Fun)
		}
	default:
		if o := x.object(e); o != nil && !x.followed[o] {
			x.followed[o] = true
			for _, value := range x.given[o] {
				x.follow(value)
			}
		}
	}
}

// formats adds the formats of Sprintf, of its wrappers and of locale.Count.
func (x *extractor) formats() {
	var calls []*ast.CallExpr
	// A parameter may be a format if its function ends in (format, args...).
	candidates := map[types.Object]bool{}
	x.inspect(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.CallExpr:
			calls = append(calls, n)
		case *ast.FuncType:
			if list := n.Params.List; len(list) >= 2 && len(list[len(list)-2].Names) > 0 {
				names := list[len(list)-2].Names
				_, candidates[x.Defs[names[len(names)-1]]] = list[len(list)-1].Type.(*ast.Ellipsis)
			}
		}
	})
	wrapped := map[types.Object]bool{}
	for known := -1; known < len(wrapped); {
		known = len(wrapped)
		calls = slices.DeleteFunc(calls, func(call *ast.CallExpr) bool {
			signature := x.signature(call)
			if signature == nil || !signature.Variadic() || signature.Params().Len() < 2 {
				return true
			}
			at := signature.Params().Len() - 2
			switch name := x.callee(call); {
			case name == localePath+".Count":
				x.count(call)
			case name != sprintf && !wrapped[signature.Params().At(at)]:
				return false // it may yet prove to be a wrapper
			case call.Ellipsis.IsValid() && candidates[x.object(call.Args[at])]:
				wrapped[x.object(call.Args[at])] = true
			default:
				if key, ok := x.format(call, call.Args[at], call.Args[at+1:], false); ok {
					x.add(call, Text{Key: key, Refusal: name == refuse})
				}
			}
			return true
		})
	}
}

func (x *extractor) count(call *ast.CallExpr) {
	n, args := types.ExprString(call.Args[1]), call.Args[4:]
	one, okOne := x.format(call, call.Args[2], args, true)
	other, okOther := x.format(call, call.Args[3], args, false)
	at := slices.IndexFunc(args, func(arg ast.Expr) bool { return types.ExprString(arg) == n })
	if at < 0 {
		x.fault(call, "the count %s is not an argument, so no other language can select by it", n)
	} else if okOne && okOther {
		x.add(call, Text{Key: other, One: one, CountArg: at + 1})
	}
}

// format checks a format against its arguments, and returns it if it is constant.
func (x *extractor) format(call *ast.CallExpr, e ast.Expr, args []ast.Expr, singular bool) (string, bool) {
	format, ok := x.constant(e)
	if !ok {
		x.fault(e, "the format %s is not constant", types.ExprString(e))
		return "", false
	}
	if call.Ellipsis.IsValid() {
		x.fault(e, "%q takes a slice of arguments, which cannot be checked", format)
		return format, true
	}
	argTypes := make([]types.Type, len(args))
	for i, arg := range args {
		argTypes[i] = x.TypeOf(arg)
	}
	if err := checkVerbs(format, argTypes, singular); err != nil {
		x.fault(e, "%q: %v", format, err)
	}
	return format, true
}
