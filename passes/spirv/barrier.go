package spirv

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// SPIR-V's scopes.
const (
	crossDeviceScope uint64 = iota
	deviceScope
	workgroupScope
	subgroupScope
	invocationScope
)

// SPIR-V's memory semantics.
const (
	relaxed        uint64 = 0
	acquire        uint64 = 2
	release        uint64 = 4
	acquireRelease uint64 = 8
	sequential     uint64 = 16
)

// An enumeration is one of OpenCL's, with what SPIR-V has for each value.
type enumeration struct {
	name   string
	values [][2]uint64
	// usual is the value of OpenCL's that applies if none is given.
	usual uint64
}

var (
	memoryScopes = enumeration{"memory_scope", [][2]uint64{
		{0, invocationScope}, {1, workgroupScope}, {2, deviceScope}, {3, crossDeviceScope}, {4, subgroupScope},
	}, 2}
	memoryOrders = enumeration{"memory_order", [][2]uint64{
		{0, relaxed}, {2, acquire}, {3, release}, {4, acquireRelease}, {5, sequential},
	}, 5}
)

func (s *site) translate(e enumeration, value uint64) uint64 {
	i := slices.IndexFunc(e.values, func(pair [2]uint64) bool { return pair[0] == value })
	if i < 0 {
		s.fail("%d is not a %s", value, e.name)
	}
	return e.values[i][1]
}

// literalOf translates an argument that has to be a constant.
func (s *site) literalOf(e enumeration, i int) uint64 {
	return s.translate(e, s.literal(i, "the "+e.name))
}

// operandOf translates an argument that may be left out, or be known only at run time.
func (s *site) operandOf(e enumeration, i int) ir.Value {
	if i >= len(s.args) {
		return word(s.translate(e, e.usual))
	}
	if n, ok := s.args[i].(ir.ConstInt); ok {
		return word(s.translate(e, n.Uint64()))
	}
	s.require(s.args[i].Type() == ir.I32)
	return s.Call(e.translator(s.lowering.Module), s.args[i])
}

// translator returns the module's function that translates e at run time.
func (e enumeration) translator(m *ir.Module) *ir.Function {
	name, t := "__translate_ocl_"+e.name, ir.FuncType(ir.I32, ir.I32)
	if f := m.Func(name); f != nil && f.ValueType == t {
		return f
	}
	f := m.NewFunction(name, t)
	// Of a private function, the translator makes invalid SPIR-V.
	f.Linkage = ir.Internal
	f.DSOLocal = true
	f.Conv = ir.CallSPIRFunc
	f.Params[0].SetName("key")
	choice := ir.NewBuilder(ir.AtEnd(f.NewBlock("entry"))).Switch(f.Params[0], f.Entry())
	for _, pair := range e.values {
		block := f.NewBlock(fmt.Sprint("case.", pair[0]))
		ir.NewBuilder(ir.AtEnd(block)).Ret(word(pair[1]))
		choice.AddOperands(word(pair[0]), block)
		if pair[0] == e.usual {
			choice.SetOperand(1, block)
		}
	}
	return f
}

// fencedMemory returns the semantics for the flags in the first argument: local, global and image.
func (s *site) fencedMemory() uint64 {
	flags := s.literal(0, "the fence flags")
	return flags&1<<8 | flags&2<<8 | flags&4<<9
}

// controlBarrier lowers barrier(flags [, scope]). It adds an order unless no memory is fenced.
func (s *site) controlBarrier(execution, order uint64) ir.Value {
	s.takes(1, 2)
	scope, semantics := workgroupScope, s.fencedMemory()
	if len(s.args) == 2 {
		scope = s.literalOf(memoryScopes, 1)
	}
	if semantics != 0 {
		semantics |= order
	}
	return s.emit("ControlBarrier", ir.Void, word(execution), word(scope), word(semantics))
}

func addBarrierRules(table map[string]rule) {
	for name, execution := range map[string]uint64{
		"barrier": workgroupScope, "work_group_barrier": workgroupScope, "sub_group_barrier": subgroupScope,
	} {
		table[name] = func(s *site) ir.Value { return s.controlBarrier(execution, sequential) }
	}
	for name, order := range map[string]uint64{"mem_fence": acquireRelease, "read_mem_fence": acquire, "write_mem_fence": release} {
		table[name] = func(s *site) ir.Value {
			s.takes(1, 1)
			return s.emit("MemoryBarrier", ir.Void, word(workgroupScope), word(s.fencedMemory()|order))
		}
	}
	table["atomic_work_item_fence"] = func(s *site) ir.Value {
		s.takes(3, 3)
		return s.emit("MemoryBarrier", ir.Void, word(s.literalOf(memoryScopes, 2)), word(s.fencedMemory()|s.literalOf(memoryOrders, 1)))
	}
}
