package playground

import (
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A Remark is a remark of the linker or a pass, placed in a listing.
type Remark struct {
	Diagnostic
	// Row is the line of the listing that it is about, or 0 if that is gone.
	Row int `json:"row"`
}

func isRemark(d Diagnostic) bool { return d.Severity == diag.Remark }

// A remarkPlacer sorts remarks into a listing. Those about a whole function are
// many, so they are only counted, unless the function is the chosen one.
type remarkPlacer struct {
	*Listing
	chosen    string
	functions map[string]*Function
	// places has the source of each row. rows is its inverse, and under column 0
	// has the first row from each line of source.
	places []diag.Position
	rows   map[diag.Position]int
}

// index is put off until there is a remark, since most listings have none.
func (p *remarkPlacer) index() {
	p.functions = map[string]*Function{}
	p.rows = map[diag.Position]int{}
	for i := range p.Functions {
		p.functions[p.Functions[i].Name] = &p.Functions[i]
	}
	for row := len(p.places); row > 0; row-- {
		if at := p.places[row-1]; at.Line > 0 {
			p.rows[at] = row
			p.rows[wholeLine(at)] = row
		}
	}
}

func wholeLine(at diag.Position) diag.Position { return diag.Position{File: at.File, Line: at.Line} }

// place adds the remarks among some diagnostics. Those of the stage shown settle
// for their line of source, if nothing is left from their very place.
func (p *remarkPlacer) place(diagnostics []Diagnostic, ofThisStage bool) {
	for _, remark := range diagnostics {
		if !isRemark(remark) {
			continue
		}
		if p.rows == nil {
			p.index()
		}
		at := diag.Position{File: remark.File, Line: remark.Line, Column: remark.Column}
		if function := p.subjectOf(remark.Message, at); function != nil {
			function.Remarks++
			if function.Name == p.chosen {
				p.Explanations = append(p.Explanations, remark)
			}
			continue
		}
		row := p.rows[at]
		if row == 0 && ofThisStage {
			row = p.rows[wholeLine(at)]
		}
		p.Remarks = append(p.Remarks, Remark{Diagnostic: remark, Row: row})
	}
}

// subjectOf returns the first function that a message names, if the message is
// placed in that function's heading, which may go on over lines without code.
func (p *remarkPlacer) subjectOf(message string, at diag.Position) *Function {
	hasCode := p.rows[wholeLine(at)] != 0
	for word := range strings.FieldsSeq(message) {
		function := p.functionNamed(word)
		if function == nil {
			continue
		}
		heading := p.places[function.First-1]
		isInHeading := heading.Line == at.Line || heading.Line < at.Line && !hasCode
		if heading.File == at.File && isInHeading {
			return function
		}
	}
	return nil
}

// functionNamed returns the function that a word such as "@f," or "@f's" names, or nil.
func (p *remarkPlacer) functionNamed(word string) *Function {
	word = strings.TrimRight(word, ":,;")
	word = strings.TrimSuffix(word, "'s")
	name, isGlobal := strings.CutPrefix(word, "@")
	if !isGlobal {
		return nil
	}
	return p.functions[strings.Trim(name, `"`)]
}
