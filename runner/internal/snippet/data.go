package snippet

import (
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/playground"
)

// sourceExtensions is the list in web/src/workspace/data.ts.
var sourceExtensions = strings.Fields(".c .h .i .ll .bc .litmus .cl .cc .cpp .cxx .hh .hpp .f .f77 .f90 .f95")

// setDataApart makes each later file whose extension is not that of a source one for the program to read.
func (s *Snippet) setDataApart() {
	request := &s.Request
	later := slices.Clone(request.Files[1:])
	request.Files = request.Files[:1]
	for _, file := range later {
		extension := strings.ToLower(path.Ext(file.Name))
		if extension == "" || slices.Contains(sourceExtensions, extension) {
			request.Files = append(request.Files, file)
			continue
		}
		data := playground.DataFile{Name: playground.Text(file.Name), Content: []byte(file.Text)}
		request.DataFiles = append(request.DataFiles, data)
	}
}
