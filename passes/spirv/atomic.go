package spirv

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// An atomic is an operation of SPIR-V, with how many values it takes. A "?" in
// its name stands for S or U, by the sign of what is updated.
type atomic struct {
	operation string
	values    int
}

// oldAtomics are those of OpenCL 1.x alone, and newAtomics those of 2.0.
var oldAtomics = map[string]atomic{"xchg": {"Exchange", 1}, "inc": {"IIncrement", 0}, "dec": {"IDecrement", 0}}

var newAtomics = map[string]atomic{
	"load": {"Load", 0}, "store": {"Store", 1}, "exchange": {"Exchange", 1},
	"flag_clear": {"FlagClear", 0}, "flag_test_and_set": {"FlagTestAndSet", 0},
}

// updates have a name in OpenCL 1.x, atomic_add, and one in 2.0, atomic_fetch_add.
var updates = map[string]atomic{
	"add": {"IAdd", 1}, "sub": {"ISub", 1}, "min": {"?Min", 1}, "max": {"?Max", 1},
	"and": {"And", 1}, "or": {"Or", 1}, "xor": {"Xor", 1},
}

// floatUpdates has what stands for an operation on floats, where there is such a thing.
var floatUpdates = map[string]string{
	"IAdd": "FAddEXT", "?Min": "FMinEXT", "?Max": "FMaxEXT", "Exchange": "Exchange", "Load": "Load",
}

func addAtomicRules(table map[string]rule) {
	addOld := func(name string, r rule) {
		table["atomic_"+name] = r
		table["atom_"+name] = r
	}
	addNew := func(name string, r rule) {
		table["atomic_"+name] = r
		table["atomic_"+name+"_explicit"] = r
	}
	for name, a := range updates {
		addOld(name, a.relaxed)
		addNew("fetch_"+name, a.ordered)
	}
	for name, a := range oldAtomics {
		addOld(name, a.relaxed)
	}
	for name, a := range newAtomics {
		addNew(name, a.ordered)
	}
	addOld("cmpxchg", relaxedCompareExchange)
	addNew("compare_exchange_strong", func(s *site) ir.Value { return s.compareExchange("AtomicCompareExchange") })
	addNew("compare_exchange_weak", func(s *site) ir.Value { return s.compareExchange("AtomicCompareExchangeWeak") })
	table["atomic_init"] = func(s *site) ir.Value {
		s.require(len(s.args) == 2 && s.args[0].Type().IsPointer())
		return s.Store(s.args[1], s.args[0])
	}
}

// relaxedCompareExchange lowers atomic_cmpxchg(object, expected, desired) of OpenCL 1.x.
func relaxedCompareExchange(s *site) ir.Value {
	s.takes(3, 3)
	object, expected, desired := s.args[0], s.args[1], s.args[2]
	order := word(relaxed)
	return s.emit("AtomicCompareExchange", s.call.Type(), object, word(workgroupScope), order, order, desired, expected)
}

// relaxed lowers an atomic of OpenCL 1.x, which orders nothing and reaches the work-group.
func (a atomic) relaxed(s *site) ir.Value {
	s.takes(1+a.values, 1+a.values)
	return a.emit(s, word(workgroupScope), word(relaxed))
}

// ordered lowers f(object, values... [, order [, scope]]).
func (a atomic) ordered(s *site) ir.Value {
	s.takes(1+a.values, 3+a.values)
	return a.emit(s, s.operandOf(memoryScopes, 2+a.values), s.operandOf(memoryOrders, 1+a.values))
}

// emit calls __spirv_Atomic<operation>(object, scope, order, values...).
func (a atomic) emit(s *site, scope, order ir.Value) ir.Value {
	operation := a.operation
	if s.call.Type().IsFloat() {
		operation = floatUpdates[operation]
		s.require(operation != "")
	}
	operation = strings.Replace(operation, "?", kindLetter(s.call.Type(), s.isUnsigned(0)), 1)
	operands := append([]ir.Value{s.args[0], scope, order}, s.args[1:1+a.values]...)
	return s.emit("Atomic"+operation, s.call.Type(), operands...)
}

// compareExchange lowers f(object, &expected, desired [, success, failure [, scope]]).
// SPIR-V's operation takes the expected value itself, and gives the old one.
func (s *site) compareExchange(operation string) ir.Value {
	s.takes(3, 6)
	place, desired := s.args[1], s.args[2]
	s.require(place.Type().IsPointer() && desired.Type().Bits() > 0 && !desired.Type().IsVector())
	if desired.Type().IsFloat() { // it compares bits, and takes only integers
		desired = s.Cast(ir.OpBitCast, desired, ir.IntType(desired.Type().Bits()))
	}
	s.pointee = desired.Type()
	expected := s.Load(desired.Type(), place).Named("expected")
	scope := s.operandOf(memoryScopes, 5)
	success := s.operandOf(memoryOrders, 3)
	failure := s.operandOf(memoryOrders, 4)
	old := s.emit(operation, desired.Type(), s.args[0], scope, success, failure, desired, expected)
	s.Store(old, place)
	return s.Cmp(ir.IntEQ, old, expected)
}
