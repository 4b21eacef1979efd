package runner

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/runner/internal/document"
	"github.com/heddle-ir/heddle/runner/internal/snippet"
)

// expectationLanguage marks the block, next after a snippet, that says what the snippet does.
const expectationLanguage = "output"

// A page is a document under test.
type page struct {
	*document.Document
	path, text string
	update     bool

	lock sync.Mutex
	// updates has the new lines of expectations, by the index of their block.
	updates map[int][]string
}

func snippetTests(path, text string, update bool) testFile {
	p := &page{Document: document.Read(path, text), path: path, text: text, update: update, updates: map[int][]string{}}
	file := testFile{save: p.save}
	for i, block := range p.Blocks {
		if line := snippet.Marker(block); line > 0 {
			run := func(ctx context.Context, e *Engine, result *TestResult) { p.test(ctx, e, i, result) }
			file.cases = append(file.cases, testCase{TestResult{File: path, Line: line}, run})
		}
	}
	return file
}

// test runs the snippet in a block.
func (p *page) test(ctx context.Context, e *Engine, index int, result *TestResult) {
	result.Verdict = playground.Failed
	s, fault := snippet.Read(p.Blocks[index])
	if fault != nil {
		result.Reason, result.Detail = "its marker is wrong", fmt.Sprintf("%s:%d: error: %v\n", p.path, fault.Line, fault)
		return
	}
	response := e.Do(ctx, s.Request)
	if response.Status == playground.StatusLimit && ctx.Err() != nil {
		return
	}
	transcript := s.Transcribe(response)
	var expected *document.Block
	if index+1 < len(p.Blocks) && p.Blocks[index+1].Language == expectationLanguage {
		expected = &p.Blocks[index+1]
	}
	switch {
	case expected == nil && len(transcript.Notes) > 0:
		result.Reason = "it ends with " + transcript.Notes[0] + ", and no output block says so"
		result.Detail = p.report(s, response)
	case expected == nil || transcript.Meets(expected.Lines):
		result.Verdict = playground.Passed
	case p.update && !transcript.Breaks(expected.Lines):
		p.lock.Lock()
		defer p.lock.Unlock()
		p.updates[index+1], result.Verdict, result.Updated = transcript.Lines(), playground.Passed, true
	default:
		result.Reason = "it does not do what its output block says"
		result.Detail = fmt.Sprintf("%s%s:%d: error: expected (-) and actual (+) output differ\n%s",
			p.report(s, response), p.path, expected.First, transcript.Diff(expected.Lines))
	}
}

// report returns a response's diagnostics and findings with their places in the document.
func (p *page) report(s *snippet.Snippet, response playground.Response) string {
	var locate func([]playground.Diagnostic)
	locate = func(diagnostics []playground.Diagnostic) {
		for i := range diagnostics {
			s.Locate(&diagnostics[i].Place, p.path)
			locate(diagnostics[i].Notes)
		}
	}
	locate(response.Diagnostics)
	for i := range response.Findings {
		finding := &response.Findings[i]
		finding.Replay = "" // No file holds the program that the token is for.
		for j := range finding.Locations {
			s.Locate(&finding.Locations[j].Place, p.path)
		}
	}
	return response.Report()
}

func (p *page) save() error {
	if len(p.updates) == 0 {
		return nil
	}
	if now, err := readFile(p.path); err != nil || now != p.text {
		return fmt.Errorf("%s changed while its tests ran, and was not updated", p.path)
	}
	return os.WriteFile(p.path, []byte(p.Rewrite(p.updates)), 0o666)
}
