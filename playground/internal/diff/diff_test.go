package diff

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func letters(text string) []string { return strings.Split(text, "") }

func TestLines(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{"", "", ""},
		{"abc", "abc", "   "},
		{"", "ab", "++"},
		{"abc", "axc", " -+ "},
		{"abcd", "bcda", "-   +"},
		{"1a}2b}", "1x}2y}", " -+  -+ "},
	} {
		if got := string(Lines(letters(test.before), letters(test.after))); got != test.want {
			t.Errorf("%q to %q: got %q, want %q", test.before, test.after, got, test.want)
		}
	}
}

func TestMarksTurnOneTextIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		bytes := make([]byte, random.IntN(30))
		for i := range bytes {
			bytes[i] = byte('a' + random.IntN(20))
		}
		return string(bytes)
	}
	for range 2000 {
		before, after := text(), text()
		i, j := 0, 0
		for _, mark := range Lines(letters(before), letters(after)) {
			if mark == Kept && before[i] != after[j] {
				t.Fatalf("%q to %q keeps %c as %c", before, after, before[i], after[j])
			}
			if mark != Added {
				i++
			}
			if mark != Removed {
				j++
			}
		}
		if i != len(before) || j != len(after) {
			t.Fatalf("%q to %q covers %d and %d lines", before, after, i, j)
		}
	}
}
