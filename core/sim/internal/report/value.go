package report

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/softfloat"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A value is shown with at most shownMembers members of each aggregate, to shownDepth levels.
const (
	shownMembers = 16
	shownDepth   = 3
)

// word is value for a scalar in a register.
func (w Writer) word(t source.Type, word uint64) string {
	return w.value(t, binary.LittleEndian.AppendUint64(nil, word)[:min(t.Size, 8)], 0)
}

// value returns the bytes of a value as a debugger prints them.
func (w Writer) value(t source.Type, data []byte, depth int) string {
	if t.Kind == source.Array || t.Kind == source.Struct {
		return w.aggregate(t, data, depth)
	} else if t.Size == 0 || t.Size > 16 || uint64(len(data)) < t.Size {
		return "?"
	}
	var whole [16]byte
	copy(whole[:], data[:t.Size])
	low, high := binary.LittleEndian.Uint64(whole[:]), binary.LittleEndian.Uint64(whole[8:])
	switch {
	case t.Kind == source.Pointer:
		return w.pointer(low)
	case t.Kind == source.Float && t.Size == 4:
		return strconv.FormatFloat(float64(arith.Float32(low)), 'g', -1, 32)
	case t.Kind == source.Float && t.Size > 8:
		var double [1]uint64
		softfloat.Double.Encode(softfloat.Extended.Decode([]uint64{low, high & math.MaxUint16}), double[:])
		return w.word(source.Type{Kind: source.Float, Size: 8}, double[0])
	case t.Kind == source.Float && t.Size == 8:
		return strconv.FormatFloat(math.Float64frombits(low), 'g', -1, 64)
	case t.Kind == source.Signed && t.Size <= 8:
		return strconv.FormatInt(arith.Signed(low, 8*int(t.Size)), 10)
	case t.Kind == source.Unsigned:
		return softfloat.Join([]uint64{low, high}).String()
	}
	return fmt.Sprintf("%#x", softfloat.Join([]uint64{low, high}))
}

func (w Writer) aggregate(t source.Type, data []byte, depth int) string {
	var members []source.Field
	if t.Kind == source.Struct {
		members = t.Fields()
	} else {
		elem := t.Elem()
		for elem.Kind == source.Array && elem.Size == 0 {
			elem = elem.Elem() // The rows of a variable-length array run together.
		}
		for offset := uint64(0); elem.Size != 0 && offset < uint64(len(data)) && len(members) <= shownMembers; offset += elem.Size {
			members = append(members, source.Field{Offset: offset, Type: elem})
		}
	}
	var texts []string
	for i, member := range members {
		if i == shownMembers || depth == shownDepth || member.Offset+member.Type.Size > uint64(len(data)) {
			texts = append(texts, "...")
			break
		}
		text := w.value(member.Type, data[member.Offset:][:member.Type.Size], depth+1)
		if member.Name != "" {
			text = member.Name + " = " + text
		}
		texts = append(texts, text)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

func (w Writer) pointer(address uint64) string {
	object, offset := w.Memory.Find(address)
	switch {
	case address == 0:
		return "NULL"
	case object == nil || object.Kind == memory.Null || object.Kind == memory.Runtime || object.Kind == memory.Missing:
		return fmt.Sprintf("%#x", address)
	case object.Kind == memory.Function:
		return w.Program.Statics[object.Origin].Name
	}
	v, text := w.variable(object), fmt.Sprintf("%#x", address)
	if path, ok := v.Type.Path(offset); v.Name != "" && ok {
		text = "&" + v.Name + path
	} else if object.Kind == memory.Heap {
		text = fmt.Sprintf("offset %d of %s from line %d", offset, plural(object.Size, "byte"), w.locate(object.Origin).Line)
	}
	if object.Freed {
		text += " (dangling)"
	}
	return text
}
