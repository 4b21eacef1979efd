package snippet

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/runner/internal/document"
)

func TestRead(t *testing.T) {
	var cases []struct {
		Text, Error string
		Request     playground.Request
	}
	if err := json.Unmarshal([]byte(coretest.Read(t, "testdata/snippets.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		s, fault := Read(document.Block{Lines: strings.Split(c.Text, "\n"), First: 1})
		if fault != nil {
			coretest.Equal(t, "the error", fault.Error(), c.Error)
		} else if !reflect.DeepEqual(s.Request, c.Request) {
			t.Errorf("%q gives\n%+v, want\n%+v", c.Text, s.Request, c.Request)
		}
	}
}

func TestMeets(t *testing.T) {
	transcript := Transcript{Text: []string{"one", "sum = 12", "three"}, Notes: []string{"[data-race] sum++;"}}
	for expected, want := range map[string]bool{
		"one|sum = 12|three|[data-race] sum++;": true,
		"one|sum = ...|three|[data-race]":       true,
		"...|three|[data-race]":                 true,
		"...":                                   false,
		"one|three|[data-race]":                 false,
		"...|[deadlock]":                        false,
	} {
		if transcript.Meets(strings.Split(expected, "|")) != want {
			t.Errorf("meets %q is not %v", expected, want)
		}
	}
}
