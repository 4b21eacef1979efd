package main

import (
	"strings"
	"testing"
)

const smallLitmus = "C one\n{ x = 0; }\nP0(atomic_int *x) { atomic_store(x, 1); }\nexists (x = 1)\n"

func TestEveryInputIsDecodedByItsMark(t *testing.T) {
	for _, bigEndian := range []bool{false, true} {
		files := map[string]string{
			"a.c": "#include \"a.h\"\r\nint main(void) { puts(\"é🧵\"); }", "a.h": "int puts(const char *);",
			"a.ll":     "; RUN: opt -S %s | FileCheck %s\n; RUN: grep argc %s\n; CHECK: ret i32\n" + returnsArgc,
			"a.litmus": smallLitmus, "a.md": ticks(fencedSnippet + "^^^output\nnew\n^^^\n"),
		}
		for name, text := range files {
			files[name] = inUTF16(text, bigEndian)
		}
		inFolder(t, files)
		for _, test := range []invocation{
			{line: "run a.c", stdout: "é🧵\n"},
			{line: "opt", stdin: files["a.ll"], stdout: "ret i32 %argc"},
			{line: "explore a.litmus", stdout: "Observation one Always"},
			{line: "test --engine=native .", stdout: "2 passed"},
		} {
			test.check(t)
		}
	}
}

func TestAStrayCharacterGetsOneErrorThatNamesIt(t *testing.T) {
	unmarked := func(text string) string { return inUTF16(text, false)[2:] }
	marked := func(marker string) string { return ticks("^^^c\n" + marker + "\n" + printsNew + "^^^\n") }
	for _, test := range []struct{ name, text, want string }{
		{"a.c", "in\u200bt a;\nint\u200b b;", "1:3: error: unexpected character U+200B, a zero-width space"},
		{"a.c", "int caf\xe9, th\xe9;", "1:8: error: the byte 0xE9 is not UTF-8"},
		{"a.c", "#include “a.h”", `1:10: error: unexpected character '“'; did you mean '"'?`},
		{"a.c", "#pragma \u200bomp parallel", "a zero-width space"},
		{"a.c", "int a;\n\ufeff#include <stdio.h>", "2:1: error: unexpected character U+FEFF, a byte order mark"},
		{"a.c", "char *a = \"a”;", "unexpected character '”'"},
		{"a.c", "int a;\n\x1a", "a DOS end-of-file mark"},
		{"a.c", unmarked("/* a */\nint a;\n"), "UTF-16 without a byte order mark"},
		{"a.ll", "declare\u00a0void @f()\ndeclare\u00a0void @g()", "1:8: error: unexpected character U+00A0"},
		{"a.ll", "de\u00adclare void @f()", "a soft hyphen"},
		{"a.ll", "@a = global i8 0\n@\xe9 = global i8 0", "2:2: error: the byte 0xE9 is not UTF-8"},
		{"a.ll", unmarked("; a\n@a = global i8 0\n"), "UTF-16 without a byte order mark"},
		{"a.ll", "; RUN: opt\u00a0-S %s", "1:11: error: unexpected character U+00A0"},
		{"a.litmus", strings.Replace(smallLitmus, "x = 1", "x =\u00a01", 1), "U+00A0, a no-break space"},
		{"a.litmus", strings.Replace(smallLitmus, "_store", "\u200b_store", 1), "a zero-width space"},
		{"a.litmus", strings.Replace(smallLitmus, "x = 1", "x = 1 ∧ x = 1", 1), `did you mean '/\'?`},
		{"a.litmus", unmarked(smallLitmus), "UTF-16 without a byte order mark"},
		{"a.md", marked("//\u00a0heddle: run"), "a.md:2: error: unexpected character U+00A0, a no-break space"},
		{"a.md", marked("// heddle: run stdin=“1 2”"), "unexpected character '“'"},
		{"a.md", marked("// heddle: run\xa0seed=1"), "the byte 0xA0 is not UTF-8"},
		{"a.md", unmarked(marked("// heddle: run")), "UTF-16 without a byte order mark"},
	} {
		inFolder(t, map[string]string{test.name: test.text})
		args := []string{"opt", test.name}
		if test.name == "a.md" || strings.Contains(test.text, "RUN:") {
			args = []string{"test", "--engine=native", test.name}
		}
		var said strings.Builder
		c := &console{stdout: &said, stderr: &said}
		status := c.execute(t.Context(), args)
		if status != 1 || strings.Count(said.String(), "error:") != 1 || !strings.Contains(said.String(), test.want) {
			t.Errorf("%q: status %d, want one error with %q, got\n%s", test.text, status, test.want, &said)
		}
	}
}
