package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/runner/internal/document"
)

// litExtensions are those of the files in a folder that are tests if they have a RUN line.
var litExtensions = []string{".ll", ".c", ".cl", ".litmus", ".test"}

// skippedFolders hold no tests of the user's, and nor does any whose name starts with a dot.
var skippedFolders = []string{"Inputs", "Output", "node_modules"}

// findTests reads the tests in some files and folders. A file that is named twice counts once, even through a link.
func findTests(paths []string, options TestOptions) (files []testFile, err error) {
	seen := map[string]bool{}
	visit := func(path string, named bool) error {
		path = filepath.ToSlash(filepath.Clean(path))
		if !named && !document.Is(path) && !slices.Contains(litExtensions, filepath.Ext(path)) {
			return nil
		}
		identity := realPath(path)
		if seen[identity] {
			return nil
		}
		seen[identity] = true
		options.OnRead(path)
		text, err := readFile(path)
		switch {
		case err != nil:
			return err
		case document.Is(path):
			files = append(files, snippetTests(path, text, options.Update))
		case named || strings.Contains(diag.Decode(text), "RUN:"):
			file := &litFile{path: path, text: text, isNamed: named, options: options}
			files = append(files, file.tests())
		}
		return nil
	}
	for _, root := range paths {
		if err := walk(root, visit); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// realPath returns the absolute path of a file without links, or as much of that as can be had.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return path
}

// walk visits a file, which then counts as named by the user, or the files in a folder.
func walk(root string, visit func(path string, named bool) error) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return visit(root, true)
	}
	return fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", root, err)
		}
		isHidden := strings.HasPrefix(entry.Name(), ".")
		isSkipped := isHidden || slices.Contains(skippedFolders, entry.Name())
		switch {
		case entry.IsDir() && isSkipped && path != ".":
			return fs.SkipDir
		case entry.IsDir() || isHidden:
			return nil
		}
		return visit(filepath.Join(root, path), false)
	})
}

// readFile refuses a file that is too large, and one such as a pipe, whose reading might never end.
func readFile(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s: not a regular file", path)
	case info.Size() > diag.MaxInput:
		return "", fmt.Errorf("%s: the input is larger than the limit of %d MiB", path, diag.MaxInput>>20)
	}
	text, err := os.ReadFile(path)
	return string(text), err
}
