package cfront

import (
	"testing"

	"github.com/heddle-ir/heddle/core/diag"
)

func TestOutlineTellsUpdatesFromOtherUses(t *testing.T) {
	for statement, want := range map[string]string{
		"x += a[i];": "+", "x--;": "+", "x = a[i] + x;": "+", "x = x - i + 2;": "+", "x = x * i;": "*",
		"x = x && i;": "&&", "x = i > x ? i : x;": "max", "x = x < i ? x : i;": "min",
		"if (i && x >= a[i]) x = a[i];": "min", "if ((short)i > x) x = (short)i;": "max",
		// None of these can be a reduction.
		"x = i - x;": "", "x = x * 2 + i;": "", "x += 0.5;": "", "x /= 2;": "", "i = x++;": "",
		"if (a[i] > x) x = i;": "", "if (a[i++] > x) x = a[i++];": "", "if (i > x) x = i; else i++;": "",
		"if (i * 2L > x) x = i * 2L;": "", "x = i + 1u < x ? i + 1u : x;": "",
	} {
		unit := Outline(diag.NewFile("a.c", "int x, i, a[9];\nvoid f(void) { "+statement+" }"), Options{})
		seen := 0
		for _, use := range unit.Functions[0].Body.AllUses() {
			if use.Variable.Name != "x" {
				continue
			}
			seen++
			if use.Operator != want {
				t.Errorf("%s has a use of x with the operator %q, want %q", statement, use.Operator, want)
			}
		}
		if seen == 0 {
			t.Errorf("%s has no use of x", statement)
		}
	}
}

func TestOutlineKnowsEuclidByWhatItDoes(t *testing.T) {
	for body, want := range map[string]string{
		"return b ? f(b, a % b) : a;":                                 "gcd",
		"if (a == 0) return b; return f(b % a, a);":                   "gcd",
		"while (b != 0) { int t = b; b = a % b; a = t; } return a;":   "gcd",
		"int t; while (b) { a %= b; t = a; a = b; b = t; } return a;": "gcd",
		"return b ? f(b, a % b) : b;":                                 "",
		"return b ? f(a, a % b) : a;":                                 "",
		"return b > 1 ? f(b, a % b) : a;":                             "",
		"while (b) { a = b; b = a % b; } return a;":                   "",
		"while (b) { char t = b; b = a % b; a = t; } return a;":       "",
		"while (b) { int t = b; b = a % b; a = t; x++; } return a;":   "",
		"while (!b) { int t = b; b = a % b; a = t; } return a;":       "",
	} {
		text := "int x, i;\nint f(int a, int b) { " + body + " }\nvoid g(void) { x = f(x, i); }"
		unit := Outline(diag.NewFile("a.c", text), Options{})
		if got := unit.Functions[1].Body.AllUses()[0].Term; got != want {
			t.Errorf("with %s, the argument is a term of %q, want %q", body, got, want)
		}
	}
}
