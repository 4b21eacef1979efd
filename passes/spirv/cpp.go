package spirv

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/mangle"
)

// conversionOpcodes are the operations whose name says their result type, with
// whether an integer result is signed.
var conversionOpcodes = map[string]bool{
	"ConvertFToU": false, "ConvertFToS": true, "ConvertSToF": false, "ConvertUToF": false, "UConvert": false,
	"SConvert": true, "FConvert": false, "QuantizeToF16": false, "ConvertPtrToU": false, "SatConvertSToU": false,
	"SatConvertUToS": true, "ConvertUToPtr": false, "PtrCastToGeneric": false, "GenericCastToPtr": false,
	"GenericCastToPtrExplicit": false, "Bitcast": false,
}

// plainName returns the name of a function that is mangled outside any namespace, and the rest of its mangling.
func plainName(f *ir.Function) (name, params string) {
	if mangled, ok := strings.CutPrefix(f.Name(), "_Z"); ok {
		name, params, _ = mangle.BaseName(mangled)
	}
	return name, params
}

// opcodeOf returns Name for cl::__spirv::Name, if SPIR-V has that operation.
func opcodeOf(f *ir.Function) string {
	nested, isNested := strings.CutPrefix(f.Name(), "_ZN")
	mangled, inNamespace := strings.CutPrefix(strings.TrimLeft(nested, "rVKRO"), "2cl7__spirv")
	if name, _, ok := mangle.BaseName(mangled); ok && isNested && inNamespace && opcodes()[name] {
		return name
	}
	return ""
}

// lowerCPP lowers the calls of cl::__spirv::*, and if asked those of sub_group_barrier.
func (l *lowering) lowerCPP(withBarriers bool) {
	l.eachCall(func(call *ir.Instr, callee *ir.Function) {
		if name, _ := plainName(callee); name == "sub_group_barrier" && withBarriers {
			l.rewrite(call, func(s *site) ir.Value { return s.controlBarrier(subgroupScope, 0) })
			delete(l.spent, callee) // the translator keeps this declaration
		} else if opcode := opcodeOf(callee); opcode != "" && opcode != "Decorate" {
			l.rewrite(call, func(s *site) ir.Value { return s.operation(opcode) })
		}
	})
	// A decoration goes on a call that has been lowered, wherever that stands.
	l.eachCall(func(call *ir.Instr, callee *ir.Function) {
		if opcodeOf(callee) == "Decorate" && !isDecorated(call) {
			l.lowerDecorations(call)
		}
	})
}

// operation lowers a call that names an operation of SPIR-V.
func (s *site) operation(opcode string) ir.Value {
	if opcode == "ExtInst" {
		s.fail("extended instructions are not supported")
	}
	signed, isConversion := conversionOpcodes[opcode]
	if !isConversion {
		return s.emit(opcode, s.call.Type(), s.args...)
	}
	if len(s.args) < 2 {
		s.fail("a conversion takes a value, and then one more argument that selects its result")
	}
	return s.emit(opcode+"_R"+typeName(s.call.Type(), !signed), s.call.Type(), s.args[:len(s.args)-1]...)
}

func isDecorate(instr *ir.Instr) bool {
	if instr == nil || instr.Op != ir.OpCall || instr.CalledFunc() == nil {
		return false
	}
	return opcodeOf(instr.CalledFunc()) == "Decorate"
}

// isDecorated reports whether a value is the first argument of a Decorate.
func isDecorated(v ir.Value) bool {
	for use := range v.Uses() {
		if use.Index() == 1 && isDecorate(use.Instr()) {
			return true
		}
	}
	return false
}

// lowerDecorations lowers a Decorate and those within it, the innermost first.
func (l *lowering) lowerDecorations(outermost *ir.Instr) {
	var chain []*ir.Instr
	call := outermost
	for isDecorate(call) && !slices.Contains(chain, call) { // Unreachable code may decorate in a circle.
		chain = append(chain, call)
		if call.NumArgs() == 0 {
			break
		}
		call, _ = call.Arg(0).(*ir.Instr)
	}
	for _, call := range slices.Backward(chain) {
		var target *ir.Instr
		l.rewrite(call, func(s *site) (decorated ir.Value) {
			decorated, target = s.decorate()
			return decorated
		})
		if target != nil && !target.HasUses() {
			l.spent[target.CalledFunc()] = true
			target.Erase()
		}
	}
}

// SPIR-V's numbers for the two decorations that a name can carry.
const (
	saturatedConversion = 28
	roundingMode        = 39
)

var roundingPostfixes = []string{"_rte", "_rtz", "_rtp", "_rtn"}

// decorate repeats the decorated call under a longer name, since the plain result may be used too.
func (s *site) decorate() (decorated ir.Value, target *ir.Instr) {
	if len(s.args) < 3 {
		s.fail("it takes a value, a decoration and a literal")
	}
	decoration := s.literal(1, "the decoration")
	literal := s.literal(2, "the literal")
	postfix := "_sat"
	switch {
	case decoration == roundingMode && literal < uint64(len(roundingPostfixes)):
		postfix = roundingPostfixes[literal]
	case decoration == roundingMode:
		s.fail("there is no rounding mode %d", literal)
	case decoration != saturatedConversion:
		s.fail("decoration %d is not supported; only SaturatedConversion (28) and FPRoundingMode (39) are", decoration)
	}
	target, _ = s.args[0].(*ir.Instr)
	if target == nil || target.Op != ir.OpCall || target.CalledFunc() == nil {
		s.fail("what is decorated must be the result of a direct call")
	}
	name, params := plainName(target.CalledFunc())
	if name == "" {
		s.fail("'@%s' has no mangled name that could take a postfix", target.CalledFunc().Name())
	}
	longer := "_Z" + mangle.Named(name+postfix).Code + params
	return s.callNamed(longer, target.CalledFunc(), target.Type(), target.Args()), target
}
