package abi

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Record is the IR struct for a struct or a union.
type Record struct {
	Type *ir.Type
	// Members has, for each field of a struct, the index of the member that
	// holds it. Adjacent bit-fields share one, and those of no width have none.
	Members []int
}

// A member is a part of an IR struct, at the offset where C wants it.
type member struct {
	offset int64
	t      *ir.Type
	fields []*types.Field
}

// Record returns the IR struct for a record. An incomplete one has no members.
func (target *Target) Record(r *types.Record) *Record {
	if known := target.records[r]; known != nil {
		return known
	}
	members := target.structMembers
	if r.IsUnion {
		members = target.unionMembers
	}
	name := r.Keyword() + "." + cmp.Or(r.Tag, r.Alias, "anon")
	record := &Record{Type: ir.NewStruct(name), Members: make([]int, len(r.Fields))}
	target.records[r] = record
	target.fill(record, members(r), r)
	return record
}

func (target *Target) size(t *ir.Type) int64  { return int64(target.Layout.Size(t)) }
func (target *Target) align(t *ir.Type) int64 { return int64(target.Layout.Align(t)) }

// structMembers makes a member of each field, and one of each run of bit-fields whose storage overlaps.
func (target *Target) structMembers(r *types.Record) (members []member) {
	var end int64 // Where the storage of the bit-fields so far ends.
	for _, f := range r.Fields {
		switch {
		case !f.IsBitField:
			members = append(members, member{offset: f.Offset, t: target.Type(f.Type), fields: []*types.Field{f}})
		case f.Width == 0:
		case f.Offset < end:
			last := &members[len(members)-1]
			end = max(end, f.Offset+f.Storage)
			last.t = storageType(last.offset, end-last.offset, r)
			last.fields = append(last.fields, f)
		default:
			end = f.Offset + f.Storage
			t := storageType(f.Offset, f.Storage, r)
			members = append(members, member{offset: f.Offset, t: t, fields: []*types.Field{f}})
		}
	}
	return members
}

// storageType returns the type for some bytes of bit-fields: an integer, if one lies there naturally.
func storageType(offset, size int64, r *types.Record) *ir.Type {
	isPowerOfTwo := size&(size-1) == 0
	if isPowerOfTwo && size <= min(r.Align, 16) && offset%size == 0 {
		return ir.IntType(int(8 * size))
	}
	return Bytes(size)
}

// unionMembers picks the most aligned field, and of those the largest.
func (target *Target) unionMembers(r *types.Record) []member {
	isBetter := func(t, than *ir.Type) bool {
		if target.align(t) != target.align(than) {
			return target.align(t) > target.align(than)
		}
		return target.size(t) > target.size(than)
	}
	var best *ir.Type
	for _, f := range r.Fields {
		t := target.Type(f.Type)
		if f.IsBitField {
			t = storageType(0, max(f.Storage, 1), r)
		}
		if target.size(t) <= r.Size && (best == nil || isBetter(t, best)) {
			best = t
		}
	}
	if best == nil {
		return nil
	}
	return []member{{t: best}}
}

// fill gives a struct its body, with padding only where LLVM would not add it.
func (target *Target) fill(record *Record, members []member, r *types.Record) {
	// LLVM would move a member that is not aligned, or make the struct larger or more aligned than C's.
	isPacked := slices.ContainsFunc(members, func(m member) bool {
		align := target.align(m.t)
		return m.offset%align != 0 || r.Size%align != 0 || r.Align%align != 0
	})
	var body []*ir.Type
	var end int64
	var mostAligned int64 = 1
	padTo := func(offset, align int64) {
		if isPacked {
			align = 1
		}
		if types.AlignUp(end, align) != offset {
			body = append(body, Bytes(offset-end))
		}
	}
	for _, m := range members {
		padTo(m.offset, target.align(m.t))
		for _, f := range m.fields {
			record.Members[f.Index] = len(body)
		}
		body = append(body, m.t)
		end = m.offset + target.size(m.t)
		mostAligned = max(mostAligned, target.align(m.t))
	}
	padTo(r.Size, mostAligned)
	record.Type.SetBody(isPacked, body...)
}
