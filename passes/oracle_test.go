package passes

import (
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// The passes' tests are run by `heddle test`. A RUN line that starts with the name of one of LLVM's
// tools must also pass with that tool. One that starts with "heddle" is where we differ or do more.
func TestLLVMAgreesWithTheRunLines(t *testing.T) {
	tools := map[string]string{}
	for _, name := range []string{"opt", "FileCheck"} {
		tools[name] = coretest.Need(t, name+"-22", "llvm-22-tools")
	}
	for _, pattern := range []string{"testdata/*.ll", "*/testdata/*.ll"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			for line := range strings.Lines(text) {
				command, isRun := strings.CutPrefix(line, "; RUN: ")
				if !isRun || strings.Contains(command, "heddle ") {
					continue
				}
				words := strings.Fields(strings.ReplaceAll(command, "%s", path))
				for n, word := range words {
					if tool, isTool := tools[word]; isTool {
						words[n] = tool
					}
				}
				coretest.Run(t, "", "bash", "-o", "pipefail", "-c", strings.Join(words, " "))
			}
		})
	}
}
