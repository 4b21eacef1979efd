package abi

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// Eightbyte is the unit in which the ABI deals a value out to registers and to the stack.
const Eightbyte = 8

// A leaf is a scalar within a value.
type leaf struct {
	offset, size int64
	t            *ir.Type
}

// An outline is all the scalars of a small value.
type outline struct {
	leaves []leaf
	// needsMemory says that something is misaligned, or has no fixed end.
	needsMemory bool
	// seen keeps unions of unions from taking exponential time.
	seen map[placedRecord]bool
}

type placedRecord struct {
	*types.Record
	offset int64
}

func (o *outline) add(t *types.Type, offset int64) {
	switch {
	case t.IsArray() && t.Len == types.Unknown:
		o.needsMemory = true
	case t.Size() == 0:
	case t.IsArray() || t.IsComplex():
		for at := int64(0); at < t.Size(); at += t.Elem.Size() {
			o.add(t.Elem, offset+at)
		}
	case t.IsRecord():
		o.addFields(t.Record, offset)
	default:
		o.needsMemory = o.needsMemory || offset%t.Size() != 0
		o.leaves = append(o.leaves, leaf{offset, t.Size(), basicTypes[t.Kind]})
	}
}

func (o *outline) addFields(r *types.Record, offset int64) {
	if o.seen[placedRecord{r, offset}] {
		return
	}
	o.seen[placedRecord{r, offset}] = true
	for _, f := range r.Fields {
		if !f.IsBitField {
			o.add(f.Type, offset+f.Offset)
		} else if !f.IsPadding() {
			first, end := f.Shift/8, types.AlignUp(f.Shift+f.Width, 8)/8
			o.leaves = append(o.leaves, leaf{offset + f.Offset + first, end - first, Bytes(end - first)})
		}
	}
}

// part returns the type that carries the eightbyte at an offset, or nil if it is all padding.
func (o *outline) part(offset, size int64) *ir.Type {
	within := slices.DeleteFunc(slices.Clone(o.leaves), func(l leaf) bool { return l.offset >= offset+Eightbyte || l.offset+l.size <= offset })
	if len(within) == 0 {
		return nil
	}
	some := func(holds func(leaf) bool) bool { return slices.ContainsFunc(within, holds) }
	widest := slices.MaxFunc(within, func(a, b leaf) int { return int(a.size - b.size) })
	isAlone := widest.offset == offset && !some(func(l leaf) bool { return l.offset+l.size > offset+widest.size })
	switch isSSE := !some(func(l leaf) bool { return !l.t.IsFloat() }); {
	case isSSE && !isAlone:
		return ir.VectorType(2, ir.Float)
	case isAlone && widest.size <= Eightbyte && widest.t.IsFloat() == isSSE && !widest.t.IsAggregate():
		return widest.t
	}
	return ir.IntType(8 * int(min(size-offset, Eightbyte)))
}

// classify says how a record or a complex number travels if there are registers enough.
func classify(t *types.Type, isResult bool) Passing {
	memory := Passing{Type: t, Mode: InMemory}
	if t.IsComplex() && t.Elem.Kind == types.LongDoubleKind && isResult {
		return Passing{Type: t, Mode: InParts, Parts: []Part{{0, ir.X86FP80}, {t.Elem.Size(), ir.X86FP80}}}
	}
	if t.Size() > 2*Eightbyte {
		return memory
	}
	o := outline{seen: map[placedRecord]bool{}}
	o.add(t, 0)
	isX87 := func(l leaf) bool { return l.t == ir.X86FP80 }
	passing := Passing{Type: t, Mode: InParts}
	if o.needsMemory {
		return memory
	}
	if !slices.ContainsFunc(o.leaves, isX87) {
		passing.Parts = o.parts(t.Size())
		return passing
	}
	// An integer that overlaps a long double takes its eightbyte from it.
	o.leaves = slices.DeleteFunc(o.leaves, isX87)
	switch passing.Parts = o.parts(t.Size()); {
	case len(passing.Parts) == 0 && isResult:
		passing.Parts = []Part{{0, ir.X86FP80}}
	case passing.Registers().Integer < 2:
		return memory
	}
	return passing
}

func (o *outline) parts(size int64) (parts []Part) {
	for offset := int64(0); offset < size; offset += Eightbyte {
		if t := o.part(offset, size); t != nil {
			parts = append(parts, Part{offset, t})
		}
	}
	return parts
}
