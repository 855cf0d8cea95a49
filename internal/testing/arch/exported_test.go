package arch

import (
	"go/ast"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// exportedNames lists a file's exported declarations, methods and fields.
func exportedNames(file *ast.File) (names []string) {
	add := func(owner string, idents ...*ast.Ident) {
		for _, ident := range idents {
			if ident.IsExported() && (owner == "" || ast.IsExported(owner)) {
				names = append(names, strings.TrimPrefix(owner+"."+ident.Name, "."))
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch decl := node.(type) {
		case *ast.FuncDecl:
			add(receiver(decl), decl.Name)
			return false
		case *ast.ValueSpec:
			add("", decl.Names...)
			return false
		case *ast.TypeSpec:
			add("", decl.Name)
			var members []*ast.Field
			switch body := decl.Type.(type) {
			case *ast.StructType:
				members = body.Fields.List
			case *ast.InterfaceType:
				members = body.Methods.List
			}
			for _, member := range members {
				add(decl.Name.Name, member.Names...)
			}
			return false
		}
		return true
	})
	return names
}

func receiver(decl *ast.FuncDecl) (name string) {
	if decl.Recv != nil {
		ast.Inspect(decl.Recv.List[0].Type, func(node ast.Node) bool {
			if ident, ok := node.(*ast.Ident); ok && name == "" {
				name = ident.Name
			}
			return true
		})
	}
	return name
}

// Every name in the list is a promise for good, so adding one is a decision.
func TestExportedNamesAreTheListedOnes(t *testing.T) {
	var got []string
	for dir, files := range sources(t) {
		for _, file := range files {
			for _, name := range exportedNames(file) {
				switch {
				case !strings.Contains("/"+dir+"/", "/internal/") && file.Name.Name != "main":
					got = append(got, dir+"."+name)
				case dir == "internal/ops/config" && strings.Contains(name, "."):
					// Package bot exports these types under its own names.
					got = append(got, "bot.Config:"+name)
				}
			}
		}
	}
	slices.Sort(got)
	const list = "testdata/exported.txt"
	if os.Getenv("PARLOR_UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(list, []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields(string(want)), got); diff != "" {
		t.Errorf("the exported names differ from %s (-listed +found):\n%s", list, diff)
	}
}
