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
		test := playground.File{Name: path, Text: playground.Text(text)}
		request := playground.Request{Action: playground.Test, Files: []playground.File{test}}
		response := e.Do(ctx, request)
		for response.Test != nil {
			added := addFiles(&request, response.Test.Missing)
			if !added {
				break
			}
			response = e.Do(ctx, request)
		}
		for _, file := range request.Files[1:] {
			onRead(file.Name)
		}
		result.Verdict = playground.Failed
		result.Reason = "it could not be run"
		if response.Test != nil {
			result.Verdict = response.Test.Verdict
			result.Reason = response.Test.Reason
		}
		if result.Verdict == playground.Failed {
			result.Detail = response.Report()
		}
	}
	return testFile{cases: []testCase{{result: TestResult{File: path}, run: run}}}
}

// addFiles adds those of some files that can be read, and says whether there were any.
func addFiles(request *playground.Request, paths []string) (added bool) {
	for _, path := range paths {
		isThere := func(file playground.File) bool { return file.Name == path }
		if text, err := readFile(path); err == nil && !slices.ContainsFunc(request.Files, isThere) {
			request.Files = append(request.Files, playground.File{Name: path, Text: playground.Text(text)})
			added = true
		}
	}
	return added
}
