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
		byKey   map[string]weak.Pointer[Type]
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
	t.id, t.members, t.ints = lastTypeID.Add(1), slices.Clone(t.members), slices.Clone(t.ints)
	typeTable.byKey[string(key)] = weak.Make(t)
	return t
}

func (t *Type) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(append(key, byte(t.kind), byte(t.flags)), t.size)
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
