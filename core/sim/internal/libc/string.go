package libc

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// filling is a function that returns its first argument.
func filling(f func(t guest.Thread, to uint64, a guest.Args)) function {
	return func(_ *Library, t guest.Thread, a guest.Args) {
		f(t, a.Word(0), a)
		t.Return(a.Word(0))
	}
}

// text has string.h and strings.h.
var text = table{
	"memcpy": filling(memcpy), "memmove": memmove, "memcmp": memcmp, "bcmp": memcmp,
	"memset": filling(func(t guest.Thread, to uint64, a guest.Args) { t.Fill(to, a.Word(2), byte(a.Word(1))) }),
	"bzero":  filling(func(t guest.Thread, to uint64, a guest.Args) { t.Fill(to, a.Word(1), 0) }),
	"bcopy":  filling(func(t guest.Thread, from uint64, a guest.Args) { t.Copy(a.Word(1), from, a.Word(2)) }),
	"memchr": pure(func(t guest.Thread, a guest.Args) uint64 {
		return find(t, a.Word(0), a.Word(2), func(c byte) bool { return c == byte(a.Word(1)) })
	}),

	"explicit_bzero": filling(func(t guest.Thread, to uint64, a guest.Args) { t.Fill(to, a.Word(1), 0) }),
	"mempcpy": pure(func(t guest.Thread, a guest.Args) uint64 {
		t.Copy(a.Word(0), a.Word(1), a.Word(2))
		return a.Word(0) + a.Word(2)
	}),
	"memrchr": pure(func(t guest.Thread, a guest.Args) uint64 {
		return offset(a.Word(0), bytes.LastIndexByte(t.Read(a.Word(0), a.Word(2)), byte(a.Word(1))))
	}),
	"memmem": pure(func(t guest.Thread, a guest.Args) uint64 {
		wanted := bytes.Clone(t.Read(a.Word(2), a.Word(3)))
		return offset(a.Word(0), bytes.Index(t.Read(a.Word(0), a.Word(1)), wanted))
	}),

	"strlen":  pure(func(_ guest.Thread, a guest.Args) uint64 { return uint64(len(str(a, 0))) }),
	"strnlen": pure(func(t guest.Thread, a guest.Args) uint64 { return uint64(len(t.Text(a.Word(0), a.Word(1)))) }),
	"strdup":  pure(func(t guest.Thread, a guest.Args) uint64 { return duplicate(t, str(a, 0)) }),
	"strndup": pure(func(t guest.Thread, a guest.Args) uint64 { return duplicate(t, t.Text(a.Word(0), a.Word(1))) }),
	"stpcpy":  pure(func(t guest.Thread, a guest.Args) uint64 { return writeString(t, a.Word(0), str(a, 1)) }),
	"strcpy":  filling(strcpy),
	"strcat": filling(func(t guest.Thread, to uint64, a guest.Args) {
		end := to + uint64(len(str(a, 0)))
		writeString(t, end, str(a, 1))
	}),
	"strncat": filling(func(t guest.Thread, to uint64, a guest.Args) {
		end := to + uint64(len(str(a, 0)))
		writeString(t, end, t.Text(a.Word(1), a.Word(2)))
	}),
	"strncpy": filling(func(t guest.Thread, to uint64, a guest.Args) {
		from := t.Text(a.Word(1), a.Word(2))
		t.Fill(to, a.Word(2), 0)
		t.Write(to, []byte(from))
	}),
	"strxfrm": func(_ *Library, t guest.Thread, a guest.Args) { putString(t, a.Word(0), a.Word(2), []byte(str(a, 1))) },

	"strcmp": compare(false, same), "strncmp": compare(true, same), "strcoll": compare(false, same),
	"strcasecmp": compare(false, lower), "strncasecmp": compare(true, lower),

	"strchr": pure(func(t guest.Thread, a guest.Args) uint64 {
		return findAny(t, a.Word(0), oneByte(a.Word(1)))
	}),
	"strrchr": pure(func(_ guest.Thread, a guest.Args) uint64 {
		return offset(a.Word(0), strings.LastIndexByte(str(a, 0)+"\x00", byte(a.Word(1))))
	}),
	"strpbrk": pure(func(t guest.Thread, a guest.Args) uint64 { return findAny(t, a.Word(0), str(a, 1)) }),
	"strstr": pure(func(_ guest.Thread, a guest.Args) uint64 {
		return offset(a.Word(0), strings.Index(str(a, 0), str(a, 1)))
	}),
	"strcasestr": pure(func(_ guest.Thread, a guest.Args) uint64 {
		return offset(a.Word(0), bytes.Index(lowered(str(a, 0)), lowered(str(a, 1))))
	}),
	"strchrnul": pure(func(t guest.Thread, a guest.Args) uint64 {
		return skipUntil(t, a.Word(0), oneByte(a.Word(1)))
	}),
	"strspn": pure(func(t guest.Thread, a guest.Args) uint64 {
		return skipWhile(t, a.Word(0), str(a, 1)) - a.Word(0)
	}),
	"strcspn": pure(func(t guest.Thread, a guest.Args) uint64 {
		return skipUntil(t, a.Word(0), str(a, 1)) - a.Word(0)
	}),

	// The place that strtok keeps is in the program's memory, so that threads race on it.
	"strtok": func(l *Library, t guest.Thread, a guest.Args) {
		t.Return(nextToken(t, a, l.static(t, "strtok", 8, "")))
	},
	"strtok_r": pure(func(t guest.Thread, a guest.Args) uint64 { return nextToken(t, a, a.Word(2)) }),
	"strsep": pure(func(t guest.Thread, a guest.Args) uint64 {
		start := t.Load(a.Word(0), 8)
		if start != 0 {
			rest := cutAt(t, findAny(t, start, str(a, 1)))
			t.Store(a.Word(0), 8, rest)
		}
		return start
	}),
}

