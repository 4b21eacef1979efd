package ir

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// defaultLayout is what LLVM assumes of all that a layout's string leaves out.
func defaultLayout() *Layout {
	return &Layout{
		ints:      map[uint64]alignment{1: {1, 1}, 8: {1, 1}, 16: {2, 2}, 32: {4, 4}, 64: {4, 8}},
		floats:    map[uint64]alignment{16: {2, 2}, 32: {4, 4}, 64: {8, 8}, 128: {16, 16}},
		vectors:   map[uint64]alignment{64: {8, 8}, 128: {16, 16}},
		pointers:  map[int]pointerLayout{0: {alignment: alignment{abi: 8, preferred: 8}, bits: 64, indexBits: 64}},
		aggregate: alignment{abi: 1, preferred: 8},
		structs:   map[*Type]*structLayout{},
	}
}

// ParseLayout reads the string of "target datalayout", such as "e-p:32:32-i64:64".
func ParseLayout(text string) (*Layout, error) {
	l := defaultLayout()
	l.text = text
	if text == "" {
		return l, nil
	}
	for spec := range strings.SplitSeq(text, "-") {
		if err := l.apply(spec); err != nil {
			return nil, fmt.Errorf("bad data layout entry %q: %w", spec, err)
		}
	}
	return l, nil
}

// apply reads one entry. Its numbers are in bits.
//
//	entry = "e" | "E"                                      little or big endian
//	      | ("i" | "f" | "v") width ":" alignment          integers, floats or vectors of a width
//	      | "a" ":" alignment                              aggregates
//	      | "p" [space] ":" width ":" alignment [":" index width]
//	      | ("P" | "A" | "G") space                        where functions, allocas or variables are
//	alignment = abi [":" preferred]
func (l *Layout) apply(spec string) error {
	if spec == "" {
		return errors.New("it is empty")
	}
	r := &specReader{fields: strings.Split(spec[1:], ":")}
	switch spec[0] {
	case 'e', 'E':
		l.BigEndian = spec[0] == 'E'
		r.oneOf("")
	case 'i':
		width := r.width()
		l.ints[width] = r.alignment()
		r.require(l.ints[8].abi == 1, "i8 must be aligned to 8 bits")
	case 'f':
		width := r.width()
		l.floats[width] = r.alignment()
	case 'v':
		width := r.width()
		l.vectors[width] = r.alignment()
	case 'a':
		r.oneOf("", "0")
		r.allowZero = true
		l.aggregate = r.alignment()
	case 'p':
		l.applyPointer(r)
	case 'P':
		l.ProgramAddrSpace = int(r.number())
	case 'A':
		l.AllocaAddrSpace = int(r.number())
	case 'G':
		l.GlobalAddrSpace = int(r.number())
	default:
		r.checkUnused(spec)
	}
	r.require(len(r.fields) == 0, "it has too many fields")
	return r.err
}

func (l *Layout) applyPointer(r *specReader) {
	// These letters mark pointers that are unstable or have external state, which changes no size.
	r.fields[0] = strings.TrimLeft(r.fields[0], "ue")
	addrSpace := 0
	if r.fields[0] == "" {
		r.next()
	} else {
		addrSpace = int(r.number())
	}
	var p pointerLayout
	p.bits = int(r.width())
	p.alignment = r.alignment()
	p.indexBits = p.bits
	if len(r.fields) > 0 {
		p.indexBits = int(r.width())
	}
	r.require(p.indexBits <= p.bits, "an index cannot be wider than its pointer")
	l.pointers[addrSpace] = p
}

// A specReader reads the fields of one entry, and keeps the first error.
type specReader struct {
	fields    []string
	allowZero bool // as an alignment
	err       error
}

// checkUnused checks the entries that change no size or alignment of a type.
func (r *specReader) checkUnused(spec string) {
	switch {
	case spec[0] == 's': // obsolete
		r.fields = nil
	case spec[0] == 'S': // the alignment of the stack
		r.bytes()
	case strings.HasPrefix(spec, "Fi") || strings.HasPrefix(spec, "Fn"): // that of function pointers
		r.fields[0] = r.fields[0][1:]
		r.bytes()
	case spec[0] == 'm': // how names are mangled
		r.oneOf("")
		r.oneOf("e", "l", "o", "m", "w", "x", "a")
	case spec[0] == 'n': // the native integer widths, or with "ni" the non-integral address spaces
		if strings.HasPrefix(spec, "ni:") {
			r.next()
		}
		for len(r.fields) > 0 {
			r.width()
		}
	default:
		r.require(false, "no entry starts like that")
	}
}

func (r *specReader) require(holds bool, format string, args ...any) {
	if !holds && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *specReader) next() string {
	if len(r.fields) == 0 {
		r.require(false, "it has too few fields")
		return ""
	}
	field := r.fields[0]
	r.fields = r.fields[1:]
	return field
}

func (r *specReader) oneOf(allowed ...string) {
	field := r.next()
	r.require(slices.Contains(allowed, field), "%q cannot stand here", field)
}

func (r *specReader) number() uint64 {
	field := r.next()
	n, err := strconv.ParseUint(field, 10, 24)
	r.require(err == nil, "%q is not a number below 2^24", field)
	return n
}

func (r *specReader) width() uint64 {
	n := r.number()
	r.require(n != 0, "0 cannot stand here")
	return n
}

// bytes reads an alignment, which is written in bits.
func (r *specReader) bytes() uint64 {
	n := r.number()
	if n == 0 && r.allowZero {
		return 1
	}
	r.require(n >= 8 && n < 1<<16 && bits.OnesCount64(n) == 1, "an alignment must be a power of two from 8 to 32768")
	return n / 8
}

func (r *specReader) alignment() alignment {
	abi := r.bytes()
	r.allowZero = false
	a := alignment{abi: abi, preferred: abi}
	if len(r.fields) > 0 {
		a.preferred = r.bytes()
	}
	r.require(a.preferred >= a.abi, "the preferred alignment is less than the ABI's")
	return a
}
