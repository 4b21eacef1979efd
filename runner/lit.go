package runner

import (
	"context"
	"slices"

	"github.com/heddle-ir/heddle/playground"
)

// litTest returns the test of a file with RUN lines. The module has no files
// but the request's, so the request is sent again with those that it asks for.
func litTest(path, text string, onRead func(path string)) testFile {
	run := func(ctx context.Context, e *Engine, result *TestResult) {
		request := playground.Request{Action: playground.Test, Files: []playground.File{{Name: path, Text: playground.Text(text)}}}
		response := e.Do(ctx, request)
		for response.Test != nil && addFiles(&request, response.Test.Missing) {
			response = e.Do(ctx, request)
		}
		for _, file := range request.Files[1:] {
			onRead(file.Name)
		}
		result.Verdict, result.Reason = playground.Failed, "it could not be run"
		if response.Test != nil {
			result.Verdict, result.Reason = response.Test.Verdict, response.Test.Reason
		}
		if result.Verdict == playground.Failed {
			result.Detail = response.Report()
		}
	}
	return testFile{cases: []testCase{{TestResult{File: path}, run}}}
}

// addFiles adds those of some files that can be read, and says whether there were any.
func addFiles(request *playground.Request, paths []string) (added bool) {
	for _, path := range paths {
		isThere := func(file playground.File) bool { return file.Name == path }
		if text, err := readFile(path); err == nil && !slices.ContainsFunc(request.Files, isThere) {
			request.Files, added = append(request.Files, playground.File{Name: path, Text: playground.Text(text)}), true
		}
	}
	return added
}
