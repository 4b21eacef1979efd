package libc

import (
	"slices"
	"unicode"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// wideSize is that of a wchar_t.
const wideSize = 4

var wide = table{
	"wcslen": pure(func(t guest.Thread, a guest.Args) uint64 { return uint64(len(readWide(t, a.Word(0)))) }),
	"wcscmp": pure(func(t guest.Thread, a guest.Args) uint64 {
		return uint64(slices.Compare(readWide(t, a.Word(0)), readWide(t, a.Word(1))))
	}),
	"wcscpy": filling(func(t guest.Thread, to uint64, a guest.Args) { writeWide(t, to, readWide(t, a.Word(1))) }),
	"wcscat": filling(func(t guest.Thread, to uint64, a guest.Args) {
		writeWide(t, to+wideSize*uint64(len(readWide(t, to))), readWide(t, a.Word(1)))
	}),
	"wcschr": func(_ *Library, t guest.Thread, a guest.Args) {
		if index := slices.Index(append(readWide(t, a.Word(0)), 0), rune(a.Int(1))); index >= 0 {
			t.Return(a.Word(0) + wideSize*uint64(index))
		}
	},
	"putwchar": func(l *Library, t guest.Thread, a guest.Args) {
		l.standard[stdout].put(t, narrow(string(rune(a.Int(0)))), a.Word(0))
	},
	"wprintf": func(l *Library, t guest.Thread, a guest.Args) {
		text := narrow(l.formatted(t, string(readWide(t, a.Word(0))), a.From(1)))
		l.standard[stdout].put(t, text, uint64(len(text)))
	},
	"swprintf": func(l *Library, t guest.Thread, a guest.Args) {
		text := []rune(l.formatted(t, string(readWide(t, a.Word(2))), a.From(3)))
		length, room := uint64(len(text)), a.Word(1)
		if room > 0 {
			writeWide(t, a.Word(0), text[:min(length, room-1)])
		}
		t.Return(length)
		if length >= room {
			t.Return(failure)
		}
	},
}

// narrow returns text as the "C" locale prints it, with a question mark for each character that is not ASCII.
func narrow(text string) (bytes []byte) {
	for _, c := range text {
		if c > unicode.MaxASCII {
			c = '?'
		}
		bytes = append(bytes, byte(c))
	}
	return bytes
}

func readWide(t guest.Thread, address uint64) (text []rune) {
	for ; t.Load(address, wideSize) != 0; address += wideSize {
		text = append(text, rune(t.Load(address, wideSize)))
	}
	t.Charge(int64(len(text)))
	return text
}

// writeWide stores text with a zero after it.
func writeWide(t guest.Thread, address uint64, text []rune) {
	for i, c := range slices.Concat(text, []rune{0}) {
		t.Store(address+wideSize*uint64(i), wideSize, uint64(c))
	}
}
