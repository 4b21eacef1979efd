package litmus

import (
	"maps"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// An atomic is a function of stdatomic.h, without its "_explicit".
type atomic struct {
	op     ir.Opcode
	update ir.RMWOp
	flags  ir.Flags
}

var atomics = map[string]atomic{
	"atomic_load":                    {op: ir.OpLoad},
	"atomic_store":                   {op: ir.OpStore},
	"atomic_exchange":                {op: ir.OpAtomicRMW, update: ir.RMWXchg},
	"atomic_fetch_add":               {op: ir.OpAtomicRMW, update: ir.RMWAdd},
	"atomic_fetch_sub":               {op: ir.OpAtomicRMW, update: ir.RMWSub},
	"atomic_fetch_and":               {op: ir.OpAtomicRMW, update: ir.RMWAnd},
	"atomic_fetch_or":                {op: ir.OpAtomicRMW, update: ir.RMWOr},
	"atomic_fetch_xor":               {op: ir.OpAtomicRMW, update: ir.RMWXor},
	"atomic_compare_exchange_strong": {op: ir.OpCmpXchg},
	"atomic_compare_exchange_weak":   {op: ir.OpCmpXchg, flags: ir.Weak},
	"atomic_thread_fence":            {op: ir.OpFence},
}

// orders has the ordering of each memory order. As in clang, consume counts as acquire.
var orders = map[string]ir.Ordering{
	"memory_order_relaxed": ir.Monotonic, "memory_order_consume": ir.Acquire, "memory_order_acquire": ir.Acquire,
	"memory_order_release": ir.Release, "memory_order_acq_rel": ir.AcqRel, "memory_order_seq_cst": ir.SeqCst,
}

// parseCall reads the arguments of a function, and returns its result, which is 0 if it has none.
//
//	call = name "(" ( order | address [ "," expected ] [ "," value ] [ "," order [ "," order ] ] ) ")"
func (c *process) parseCall(name string, at diag.Range) ir.Value {
	base, explicit := strings.CutSuffix(name, "_explicit")
	f, known := atomics[base]
	if !known {
		advice := diag.DidYouMean(base, maps.Keys(atomics))
		fail(at, "'%s' is not supported in litmus tests, which may call only the atomics of C11%s", name, advice)
	}
	c.expect("(")
	if f.op == ir.OpFence {
		order := c.parseOrder(f.op)
		c.expect(")")
		if order != ir.Monotonic { // A relaxed fence does nothing, and IR has none.
			c.Range = at.To(c.previous)
			c.Fence(order)
		}
		return ir.Zero(c.word)
	}
	address := c.pointer(c.parseExpression())
	var expected, value ir.Value
	if f.op == ir.OpCmpXchg {
		c.expect(",")
		expected = c.pointer(c.parseExpression())
	}
	if f.op != ir.OpLoad {
		c.expect(",")
		value = c.value(c.parseExpression())
	}
	order, failure := ir.SeqCst, ir.SeqCst
	if explicit {
		c.expect(",")
		order = c.parseOrder(f.op)
		if f.op == ir.OpCmpXchg {
			c.expect(",")
			failure = c.parseOrder(ir.OpLoad)
		}
	}
	c.expect(")")
	c.Range = at.To(c.previous)
	switch f.op {
	case ir.OpLoad:
		load := c.Load(c.word, address)
		load.Ordering = order
		return load
	case ir.OpStore:
		store := c.Store(value, address)
		store.Ordering = order
		return ir.Zero(c.word)
	case ir.OpAtomicRMW:
		return c.AtomicRMW(f.update, address, value, order)
	}
	wanted := c.Load(c.word, expected)
	exchange := c.CmpXchg(address, wanted, value, order, failure).With(f.flags)
	return c.keepOld(exchange, expected)
}

// keepOld stores what a compare-exchange has read if it has failed, and returns whether it succeeded.
func (c *process) keepOld(exchange, expected ir.Value) ir.Value {
	succeeded := c.ExtractValue(exchange, 1)
	failed, next := ir.NewBlock("failed"), ir.NewBlock("next")
	c.CondBr(succeeded, next, failed)
	c.begin(failed)
	c.Store(c.ExtractValue(exchange, 0), expected)
	c.begin(next)
	return succeeded
}

// parseOrder reads a memory order, which must be one that an instruction can have.
func (c *process) parseOrder(op ir.Opcode) ir.Ordering {
	name := c.name("a memory order")
	order, known := orders[name]
	if !known {
		fail(c.previous, "'%s' is not a memory order%s", name, diag.DidYouMean(name, maps.Keys(orders)))
	}
	isWrongWay := op == ir.OpLoad && order.Releases() || op == ir.OpStore && order.Acquires()
	if isWrongWay && order != ir.SeqCst {
		fail(c.previous, "a %s cannot have the order %s", op, name)
	}
	return order
}
