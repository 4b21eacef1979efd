package disk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A Folder takes files whose names a simulated program chose, and lets none of them lead out of it.
type Folder struct {
	root *os.Root
	// inputs are the paths of files that must stay as they are.
	inputs []string
	// saved has the program's name for each file that has been saved, by its name in the folder.
	saved map[string]string
}

// OpenFolder makes the folder if it is not there yet.
func OpenFolder(path string, inputs []string) (*Folder, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root, inputs: inputs, saved: map[string]string{}}, nil
}

// Close lets go of the folder.
func (f *Folder) Close() error { return f.root.Close() }

// Save replaces a file as [Replace] does, and returns its path. As in an archive, a name loses
// the "/" or the "../" that it starts with.
func (f *Folder) Save(name string, data []byte) (string, error) {
	target, err := f.save(name, data)
	if err != nil {
		return "", fmt.Errorf("%q is not saved: %w", name, err)
	}
	return target, nil
}

func (f *Folder) save(name string, data []byte) (target string, err error) {
	local, err := filepath.Localize(strings.TrimPrefix(path.Clean("/"+name), "/"))
	if err != nil {
		return "", err
	}
	// Joining would clean the folder's path, which changes where a ".." after a link leads.
	target = strings.TrimSuffix(f.root.Name(), string(filepath.Separator)) + string(filepath.Separator) + local
	if other, taken := f.saved[local]; taken {
		return "", fmt.Errorf("%q has been saved in its place", other)
	}
	f.saved[local] = name
	if err := f.root.MkdirAll(filepath.Dir(local), 0o777); err != nil {
		return "", err
	}
	// The root refuses a path on which a symbolic link leads out of it, even to nothing.
	old, err := f.root.Stat(local)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return target, Replace(target, data)
	case err != nil:
		return "", err
	case !old.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", target)
	case old.Size() == int64(len(data)) && f.holds(local, data):
		return target, nil
	}
	if err := cmp.Or(CheckNotInput(target, f.inputs), CheckNotSource(target)); err != nil {
		return "", err
	}
	return target, Replace(target, data)
}

func (f *Folder) holds(local string, data []byte) bool {
	old, err := f.root.ReadFile(local)
	return err == nil && bytes.Equal(old, data)
}
