package ir

import (
	"math/bits"
	"strings"
)

// A Layout is a data layout: the sizes and alignments of types on a target.
// Sizes are in bytes unless a name says bits, and take vscale as 1.
//
// A type has three sizes. An x86_fp80 on x86-64 has a [Layout.BitSize] of 80, a [Layout.StoreSize] of 10,
// and, with the padding that keeps the next one aligned, a [Layout.Size] of 16.
type Layout struct {
	BigEndian bool
	// The address spaces of functions, of allocas and of global variables.
	ProgramAddrSpace, AllocaAddrSpace, GlobalAddrSpace int

	text                  string
	ints, floats, vectors map[uint64]alignment // by width in bits
	pointers              map[int]pointerLayout
	aggregate             alignment
	structs               map[*Type]*structLayout // a memo
}

// An alignment is the least that the ABI allows, and what is used where the compiler is free to choose.
type alignment struct{ abi, preferred uint64 }

type pointerLayout struct {
	alignment
	bits, indexBits int
}

type structLayout struct {
	size, align uint64
	offsets     []uint64
	sized       bool
}

// String returns the layout as "target datalayout" gave it.
func (l *Layout) String() string { return l.text }

// PointerBits returns the width of a pointer in an address space.
func (l *Layout) PointerBits(addrSpace int) int { return l.pointer(addrSpace).bits }

// IndexBits returns the width of an offset from a pointer in an address space.
func (l *Layout) IndexBits(addrSpace int) int { return l.pointer(addrSpace).indexBits }

// pointer falls back on address space 0 for one that the layout does not list.
func (l *Layout) pointer(addrSpace int) pointerLayout {
	if p, ok := l.pointers[addrSpace]; ok {
		return p
	}
	return l.pointers[0]
}

// IsSized reports whether values of t take up memory. A struct that is opaque,
// or that holds itself, does not.
func (l *Layout) IsSized(t *Type) bool {
	t = storedAs(t)
	switch t.kind {
	case IntKind, FloatKind, PointerKind, VectorKind, AMXKind:
		return true
	case ArrayKind:
		return l.IsSized(t.elem)
	case StructKind:
		return l.structLayout(t).sized
	}
	return false
}

// BitSize returns how many bits a value of t has.
func (l *Layout) BitSize(t *Type) uint64 {
	t = storedAs(t)
	switch t.kind {
	case PointerKind:
		return uint64(l.PointerBits(t.AddrSpace()))
	case VectorKind:
		return t.size * l.BitSize(t.elem)
	case ArrayKind, StructKind:
		return 8 * l.StoreSize(t)
	}
	return uint64(t.Bits())
}

// StoreSize returns how many bytes a store of t may write.
func (l *Layout) StoreSize(t *Type) uint64 {
	switch t.kind {
	case ArrayKind:
		return t.size * l.Size(t.elem)
	case StructKind:
		return l.structLayout(t).size
	}
	return (l.BitSize(t) + 7) / 8
}

// Size returns the distance between elements of an array of t, like C's sizeof.
func (l *Layout) Size(t *Type) uint64 { return alignUp(l.StoreSize(t), l.Align(t)) }

// Align returns the alignment that the ABI demands for t.
func (l *Layout) Align(t *Type) uint64 { return l.alignment(t).abi }

// PreferredAlign returns the alignment that an alloca of t gets by default.
func (l *Layout) PreferredAlign(t *Type) uint64 { return l.alignment(t).preferred }

// FieldOffset returns where field i of a struct starts.
func (l *Layout) FieldOffset(t *Type, i int) uint64 { return l.structLayout(t).offsets[i] }

func (l *Layout) alignment(t *Type) alignment {
	var table map[uint64]alignment
	t = storedAs(t)
	switch t.kind {
	case IntKind:
		return l.intAlignment(t.size)
	case PointerKind:
		return l.pointer(t.AddrSpace()).alignment
	case ArrayKind:
		return l.alignment(t.elem)
	case StructKind:
		own := l.structLayout(t).align
		if t.IsPacked() {
			return alignment{abi: 1, preferred: l.aggregate.preferred}
		}
		return alignment{abi: max(own, l.aggregate.abi), preferred: max(own, l.aggregate.preferred)}
	case AMXKind:
		return alignment{abi: 64, preferred: 64}
	case FloatKind:
		table = l.floats
	case VectorKind:
		table = l.vectors
	}
	if listed, ok := table[l.BitSize(t)]; ok {
		return listed
	}
	// A float or a vector that is not listed is aligned to its size, rounded up to a power of two.
	natural := uint64(1) << bits.Len64(max(l.StoreSize(t), 1)-1)
	return alignment{abi: natural, preferred: natural}
}

// intAlignment is that of the narrowest listed integer that is wide enough, or else of the widest.
func (l *Layout) intAlignment(width uint64) alignment {
	if listed, ok := l.ints[width]; ok {
		return listed
	}
	var wider, widest uint64
	for listed := range l.ints {
		widest = max(widest, listed)
		if listed > width && (wider == 0 || listed < wider) {
			wider = listed
		}
	}
	if wider == 0 {
		return l.ints[widest]
	}
	return l.ints[wider]
}

func (l *Layout) structLayout(t *Type) *structLayout {
	if known := l.structs[t]; known != nil {
		return known
	}
	s := &structLayout{align: 1, offsets: make([]uint64, len(t.members))}
	l.structs[t] = s // unsized for now, which is the answer for a struct that holds itself
	if t.IsOpaque() || !all(t.members, l.IsSized) {
		delete(l.structs, t) // it may yet get a body
		return s
	}
	for i, field := range t.members {
		if !t.IsPacked() {
			align := l.Align(field)
			s.size = alignUp(s.size, align)
			s.align = max(s.align, align)
		}
		s.offsets[i] = s.size
		s.size += l.Size(field)
	}
	s.size = alignUp(s.size, s.align)
	s.sized = true
	return s
}

// storedAs returns the type that a target type is laid out as, and any other type itself.
func storedAs(t *Type) *Type {
	switch {
	case t.kind != TargetKind:
		return t
	case t.name == "spirv.Padding" && len(t.ints) == 1:
		return ArrayType(uint64(t.ints[0]), I8)
	case strings.HasPrefix(t.name, "spirv.") || strings.HasPrefix(t.name, "dx."):
		return Ptr
	case t.name == "aarch64.svcount":
		return ScalableVectorType(16, I1)
	case t.name == "riscv.vector.tuple" && len(t.members) == 1 && len(t.ints) == 1:
		return ScalableVectorType(max(t.members[0].size, 8)*uint64(t.ints[0]), I8)
	case t.name == "amdgcn.named.barrier":
		return VectorType(4, I32)
	case t.name == "llvm.test.vectorelement":
		return I32
	}
	return Void
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }
