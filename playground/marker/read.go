package marker

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/playground"
)

// A Block is a snippet as its author wrote it.
type Block struct {
	Text playground.Text `json:"text"`
	// Language is the one that the block claims, which counts only if nothing else says.
	Language string `json:"language"`
	// Attributes are those of a <heddle-snippet> around the block. Markers override them.
	Attributes map[string]string `json:"attributes"`
	// LinesBefore is how many lines the block's numbering skips, on a site that does not start it at 1.
	LinesBefore int `json:"linesBefore"`
}

// A Snippet is what a block asks for.
//
// Its sources have a blank line for each line of the block that is not theirs. So every line number,
// be it in a finding, within a message or from __LINE__, is the one that a reader sees beside the block.
type Snippet struct {
	// Action is the word of the marker, such as "run" or "diff".
	Action  string
	Request playground.Request
	// origins has, for each of the request's files, the number in the block of each of its lines.
	origins map[string][]int
}

// An Error is a fault in a snippet's markers or attributes.
type Error struct {
	// Line is the marker's number in the block, and 0 for an attribute.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Read returns the snippet in a block.
func Read(block Block) (*Snippet, *Error) {
	r := reader{options: options{}, files: []*file{{}}}
	for name, value := range block.Attributes {
		if setters[name] != nil {
			r.options[name] = option{value: value}
		}
	}
	text := strings.ReplaceAll(string(block.Text), "\r\n", "\n")
	for i, line := range strings.Split(text, "\n") {
		if fault := r.readLine(line, block.LinesBefore+i+1); fault != nil {
			return nil, fault
		}
	}

	first := r.files[0]
	if first.name == "" {
		first.name = fileNames[r.language(block.Language)]
	}
	if _, isNamed := r.options["action"]; !isNamed {
		r.options["action"] = option{value: usualActions(first.name)[0]}
	}
	s := &Snippet{origins: map[string][]int{}}
	if fault := r.options.apply(s); fault != nil {
		return nil, fault
	}
	s.addSource(first.inPlace())
	for _, later := range r.files[1:] {
		s.addLater(later)
	}
	s.setHeadersApart()
	return s, nil
}

// A reader sorts the lines of a block into options and files.
type reader struct {
	options options
	files   []*file
	// opener starts the comment of the first marker.
	opener string
}

func (r *reader) readLine(line string, number int) *Error {
	if stray := diag.IndexStray(line); stray >= 0 && Is(line) {
		return &Error{Line: number, Message: diag.Unexpected(line[stray:])}
	}
	current := r.files[len(r.files)-1]
	marker := syntax().marker.FindStringSubmatch(line)
	if marker == nil {
		current.add(line, number)
		return nil
	}
	r.opener = cmp.Or(r.opener, marker[1])
	words := marker[2]
	name, startsFile := strings.CutPrefix(words, filePrefix)
	switch {
	case startsFile && current.lines == nil:
		current.name = strings.TrimSpace(name)
	case startsFile:
		r.files = append(r.files, &file{name: strings.TrimSpace(name)})
	case words != hideWord && words != showWord:
		r.options.read(words, number)
	}
	return nil
}

// language goes by the text before what the block claims, since not every generator keeps that.
func (r *reader) language(claimed string) string {
	switch {
	case r.options["language"].value != "":
		return r.options["language"].value
	case syntax().litmus.MatchString(string(r.files[0].text())):
		return "litmus"
	case strings.HasPrefix(r.opener, ";"):
		return "llvm"
	case r.opener == "" && fileNames[claimed] != "":
		return claimed
	}
	return "c"
}

func usualActions(fileName string) []string {
	if path.Ext(fileName) == ".litmus" {
		return litmusActions
	}
	return programActions
}

// sourceExtensions is the list in web/src/workspace/data.ts.
var sourceExtensions = strings.Fields(".c .h .i .ll .bc .litmus .cl .cc .cpp .cxx .hh .hpp .f .f77 .f90 .f95")

// addLater adds a file other than the first. Its extension says whether it is for the program to read.
func (s *Snippet) addLater(f *file) {
	extension := strings.ToLower(path.Ext(f.name))
	switch {
	case s.Request.Action == playground.Test:
		s.addSource(f) // A RUN line may compare it with some output, so it gets no blank lines.
	case extension == "" || slices.Contains(sourceExtensions, extension):
		s.addSource(f.inPlace())
	default:
		data := playground.DataFile{Name: playground.Text(f.name), Content: []byte(f.text())}
		s.Request.DataFiles = append(s.Request.DataFiles, data)
	}
}

// setHeadersApart keeps headers from being compiled by themselves, unless there is nothing else to compile.
func (s *Snippet) setHeadersApart() {
	var sources, headers []playground.File
	for _, f := range s.Request.Files {
		if strings.EqualFold(path.Ext(f.Name), ".h") {
			headers = append(headers, f)
		} else {
			sources = append(sources, f)
		}
	}
	if len(sources) > 0 && s.Request.Action != playground.Test {
		s.Request.Files = sources
		s.Request.Headers = headers
	}
}

func (s *Snippet) addSource(f *file) {
	s.Request.Files = append(s.Request.Files, playground.File{Name: f.name, Text: f.text()})
	s.origins[f.name] = f.numbers
}

// Origin returns the number in the block of a place's line, or 0 if the place is not in the block.
func (s *Snippet) Origin(place playground.Place) int {
	numbers := s.origins[place.File]
	if numbers == nil || place.Line <= 0 {
		return 0
	}
	return numbers[min(place.Line, len(numbers))-1]
}

// A file is some lines of a block, from the first that is not blank, with their numbers there.
type file struct {
	name    string
	lines   []string
	numbers []int
}

func (f *file) add(line string, number int) {
	if f.lines != nil || strings.TrimSpace(line) != "" {
		f.lines = append(f.lines, line)
		f.numbers = append(f.numbers, number)
	}
}

// inPlace returns the file with blank lines added, so that each line has the number that it has in the block.
func (f *file) inPlace() *file {
	placed := &file{name: f.name}
	for i, line := range f.lines {
		for len(placed.lines) < f.numbers[i] {
			placed.lines = append(placed.lines, "")
			placed.numbers = append(placed.numbers, len(placed.lines))
		}
		placed.lines[f.numbers[i]-1] = line
	}
	return placed
}

func (f *file) text() playground.Text {
	return playground.Text(strings.TrimRight(strings.Join(f.lines, "\n"), " \t\n") + "\n")
}
