package diag

import (
	"slices"
	"strings"
	"testing"
)

func rangeOf(f *File, text string) Range {
	start := strings.Index(f.Text, text)
	return f.Range(start, start+len(text))
}

func TestRendering(t *testing.T) {
	long := strings.Repeat("x", 200)
	tests := []struct{ name, source, mark, want string }{
		{"plain", "one\ntwo three\n", "three", "a.c:2:5: error: bad\ntwo three\n    ^~~~~\n"},
		{"as Windows saves it", "\ufeffone\r\ntwo three", "three", "a.c:2:5: error: bad\ntwo three\n    ^~~~~\n"},
		{"tabs and UTF-8", "\té = ü;", "ü", "a.c:1:7: error: bad\n\té = ü;\n\t    ^\n"},
		{"range over lines", "ab\ncd", "b\nc", "a.c:1:2: error: bad\nab\n ^\n"},
		{"escape sequence", "\x1b[2J y", "y", "a.c:1:6: error: bad\n\ufffd[2J y\n     ^\n"},
		{"long line", long + "!" + long, "!", "a.c:1:201: error: bad\n..." + long[:120] + "!" + long[:119] + "...\n" +
			strings.Repeat(" ", 123) + "^\n"},
	}
	for _, test := range tests {
		at := rangeOf(NewFile("a.c", test.source), test.mark)
		if got := Errorf(at, "bad").String(); got != test.want {
			t.Errorf("%s: got\n%swant\n%s", test.name, got, test.want)
		}
	}
}

func TestEndOfFileHasAPosition(t *testing.T) {
	for source, want := range map[string]string{"": "f:1:1", "ab": "f:1:3", "ab\n": "f:2:1"} {
		d := Errorf(NewFile("f", source).Range(len(source), len(source)), "cut short")
		if got := d.String(); !strings.HasPrefix(got, want+": error: cut short\n") {
			t.Errorf("%q: got %q, want position %s", source, got, want)
		}
	}
}

func TestListSortsAndShowsNotes(t *testing.T) {
	f := NewFile("f", "a\nb\n")
	list := List{Warningf(rangeOf(f, "b"), "second"), Remarkf(rangeOf(f, "a"), "first").WithNote(Range{}, "why")}
	list.Sort()
	const want = "f:1:1: remark: first\na\n^\nnote: why\nf:2:1: warning: second\nb\n^"
	if got := list.Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if list.Err() != nil {
		t.Error("warnings and remarks count as errors")
	}
}

func TestClosest(t *testing.T) {
	words := []string{"parallel", "private", "for", "load", "lead", "i"}
	for word, want := range map[string]string{
		"paralel": "parallel", "pirvate": "private", "FOR": "for", "lxad": "lead", "barrier": "", "j": "",
	} {
		if got := Closest(word, slices.Values(words)); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}
