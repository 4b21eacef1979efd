package cpp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// reportStray reports a token that is none of C's.
func (p *Preprocessor) reportStray(tok token.Token) {
	p.refuseForeign(tok)
	quote := strings.IndexAny(tok.Text, `"'`)
	curly := strings.IndexAny(tok.Text, "“”‘’")
	switch {
	case tok.Text == "": // It stands for the use of a macro that has been reported.
	case curly >= 0:
		cause := diag.Unexpected(tok.Text[curly:])
		p.log.Errorf(tok.Range, "missing terminating %c character: %s", tok.Text[quote], cause)
	case quote >= 0:
		p.log.Errorf(tok.Range, "missing terminating %c character", tok.Text[quote])
	default:
		p.log.Errorf(tok.Range, "%s", diag.Unexpected(tok.Text))
	}
}

// refuseForeign ends the compilation at a character that is no part of C's alphabet. Where there is one there are
// usually many, and whatever else was wrong on its line is likely its doing.
func (p *Preprocessor) refuseForeign(tok token.Token) {
	first, size := utf8.DecodeRuneInString(tok.Text)
	isForeign := size > 0 && (first >= utf8.RuneSelf || diag.IsStray(first))
	if tok.Kind != token.Stray || !isForeign {
		return
	}
	p.log.List = slices.DeleteFunc(p.log.List, func(d diag.Diagnostic) bool {
		return d.Range.File == tok.Range.File && d.Range.Position().Line == tok.Range.Position().Line
	})
	p.log.Fatalf(tok.Range, "%s", diag.Unexpected(tok.Text))
}

// refuseForeignIn checks the part of a directive's line that the preprocessor itself makes sense of.
func (p *Preprocessor) refuseForeignIn(line []token.Token) {
	switch line[0].Text {
	case "error", "warning", "else", "endif":
		return
	case "define", "pragma":
		line = line[:min(len(line), 2)]
	}
	for _, tok := range line {
		p.refuseForeign(tok)
	}
}

// refuseTrigraphs reports a literal that would have another value if trigraphs were replaced.
// Anywhere else, a trigraph is a syntax error.
func (p *Preprocessor) refuseTrigraphs(tok token.Token) {
	if !p.options.HasTrigraphs || !strings.Contains(tok.Text, "??") {
		return
	}
	for _, last := range `=/'()!<>-` {
		if trigraph := "??" + string(last); strings.Contains(tok.Text, trigraph) {
			const format = "with this -std, '%s' is a trigraph, which is not supported; write '?\\?%c'"
			p.log.Errorf(tok.Range, format, trigraph, last)
		}
	}
}
