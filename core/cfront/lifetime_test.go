package cfront

import (
	"regexp"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
)

func TestOnlyLivesThatCanBeSeenAreMarked(t *testing.T) {
	const prelude = `#include <stdio.h>
void keep(int *);
static int peek(int *p) { if (p) return p[0]; return 0; }
static int *same(int *p) { return p; }
void f(int n) {
`
	marker := regexp.MustCompile(`call void @llvm\.lifetime\.(\w+)\.p0\(ptr %(\w+)`)
	for body, want := range map[string]string{
		`int x; keep(&x);`:                                          "",
		`for (int i = 0; i < n; i++) { int x = i; }`:                "",
		`{ int a[2]; a[n] = 1; }`:                                   "",
		`{ int x; scanf("%d", &x); peek(&x); }`:                     "",
		`{ int x, *p = &x; *p++ = 1; }`:                             "",
		`while (n--) { int x; }`:                                    "start x",
		`{ int x, y; keep(same(&x)); keep(&y); }`:                   "start x, start y, end y, end x",
		`{ int x; keep(&x); return; }`:                              "start x",
		`while (n) { int x; keep(&x); if (x) break; }`:              "start x, end x, end x",
		`if (n) goto in; { int x; in: keep(&x); }`:                  "",
		`switch (n) { int x; case 1: keep(&x); }`:                   "start x, end x",
		`if (n) keep(&(int){1});`:                                   "start __literal, end __literal",
		"{ int x = 0, y = 0;\n#pragma omp task shared(x)\nx = y; }": "start x, end x",
	} {
		module, problems := Compile(diag.NewFile("a.c", prelude+body+"}"), Options{})
		if module == nil {
			t.Fatal(problems)
		}
		var marks []string
		for _, match := range marker.FindAllStringSubmatch(asm.Print(module), -1) {
			marks = append(marks, match[1]+" "+match[2])
		}
		coretest.Equal(t, body, strings.Join(marks, ", "), want)
	}
}
