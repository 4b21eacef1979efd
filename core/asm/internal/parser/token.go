package parser

import "strings"

type tokenKind uint8

const (
	endOfFile    tokenKind = iota
	invalid                // text says what is wrong
	punctuation            // = , * ( ) [ ] { } < > | ! : ...
	word                   // a keyword or a type
	label                  // name:
	localName              // %name
	globalName             // @name
	comdatName             // $name
	metadataName           // !name or !7
	groupName              // #7 or #dbg_value
	summaryName            // ^7
	integer
	float
	quoted
)

type token struct {
	// text has no sigil, quotes, escapes or final colon.
	text       string
	start, end int32
	kind       tokenKind
	// numbered marks a name that is a number, such as %7 but not %"7".
	numbered    bool
	firstOnLine bool
}

// key tells names apart within one namespace.
func (t *token) key() string {
	if t.numbered {
		if t.text[0] == '0' {
			return strings.TrimLeft(t.text[:len(t.text)-1], "0") + t.text[len(t.text)-1:]
		}
		return t.text
	}
	if t.text != "" && t.text[0] <= '9' {
		return `"` + t.text
	}
	return t.text
}

// name is what the IR calls the value, which is nothing if it is numbered.
func (t *token) name() string {
	if t.numbered {
		return ""
	}
	return t.text
}
