package playground

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim"
)

// A DataFile is a file that the program can read. It may spell the name in any way that leads to the
// same place, such as "./in.txt". A name that ends in a slash gives the program an empty folder.
type DataFile struct {
	Name    Text   `json:"name"`
	Content []byte `json:"base64"`
}

func (f DataFile) simFile() sim.File { return sim.File{Name: string(f.Name), Content: f.Content} }

// A WrittenFile is a file that the program has made or changed.
type WrittenFile struct {
	// Name is the program's own, cleaned. It may be absolute or start with "..", so it is not safe to save under.
	Name    Text   `json:"name"`
	Size    int    `json:"size"`
	Content []byte `json:"base64"`
}

func newWrittenFile(f sim.File) WrittenFile {
	// An empty file is "" in JSON, and not null.
	if f.Content == nil {
		f.Content = []byte{}
	}
	return WrittenFile{Name: Text(f.Name), Size: len(f.Content), Content: f.Content}
}

// String returns the file's line in a report.
func (f WrittenFile) String() string {
	unit := "bytes"
	if f.Size == 1 {
		unit = "byte"
	}
	return fmt.Sprintf("the program wrote %q (%d %s)\n", f.Name, f.Size, unit)
}
