package verify

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
)

// Each paragraph of a file is a module that LLVM refuses too.
func TestBrokenModulesGetLocatedErrors(t *testing.T) {
	assembler := coretest.Need(t, "llvm-as-22", "llvm-22")
	coretest.EachFile(t, "testdata/*.ll", func(t *testing.T, path, text string) {
		var reports strings.Builder
		for broken := range strings.SplitSeq(text, "\n\n") {
			module, problems := asm.Parse(diag.NewFile("a.ll", broken))
			if !problems.HasErrors() {
				problems = Module(module)
			}
			if !problems.HasErrors() || !strings.HasPrefix(problems.String(), "a.ll:") {
				t.Errorf("no located error for\n%s\n%s", broken, problems)
			}
			oracle := exec.CommandContext(t.Context(), assembler, "-disable-output")
			oracle.Stdin = strings.NewReader(broken)
			if oracle.Run() == nil {
				t.Errorf("LLVM accepts\n%s", broken)
			}
			reports.WriteString(problems.String() + "\n")
		}
		coretest.Golden(t, strings.TrimSuffix(path, ".ll")+".want", reports.String())
	})
}
