// Package texts finds in the source every text that a person can see, keeps each
// language's file in step with them, and translates them into a pseudo-language for tests.
//
// It keeps no list of functions or fields. A format is whatever reaches a
// printer's Sprintf, through any number of wrappers, locale.Count or locale.Sense. A plain
// text is a constant of the type locale.Text, or a constant that is assigned,
// however indirectly, to a variable or field that is converted to that type. A typed
// word is the same for locale.Word.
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

	"github.com/parlor/parlor/internal/locale"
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
	// Sense tells it from other texts with the same English. It is empty for most.
	Sense string
	// CountArg is the argument, from 1, that selects the form of a counted text, and
	// One its English singular, if it has one.
	One      string
	CountArg int
	// Refusal is set if the text is only ever a reason to refuse something.
	Refusal bool
	// At is the first place that uses it.
	At token.Position
	// Places has all of them in order, and Args the source of the arguments at the first.
	Places []Place
	Args   []string
	// Use is empty unless the text is known to be put where its length is limited.
	Use Use
}

// ID is the key of the text's translation.
func (t Text) ID() string { return locale.Key(t.Sense, t.Key) }

// Place is a file of the module, and the function there, if any.
type Place struct {
	File, Func string
	offset     int
}

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.offset, q.offset))
}

// Extract returns the texts of the packages and of all that they import from
// this module, sorted by key. Each fault is a place whose text cannot be
// translated, or would be printed wrongly.
func Extract(patterns ...string) (all []Text, faults []string, err error) {
	p, err := load(patterns)
	if err != nil {
		return nil, nil, err
	}
	x := &extractor{program: p, given: p.assignments(), followed: map[types.Object]bool{}, found: map[string]Text{}, printed: map[*ast.CallExpr]string{}}
	x.formats()
	p.inspect(func(n ast.Node) {
		e, ok := n.(ast.Expr)
		if !ok {
			return
		}
		switch localeType(p.Types[e].Type) {
		case "Text":
			x.sense = ""
		case "Word":
			x.sense = locale.WordSense
		case "List":
			x.add(e, Text{Key: locale.ListFormat, Sense: locale.ListSense})
			return
		default:
			return
		}
		call, _ := e.(*ast.CallExpr)
		if call != nil && p.Types[call.Fun].IsType() {
			x.follow(call.Args[0])
		} else if p.Types[e].Value != nil {
			x.follow(e)
		}
	})
	x.findUses()
	slices.Sort(x.faults)
	return slices.SortedFunc(maps.Values(x.found), func(a, b Text) int { return cmp.Compare(a.ID(), b.ID()) }), x.faults, nil
}

type extractor struct {
	*program
	given    map[types.Object][]ast.Expr
	followed map[types.Object]bool
	found    map[string]Text
	faults   []string
	// joined is the latest constant sum, whose parts are no texts of their own.
	joined ast.Expr
	// sense is that of the constants which are being followed.
	sense string
	// printed has the id of the text that each call prints.
	printed map[*ast.CallExpr]string
}

// localeType is the name of a type of the package locale, or empty for any other.
func localeType(t types.Type) string {
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == localePath {
		return named.Obj().Name()
	}
	return ""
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
	if text.One == "" {
		text.CountArg = countedArg(text.Key)
	}
	old, known := x.found[text.ID()]
	places := append(slices.Clip(old.Places), x.place(at))
	if known && (old.One != text.One || old.CountArg != text.CountArg) {
		x.fault(at, "%q is counted differently at %s", text.Key, old.At)
	}
	if known && (!old.Refusal || text.Refusal) {
		text = old
	}
	slices.SortFunc(places, Place.compare)
	text.Places = places
	x.found[text.ID()] = text
}

// addCall adds the text that a call prints with some arguments.
func (x *extractor) addCall(call *ast.CallExpr, text Text, args []ast.Expr) {
	for _, arg := range args {
		text.Args = append(text.Args, types.ExprString(arg))
	}
	x.printed[call] = text.ID()
	x.add(call, text)
}

// follow adds the constants that an expression can stand for, as plain texts.
func (x *extractor) follow(e ast.Expr) {
	if text, ok := x.constant(e); ok {
		if x.joined != nil && x.joined.Pos() <= e.Pos() && e.End() <= x.joined.End() {
			return
		}
		x.joined = e
		if strings.ContainsFunc(text, unicode.IsLetter) {
			x.add(e, Text{Key: strings.ReplaceAll(text, "%", "%%"), Sense: x.sense})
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

// formats adds the formats of Sprintf, of its wrappers, and of locale.Count and locale.Sense.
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
			case name == localePath+".Sense":
				x.sensed(call)
			case name != sprintf && !wrapped[signature.Params().At(at)]:
				return false // it may yet prove to be a wrapper
			case call.Ellipsis.IsValid() && candidates[x.object(call.Args[at])]:
				wrapped[x.object(call.Args[at])] = true
			default:
				if key, ok := x.format(call, call.Args[at], call.Args[at+1:], false); ok {
					x.addCall(call, Text{Key: key, Refusal: name == refuse}, call.Args[at+1:])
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
		x.addCall(call, Text{Key: other, One: one, CountArg: at + 1}, args)
	}
}

func (x *extractor) sensed(call *ast.CallExpr) {
	sense, ok := x.constant(call.Args[1])
	if !ok {
		x.fault(call, "the sense %s is not constant", types.ExprString(call.Args[1]))
	} else if key, ok := x.format(call, call.Args[2], call.Args[3:], false); ok {
		x.addCall(call, Text{Key: key, Sense: sense}, call.Args[3:])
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
