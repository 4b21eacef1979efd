package runner

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

const modulePath = "github.com/heddle-ir/heddle/"

// simulator is the folder of the packages in the second table.
const simulator = "core/sim/internal"

// A ranking lists folders from the top down. A package may import from its own row and from later ones.
type ranking [][]string

var quotedName = regexp.MustCompile("`([^`]+)`")

// rankingUnder reads the first column of the first table under a heading of docs/architecture.md.
func rankingUnder(t *testing.T, heading, parent string) (rows ranking) {
	_, section, _ := strings.Cut(coretest.Read(t, "../docs/architecture.md"), "\n## "+heading+"\n")
	_, section, _ = strings.Cut(section, "|---|\n")
	table, _, _ := strings.Cut(section, "\n\n")
	for line := range strings.Lines(table) {
		var folders []string
		for _, match := range quotedName.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
			folder := path.Join(parent, match[1])
			if _, err := os.Stat(path.Join("..", folder)); err != nil {
				t.Errorf("the table under %q lists a folder that is not there: %v", heading, err)
			}
			folders = append(folders, folder)
		}
		rows = append(rows, folders)
	}
	return rows
}

// rowOf returns the row of a package, or -1.
func (r ranking) rowOf(path string) int {
	return slices.IndexFunc(r, func(row []string) bool { return withinAny(path, row) })
}

// An architecture is what the manual says of imports.
type architecture struct{ layers, simulator ranking }

func documented(t *testing.T) architecture {
	return architecture{rankingUnder(t, "Layers", ""), rankingUnder(t, "The simulator", simulator)}
}

// confined lists the imports that only some folders may have, with their subpackages.
var confined = map[string][]string{
	"syscall/js":               {"wasm"},
	"os":                       {"runner"},
	"net":                      {"runner"},
	"time":                     {"runner", "core/sim/internal/libc"}, // for its calendar, and never its clock
	"github.com/llir/llvm/asm": {},
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) })
}

// lists reports whether a package of this module has its rows.
func (a architecture) lists(path string) bool {
	return a.layers.rowOf(path) >= 0 && (!within(path, simulator) || a.simulator.rowOf(path) >= 0)
}

// mayImport says whether a package of this module may import another package.
func (a architecture) mayImport(from, imported string) bool {
	for restricted, users := range confined {
		if within(imported, restricted) && imported != "net/url" { // That one only handles text.
			return withinAny(from, users)
		}
	}
	to, isOurs := strings.CutPrefix(imported, modulePath)
	switch {
	case !isOurs:
		return true
	case within(from, simulator) && within(to, simulator):
		return a.simulator.rowOf(to) >= a.simulator.rowOf(from)
	}
	return a.layers.rowOf(to) >= a.layers.rowOf(from)
}

func TestImportsPointDown(t *testing.T) {
	a := documented(t)
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	listing := coretest.Run(t, "", "go", "list", "-f", format, "../...")
	t.Setenv("GOOS", "js")
	t.Setenv("GOARCH", "wasm")
	listing += coretest.Run(t, "", "go", "list", "-f", format, "../wasm/...")
	for line := range strings.Lines(listing) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], modulePath)
		if slices.Contains(paths, "testing") { // Helpers for tests are no part of the product.
			continue
		}
		if !a.lists(from) {
			t.Errorf("%s is in no layer", from)
		}
		for _, imported := range paths[1:] {
			if !a.mayImport(from, imported) {
				t.Errorf("%s must not import %s", from, imported)
			}
		}
	}
}

func TestLayeringRuleRefuses(t *testing.T) {
	for from, imported := range map[string]string{
		"core/ir": modulePath + "core/asm", "passes/dce": modulePath + "playground", "core/sim": "os/exec",
		"playground": "syscall/js", "core/asm": modulePath + "core/coretest",
		"core/internal/x":     modulePath + "core/sim",
		simulator + "/report": modulePath + simulator + "/tier",
		simulator + "/libomp": modulePath + simulator + "/machine",
	} {
		if documented(t).mayImport(from, imported) {
			t.Errorf("%s may import %s", from, imported)
		}
	}
}
