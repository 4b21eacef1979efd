package playground

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/ir"
)

// A LineSpan is a run of a listing's lines, with both ends included.
type LineSpan struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// A Function is a definition in a listing, from "define" to its closing brace.
type Function struct {
	Name string `json:"name"`
	LineSpan
	// Remarks counts the remarks on the function as a whole.
	Remarks int `json:"remarks,omitempty"`
	// Blocks is the control-flow graph, starting with the entry.
	Blocks []Block `json:"blocks"`
}

// A Block is a basic block in a listing, from its label to its terminator.
type Block struct {
	LineSpan
	// Successors are indices into the function's blocks, in the terminator's order.
	Successors []int `json:"successors"`
}

// outline finds the definitions in a listing. The printer puts an empty line
// between two blocks, and nowhere else in a function.
func outline(listing asm.Listing) []Function {
	functions := []Function{}
	var first int      // the line of the open function's "define"
	var ends []int     // the line after each of its blocks so far
	var f *ir.Function // the open function
	line := 0
	for text := range strings.SplitSeq(listing.Text, "\n") {
		line++
		switch {
		case f == nil && strings.HasPrefix(text, "define "):
			f = listing.Lines[line-1].Func
			first = line
			ends = nil
		case f != nil && text == "":
			ends = append(ends, line)
		case f != nil && text == "}":
			functions = append(functions, newFunction(f, first, append(ends, line)))
			f = nil
		}
	}
	return functions
}

// newFunction returns the outline of a function whose "define" is on the line first.
// ends has the line after each of its blocks.
func newFunction(f *ir.Function, first int, ends []int) Function {
	indices := make(map[*ir.Block]int, len(f.Blocks))
	for i, block := range f.Blocks {
		indices[block] = i
	}
	function := Function{Name: readable(f.Name()), LineSpan: LineSpan{First: first, Last: ends[len(ends)-1]}}
	for i, block := range f.Blocks {
		successors := convert(slices.Collect(block.Successors()), func(to *ir.Block) int { return indices[to] })
		lines := LineSpan{First: first + 1, Last: ends[i] - 1}
		function.Blocks = append(function.Blocks, Block{LineSpan: lines, Successors: successors})
		first = ends[i]
	}
	return function
}
