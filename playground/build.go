package playground

import (
	"errors"
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A build takes a request from its sources to one module, and collects the
// response on the way.
type build struct {
	request  Request
	response Response
	// reading is the file being turned into IR, or nil once all have been.
	reading *File
	// viewer is nil unless the stages are to be shown.
	viewer *viewer
}

// report adds diagnostics to the response and says whether the build can go on.
func (b *build) report(list diag.List) (ok bool) {
	b.response.addDiagnostics(list)
	return b.response.Status != StatusError
}

// fail reports an error that has no place in the source.
func (b *build) fail(err error) { b.report(diag.List{diag.Errorf(diag.Range{}, "%v", err)}) }

// module returns the request's files as one module, or nil after an error.
func (b *build) module() *ir.Module {
	modules := b.readAll()
	if modules == nil {
		return nil
	}
	if module := b.link(modules); module != nil && b.runPasses(module) {
		return module
	}
	return nil
}

// readAll returns a module for each file, or nil after reporting the errors of all.
func (b *build) readAll() []*ir.Module {
	if err := checkSize(b.request.Files); err != nil {
		b.fail(err)
		return nil
	}
	modules := make([]*ir.Module, len(b.request.Files))
	for i := range modules {
		b.reading = &b.request.Files[i]
		modules[i] = b.read(*b.reading)
	}
	b.reading = nil
	if b.response.Status == StatusError {
		return nil
	}
	return modules
}

func (b *build) read(file File) *ir.Module {
	language, err := file.language()
	if err != nil {
		b.fail(err)
		return nil
	}
	module, diagnostics := languages[language].read(b, diag.NewFile(readable(file.Name), string(file.Text)))
	b.report(diagnostics)
	return module
}

func checkSize(files []File) error {
	if len(files) == 0 {
		return errors.New("no input files")
	}
	size := 0
	for _, file := range files {
		if size += len(file.Text); size > diag.MaxInput {
			return fmt.Errorf("%s: the input is larger than the limit of %d MiB", file.Name, diag.MaxInput>>20)
		}
	}
	return nil
}
