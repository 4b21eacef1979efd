package sroa

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
)

// maxMembers bounds the members, at all depths, of an aggregate that is loaded or stored member by member.
const maxMembers = 256

// unfoldAggregates turns each load and store of a struct or an array in an alloca into one for each scalar.
func (r *replacement) unfoldAggregates(alloca *ir.Instr) {
	for pending := []*ir.Instr{alloca}; len(pending) > 0; {
		address := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, user := range usersOf(address) {
			switch {
			case isDerivation(user):
				pending = append(pending, user)
			case user.Block() == nil || user.Address() != address:
			case effect.IsPlain(user) && user.AccessType().IsAggregate():
				r.unfoldAggregate(user)
			}
		}
	}
}

// usersOf returns the users that an instruction has now, so that the caller may change them.
func usersOf(i *ir.Instr) (users []*ir.Instr) {
	for use := range i.Uses() {
		users = append(users, use.Instr())
	}
	return users
}

// A member is a part of an aggregate.
type member struct {
	typ    *ir.Type
	path   []uint32
	offset int64
}

// scalarsOf returns the members of a type that are no aggregates, in order, unless there are too many.
func (r *replacement) scalarsOf(t *ir.Type) (scalars []member, areFew bool) {
	count := uint64(0)
	for pending := []member{{typ: t}}; len(pending) > 0; {
		outer := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !outer.typ.IsAggregate() {
			scalars = append(scalars, outer)
			continue
		}
		count += min(outer.typ.Len(), maxMembers+1)
		if count > maxMembers {
			return nil, false
		}
		for n := int(outer.typ.Len()) - 1; n >= 0; n-- {
			inner := member{typ: outer.typ.Member(uint64(n)), path: append(slices.Clone(outer.path), uint32(n))}
			inner.offset = outer.offset + int64(n)*int64(r.layout.Size(inner.typ))
			if outer.typ.Kind() == ir.StructKind {
				inner.offset = outer.offset + int64(r.layout.FieldOffset(outer.typ, n))
			}
			pending = append(pending, inner)
		}
	}
	return scalars, true
}

// unfoldAggregate replaces one load or store, unless its type has too many members.
func (r *replacement) unfoldAggregate(i *ir.Instr) {
	t := i.AccessType()
	scalars, areFew := r.scalarsOf(t)
	if !areFew || pointer.IsScalable(t) {
		return
	}
	r.Remarkf(i.Range.Or(r.f.Range), "the %s of %s becomes one for each member", i.Op, t)
	a := access{replacement: r, Builder: reshape.NewBuilder(ir.Before(i), i)}
	var whole ir.Value = ir.Poison(t)
	for _, m := range scalars {
		indices := []ir.Value{ir.Int(ir.I32, 0)}
		for _, index := range m.path {
			indices = append(indices, ir.Int(ir.I32, int64(index)))
		}
		address := a.Located(a.GEP(t, i.Address(), indices...).With(ir.InBounds))
		align := reshape.AlignAt(i.Align, m.offset)
		if i.Op == ir.OpLoad {
			whole = a.Located(a.InsertValue(whole, a.loadFrom(address, m.typ, align), m.path...))
		} else {
			a.storeTo(address, a.Folded(a.ExtractValue(i.Operand(0), m.path...)), align)
		}
	}
	i.ReplaceWith(whole)
	r.changed = true
}
