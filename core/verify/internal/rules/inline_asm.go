package rules

import (
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// A constraint describes one operand of inline assembly.
type constraint struct {
	// role is '=' for an output, '~' for a clobber, '!' for a label, and 0 for an input.
	role     byte
	indirect bool
}

// parseConstraint reads a constraint that follows some others.
func parseConstraint(text string, before []constraint) (constraint, bool) {
	var parsed constraint
	if text != "" && strings.IndexByte("=~!", text[0]) >= 0 {
		parsed.role, text = text[0], text[1:]
	}
	if parsed.role == '~' && !strings.HasPrefix(text, "{") {
		return parsed, false
	}
	text, parsed.indirect = strings.CutPrefix(text, "*")
	codes := strings.TrimLeft(text, "&%")
	if codes == "" || strings.Contains(text[:len(text)-len(codes)], "&") && parsed.role != '=' ||
		strings.LastIndexByte(codes, '{') > strings.LastIndexByte(codes, '}') {
		return parsed, false
	}
	// A number ties an input to an output.
	if tied, err := strconv.ParseUint(codes, 10, 32); err == nil {
		return parsed, parsed.role == 0 && tied < uint64(len(before)) && before[tied].role == '='
	}
	return parsed, true
}

func (c *checker) constraints(text string) ([]constraint, bool) {
	var list []constraint
	var sawInput, sawClobber, sawLabel bool
	for item := range strings.SplitSeq(text, ",") {
		if text == "" {
			break
		}
		next, ok := parseConstraint(item, list)
		inOrder := next.role == '~' || !sawClobber && (next.role != '=' || !sawInput && !sawLabel)
		if !c.require(ok, "%q is not a valid constraint", item) ||
			!c.require(inOrder, "constraints must list the outputs first and the clobbers last") {
			return nil, false
		}
		sawInput, sawClobber, sawLabel = sawInput || next.role == 0, sawClobber || next.role == '~', sawLabel || next.role == '!'
		list = append(list, next)
	}
	return list, true
}

func (c *checker) inlineAsm(call *ir.Instr, asm *ir.InlineAsm) {
	list, ok := c.constraints(asm.Constraints)
	if !ok {
		return
	}
	var args, outputs, labels int
	for _, each := range list {
		switch {
		case each.role == '!':
			labels++
		case each.role == '=' && !each.indirect:
			outputs++
		case each.role != '~':
			c.require(args >= call.NumArgs() || each.indirect == call.Call.Attrs.Param(args).Has(ir.AttrElementType),
				"argument %d must have 'elementtype' if, and only if, its constraint is indirect", args+1)
			args++
		}
	}
	t, results := call.ElemType, 1
	if isStruct := t.Result().Kind() == ir.StructKind; isStruct && outputs != 1 && outputs != 0 {
		results = len(t.Result().Fields())
	} else if isStruct {
		results = -1
	} else if t.Result() == ir.Void {
		results = 0
	}
	c.require(results == outputs, "the constraints have %d outputs, which cannot give '%s'", outputs, t.Result())
	c.require(args == len(t.Params()) && !t.IsVariadic(), "the constraints call for %d arguments", args)
	c.require(labels == call.Call.IndirectTargets, "the constraints name %d labels, so this must be a 'callbr' with as many indirect targets", labels)
	c.require(call.Op != ir.OpCallBr || !asm.CanUnwind, "the assembly of a 'callbr' cannot unwind")
}
