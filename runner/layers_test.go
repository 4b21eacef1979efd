package runner

import (
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

const modulePath = "github.com/heddle-ir/heddle/"

// layers lists the folders from the top down. A package may import its own
// folder and those in later rows.
var layers = [][]string{
	{"runner"},
	{"wasm"},
	{"playground"},
	{"passes"},
	{"core/sim"},
	{"core/cfront", "core/litmus"},
	{"core/omp"},
	{"core/asm", "core/llir", "core/verify"},
	{"core/analysis", "core/intrinsic", "core/mangle"},
	{"core/eval"},
	{"core/ir"},
	{"core/diag"},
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

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(row []string) bool { return withinAny(path, row) })
}

// mayImport says whether a package of this module may import another package.
// The parts that core's packages share, in core/internal, have no row: they
// stay below everything but core/analysis, core/ir and core/diag.
func mayImport(from, imported string) bool {
	for restricted, users := range confined {
		if within(imported, restricted) && imported != "net/url" { // That one only handles text.
			return withinAny(from, users)
		}
	}
	to, ours := strings.CutPrefix(imported, modulePath)
	switch {
	case !ours || within(to, "core/internal"):
		return true
	case within(from, "core/internal"):
		return layerOf(to) >= layerOf("core/analysis")
	}
	return layerOf(to) >= layerOf(from)
}

func TestImportsPointDown(t *testing.T) {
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
		if layerOf(from) < 0 && !within(from, "core/internal") {
			t.Errorf("%s is in no layer", from)
		}
		for _, imported := range paths[1:] {
			if !mayImport(from, imported) {
				t.Errorf("%s must not import %s", from, imported)
			}
		}
	}
}

func TestLayeringRuleRefuses(t *testing.T) {
	for from, imported := range map[string]string{
		"core/ir": modulePath + "core/asm", "passes/dce": modulePath + "playground", "core/sim": "os/exec",
		"playground": "syscall/js", "core/asm": modulePath + "core/coretest", "core/internal/x": modulePath + "core/sim",
	} {
		if mayImport(from, imported) {
			t.Errorf("%s may import %s", from, imported)
		}
	}
}
