package globaldce

import "github.com/heddle-ir/heddle/core/ir"

// A membership has the comdat of each global that is in one.
//
// The linker keeps one module's copy of a comdat and drops the others, so each
// copy must go on defining all its names. An alias is in the comdat of the object
// that it points into. An ifunc is not in its resolver's.
type membership map[ir.Global]*ir.Comdat

func findComdats(m *ir.Module) membership {
	comdats := membership{}
	objects := objectFinder{}
	for g := range m.Globals() {
		if object := objects.find(g); object != nil && object.Sym().Comdat != nil {
			comdats[g] = object.Sym().Comdat
		}
	}
	return comdats
}

// An objectFinder remembers what each alias points into, so that a chain of aliases is followed once.
type objectFinder map[*ir.Alias]ir.Global

// find returns the variable, function or ifunc that an address lies in, or nil.
func (o objectFinder) find(address ir.Value) ir.Global {
	var chain []*ir.Alias
	for {
		alias, isAlias := address.(*ir.Alias)
		if !isAlias {
			break
		}
		if object, isKnown := o[alias]; isKnown {
			address = object
			break
		}
		chain = append(chain, alias)
		address = baseOf(alias.Aliasee())
	}
	object, _ := address.(ir.Global)
	for _, alias := range chain {
		o[alias] = object
	}
	return object
}

// baseOf returns the one global that a constant is an offset from, or nil.
func baseOf(address ir.Value) ir.Value {
	expr, isExpr := address.(*ir.ConstExpr)
	if !isExpr {
		global, _ := address.(ir.Global)
		return global
	}
	switch expr.Op {
	case ir.OpGetElementPtr, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr:
		return baseOf(expr.Operand(0))
	case ir.OpAdd, ir.OpSub:
		left, right := baseOf(expr.Operand(0)), baseOf(expr.Operand(1))
		if right == nil {
			return left
		}
		if left == nil && expr.Op == ir.OpAdd {
			return right
		}
	}
	return nil
}
