package x64

import (
	"encoding/binary"
	"fmt"
)

// A module has what the compiler needs of the sections.
type module struct {
	bodies []body
	// export is the index of the one function that is exported.
	export int
}

// A body is a function as the module has it. Its parameters are integers, and it returns an i32.
type body struct {
	params int
	// bytes has the declarations of its locals, and then its code.
	bytes []byte
	// hints says of some branches, by their offsets in the bytes, whether they are likely to be taken.
	hints map[int]bool
}

// Numbers that the binary format gives a meaning.
const (
	preambleBytes = 8

	customSection   = 0
	typeSection     = 1
	functionSection = 3
	exportSection   = 7
	codeSection     = 10

	hintSectionName = "metadata.code.branch_hint"

	typeI32, typeI64, typeF32, typeF64 = 0x7f, 0x7e, 0x7d, 0x7c
)

// A refusal is the panic with which compiling ends, if the module has something that is not supported.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf("x64: "+format, args...)}) }

// A reader takes the items of the binary format from some bytes.
type reader struct {
	bytes  []byte
	offset int
}

func (r *reader) isDone() bool { return r.offset == len(r.bytes) }

func (r *reader) take(count int) []byte {
	r.offset += count
	return r.bytes[r.offset-count : r.offset]
}

func (r *reader) byte() byte { return r.take(1)[0] }

// unsigned and signed read the two forms of LEB128.
func (r *reader) unsigned() int {
	n, length := binary.Uvarint(r.bytes[r.offset:])
	r.offset += length
	return int(n)
}

func (r *reader) signed() (n int64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if b < 0x80 {
			return n | int64(int8(b<<1)>>1)<<shift
		}
		n |= int64(b&0x7f) << shift
	}
}

// sized reads some bytes that follow their length.
func (r *reader) sized() []byte { return r.take(r.unsigned()) }

func readModule(bytes []byte) module {
	var m module
	var paramsByType []int
	for r := (reader{bytes: bytes, offset: preambleBytes}); !r.isDone(); {
		id := r.byte()
		section := &reader{bytes: r.sized()}
		switch id {
		case typeSection:
			for range section.unsigned() {
				paramsByType = append(paramsByType, section.signature())
			}
		case functionSection:
			for range section.unsigned() {
				m.bodies = append(m.bodies, body{params: paramsByType[section.unsigned()], hints: map[int]bool{}})
			}
		case exportSection:
			m.export = section.onlyExport()
		case codeSection:
			for i := range section.unsigned() {
				m.bodies[i].bytes = section.sized()
			}
		case customSection:
			if string(section.sized()) == hintSectionName {
				m.readHints(section)
			}
		}
	}
	return m
}

// signature reads the type of a function, and returns the number of its parameters.
func (r *reader) signature() int {
	r.byte() // That only says that a signature follows.
	params := r.sized()
	results := r.sized()
	for _, t := range params {
		if t != typeI32 && t != typeI64 {
			refuse("a parameter has the type %#x", t)
		}
	}
	if len(params) == 0 || len(params) > len(integerRegisters) || len(results) != 1 || results[0] != typeI32 {
		refuse("a function has the parameters %x and the results %x", params, results)
	}
	return len(params)
}

func (r *reader) onlyExport() (function int) {
	if count := r.unsigned(); count != 1 {
		refuse("the module has %d exports", count)
	}
	r.sized() // its name
	r.byte()  // its kind
	return r.unsigned()
}

func (m *module) readHints(r *reader) {
	for range r.unsigned() {
		hints := m.bodies[r.unsigned()].hints
		for range r.unsigned() {
			offset := r.unsigned()
			hints[offset] = r.sized()[0] == 1
		}
	}
}
