package lit

import (
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// maxDisk bounds the bytes that one test keeps in files.
const maxDisk = 4 * diag.MaxInput

const nullDevice = "/dev/null"

// A disk holds a test's files by their clean paths. Folders exist only as parts of those.
type disk struct {
	// test is the file with the RUN lines, which FileCheck's errors point into.
	test  *diag.File
	files map[string]string
	size  int
	// scratch is the folder of temporary files, which no host is asked for.
	scratch string
	missing []string
}

func newDisk(files map[string]string, scratch string) *disk {
	d := &disk{files: map[string]string{nullDevice: ""}, scratch: scratch}
	for name, text := range files {
		d.write(name, text)
	}
	return d
}

func within(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

// read returns a file. If there is none, it notes the name, so that the host can send the test again with that file.
func (d *disk) read(name string) (text string, ok bool) {
	name = path.Clean(name)
	text, ok = d.files[name]
	if !ok && !within(name, d.scratch) && !slices.Contains(d.missing, name) {
		d.missing = append(d.missing, name)
	}
	return text, ok
}

func (d *disk) write(name, text string) (fits bool) {
	name = path.Clean(name)
	size := d.size + len(text) - len(d.files[name])
	if size > maxDisk {
		return false
	}
	if name != nullDevice {
		d.files[name] = text
		d.size = size
	}
	return true
}

func (d *disk) remove(folder string) {
	for name, text := range d.files {
		if within(name, path.Clean(folder)) && name != nullDevice {
			d.size -= len(text)
			delete(d.files, name)
		}
	}
}
