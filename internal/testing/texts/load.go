package texts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// program is the typed syntax of some packages, and of all that they import from their module.
type program struct {
	*types.Info
	fset     *token.FileSet
	files    []*ast.File
	checked  map[string]*types.Package
	compiled types.Importer
	// root is the folder of the module.
	root string
}

// Import prefers a package that was checked from source, so that a field is one
// object wherever it is used.
func (p *program) Import(path string) (*types.Package, error) {
	if pkg := p.checked[path]; pkg != nil {
		return pkg, nil
	}
	return p.compiled.Import(path)
}

// load takes the types of other modules from the build cache, which keeps it quick.
func load(patterns []string) (*program, error) {
	var complaints bytes.Buffer
	list := exec.Command("go", append([]string{"list", "-deps", "-export", "-json=ImportPath,Dir,GoFiles,Export,Module"}, patterns...)...)
	list.Stderr = &complaints
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, &complaints)
	}
	p := &program{fset: token.NewFileSet(), checked: map[string]*types.Package{}, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	exports := map[string]string{}
	p.compiled = importer.ForCompiler(p.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	// Each package is listed after those that it imports.
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var pkg struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
			Module                  struct {
				Main bool
				Dir  string
			}
		}
		if err := packages.Decode(&pkg); err != nil {
			return nil, err
		}
		exports[pkg.ImportPath] = pkg.Export
		if !pkg.Module.Main {
			continue
		}
		p.root = pkg.Module.Dir
		files := make([]*ast.File, len(pkg.GoFiles))
		for i, name := range pkg.GoFiles {
			if files[i], err = parser.ParseFile(p.fset, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution); err != nil {
				return nil, err
			}
		}
		if p.checked[pkg.ImportPath], err = (&types.Config{Importer: p}).Check(pkg.ImportPath, p.fset, files, p.Info); err != nil {
			return nil, err
		}
		if pkg.ImportPath != localePath { // it holds the means of printing, and no text
			p.files = append(p.files, files...)
		}
	}
	return p, nil
}

// object returns what an expression names, or nil. An element stands for its
// whole slice or map, and an instance for its generic declaration.
func (p *program) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return p.object(e.Sel)
	case *ast.IndexExpr:
		return p.object(e.X)
	case *ast.Ident:
		switch o := p.ObjectOf(e).(type) {
		case *types.Var:
			return o.Origin()
		case *types.Func:
			return o.Origin()
		default:
			return o
		}
	}
	return nil
}

// callee returns the full name of the function that is called, if it is a declared one.
func (p *program) callee(call *ast.CallExpr) string {
	switch o := p.object(call.Fun).(type) {
	case *types.Func:
		return o.FullName()
	case *types.Builtin:
		return o.Name()
	}
	return ""
}

// signature returns the parameters as declared, or nil for a conversion or a builtin.
func (p *program) signature(call *ast.CallExpr) *types.Signature {
	switch o := p.object(call.Fun).(type) {
	case *types.Func, *types.Var:
		signature, _ := o.Type().Underlying().(*types.Signature)
		return signature
	}
	return nil
}

// assignments lists, for each variable, field and parameter, all that is put in it.
func (p *program) assignments() map[types.Object][]ast.Expr {
	given := map[types.Object][]ast.Expr{}
	give := func(to types.Object, value ast.Expr) {
		if to != nil {
			given[to] = append(given[to], value)
		}
	}
	p.inspect(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if len(n.Lhs) == len(n.Rhs) {
				for i, to := range n.Lhs {
					give(p.object(to), n.Rhs[i])
				}
			}
		case *ast.ValueSpec:
			for i, value := range n.Values {
				give(p.object(n.Names[i]), value)
			}
		case *ast.FuncDecl: // a function is given what it returns
			if n.Body != nil {
				for inner := range ast.Preorder(n.Body) {
					if result, ok := inner.(*ast.ReturnStmt); ok && len(result.Results) == 1 {
						give(p.object(n.Name), result.Results[0])
					}
				}
			}
		case *ast.RangeStmt:
			give(p.object(n.Value), n.X)
		case *ast.CompositeLit:
			fields, ok := p.TypeOf(n).Underlying().(*types.Struct)
			for i, element := range n.Elts {
				if pair, keyed := element.(*ast.KeyValueExpr); keyed {
					if !p.namesSlashCommand(n, pair) {
						give(p.object(pair.Key), pair.Value)
					}
				} else if ok {
					give(fields.Field(i).Origin(), element)
				}
			}
		case *ast.CallExpr:
			if signature := p.signature(n); signature != nil {
				for i, arg := range n.Args {
					give(signature.Params().At(min(i, signature.Params().Len()-1)), arg)
				}
			}
		}
	})
	return given
}

// namesSlashCommand says whether a field is the name of a slash command. That stays in English,
// although the same field is translated for a command in the menu on a person.
func (p *program) namesSlashCommand(literal *ast.CompositeLit, field *ast.KeyValueExpr) bool {
	sets := func(name string) func(ast.Expr) bool {
		return func(e ast.Expr) bool {
			pair, keyed := e.(*ast.KeyValueExpr)
			return keyed && types.ExprString(pair.Key) == name
		}
	}
	return sets("Name")(field) && strings.HasSuffix(p.TypeOf(literal).String(), "/chat.Command") && !slices.ContainsFunc(literal.Elts, sets("OnUser"))
}

func (p *program) place(n ast.Node) Place {
	at := p.fset.Position(n.Pos())
	place := Place{File: strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(at.Filename, p.root)), "/"), offset: at.Offset}
	holds := func(outer ast.Node) bool { return outer.Pos() <= n.Pos() && n.Pos() < outer.End() }
	file := p.files[slices.IndexFunc(p.files, func(f *ast.File) bool { return holds(f) })]
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && holds(f) {
			place.Func = f.Name.Name
		}
	}
	return place
}

func (p *program) inspect(visit func(ast.Node)) {
	for _, file := range p.files {
		for n := range ast.Preorder(file) {
			visit(n)
		}
	}
}
