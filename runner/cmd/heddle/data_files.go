package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/runner/internal/disk"
)

// mostDataFiles stops a --file that names a whole disk.
const mostDataFiles = 10_000

// doWithData is do for a program that gets its files.
func (e *execution) doWithData(ctx context.Context) playground.Response {
	files, err := unlessInterrupted(ctx, func() ([]playground.DataFile, error) {
		return readDataFiles(e.line.DataPaths, e.request.Args)
	})
	if err != nil {
		return playground.Failure(err)
	}
	e.request.DataFiles = files
	return e.do(ctx)
}

// A dataReader gathers the files that the program may read.
type dataReader struct {
	files []playground.DataFile
	// seen has their cleaned paths.
	seen map[string]bool
	size int
}

// readDataFiles returns the files and folders at some paths, and the files that the program's arguments name.
func readDataFiles(paths []string, args []playground.Text) ([]playground.DataFile, error) {
	r := dataReader{seen: map[string]bool{}}
	for _, path := range paths {
		if err := r.addTree(path); err != nil {
			return nil, err
		}
	}
	for _, arg := range args {
		if err := r.addArgument(string(arg)); err != nil {
			return nil, err
		}
		// As in --input=in.txt.
		_, value, _ := strings.Cut(string(arg), "=")
		if err := r.addArgument(value); err != nil {
			return nil, err
		}
	}
	return r.files, nil
}

// addTree adds a file, or a folder with all that it holds. No symbolic link inside a folder is followed.
func (r *dataReader) addTree(root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return r.addFile(root)
	}
	return filepath.WalkDir(root+"/", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return r.addFolder(path)
		case entry.Type().IsRegular():
			return r.addFile(path)
		}
		return nil
	})
}

var (
	// standardName matches the names by which the program has standard streams of its own.
	standardName = regexp.MustCompile(`^(/dev/std(in|out|err)|(/dev|/proc/self)/fd/[012])$`)
	// substitutionName matches what a shell puts in the place of <(command).
	substitutionName = regexp.MustCompile(`^(/dev|/proc/self)/fd/\d+$`)
)

// addArgument adds the file that a word names, if it names one. If it names a folder, or a file that is
// yet to be made in one, the program gets that folder without its contents, so that it can write there.
func (r *dataReader) addArgument(word string) error {
	if word == "" || standardName.MatchString(filepath.Clean(word)) {
		return nil
	}
	info, err := os.Stat(word)
	switch {
	case err != nil:
		if folder := filepath.Dir(word); isFolder(folder) {
			return r.addFolder(folder)
		}
	case info.IsDir():
		return r.addFolder(word)
	case info.Mode().IsRegular() || substitutionName.MatchString(word):
		return r.addFile(word)
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (r *dataReader) addFolder(path string) error {
	if filepath.Clean(path) == "." {
		return nil
	}
	return r.add(filepath.Clean(path)+"/", "")
}

func (r *dataReader) addFile(path string) error {
	if r.seen[filepath.Clean(path)] {
		return nil
	}
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // It was only read.
	content, err := readText(path, source)
	if err != nil {
		return err
	}
	return r.add(path, content)
}

func (r *dataReader) add(path string, content playground.Text) error {
	if r.seen[filepath.Clean(path)] {
		return nil
	}
	r.seen[filepath.Clean(path)] = true
	r.size += len(content)
	name := playground.Text(filepath.ToSlash(path))
	r.files = append(r.files, playground.DataFile{Name: name, Content: []byte(content)})
	if r.size > diag.MaxInput || len(r.files) > mostDataFiles {
		const limits = "%s: the program's files exceed the limit of %d MiB, or of %d files"
		return fmt.Errorf(limits, path, diag.MaxInput>>20, mostDataFiles)
	}
	return nil
}

// saveWritten saves what the program wrote, or says how to. It goes on past a file that cannot be saved.
func (e *execution) saveWritten(files []playground.WrittenFile) error {
	if len(files) == 0 {
		return nil
	}
	if e.line.OutDir == "" {
		e.remark("nothing is saved without --out-dir DIR")
		return nil
	}
	folder, err := disk.OpenFolder(e.line.OutDir, append(e.inputPaths(), e.line.TracePath))
	if err != nil {
		return e.fail(err)
	}
	defer folder.Close() //nolint:errcheck // Each file is on the disk by then.
	var status error
	for _, file := range files {
		path, err := folder.Save(string(file.Name), file.Content)
		if err != nil {
			status = e.fail(err)
			continue
		}
		e.remark(fmt.Sprintf("saved %q", path))
	}
	return status
}

// remark tells the user something, unless the JSON is to be the only output.
func (e *execution) remark(message string) {
	if !e.line.JSON {
		fmt.Fprintln(e.stderr, "heddle:", message)
	}
}