var (
	memmove = filling(func(t guest.Thread, to uint64, a guest.Args) { t.Copy(to, a.Word(1), a.Word(2)) })
	memcmp  = pure(func(t guest.Thread, a guest.Args) uint64 {
		// The second Read may spoil the view of the first.
		x := bytes.Clone(t.Read(a.Word(0), a.Word(2)))
		y := t.Read(a.Word(1), a.Word(2))
		return difference(x, y, same)
	})
)

func memcpy(t guest.Thread, to uint64, a guest.Args) {
	t.Copy(to, a.Word(1), a.Word(2))
	guest.CheckOverlap(t, "memcpy", to, a.Word(1), a.Word(2))
}

func strcpy(t guest.Thread, to uint64, a guest.Args) {
	end := writeString(t, to, str(a, 1))
	guest.CheckOverlap(t, "strcpy", to, a.Word(1), end+1-to)
}

// writeString stores text with a zero after it, and returns the address of the zero.
func writeString(t guest.Thread, address uint64, text string) uint64 {
	t.Write(address, []byte(text+"\x00"))
	return address + uint64(len(text))
}

// duplicate returns a copy of some text on the program's heap.
func duplicate(t guest.Thread, text string) uint64 {
	address := t.Allocate(memory.Heap, uint64(len(text))+1, false)
	writeString(t, address, text)
	return address
}

// oneByte returns the char that an int argument stands for.
func oneByte(word uint64) string { return string([]byte{byte(word)}) }

func same(c byte) byte { return c }

func lowered(text string) []byte {
	letters := []byte(text)
	for i, c := range letters {
		letters[i] = lower(c)
	}
	return letters
}

// compare makes strcmp, or if it is bounded strncmp. Each byte goes through fold first.
func compare(bounded bool, fold func(byte) byte) function {
	return pure(func(t guest.Thread, a guest.Args) uint64 {
		limit := uint64(unlimited)
		if bounded {
			limit = a.Word(2)
		}
		x := t.Text(a.Word(0), limit) + "\x00"
		y := t.Text(a.Word(1), limit) + "\x00"
		return difference([]byte(x), []byte(y), fold)
	})
}

// difference is that of the first bytes that differ, as glibc returns it.
func difference(x, y []byte, fold func(byte) byte) uint64 {
	for i := range min(len(x), len(y)) {
		if d := uint64(fold(x[i])) - uint64(fold(y[i])); d != 0 {
			return d
		}
	}
	return 0
}

// offset turns the result of a search into a pointer.
func offset(address uint64, index int) uint64 {
	if index < 0 {
		return 0
	}
	return address + uint64(index)
}

// find reads no further than the first byte that is wanted, and returns its address or null.
func find(t guest.Thread, address, limit uint64, wanted func(byte) bool) uint64 {
	for i := range limit {
		t.Charge(1)
		if wanted(byte(t.Load(address+i, 1))) {
			return address + i
		}
	}
	return 0
}

// skip passes over the bytes of a string that are in a set, or that are not.
func hasByte(set string, c byte) bool { return strings.IndexByte(set, c) >= 0 }

// skipWhile returns the address of the first byte of a string that is not in a set, which may be its zero.
func skipWhile(t guest.Thread, address uint64, set string) uint64 {
	return find(t, address, unlimited, func(c byte) bool { return c == 0 || !hasByte(set, c) })
}

// skipUntil returns the address of the first byte of a string that is in a set, or else of its zero.
func skipUntil(t guest.Thread, address uint64, set string) uint64 {
	return find(t, address, unlimited, func(c byte) bool { return c == 0 || hasByte(set, c) })
}

// findAny is skipUntil, but returns null if no byte is in the set.
func findAny(t guest.Thread, address uint64, set string) uint64 {
	found := skipUntil(t, address, set)
	if !hasByte(set, byte(t.Load(found, 1))) {
		return 0
	}
	return found
}

// cutAt ends a string at a delimiter, which may be null, and returns what follows.
func cutAt(t guest.Thread, delimiter uint64) uint64 {
	if delimiter == 0 {
		return 0
	}
	t.Store(delimiter, 1, 0)
	return delimiter + 1
}

// nextToken is strtok(string, delimiters). The pointer at the address kept says where a null string goes on.
func nextToken(t guest.Thread, a guest.Args, kept uint64) uint64 {
	start := a.Word(0)
	if start == 0 {
		start = t.Load(kept, 8)
	}
	start = skipWhile(t, start, str(a, 1))
	end := skipUntil(t, start, str(a, 1))
	rest := cutAt(t, findAny(t, end, str(a, 1)))
	t.Store(kept, 8, cmp.Or(rest, end))
	if end == start {
		return 0
	}
	return start
}
