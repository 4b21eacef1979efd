package libc

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// This getopt is POSIX's: it stops at the first argument that is no option.
var options = table{"getopt": (*Library).getopt}

func (l *Library) getopt(t guest.Thread, a guest.Args) {
	variable := func(name string) uint64 { return l.static(t, name, 8, string(variables[name])) }
	index := max(t.Load(variable("optind"), 4), 1)
	defer func() { t.Store(variable("optind"), 4, index) }()
	argument := func(i uint64) uint64 { return t.Load(a.Word(1)+8*i, 8) }
	if t.Return(failure); int(index) >= a.Int(0) {
		return
	}
	start := argument(index)
	word := t.Text(start, unlimited)
	if word == "--" {
		index++
	}
	if len(word) < 2 || word[0] != '-' || word == "--" {
		return
	}
	at := min(l.optionOffset+1, len(word)-1)
	letter, known := word[at], str(a, 2)
	_, after, isKnown := strings.Cut(known, string(letter))
	takesValue, isLast := isKnown && strings.HasPrefix(after, ":"), at == len(word)-1
	if l.optionOffset = at; isLast || takesValue {
		l.optionOffset, index = 0, index+1
	}
	t.Return(uint64(letter))
	problem := ""
	switch {
	case !isKnown || letter == ':':
		problem = "invalid option"
	case takesValue && !isLast:
		t.Store(variable("optarg"), 8, start+uint64(at)+1)
	case !takesValue || strings.HasPrefix(after, "::"):
		t.Store(variable("optarg"), 8, 0)
	case int(index) < a.Int(0):
		t.Store(variable("optarg"), 8, argument(index))
		index++
	default:
		problem = "option requires an argument"
	}
	if problem == "" {
		return
	}
	t.Store(variable("optopt"), 4, uint64(letter))
	isQuiet := strings.HasPrefix(known, ":")
	if t.Return('?'); isQuiet && takesValue {
		t.Return(':')
	} else if !isQuiet && t.Load(variable("opterr"), 4) != 0 {
		l.standard[2].put(t, fmt.Appendf(nil, "%s: %s -- '%c'\n", t.Text(argument(0), unlimited), problem, letter), '?')
	}
}
