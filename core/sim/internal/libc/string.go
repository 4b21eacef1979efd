package libc

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// pure is a function that needs nothing of the library.
func pure(f func(t guest.Thread, a guest.Args) uint64) function {
	return func(_ *Library, t guest.Thread, a guest.Args) { t.Return(f(t, a)) }
}

// filling is a function that returns its first argument.
func filling(f func(t guest.Thread, to uint64, a guest.Args)) function {
	return func(_ *Library, t guest.Thread, a guest.Args) {
		f(t, a.Word(0), a)
		t.Return(a.Word(0))
	}
}

var text = table{
	"memcpy": memmove, "memmove": memmove, "memcmp": memcmp, "bcmp": memcmp,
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
	"strcpy":  filling(func(t guest.Thread, to uint64, a guest.Args) { writeString(t, to, str(a, 1)) }),
	"strcat":  filling(func(t guest.Thread, to uint64, a guest.Args) { writeString(t, to+uint64(len(str(a, 0))), str(a, 1)) }),
	"strncat": filling(func(t guest.Thread, to uint64, a guest.Args) {
		writeString(t, to+uint64(len(str(a, 0))), t.Text(a.Word(1), a.Word(2)))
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
		return findAny(t, a.Word(0), string([]byte{byte(a.Word(1))}))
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
		return skip(t, a.Word(0), string([]byte{byte(a.Word(1))}), false)
	}),
	"strspn":  pure(func(t guest.Thread, a guest.Args) uint64 { return skip(t, a.Word(0), str(a, 1), true) - a.Word(0) }),
	"strcspn": pure(func(t guest.Thread, a guest.Args) uint64 { return skip(t, a.Word(0), str(a, 1), false) - a.Word(0) }),

	// The place that strtok keeps is in the program's memory, so that threads race on it.
	"strtok": func(l *Library, t guest.Thread, a guest.Args) {
		t.Return(nextToken(t, a, l.static(t, "strtok", 8, "")))
	},
	"strtok_r": pure(func(t guest.Thread, a guest.Args) uint64 { return nextToken(t, a, a.Word(2)) }),
	"strsep": pure(func(t guest.Thread, a guest.Args) uint64 {
		start := t.Load(a.Word(0), 8)
		if start != 0 {
			t.Store(a.Word(0), 8, cutAt(t, findAny(t, start, str(a, 1))))
		}
		return start
	}),
}

var (
	memmove = filling(func(t guest.Thread, to uint64, a guest.Args) { t.Copy(to, a.Word(1), a.Word(2)) })
	memcmp  = pure(func(t guest.Thread, a guest.Args) uint64 {
		return difference(bytes.Clone(t.Read(a.Word(0), a.Word(2))), t.Read(a.Word(1), a.Word(2)), same)
	})
)

// writeString stores text with a zero after it, and returns the address of the zero.
func writeString(t guest.Thread, address uint64, text string) uint64 {
	t.Write(address, []byte(text+"\x00"))
	return address + uint64(len(text))
}

func duplicate(t guest.Thread, text string) uint64 {
	address := t.Allocate(memory.Heap, uint64(len(text))+1, false)
	writeString(t, address, text)
	return address
}

func same(c byte) byte { return c }

func lowered(text string) []byte {
	letters := []byte(text)
	for i, c := range letters {
		letters[i] = lower(c)
	}
	return letters
}

func compare(bounded bool, fold func(byte) byte) function {
	return pure(func(t guest.Thread, a guest.Args) uint64 {
		limit := uint64(unlimited)
		if bounded {
			limit = a.Word(2)
		}
		return difference([]byte(t.Text(a.Word(0), limit)+"\x00"), []byte(t.Text(a.Word(1), limit)+"\x00"), fold)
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
	for ; limit > 0; address, limit = address+1, limit-1 {
		if t.Charge(1); wanted(byte(t.Load(address, 1))) {
			return address
		}
	}
	return 0
}

// skip passes over the bytes of a string that are in a set, or that are not.
func skip(t guest.Thread, address uint64, set string, members bool) uint64 {
	return find(t, address, unlimited, func(c byte) bool { return c == 0 || strings.IndexByte(set, c) >= 0 != members })
}

func findAny(t guest.Thread, address uint64, set string) uint64 {
	if found := skip(t, address, set, false); strings.IndexByte(set, byte(t.Load(found, 1))) >= 0 {
		return found
	}
	return 0
}

// cutAt ends a string at a delimiter, which may be null, and returns what follows.
func cutAt(t guest.Thread, delimiter uint64) uint64 {
	if delimiter == 0 {
		return 0
	}
	t.Store(delimiter, 1, 0)
	return delimiter + 1
}

func nextToken(t guest.Thread, a guest.Args, kept uint64) uint64 {
	start := a.Word(0)
	if start == 0 {
		start = t.Load(kept, 8)
	}
	start = skip(t, start, str(a, 1), true)
	end := skip(t, start, str(a, 1), false)
	t.Store(kept, 8, cmp.Or(cutAt(t, findAny(t, end, str(a, 1))), end))
	if end == start {
		return 0
	}
	return start
}
