// Package arch tests the layout of the code, which docs/architecture.md draws.
package arch

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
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
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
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

// rows are the layers, from the top. A package may import its own row and those below.
var rows = [][]string{
	{".", "examples", "internal/testing", "bot/bottest"},
	{"bot"},
	{"commands", "internal/wiring"},
	{"internal/ui"},
	{"internal/privacy"},
	{"internal/play"},
	{"internal/match"},
	{"internal/stats", "internal/people"},
	{"internal/records"},
	{"games"},
	{"storage"},
}

// beside are the folders outside the rows, which any row may import, each with all
// that it may import itself.
var beside = map[string][]string{
	"internal/locale":     nil,
	"internal/playground": nil, // or the stand-in could share the bot's mistakes
	"internal/chat":       {"internal/locale"},
	"internal/discord":    {"internal/chat", "internal/locale", "internal/ops"},
	"internal/ops":        {"internal/discord", "internal/chat", "internal/stats", "internal/records", "storage"},
}

// barred lists what a folder may not import although it lies below it.
var barred = map[string][]string{
	"commands":       {"storage"},
	"internal/stats": {"internal/locale", "internal/chat", "golang.org/x/text"},
	"games":          {"storage", "internal/discord", "internal/ops", "internal/playground"},
}

var soleImporter = map[string]string{
	"github.com/bwmarrin/discordgo": "internal/discord",
	"go.etcd.io/bbolt":              "storage",
}

func withinAny(dir string, parents []string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return within(dir, parent) })
}

func rowOf(dir string) int {
	return slices.IndexFunc(rows, func(row []string) bool { return withinAny(dir, row) })
}

func besideOf(dir string) string {
	for folder := range beside {
		if within(dir, folder) {
			return folder
		}
	}
	return ""
}

func isGame(dir string) bool {
	return strings.HasPrefix(dir, "games/") && !withinAny(dir, []string{"games/gametest", "games/kit", "games/internal"})
}

// breach says why a folder may not import a package, or is empty.
func breach(dir, imported string) string {
	own, ours := strings.CutPrefix(imported, modulePath)
	for folder, list := range barred {
		if within(dir, folder) && withinAny(own, list) {
			return "is barred to it"
		}
	}
	switch only, aside := soleImporter[imported], besideOf(dir); {
	case only != "" && only != dir && rowOf(dir) != 0:
		return "is " + only + "'s alone"
	case !ours:
	case isGame(own) && !isGame(dir) && rowOf(dir) != 0:
		return "is a game"
	case aside != "" && !within(own, aside) && !withinAny(own, beside[aside]):
		return "is not on its list"
	case aside == "" && besideOf(own) == "" && rowOf(own) < rowOf(dir):
		return "lies above it"
	}
	return ""
}

func TestEveryPackageKeepsToItsRow(t *testing.T) {
	for dir, files := range sources(t) {
		if rowOf(dir) < 0 && besideOf(dir) == "" {
			t.Errorf("%s is in no row", dir)
		}
		for _, file := range files {
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				if why := breach(dir, imported); why != "" {
					t.Errorf("%s imports %s, which %s", dir, imported, why)
				}
			}
		}
	}
}

func TestABreachIsFound(t *testing.T) {
	for dir, imported := range map[string]string{
		"internal/match": "internal/play/daily", "internal/discord/delivery": "internal/match", "commands": "storage",
		"internal/playground": "internal/chat", "bot": "games/needle", "internal/stats": "internal/locale",
	} {
		if breach(dir, modulePath+imported) == "" {
			t.Errorf("%s may import %s", dir, imported)
		}
	}
}

// Handlers call services, and drawing only reads.
func TestHandlersAndDrawingKeepOutOfTheStore(t *testing.T) {
	for dir, files := range sources(t) {
		var calls []string
		switch {
		case dir == "commands":
			calls = []string{"Update", "View", "Sweep", "Listed"}
		case within(dir, "internal/ui"):
			calls = []string{"Update", "Sweep"}
		}
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if use, is := node.(*ast.SelectorExpr); is && types.ExprString(use.X) == "records" && slices.Contains(calls, use.Sel.Name) {
					t.Errorf("%s calls records.%s", dir, use.Sel.Name)
				}
			}
		}
	}
}

func TestTheArchitecturePageNamesEveryFolder(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(root, "docs/architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	for dir := range sources(t) {
		inGame := isGame(dir) && strings.Count(dir, "/") > 1
		if dir != "." && !inGame && !strings.Contains(string(page), "`"+strings.TrimPrefix(dir, "internal/")+"`") {
			t.Errorf("docs/architecture.md does not name %s", dir)
		}
	}
	if folders, _ := filepath.Glob(filepath.Join(root, "internal/*")); len(folders) > 14 {
		t.Errorf("internal/ has %d folders", len(folders))
	}
}
