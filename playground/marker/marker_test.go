package marker

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"
	"unicode"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/playground"
)

func TestRead(t *testing.T) {
	var cases []struct {
		Block
		Error   string
		Request playground.Request
	}
	if err := json.Unmarshal([]byte(coretest.Read(t, "testdata/snippets.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		s, fault := Read(c.Block)
		if fault != nil {
			coretest.Equal(t, "the error", fault.Error(), c.Error)
		} else if !reflect.DeepEqual(s.Request, c.Request) {
			t.Errorf("%q gives\n%+v, want\n%+v", c.Text, s.Request, c.Request)
		}
	}
}

// TestTable holds the page's copy of the grammar to this package. UPDATE=1 writes it anew.
func TestTable(t *testing.T) {
	table, err := json.MarshalIndent(map[string]any{
		"marker":         markerPattern,
		"option":         optionPattern,
		"litmus":         litmusPattern,
		"stray":          strayPattern(),
		"twins":          twins,
		"hide":           hideWord,
		"show":           showWord,
		"file":           filePrefix,
		"fileNames":      fileNames,
		"programActions": programActions,
		"litmusActions":  litmusActions,
		"attributes":     slices.Sorted(maps.Keys(setters)),
	}, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	coretest.Golden(t, "../../web/src/embed/markers.json", string(table)+"\n")
}

// strayPattern matches what cannot be printed, and the printable characters that are strays all the same.
func strayPattern() string {
	var printable []rune
	for r := range unicode.MaxRune {
		if unicode.IsPrint(r) && diag.IsStray(r) {
			printable = append(printable, r)
		}
	}
	return `[^\P{C}\t]|[^\P{Z} ]|[` + string(printable) + `]`
}
