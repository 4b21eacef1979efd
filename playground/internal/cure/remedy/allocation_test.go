package remedy

import "testing"

func TestCountIn(t *testing.T) {
	for size, want := range map[string]string{
		"n * sizeof(int)": "n", "sizeof *p * (n + 1)": "(n + 1)", "s->n * sizeof p[0]": "s->n",
		"n * sizeof(int) * 2": "n * 2", "n * sizeof(int) + sizeof(int)": "", "n + 1 * sizeof(int)": "",
		"sizeof(int) * n + 8": "", "n * (k * sizeof(int))": "", "sizeof(int)": "", "n * 4": "",
	} {
		if got := countIn(size); got != want {
			t.Errorf("%s has %q elements, want %q", size, got, want)
		}
	}
}
