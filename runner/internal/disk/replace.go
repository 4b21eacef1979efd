// Package disk writes the user's files, and loses none of them.
package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Replace makes data the content of the file at path, whole or not at all: it writes a new file beside the old one,
// and renames it. The file keeps its mode, and a symbolic link to it stays a link. What holds no content to lose,
// such as /dev/null, /dev/stdout or a FIFO, is simply written to.
func Replace(path string, data []byte) error {
	err := replace(path, data)
	if err == nil {
		return nil
	}
	// The system's error would name the temporary file, which means nothing to the user.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func replace(path string, data []byte) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if stream := standardStream(old); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	target := followLinks(path)
	if old == nil {
		return swap(target, data, nil)
	}
	if !old.Mode().IsRegular() || isDescriptor(target) {
		return appendTo(path, data)
	}
	// Renaming asks only the folder for permission, so this asks the file.
	if err := appendTo(target, nil); err != nil {
		return err
	}
	return swap(target, data, old)
}

// standardStream returns the stream of this process that goes to a file, or nil.
// Writing there by any other way would lose what the stream has printed or will print.
func standardStream(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}

// followLinks returns the name that a chain of symbolic links ends in, whether or not a file has it.
// The chain must have an end, as it has if [os.Stat] found the file or found that there is none.
func followLinks(path string) string {
	for !isDescriptor(path) {
		destination, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(destination) {
			destination = beside(path, destination)
		}
		path = destination
	}
	return path
}

// beside returns the path of a name in the folder of a file. It cleans nothing, since ".." may follow a link.
func beside(path, name string) string {
	folder, _ := filepath.Split(path)
	return folder + name
}

// isDescriptor says whether a path names a file that the shell has opened for this process.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // Only a failed write leaves it to be closed here.
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Close()
}

// swap puts a new file in the place of the old one, which is nil if there is none.
func swap(path string, data []byte, old fs.FileInfo) error {
	file, err := os.OpenFile(beside(path, ".heddle-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = fill(file, data, old)
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // The first error is the one to report.
	}
	return err
}

// fill gives a new file its data and the permissions of the old one, and closes it once it is on the disk.
func fill(file *os.File, data []byte, old fs.FileInfo) error {
	defer file.Close() //nolint:errcheck // Only a failure leaves it to be closed here.
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}
