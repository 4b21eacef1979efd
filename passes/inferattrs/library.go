package inferattrs

import (
	_ "embed"
	"iter"
	"strings"
)

//go:embed library.txt
var library string

var precisions = []struct{ suffix, real string }{{"", "double"}, {"f", "float"}, {"l", "x86_fp80"}}

// declarations yields the name of each function that the table knows, and its declaration in IR.
func declarations() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		var attrs string
		for line := range strings.SplitSeq(library, "\n") {
			if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
				attrs = strings.TrimSuffix(heading, "]")
			} else if line != "" && line[0] != '#' && !declare(line, attrs, yield) {
				return
			}
		}
	}
}

func declare(line, attrs string, yield func(name, declaration string) bool) bool {
	opening, closing := strings.IndexByte(line, '('), strings.LastIndexByte(line, ')')+1
	params, result, variants := line[opening:closing], line[closing:], precisions
	if !strings.Contains(line[opening:], "real") {
		variants = precisions[:1]
	}
	for _, variant := range variants {
		params, result := strings.ReplaceAll(params, "real", variant.real), strings.ReplaceAll(result, "real", variant.real)
		for stem := range strings.FieldsSeq(line[:opening]) {
			if name := stem + variant.suffix; !yield(name, "declare"+result+" @"+name+params+" "+attrs+"\n") {
				return false
			}
		}
	}
	return true
}
