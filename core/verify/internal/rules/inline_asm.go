package rules

import (
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// A role is what a constraint is for. Its value is the character that marks it.
type role byte

const (
	input   role = 0
	output  role = '='
	clobber role = '~'
	label   role = '!'
)

// A constraint describes one operand of inline assembly.
type constraint struct {
	role role
	// indirect says that the operand is passed by its address.
	indirect bool
}

// parseConstraint reads a constraint that follows some others.
//
//	constraint = ["=" | "~" | "!"] ["*"] {"&" | "%"} codes
//	codes      = {letter | "{" register "}"} | number
func parseConstraint(text string, before []constraint) (constraint, bool) {
	var parsed constraint
	if text != "" && oneOf(role(text[0]), output, clobber, label) {
		parsed.role = role(text[0])
		text = text[1:]
	}
	if parsed.role == clobber && !strings.HasPrefix(text, "{") {
		return parsed, false
	}
	text, parsed.indirect = strings.CutPrefix(text, "*")
	codes := strings.TrimLeft(text, "&%")
	modifiers := text[:len(text)-len(codes)]
	isEarlyClobber := strings.Contains(modifiers, "&")
	isUnclosed := strings.LastIndexByte(codes, '{') > strings.LastIndexByte(codes, '}')
	if codes == "" || isUnclosed || isEarlyClobber && parsed.role != output {
		return parsed, false
	}
	// A number ties an input to an output.
	if tied, err := strconv.ParseUint(codes, 10, 32); err == nil {
		return parsed, parsed.role == input && tied < uint64(len(before)) && before[tied].role == output
	}
	return parsed, true
}

// constraints reads a list such as "=r,r,~{memory}", and reports whether it is valid.
func (c *checker) constraints(text string) ([]constraint, bool) {
	if text == "" {
		return nil, true
	}
	var list []constraint
	stage := 0
	for item := range strings.SplitSeq(text, ",") {
		next, ok := parseConstraint(item, list)
		if !c.require(ok, "%q is not a valid constraint", item) ||
			!c.require(next.role.stage() >= stage, "constraints must list the outputs first and the clobbers last") {
			return nil, false
		}
		stage = next.role.stage()
		list = append(list, next)
	}
	return list, true
}

// stage orders the roles as a list must have them. Inputs and labels may mix.
func (r role) stage() int {
	switch r {
	case output:
		return 0
	case clobber:
		return 2
	}
	return 1
}

// inlineAsm checks that the constraints of some assembly describe the call of it. An output in a register is part
// of the result. An input is an argument, and so is the address of an output in memory.
func (c *checker) inlineAsm(call *ir.Instr, asm *ir.InlineAsm) {
	list, ok := c.constraints(asm.Constraints)
	if !ok {
		return
	}
	var args, outputs, labels int
	for _, each := range list {
		switch {
		case each.role == label:
			labels++
		case each.role == output && !each.indirect:
			outputs++
		case each.role != clobber:
			c.require(args >= call.NumArgs() || each.indirect == call.Call.Attrs.Param(args).Has(ir.AttrElementType),
				"argument %d must have 'elementtype' if, and only if, its constraint is indirect", args+1)
			args++
		}
	}
	t := call.ElemType
	c.require(holdsOutputs(t.Result(), outputs),
		"the constraints have %d outputs, which cannot give '%s'", outputs, t.Result())
	c.require(args == len(t.Params()) && !t.IsVariadic(), "the constraints call for %d arguments", args)
	c.require(labels == call.Call.IndirectTargets,
		"the constraints name %d labels, so this must be a 'callbr' with as many indirect targets", labels)
	c.require(call.Op != ir.OpCallBr || !asm.CanUnwind, "the assembly of a 'callbr' cannot unwind")
}

// holdsOutputs reports whether assembly with so many outputs can give a result. Only several make a struct.
func holdsOutputs(result *ir.Type, outputs int) bool {
	isStruct := result.Kind() == ir.StructKind
	switch outputs {
	case 0:
		return result == ir.Void
	case 1:
		return result != ir.Void && !isStruct
	}
	return isStruct && len(result.Fields()) == outputs
}
