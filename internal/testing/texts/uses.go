package texts

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// Use is a field that a text is put in, and the most characters that fit there.
type Use struct {
	What  string
	Limit int
}

// helpRoom is what a message leaves for a game's help, beside its title and its foot.
const helpRoom = chat.MaxContent - 200

// uses has the fields whose length is limited, by package, type and name.
var uses = map[string]Use{
	"chat.Command.Name":        {"a command in the menu on a person", chat.MaxCommandName},
	"chat.Command.Description": {"a command's description", chat.MaxDescription},
	"chat.Option.Description":  {"an option's description", chat.MaxDescription},
	"chat.Choice.Name":         {"an option's choice", chat.MaxChoiceText},
	"chat.Button.Label":        {"a button", chat.MaxButtonLabel},
	"chat.Item.Label":          {"a menu's item", chat.MaxItemText},
	"chat.Item.Description":    {"a line under a menu's item", chat.MaxItemText},
	"chat.Menu.Placeholder":    {"a menu's placeholder", chat.MaxMenuPlaceholder},
	"chat.Form.Title":          {"a form's title", chat.MaxFormLabel},
	"chat.Field.Label":         {"a form's label", chat.MaxFormLabel},
	"chat.Field.Placeholder":   {"a form's placeholder", chat.MaxFieldPlaceholder},
	"games.Button.Label":       {"a button", chat.MaxButtonLabel},
	"games.Row.Menu":           {"a menu's placeholder", chat.MaxMenuPlaceholder},
	"games.Turn.Prompt":        {"what to type, as a form's label", chat.MaxFormLabel},
	"games.Info.Name":          {"a game's name", chat.MaxButtonLabel / 2},
	"games.Variant.Name":       {"a variant's name", chat.MaxButtonLabel / 2},
	"games.Info.Help":          {"a game's help page", helpRoom},
	"games.Variant.Help":       {"a variant's help page, whose first sentence menus show alone and cut at 100", helpRoom},
}

// findUses gives each text the tightest of the limited fields that it can reach.
func (x *extractor) findUses() {
	for _, pkg := range x.checked {
		for name, use := range uses {
			path := strings.Split(name, ".")
			if owner := pkg.Scope().Lookup(path[1]); pkg.Name() == path[0] && owner != nil {
				field, _, _ := types.LookupFieldOrMethod(owner.Type(), false, pkg, path[2])
				x.traceObject(field, use, map[types.Object]bool{})
			}
		}
	}
}

func (x *extractor) traceObject(o types.Object, use Use, seen map[types.Object]bool) {
	if o != nil && !seen[o] {
		seen[o] = true
		for _, value := range x.given[o] {
			x.trace(value, use, seen)
		}
	}
}

// trace goes back from a value to the texts that it can be.
func (x *extractor) trace(e ast.Expr, use Use, seen map[types.Object]bool) {
	if text, ok := x.constant(e); ok {
		x.limit(strings.ReplaceAll(text, "%", "%%"), use)
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			x.trace(element, use, seen)
		}
	case *ast.KeyValueExpr:
		x.trace(e.Value, use, seen)
	case *ast.CallExpr:
		switch name := x.callee(e); {
		case x.printed[e] != "":
			x.limit(x.printed[e], use)
		case name == "("+localePath+".Text).In":
			x.trace(e.Fun.(*ast.SelectorExpr).X, use, seen)
		case x.Types[e.Fun].IsType(), name == "append", name == "cmp.Or", strings.HasSuffix(name, "markup.Clip"):
			for _, arg := range e.Args {
				x.trace(arg, use, seen)
			}
		default:
			x.traceObject(x.object(e.Fun), use, seen)
		}
	default:
		x.traceObject(x.object(e), use, seen)
	}
}

// limit leaves out a use that even the English does not fit, since the text is then meant
// to be clipped, or only shares a helper with those that are put there.
func (x *extractor) limit(id string, use Use) {
	text, ok := x.found[id]
	if !ok || fixedLength(text.Key) > use.Limit {
		return
	}
	if old := text.Use; old.Limit == 0 || use.Limit < old.Limit || use.Limit == old.Limit && use.What < old.What {
		text.Use = use
		x.found[id] = text
	}
}

// fixedLength is the length of a format without its arguments.
func fixedLength(format string) int { return markup.Length(verb.ReplaceAllString(format, "")) }
