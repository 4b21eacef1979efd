package ir

import (
	"encoding/binary"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// The table of types is shared by the process, which spares every constructor
// a context argument. It is only a memo: its references are weak, and no
// result depends on what it holds.
var (
	lastTypeID atomic.Uint64
	typeTable  = struct {
		sync.Mutex
		byKey map[string]weak.Pointer[Type]
		// sweepAt is the size at which the entries of collected types are next removed.
		sweepAt int
	}{byKey: map[string]weak.Pointer[Type]{}}
)

// intern returns the one Type that looks like shape.
func intern(shape Type) *Type {
	var space [64]byte
	key := shape.appendKey(space[:0])

	typeTable.Lock()
	defer typeTable.Unlock()
	if t := typeTable.byKey[string(key)].Value(); t != nil {
		return t
	}
	if len(typeTable.byKey) >= typeTable.sweepAt {
		maps.DeleteFunc(typeTable.byKey, func(_ string, t weak.Pointer[Type]) bool { return t.Value() == nil })
		typeTable.sweepAt = 2*len(typeTable.byKey) + 1024
	}
	t := new(shape)
	t.id = lastTypeID.Add(1)
	t.members = slices.Clone(t.members)
	t.ints = slices.Clone(t.ints)
	typeTable.byKey[string(key)] = weak.Make(t)
	return t
}

// appendKey appends bytes that only a type of this shape has. Its parts stand in it by their IDs, so a key is
// short however deep the type.
func (t *Type) appendKey(key []byte) []byte {
	key = append(key, byte(t.kind), byte(t.flags))
	key = binary.AppendUvarint(key, t.size)
	if t.elem != nil {
		key = binary.AppendUvarint(key, t.elem.id)
	}
	key = binary.AppendUvarint(key, uint64(len(t.members)))
	for _, member := range t.members {
		key = binary.AppendUvarint(key, member.id)
	}
	key = binary.AppendUvarint(key, uint64(len(t.ints)))
	for _, n := range t.ints {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return append(key, t.name...)
}
