package playground

import (
	"path"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Preprocessing holds the settings of the C compiler.
type Preprocessing struct {
	// Defines are NAME or NAME=VALUE, as after -D.
	Defines []string `json:"defines,omitempty"`
	// IncludeDirs are where headers are looked for, as after -I.
	IncludeDirs []string `json:"includeDirs,omitempty"`
	// Flags are those of gcc, such as "-std=c99", each argument by itself. One that cannot be obeyed is an error.
	Flags []string `json:"flags,omitempty"`
	// Headers are the files that #include can find, besides the inputs and the
	// built-in headers. Their names are paths, with slashes.
	Headers []File `json:"headers,omitempty"`
}

func readC(b *build, file *diag.File) (*ir.Module, diag.List) {
	options := b.request.cOptions(b.request.header)
	options.Stage = b.stage
	options.Keep = b.request.callee()
	options.MarksBools = b.request.Action == Prove
	return cfront.Compile(file, options)
}

func readOpenCL(b *build, file *diag.File) (*ir.Module, diag.List) {
	options := b.request.cOptions(b.request.header)
	options.Stage = b.stage
	return cfront.CompileOpenCL(file, options)
}

func (p *Preprocessing) cOptions(read func(path string) (string, bool)) cfront.Options {
	return cfront.Options{Defines: p.Defines, IncludeDirs: p.IncludeDirs, Flags: p.Flags, ReadFile: read}
}

// header returns the text at a clean path.
func (r *Request) header(name string) (text string, found bool) {
	isAtPath := func(f File) bool { return path.Clean(readable(f.Name)) == name }
	for _, files := range [][]File{r.Headers, r.Files} {
		if i := slices.IndexFunc(files, isAtPath); i >= 0 {
			return string(files[i].Text), true
		}
	}
	return "", false
}

// GatherHeaders adds to the request the headers that its C and OpenCL files include and the source of a launch, for
// a host that has a file system. It calls read for each place where one may be.
func (r *Request) GatherHeaders(read func(path string) (text Text, found bool)) {
	options := r.cOptions(func(name string) (string, bool) {
		if text, found := r.header(name); found {
			return text, true
		}
		text, found := read(name)
		if found {
			r.Headers = append(r.Headers, File{Name: name, Text: text})
		}
		return string(text), found
	})
	for _, file := range r.Files {
		if file.Is(Launch) {
			file, options.Flags = r.gatherLaunch(file, options.ReadFile)
		}
		switch {
		case file.Is(C):
			cfront.ReadHeaders(diag.NewFile(readable(file.Name), string(file.Text)), options)
		case file.Is(OpenCL):
			cfront.ReadOpenCLHeaders(diag.NewFile(readable(file.Name), string(file.Text)), options)
		}
	}
}
