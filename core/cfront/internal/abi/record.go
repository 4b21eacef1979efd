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
	record := &Record{Type: ir.NewStruct(r.Keyword() + "." + cmp.Or(r.Tag, r.Alias, "anon")), Members: make([]int, len(r.Fields))}
	target.records[r] = record
	target.fill(record, members(r), r)
	return record
}

func (target *Target) size(t *ir.Type) int64  { return int64(target.Layout.Size(t)) }
func (target *Target) align(t *ir.Type) int64 { return int64(target.Layout.Align(t)) }

func (target *Target) structMembers(r *types.Record) (members []member) {
	var end int64
	for _, f := range r.Fields {
		switch {
		case !f.IsBitField:
			members = append(members, member{f.Offset, target.Type(f.Type), []*types.Field{f}})
		case f.Width == 0:
		case f.Offset < end:
			last := &members[len(members)-1]
			end = max(end, f.Offset+f.Storage)
			last.t, last.fields = storageType(last.offset, end-last.offset, r), append(last.fields, f)
		default:
			end = f.Offset + f.Storage
			members = append(members, member{f.Offset, storageType(f.Offset, f.Storage, r), []*types.Field{f}})
		}
	}
	return members
}

// storageType returns the type for some bytes of bit-fields: an integer, if one lies there naturally.
func storageType(offset, size int64, r *types.Record) *ir.Type {
	if size <= r.Align && size <= 16 && size&(size-1) == 0 && offset%size == 0 {
		return ir.IntType(int(8 * size))
	}
	return Bytes(size)
}

// unionMembers picks the most aligned field, and of those the largest.
func (target *Target) unionMembers(r *types.Record) []member {
	var best *ir.Type
	for _, f := range r.Fields {
		t := target.Type(f.Type)
		if f.IsBitField {
			t = storageType(0, max(f.Storage, 1), r)
		}
		if target.size(t) <= r.Size && (best == nil || cmp.Or(target.align(t)-target.align(best), target.size(t)-target.size(best)) > 0) {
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
	isPacked := slices.ContainsFunc(members, func(m member) bool { return (m.offset|r.Size|r.Align)%target.align(m.t) != 0 })
	var body []*ir.Type
	var end, widest int64 = 0, 1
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
		body, end, widest = append(body, m.t), m.offset+target.size(m.t), max(widest, target.align(m.t))
	}
	padTo(r.Size, widest)
	record.Type.SetBody(isPacked, body...)
}
