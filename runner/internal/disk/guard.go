package disk

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sourceNames are the extensions, and the whole names, of files that people write and Heddle does not.
var sourceNames = strings.Fields(`
	.c .h .inc .cl .cu .cuh .litmus .sim .test .cc .cpp .cxx .c++ .hh .hpp .hxx .f .for .f77 .f90 .f95 .f03 .f08
	.md .markdown .mdx .rst .adoc .tex .ipynb .html .css .js .ts .go .rs .py .java .sh .mk .cmake .toml .yaml .yml
	makefile gnumakefile cmakelists.txt readme readme.txt license`)

// sourceStarts open lines of sources, whatever their names, and of nothing that Heddle writes.
var sourceStarts = []string{"#include", "#pragma", "#define", "#!/", "; RUN:", "// RUN:"}

// CheckNotInput returns an error if to replace the file at path would destroy one of the inputs, under any name.
func CheckNotInput(path string, inputs []string) error {
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, output) {
			return fmt.Errorf("will not overwrite %s: it is the input %s", path, input)
		}
	}
	return nil
}

// CheckNotSource returns an error if the file at path is plainly someone's source, by its name or by how it starts.
// Files with the other extensions count as sources too.
func CheckNotSource(path string, otherExtensions ...string) error {
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() || output.Size() == 0 || standardStream(output) != nil {
		return nil
	}
	names := slices.Concat(sourceNames, otherExtensions)
	if isNamed(path, names) || isNamed(followLinks(path), names) || startsAsSource(path) {
		return fmt.Errorf("will not overwrite %s: it looks like a source file; name another, or delete it first", path)
	}
	return nil
}

func isNamed(path string, names []string) bool {
	name := strings.ToLower(filepath.Base(path))
	return slices.Contains(names, name) || slices.Contains(names, filepath.Ext(name))
}

func startsAsSource(path string) bool {
	const glance = 4 << 10
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // It was only read.
	head, _ := io.ReadAll(io.LimitReader(file, glance))
	text := "\n" + strings.TrimPrefix(string(head), "\ufeff")
	return slices.ContainsFunc(sourceStarts, func(start string) bool { return strings.Contains(text, "\n"+start) })
}
