package printer

import (
	"strconv"

	"github.com/heddle-ir/heddle/core/ir"
)

// operand returns nil where a malformed user has too few operands.
func operand(u ir.User, n int) ir.Value {
	if n < 0 || n >= u.NumOperands() {
		return nil
	}
	return u.Operand(n)
}

func typeOf(v ir.Value) *ir.Type {
	if v == nil {
		return nil
	}
	return v.Type()
}

// typed prints a value after its type.
func (p *Printer) typed(v ir.Value) {
	if v != nil {
		p.typ(v.Type())
		p.char(' ')
	}
	p.value(v)
}

// typedList prints the operands from one index up to another.
func (p *Printer) typedList(u ir.User, from, to int) {
	for n := from; n < to; n++ {
		p.comma(n - from)
		p.typed(operand(u, n))
	}
}

// value prints a value as an operand, without its type.
func (p *Printer) value(v ir.Value) {
	switch v := v.(type) {
	case *ir.Instr:
		l := p.localsOf(v.Func())
		p.local(spelling(v.Name(), l.values, v.ID()))
	case *ir.Param:
		l := p.localsOf(v.Func())
		p.local(spelling(v.Name(), l.values, v.Index()))
	case *ir.Block:
		p.local(p.localsOf(v.Func()).ofBlock(v))
	case ir.ConstInt:
		p.integer(v)
	case ir.ConstFloat:
		p.out = appendFloat(p.out, v)
	case ir.ConstZero:
		p.text(zeroWord(v.Type()))
	case ir.ConstUndef:
		p.text("undef")
	case ir.ConstPoison:
		p.text("poison")
	case ir.ConstBytes:
		p.char('c')
		p.quoted(v.Data())
	case *ir.ConstAggregate:
		p.aggregate(v)
	case *ir.ConstSplat:
		p.splat(v)
	case *ir.ConstExpr:
		p.expression(v)
	case *ir.InlineAsm:
		p.inlineAsm(v)
	case ir.MetadataArg:
		p.metadata(v.Metadata)
	case ir.Global:
		p.global(v)
	default:
		p.text("<null operand!>")
	}
}

func (p *Printer) integer(c ir.ConstInt) {
	switch bits := c.Type().Bits(); {
	case bits == 1:
		p.truth(c.Uint64() != 0)
	case bits <= 64:
		p.signed(c.Int64())
	default:
		p.text(c.String())
	}
}

func (p *Printer) truth(b bool) {
	p.text(strconv.FormatBool(b))
}

func zeroWord(t *ir.Type) string {
	switch t.Kind() {
	case ir.PointerKind:
		return "null"
	case ir.TokenKind:
		return "none"
	}
	return "zeroinitializer"
}

func (p *Printer) aggregate(c *ir.ConstAggregate) {
	opening, closing := "{ ", " }"
	switch t := c.Type(); {
	case t.IsVector():
		opening, closing = "<", ">"
	case t.Kind() == ir.ArrayKind:
		opening, closing = "[", "]"
	case t.IsPacked():
		opening, closing = "<{ ", " }>"
	}
	p.text(opening)
	p.typedList(c, 0, c.NumOperands())
	p.text(closing)
}

// splat has a short form for numbers only.
func (p *Printer) splat(c *ir.ConstSplat) {
	t, lane := c.Type(), c.Operand(0)
	_, isInt := lane.(ir.ConstInt)
	_, isFloat := lane.(ir.ConstFloat)
	switch {
	case isInt || isFloat:
		p.text("splat (")
		p.typed(lane)
		p.char(')')
	case t.IsScalable():
		p.text("shufflevector (")
		p.typ(t)
		p.text(" insertelement (")
		p.typed(ir.Poison(t))
		p.text(", ")
		p.typed(lane)
		p.text(", i64 0), ")
		p.typed(ir.Poison(t))
		p.text(", ")
		p.typed(ir.Zero(t.WithScalar(ir.I32)))
		p.char(')')
	default:
		p.lanes(t, func(uint64) ir.Value { return lane })
	}
}

// lanes prints <i32 0, i32 1> from a function of each lane's index.
func (p *Printer) lanes(vector *ir.Type, lane func(uint64) ir.Value) {
	p.char('<')
	for n := range vector.Len() {
		p.textIf(n > 0, ", ")
		p.typed(lane(n))
	}
	p.char('>')
}

// mask prints the mask of a shufflevector, which has no splat and no undef.
func (p *Printer) mask(v ir.Value) {
	switch c := v.(type) {
	case ir.ConstUndef:
		p.typed(ir.Poison(c.Type()))
	case *ir.ConstAggregate, *ir.ConstSplat:
		p.maskLanes(c.(ir.Constant))
	default:
		p.typed(v)
	}
}

// maskLanes prints each lane as a number or poison, or just "poison" if all are.
func (p *Printer) maskLanes(mask ir.Constant) {
	lane := func(n uint64) ir.Value {
		if c, ok := ir.Element(mask, n).(ir.ConstInt); ok {
			return c
		}
		return ir.Poison(ir.I32)
	}
	t := mask.Type()
	aggregate, isListed := mask.(*ir.ConstAggregate)
	isMalformed := isListed && uint64(aggregate.NumOperands()) != t.Len()
	if t.IsScalable() || isMalformed {
		p.typed(mask)
		return
	}
	for n := range t.Len() {
		if lane(n) != ir.Value(ir.Poison(ir.I32)) {
			p.typ(t)
			p.char(' ')
			p.lanes(t, lane)
			return
		}
	}
	p.typed(ir.Poison(t))
}

// expression prints a constant expression, such as getelementptr inbounds (i8, ptr @g, i64 4).
func (p *Printer) expression(c *ir.ConstExpr) {
	p.text(c.Op.String())
	count := c.NumOperands()
	switch c.Op {
	case ir.OpBlockAddress:
		p.char('(')
		p.value(operand(c, 0))
		p.text(", ")
		p.value(operand(c, 1))
		p.char(')')
		return
	case ir.OpDSOLocalEquivalent, ir.OpNoCFI:
		p.char(' ')
		p.value(operand(c, 0))
		return
	case ir.OpPtrAuth: // whose last operands are left out if they are zero
		for count > 2 && (c.Operand(count-1) == nil || ir.IsZero(c.Operand(count-1))) {
			count--
		}
	}
	p.flags(c.Flags)
	if c.InRange != nil {
		p.text(" inrange(" + c.InRange.Lo.String() + ", " + c.InRange.Hi.String() + ")")
	}
	p.text(" (")
	if c.Op == ir.OpGetElementPtr {
		p.typ(c.ElemType)
		p.text(", ")
	}
	if c.Op == ir.OpShuffleVector {
		p.shuffle(c)
	} else {
		p.typedList(c, 0, count)
	}
	if c.Op.IsCast() {
		p.text(" to ")
		p.typ(c.Type())
	}
	p.char(')')
}

func (p *Printer) shuffle(u ir.User) {
	p.typedList(u, 0, 2)
	p.text(", ")
	p.mask(operand(u, 2))
}

func (p *Printer) inlineAsm(a *ir.InlineAsm) {
	p.text("asm ")
	p.textIf(a.SideEffect, "sideeffect ")
	p.textIf(a.AlignStack, "alignstack ")
	p.textIf(a.IntelDialect, "inteldialect ")
	p.textIf(a.CanUnwind, "unwind ")
	p.quoted(a.Code)
	p.text(", ")
	p.quoted(a.Constraints)
}
