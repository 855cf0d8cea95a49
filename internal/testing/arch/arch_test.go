package arch

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	modulePath = "github.com/parlor/parlor/"
	root       = "../../.."
)

// sources parses every package, without its tests, and returns the files by folder.
func sources(t *testing.T) map[string][]*ast.File {
	t.Helper()
	packages := make(map[string][]*ast.File)
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.SkipObjectResolution)
		dir := path.Dir(name)
		packages[dir] = append(packages[dir], file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func within(dir, parent string) bool { return dir == parent || strings.HasPrefix(dir, parent+"/") }

func isGame(dir string) bool {
	return strings.HasPrefix(dir, "games/") && !within(dir, "games/gametest") && !within(dir, "games/kit") && !within(dir, "games/internal")
}

func TestImportsPointOneWay(t *testing.T) {
	// A click flows down this list, and nothing imports what is above it.
	flow := []string{
		"bot", "commands", "internal/discord/delivery", "internal/ui/board", "internal/match", "internal/stats", "internal/records", "games", "storage",
	}
	soleImporter := map[string]string{
		"github.com/bwmarrin/discordgo": "internal/discord",
		"go.etcd.io/bbolt":              "storage",
	}
	for dir, files := range sources(t) {
		for _, file := range files {
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				own, ours := strings.CutPrefix(imported, modulePath)
				if only, guarded := soleImporter[imported]; guarded && dir != only && file.Name.Name != "main" {
					t.Errorf("%s imports %s, which is %s's to use", dir, imported, only)
				}
				switch above := slices.Index(flow, own); {
				case !ours:
				case above >= 0 && above < slices.Index(flow, dir):
					t.Errorf("%s imports %s, against the flow", dir, own)
				case within(dir, "internal/playground") && !within(own, "internal/playground"):
					t.Errorf("the stand-in imports %s, and so could share its mistakes", own)
				case isGame(own) && !isGame(dir) && file.Name.Name != "main":
					t.Errorf("%s names the game %s", dir, own)
				case isGame(dir) && !within(own, "games") && !within(own, "internal/chat") && own != "internal/locale":
					t.Errorf("the game %s imports %s", dir, own)
				}
			}
		}
	}
}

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
