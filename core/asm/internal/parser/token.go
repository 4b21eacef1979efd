package parser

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

// A token is one word, name, number, string or mark, with its place in the file as offsets in bytes.
type token struct {
	// text has no sigil, quotes, escapes or final colon.
	text       string
	start, end int32
	kind       tokenKind
	// numbered marks a name that is a number, such as %7 but not %"7".
	numbered    bool
	firstOnLine bool
}

func (t *token) set(kind tokenKind, text string) {
	t.kind = kind
	t.text = text
}

// is reports whether t is this word or punctuation.
func (t *token) is(text string) bool {
	// Most tests fail, and the first byte tells so without a call. It also tells if both are one byte long.
	return (t.kind == word || t.kind == punctuation) && t.text[0] == text[0] &&
		(len(t.text)+len(text) == 2 || t.text == text)
}

// key tells names apart within one namespace: %007 is %7, and %"7" is not.
func (t *token) key() string {
	if t.numbered {
		digits := t.text
		for len(digits) > 1 && digits[0] == '0' {
			digits = digits[1:]
		}
		return digits
	}
	// A name that could pass for a number gets a quote before it, and so does one that could pass for that.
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
