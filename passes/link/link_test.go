package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/verify"
	"github.com/heddle-ir/heddle/passes/link"
)

// separator stands between the modules of one test.
const separator = ";---\n"

// linked links the modules of a text, and checks that they stay as they were.
// With override set, the last is an override.
func linked(t *testing.T, text string, options link.Options, override bool) (string, diag.List) {
	t.Helper()
	var modules []*ir.Module
	var before []string
	for i, part := range strings.Split(text, separator) {
		m, problems := asm.Parse(diag.NewFile(fmt.Sprintf("%c.ll", 'a'+i), part))
		if m == nil {
			t.Fatal(problems)
		}
		modules, before = append(modules, m), append(before, asm.Print(m))
	}
	inputs := modules
	if override {
		inputs, options.Overrides = modules[:len(modules)-1], modules[len(modules)-1:]
	}
	out, diags := link.Modules(inputs, options)
	for i, m := range modules {
		coretest.Equal(t, "an input", asm.Print(m), before[i])
	}
	if out == nil {
		return "", diags
	}
	if err := verify.Module(out).Err(); err != nil {
		t.Fatal(err)
	}
	return asm.Print(out), diags
}

func TestLinksAsLLVMDoes(t *testing.T) {
	llvmLink := coretest.Need(t, "llvm-link-22", "llvm-22")
	coretest.EachFile(t, "testdata/same/*.ll", func(t *testing.T, _, text string) {
		var paths []string
		for part := range strings.SplitSeq(text, separator) {
			paths = append(paths, filepath.Join(t.TempDir(), "part.ll"))
			if err := os.WriteFile(paths[len(paths)-1], []byte(part), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		for flags, options := range map[string]link.Options{
			"": {}, "--only-needed": {OnlyNeeded: true}, "--internalize": {Internalize: true}, "--override": {},
		} {
			args := slices.Concat([]string{"-S", paths[0]}, strings.Fields(flags), []string{paths[1]})
			want := coretest.Run(t, "", llvmLink, args...)
			got, _ := linked(t, text, options, flags == "--override")
			coretest.Equal(t, "the module linked with '"+flags+"'", got, want)
		}
	})
}

func TestExplains(t *testing.T) {
	coretest.EachFile(t, "testdata/explain/*.ll", func(t *testing.T, path, text string) {
		out, remarks := linked(t, text, link.Options{Explain: true}, false)
		coretest.Golden(t, strings.TrimSuffix(path, ".ll")+".want", remarks.String()+out)
	})
}

func flag(behaviour, value int) string {
	return fmt.Sprintf("!llvm.module.flags = !{!0}\n!0 = !{i32 %d, !\"k\", i32 %d}\n", behaviour, value)
}

func TestConflicts(t *testing.T) {
	tests := []struct{ first, second, want string }{
		{"\n@g = global i8 1\n", "@g = global i8 2",
			"b.ll:1:1: error: the definition of '@g' conflicts with the one at a.ll:2:1: " +
				"a symbol may have only one definition that is not weak, linkonce or common"},
		{"$c = comdat any\n@c = global i8 1, comdat\n", "$c = comdat samesize\n@c = global i8 1, comdat",
			"b.ll:1:1: error: the comdat '$c' conflicts with the one at a.ll:1:1: " +
				"selection by 'samesize' does not mix with 'any'"},
		{"$c = comdat exactmatch\n@c = global i8 1, comdat\n", "$c = comdat exactmatch\n@c = global i8 2, comdat",
			"b.ll:1:1: error: the comdat '$c' conflicts with the one at a.ll:1:1: " +
				"'exactmatch' needs equal contents, and keeps the first"},
		{"@l = appending global [1 x i8] [i8 1]\n", "@l = appending global [1 x i16] [i16 1]",
			"b.ll:1:1: error: '@l' conflicts with the one at a.ll:1:1: " +
				"appending variables must have the same element type"},
		{flag(1, 1), flag(1, 2),
			"b.ll:2:6: error: the module flag 'k' conflicts with the one at a.ll:2:6: " +
				"flags with the behaviour Error must have the same value"},
		{flag(1, 1), flag(2, 1),
			"b.ll:2:6: error: the module flag 'k' conflicts with the one at a.ll:2:6: " +
				"their behaviours differ (Error and Warning)"},
		{"!llvm.module.flags = !{!0, !1}\n!0 = !{i32 1, !\"k\", i32 1}\n!1 = !{i32 3, !\"r\", !{!\"k\", i32 1}}\n",
			flag(4, 2),
			"a.ll:3:6: error: this requires another value of the module flag 'k' than it has at b.ll:2:6"},
	}
	for _, test := range tests {
		out, diags := linked(t, test.first+separator+test.second, link.Options{}, false)
		if out != "" || len(diags) != 1 || diags[0].Error() != test.want {
			t.Errorf("got\n%swant\n%s", diags, test.want)
		}
	}
}
