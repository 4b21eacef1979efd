// Package token defines the tokens of C. One set of kinds serves the preprocessor, the parser and the syntax tree.
package token

import "github.com/heddle-ir/heddle/core/diag"

// A Token is a word, a literal or a punctuator.
type Token struct {
	Kind  Kind
	Flags Flags
	// Text is the spelling, without line splices.
	Text string
	// Range is where the user wrote the token. For one that comes from the
	// body of a macro, it is the use of the macro.
	Range diag.Range
}

// Flags say what surrounds a token.
type Flags uint8

// The flags.
const (
	// StartsLine marks the first token of a line.
	StartsLine Flags = 1 << iota
	// FollowsSpace marks a token after white space or a comment.
	FollowsSpace
	// Painted marks the name of a macro that must not be expanded again.
	Painted
)

// Has reports whether t has any of some flags.
func (t Token) Has(flags Flags) bool { return t.Flags&flags != 0 }

// IsWord reports whether t is an identifier or a keyword.
func (t Token) IsWord() bool { return t.Kind == Ident || t.Kind.IsKeyword() }

// Span returns the smallest range that holds two others, or the first if they
// are in different files. Macros may reorder tokens, so either may come first.
func Span(a, b diag.Range) diag.Range {
	if a.File == b.File {
		a.Start = min(a.Start, b.Start)
		a.End = max(a.End, b.End)
	}
	return a.Or(b)
}

// After returns the empty range at the end of r, where something is missing.
func After(r diag.Range) diag.Range {
	r.Start = r.End
	return r
}
