package sim

import (
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// lower returns our front end's IR for a C program.
func lower(t testing.TB, source string) *ir.Module {
	t.Helper()
	module, problems := cfront.Compile(diag.NewFile("test.c", source), cfront.Options{})
	if module == nil {
		t.Fatal(problems)
	}
	return module
}

// everyBuild returns a program's IR from clang, with and without optimisation, and from our front end unless
// the program says "// only clang: why". The quick tests leave out clang's -O0, which ours is much like.
func everyBuild(t testing.TB, source string) map[string]*ir.Module {
	t.Helper()
	builds := map[string]*ir.Module{"clang -O2": compile(t, source, "-O2", "-g")}
	isOnlyClang := setting(source, "only clang") != ""
	if !isOnlyClang {
		builds["ours"] = lower(t, source)
	}
	if isOnlyClang || !testing.Short() {
		builds["clang -O0"] = compile(t, source, "-O0", "-g")
	}
	return builds
}

// Clang lists the functions that our headers declare. Those that no library has are left out of the headers, so that
// a call of one is an error when compiling.
func TestEveryDeclaredFunctionExists(t *testing.T) {
	const directory = "../cfront/internal/headers/include"
	var includes string
	for _, pattern := range []string{"*.h", "sys/*.h"} {
		names, _ := fs.Glob(os.DirFS(directory), pattern)
		for _, name := range names {
			includes += "#include <" + name + ">\n"
		}
	}
	declaration := regexp.MustCompile(`(?m)^.-FunctionDecl .* (\w+) '.*$`)
	for _, mode := range []string{"", "#define _GNU_SOURCE\n"} {
		tree := clang(t, mode+includes, "-nostdinc", "-I", directory, "-fsyntax-only", "-Xclang", "-ast-dump")
		program := mode + includes + "void *all[] = {\n"
		for _, match := range declaration.FindAllStringSubmatch(tree, -1) {
			if !strings.Contains(match[0], " implicit ") {
				program += match[1] + ",\n"
			}
		}
		module := lower(t, program+"};\nint main(void) {}\n")
		s, problems := newSetup(module, Options{})
		if problems != nil || len(module.Funcs) < 700 {
			t.Fatalf("%d functions; %v", len(module.Funcs), problems)
		}
		libraries := s.config(s.token).Libraries
		for _, f := range module.Funcs {
			has := func(library guest.Library) bool { return library.Function(f.Name()) != nil }
			if f.IsDeclaration() && !slices.ContainsFunc(libraries, has) {
				t.Errorf("'%s' is declared, and no library has it", f.Name())
			}
		}
	}
}

func TestUnseededRandomNumbersIgnoreTheSeed(t *testing.T) {
	const source = `#include <stdio.h>
#include <stdlib.h>
int main(void) { printf("%d", rand()), printf(" %ld", random()), printf(" %ld", lrand48()), printf(" %g", drand48()); }`
	coretest.Equal(t, "the output", run(lower(t, source), Options{Seed: 7}).Stdout, runNatively(t, source))
}

func TestTargetRegionHasATeamOfItsOwn(t *testing.T) {
	for name, module := range everyBuild(t, coretest.Read(t, "testdata/target.c")) {
		result := finish(Check(module, Options{}), math.MaxInt64)
		if result.Status != StatusExited || len(result.Findings) > 0 {
			t.Errorf("%s: status %s, findings %v\n%s", name, result.Status, result.Findings, result.Diagnostics)
		}
	}
}

func TestComplaintsAreWordedAsGlibcs(t *testing.T) {
	const source = `#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <unistd.h>
int main(void) {
  struct option known[] = {{"size", 1, 0, 's'}, {"silent", 0, 0, 'q'}, {0}};
  char *args[] = {"a.out", "--s", "--silent=1", "-x", "--other", "--size"}, *shorter[] = {"a.out", "-n"};
  dup2(1, 2);
  while (getopt_long(6, args, "n:", known, 0) != -1) {}
  optind = 0, getopt(2, shorter, "n:");
  errno = ENOENT, warn("one %d", 1), warnx("two"), warn(0);
  errx(0, "the end");
}`
	coretest.Equal(t, "the output", run(lower(t, source), Options{}).Stdout, runNatively(t, source))
}
