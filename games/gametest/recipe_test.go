package gametest

import (
	"errors"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var titledBlock = regexp.MustCompile("(?s)```(?:go|po) title=\"([^\"]+)\"\n(.*?)```")

// TestRecipe makes a separate module of the code in the docs, and of the example.
// It must compile, and its game must pass this suite.
func TestRecipe(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	// With Parlor's own requirements, the module needs nothing downloaded.
	const parlor = "github.com/parlor/parlor"
	files := map[string]string{
		"go.sum": read("go.sum"),
		"go.mod": strings.Replace(read("go.mod"), parlor, "example.com/mybot", 1) +
			"require " + parlor + " v0.0.0\nreplace " + parlor + " => " + strconv.Quote(root) + "\n",
	}
	page := read("docs/adding-a-game.md")
	blocks := titledBlock.FindAllStringSubmatch(page, -1)
	if len(blocks) != strings.Count(page, "```go")+strings.Count(page, "```po") {
		t.Error("a block of Go has no title, so it is not compiled")
	}
	for _, block := range blocks {
		name, code := block[1], block[2]
		if formatted, err := format.Source([]byte(code)); filepath.Ext(name) == ".go" && (err != nil || string(formatted) != code) {
			t.Errorf("%s is not formatted: %v", name, err)
		}
		files[name] = code
	}
	// The example must need nothing but public packages too.
	for _, name := range []string{"main.go", "reversi.go"} {
		files["reversi/"+name] = read("examples/reversi/" + name)
	}
	module := t.TempDir()
	for name, text := range files {
		path := filepath.Join(module, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	// Listing a package's export data compiles it, and saves linking the program.
	for want, args := range map[string][]string{
		"example.com/mybot/reversi":           {"list", "-export", ".", "./reversi"},
		"--- PASS: TestContract/languages/de": {"test", "-v", "-vet=off", "./nim"},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = module, append(os.Environ(), updateVariable+"=1", "GOWORK=off")
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("go %s: %v\n%s", strings.Join(args, " "), err, out)
		}
	}
}
