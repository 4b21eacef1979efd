package litmus

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// Filtered is the exit status of an execution that does not pass the test's filter. It prints nothing.
const Filtered = 77

// A harness builds the function main.
type harness struct {
	*parser
	*ir.Builder
	printf *ir.Function
	// results have the last values of registers.
	results map[place]*ir.Variable
}

func (p *parser) buildMain() {
	module := p.test.Module
	main := module.NewFunction("main", ir.FuncType(ir.I32))
	main.Range = p.file.Range(0, 1)
	h := &harness{parser: p, Builder: ir.NewBuilder(ir.AtEnd(main.NewBlock("entry"))), results: map[place]*ir.Variable{}}
	h.printf = module.NewFunction("printf", ir.VariadicFuncType(ir.I32, ir.Ptr))
	h.runProcesses()
	if p.test.filter != nil {
		passed, filtered := main.NewBlock("passed"), main.NewBlock("filtered")
		h.CondBr(h.evaluate(p.test.filter), passed, filtered)
		ir.NewBuilder(ir.AtEnd(filtered)).Ret(ir.Int(ir.I32, Filtered))
		h.Point = ir.AtEnd(passed)
	}
	h.printState()
	h.Ret(ir.Zero(ir.I32))
	for _, c := range p.processes {
		c.Ret(ir.Zero(ir.Ptr))
	}
}

func (h *harness) runProcesses() {
	module, null := h.test.Module, ir.Zero(ir.Ptr)
	create := module.NewFunction("pthread_create", ir.FuncType(ir.I32, ir.Ptr, ir.Ptr, ir.Ptr, ir.Ptr))
	join := module.NewFunction("pthread_join", ir.FuncType(ir.I32, ir.I64, ir.Ptr))
	threads := make([]*ir.Instr, len(h.processes)-1)
	for i := range threads {
		threads[i] = h.Alloca(ir.I64, nil).Named(fmt.Sprint("thread", i+1))
	}
	for i, thread := range threads {
		h.Range = h.processes[i+1].Func().Range
		h.Call(create, thread, null, h.processes[i+1].Func(), null)
	}
	h.Range = h.processes[0].Func().Range
	h.Call(h.processes[0].Func(), null)
	for i, thread := range threads {
		h.Range = h.processes[i+1].Range
		h.Call(join, h.Load(ir.I64, thread), null)
	}
	h.Range = h.previous
}

// final returns the last value of a place.
func (h *harness) final(where place) ir.Value {
	if !where.isRegister() {
		return h.Load(h.word, h.locations[where.name])
	}
	if h.results[where] == nil {
		c := h.processes[where.process]
		h.results[where] = h.test.Module.NewVariable(where.String(), h.word, ir.Zero(h.word))
		c.Store(c.Load(h.word, c.registers[where.name]), h.results[where])
	}
	return h.Load(h.word, h.results[where])
}

func (h *harness) evaluate(q *proposition) ir.Value {
	if q.other != nil {
		return h.Cmp(ir.IntEQ, h.final(q.place), h.final(*q.other))
	}
	if q.connective == "" {
		return h.Cmp(ir.IntEQ, h.final(q.place), h.constant(q.value))
	}
	result, op := ir.Value(ir.Bool(q.connective == and)), ir.OpOr
	if q.connective == and {
		op = ir.OpAnd
	}
	for i, operand := range q.operands {
		truth := h.evaluate(operand)
		if q.connective == not || q.connective == implies && i < len(q.operands)-1 {
			truth = h.Binary(ir.OpXor, truth, ir.Bool(true))
		}
		result = h.Binary(op, result, truth)
	}
	return result
}

func (h *harness) text(text string) ir.Value {
	data := ir.Bytes(text + "\x00")
	variable := h.test.Module.NewVariable(".str", data.Type(), data)
	variable.IsConstant, variable.Linkage = true, ir.Private
	return variable
}

func (h *harness) printState() {
	number, formats, args := "%d", []string{}, []ir.Value{nil}
	if h.word == ir.I64 {
		number = "%ld"
	}
	for _, where := range h.test.shown {
		value, format := h.final(where), number
		if len(h.pointees) > 0 {
			value, format = h.spell(value), "%s"
		}
		formats, args = append(formats, where.String()+"="+format+";"), append(args, value)
	}
	args[0] = h.text(strings.Join(formats, " ") + "\n")
	h.Call(h.printf, args...)
}

// spell returns the text of a value that may be the address of a location.
func (h *harness) spell(value ir.Value) ir.Value {
	sprintf := h.test.Module.Func("sprintf")
	if sprintf == nil {
		sprintf = h.test.Module.NewFunction("sprintf", ir.VariadicFuncType(ir.I32, ir.Ptr, ir.Ptr))
	}
	text := h.Alloca(ir.ArrayType(uint64(len("-9223372036854775808")+1), ir.I8), nil)
	h.Call(sprintf, text, h.text("%ld"), value)
	for _, name := range h.pointees {
		text = h.Select(h.Cmp(ir.IntEQ, value, h.constant(name)), h.text(name), text)
	}
	return text
}
