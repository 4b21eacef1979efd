package snippet

import (
	"strings"
	"testing"
)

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
