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

var orders = map[string]ir.Ordering{
	"memory_order_relaxed": ir.Monotonic, "memory_order_consume": ir.Acquire, "memory_order_acquire": ir.Acquire,
	"memory_order_release": ir.Release, "memory_order_acq_rel": ir.AcqRel, "memory_order_seq_cst": ir.SeqCst,
}

// parseCall reads the arguments of a function, and returns its result, which is 0 if it has none.
func (c *process) parseCall(name string, at diag.Range) ir.Value {
	base, explicit := strings.CutSuffix(name, "_explicit")
	f, known := atomics[base]
	if !known {
		fail(at, "'%s' is not supported in litmus tests, which may call only the atomics of C11%s", name, diag.DidYouMean(base, maps.Keys(atomics)))
	}
	c.expect("(")
	if f.op == ir.OpFence {
		order := c.parseOrder(f.op)
		if c.expect(")"); order != ir.Monotonic {
			c.Range = at.To(c.previous)
			c.Fence(order)
		}
		return ir.Zero(c.word)
	}
	var expected, value ir.Value
	address, order, failure := c.pointer(c.parseExpression()), ir.SeqCst, ir.SeqCst
	if f.op == ir.OpCmpXchg {
		c.expect(",")
		expected = c.pointer(c.parseExpression())
	}
	if f.op != ir.OpLoad {
		c.expect(",")
		value = c.value(c.parseExpression())
	}
	if explicit {
		c.expect(",")
		if order = c.parseOrder(f.op); f.op == ir.OpCmpXchg {
			c.expect(",")
			failure = c.parseOrder(ir.OpLoad)
		}
	}
	c.expect(")")
	c.Range = at.To(c.previous)
	switch f.op {
	case ir.OpLoad:
		return c.ordered(c.Load(c.word, address), order)
	case ir.OpStore:
		c.ordered(c.Store(value, address), order)
		return ir.Zero(c.word)
	case ir.OpAtomicRMW:
		return c.AtomicRMW(f.update, address, value, order)
	}
	return c.keepOld(c.CmpXchg(address, c.Load(c.word, expected), value, order, failure).With(f.flags), expected)
}

func (c *process) ordered(access *ir.Instr, order ir.Ordering) ir.Value {
	access.Ordering = order
	return access
}

// keepOld stores what a compare-exchange has read if it has failed, and returns whether it succeeded.
func (c *process) keepOld(exchange, expected ir.Value) ir.Value {
	succeeded, failed, next := c.ExtractValue(exchange, 1), ir.NewBlock("failed"), ir.NewBlock("next")
	c.CondBr(succeeded, next, failed)
	c.begin(failed)
	c.Store(c.ExtractValue(exchange, 0), expected)
	c.begin(next)
	return succeeded
}

func (c *process) parseOrder(op ir.Opcode) ir.Ordering {
	name := c.name("a memory order")
	switch order, known := orders[name]; {
	case !known:
		fail(c.previous, "'%s' is not a memory order%s", name, diag.DidYouMean(name, maps.Keys(orders)))
	case order != ir.SeqCst && (op == ir.OpLoad && order.Releases() || op == ir.OpStore && order.Acquires()):
		fail(c.previous, "a %s cannot have the order %s", op, name)
	}
	return orders[name]
}
