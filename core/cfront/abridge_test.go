package cfront

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/cfront/internal/headers"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
)

// outcome returns the diagnostics and the IR of a program, which may include "helper.h".
func outcome(source string) string {
	read := func(path string) (string, bool) {
		return "static int first(void) { return getchar(); }\n", path == "helper.h"
	}
	module, problems := Compile(diag.NewFile("a.c", source), Options{ReadFile: read})
	if module == nil {
		return problems.Error()
	}
	return problems.Error() + asm.Print(module)
}

func TestAbridgedHeadersChangeNothing(t *testing.T) {
	const stdio = "#include <stdio.h>\n"
	sources := map[string]string{
		"pasted":       stdio + "#define PUT(what) put##what\nint f(void) { return PUT(char)('a'); }\n",
		"spliced":      stdio + "int f(void) { return put\\\nchar('a'); }\n",
		"in a header":  stdio + "#include \"helper.h\"\nint f(void) { return first(); }\n",
		"as a builtin": stdio + "int f(void) { return __builtin_puts(\"a\"); }\n",
		"misspelt":     stdio + "int f(void) { return putchr('a'); }\n",
		"redeclared":   stdio + "#define JOIN(a, b) a##b\nint JOIN(re, name);\n",
	}
	for _, header := range headers.Names() {
		sources[header] = "#include <" + header + ">\nint unused;\n"
	}
	examples, _ := filepath.Glob("../../playground/examples/*.c")
	for _, path := range examples {
		sources[path] = coretest.Read(t, path)
	}
	for name, source := range sources {
		tooLargeToAbridge := source + strings.Repeat(" ", largestAbridged)
		coretest.Equal(t, name, outcome(source), outcome(tooLargeToAbridge))
	}
}

func TestNoHeaderNeedsASecondReading(t *testing.T) {
	for _, header := range headers.Names() {
		file := diag.NewFile("a.c", "#include <"+header+">\n")
		if r := (Options{}).read(file, newDialect(), true); r.isInDoubt() {
			t.Errorf("%s does: %v", header, r.log.List)
		}
	}
}

func TestOnlyMentionedPrototypesAreRead(t *testing.T) {
	source := Options{}.preprocessor(diag.NewFile("a.c", "#include <math.h>\n// cos\n"), newDialect(), &report.Log{})
	source.Abridge()
	isRead := map[string]bool{}
	for tok := source.Next(); tok.Kind != token.EOF; tok = source.Next() {
		isRead[tok.Text] = true
	}
	if !isRead["cos"] || isRead["sin"] {
		t.Errorf("cos is read: %v; sin is read: %v", isRead["cos"], isRead["sin"])
	}
}
