package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/heddle-ir/heddle/runner/internal/disk"
)

// A file is one of a site's.
type file struct {
	name string
	data []byte
}

// Write copies a site into a folder, over the files of an earlier one and over no others.
func Write(site fs.FS, folder string) error {
	files, err := publishedFiles(site)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := f.checkPlace(filepath.Join(folder, f.name)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, f := range files {
		if err := disk.Replace(filepath.Join(folder, f.name), f.data); err != nil {
			return err
		}
	}
	return nil
}

// publishedFiles returns the files that a static host gets. Those with a hash in their names come first: the others
// refer to them, so a site whose writing fails half way still works.
//
// Only they have their compressed copies with them, which the page unpacks, or the host sends in their place.
// A copy of index.html would go on being sent after the user had edited the file.
func publishedFiles(site fs.FS) ([]file, error) {
	entries, err := fs.ReadDir(site, ".")
	if err != nil {
		return nil, err
	}
	var hashed, others []file
	for _, entry := range entries {
		isHashed := hashedName().MatchString(entry.Name())
		if !isHashed && slices.Contains([]string{".br", ".gz", ".keep"}, path.Ext(entry.Name())) {
			continue
		}
		data, err := fs.ReadFile(site, entry.Name())
		if err != nil {
			return nil, err
		}
		if isHashed {
			hashed = append(hashed, file{entry.Name(), data})
		} else {
			others = append(others, file{entry.Name(), data})
		}
	}
	return append(hashed, others...), nil
}

// checkPlace returns an error if what is at the file's destination is not Heddle's to replace.
func (f file) checkPlace(destination string) error {
	if hashedName().MatchString(f.name) {
		return nil
	}
	old, err := os.ReadFile(destination)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case bytes.HasPrefix(f.data, old) || isOurs(old): // A prefix holds nothing that would be lost.
		return nil
	}
	return fmt.Errorf("will not overwrite %s: Heddle did not write it; give the site a folder of its own, such as %s",
		destination, filepath.Join(filepath.Dir(destination), "heddle"))
}

// isOurs recognises a file without a hash in its name, of any release: each names Heddle, and one of the site's
// scripts with a hash. A page that only embeds snippets names heddle.js alone.
func isOurs(data []byte) bool {
	script := regexp.MustCompile(`"(\./)?(page|frame|live|worker)-[0-9a-f]{16}\.js"`)
	return script.Match(data) && bytes.Contains(bytes.ToLower(data), []byte("heddle"))
}
