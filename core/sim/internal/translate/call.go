package translate

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// slot is the unit in which variadic arguments are laid out.
const slot = 8

func (f *function) invoke(instr *ir.Instr) {
	f.call(instr)
	f.edge(instr.Operand(instr.NumOperands()-2).(*ir.Block), true)
}

func (f *function) call(instr *ir.Instr) {
	callee := instr.CalledFunc()
	if callee != nil && strings.HasPrefix(callee.Name(), "llvm.") {
		f.intrinsic(callee.Name())
		f.guardResult(instr)
		return
	}
	if code, ok := instr.Callee().(*ir.InlineAsm); ok && isHint(code) {
		return
	}
	site := bytecode.CallSite{Result: f.shape(instr.Type())}
	if callee != nil && guest.IsTargetRegion(callee.Name()) {
		f.callTarget(instr, site)
		return
	}
	for i, arg := range instr.Args() {
		f.pass(&site, arg.Type(), f.promised(arg, instr.Call.Attrs.Param(i)))
		if byValue, ok := instr.Call.Attrs.Param(i).Get(ir.AttrByVal); ok {
			argument := &site.Arguments[i]
			argument.ByValue, argument.Size, argument.Align = true, f.layout.Size(byValue.Type), f.layout.Align(byValue.Type)
		}
	}
	if callee != nil && !callee.IsDeclaration() && !callee.ValueType.IsVariadic() {
		f.emitCall(bytecode.Call, f.home(), site, uint32(f.Statics[f.statics[callee]].Function))
	} else {
		f.emitCall(bytecode.CallAddress, f.home(), site, f.value(instr.Callee()))
	}
	f.guardResult(instr)
}

// callTarget calls a target region through the OpenMP runtime, which gives it a team of its own.
func (f *function) callTarget(instr *ir.Instr, site bytecode.CallSite) {
	f.pass(&site, ir.Ptr, f.value(instr.Callee()))
	for _, arg := range instr.Args() {
		f.pass(&site, arg.Type(), f.value(arg))
	}
	f.emitCall(bytecode.CallAddress, f.home(), site, f.constant(f.libraryFunction(guest.RunTarget)))
}

// isHint reports whether assembly only holds back a compiler or a processor.
func isHint(code *ir.InlineAsm) bool {
	text := strings.Trim(code.Code, " \t\n;")
	return code.FuncType.Result() == ir.Void && (text == "" || text == "pause" || text == "nop")
}

func (f *function) pass(site *bytecode.CallSite, typ *ir.Type, first reg) {
	words := f.shape(typ)
	for i, word := range words {
		site.Args, site.Floats = append(site.Args, first+uint32(i)), append(site.Floats, word.Float)
	}
	site.Arguments = append(site.Arguments, bytecode.Argument{Words: words, Size: f.layout.Size(typ), Align: f.layout.Align(typ)})
}

func (f *function) emitCall(op bytecode.Op, to reg, site bytecode.CallSite, callee uint32) {
	site.Site = f.here()
	f.emit(bytecode.Instr{Op: op, A: to, B: add(&f.Calls, site), C: callee})
}

var mathSuffixes = map[*ir.Type]string{ir.Float: "f", ir.Double: "", ir.X86FP80: "l"}

// callMath calls the function of the C library that has a name and works on a
// type, which is that of its first operand.
func (f *function) callMath(name string, result *ir.Type, to reg, types []*ir.Type, x []reg) {
	suffix, ok := mathSuffixes[types[0]]
	if !ok {
		refuse("'%s' on %s", name, types[0])
	}
	site := bytecode.CallSite{Result: f.shape(result)}
	for i, typ := range types {
		f.pass(&site, typ, x[i])
	}
	f.emitCall(bytecode.CallAddress, to, site, f.constant(f.libraryFunction(name+suffix)))
}

// A System V va_list has two offsets into the saved registers, the address of
// the arguments in memory, and that of the registers. Ours say that the
// registers are used up, so every argument is in memory.
const (
	registersUsedUp = 48 | 176<<32
	vaListArguments = 8
	vaListRegisters = 16
	vaListSize      = 24
)

func (f *function) vaStart() {
	list := f.value(f.instr.Arg(0))
	f.storeWords(f.constant(registersUsedUp), ir.I64, f.at(list, 0))
	f.storeWords(f.result.Params, ir.Ptr, f.at(list, vaListArguments))
	f.storeWords(f.constant(0), ir.Ptr, f.at(list, vaListRegisters))
}

func (f *function) vaCopy() {
	f.emit(bytecode.Instr{Op: bytecode.Copy, A: f.value(f.instr.Arg(0)), B: f.value(f.instr.Arg(1)), C: f.constant(vaListSize)})
}

func (f *function) vaArg(instr *ir.Instr) {
	field, next := f.at(f.value(instr.Operand(0)), vaListArguments), f.temporary(1)
	align := max(f.layout.Align(instr.Type()), slot)
	f.loadWords(next, ir.Ptr, field)
	f.binary(ir.OpAdd, ir.I64, next, next, f.constant(align-1))
	f.binary(ir.OpAnd, ir.I64, next, next, f.constant(-align))
	f.loadWords(f.home(), instr.Type(), f.at(next, 0))
	f.binary(ir.OpAdd, ir.I64, next, next, f.constant(max(f.layout.Size(instr.Type()), slot)))
	f.storeWords(next, ir.Ptr, field)
}
