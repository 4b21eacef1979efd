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

// buildMain adds the function that runs the processes and prints the final state, and ends each process.
func (p *parser) buildMain() {
	module := p.test.Module
	main := module.NewFunction("main", ir.FuncType(ir.I32))
	main.Range = p.file.Range(0, 1)
	h := &harness{
		parser:  p,
		Builder: ir.NewBuilder(ir.AtEnd(main.NewBlock("entry"))),
		results: map[place]*ir.Variable{},
	}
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
	// Only now is it known which registers each process must hand over before it returns.
	for _, c := range p.processes {
		c.Ret(ir.Zero(ir.Ptr))
	}
}

// runProcesses starts a thread for each process but P0, runs P0 itself, and joins the threads.
func (h *harness) runProcesses() {
	module := h.test.Module
	null := ir.Zero(ir.Ptr)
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

// final returns the last value of a place. A process hands that of a register over in a global variable.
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

// evaluate returns, as an i1, whether a proposition holds in the final state.
func (h *harness) evaluate(q *proposition) ir.Value {
	if q.other != nil {
		return h.Cmp(ir.IntEQ, h.final(q.place), h.final(*q.other))
	}
	if q.connective == "" {
		return h.Cmp(ir.IntEQ, h.final(q.place), h.constant(q.value))
	}
	// All but a conjunction are disjunctions: "not a" has the one term !a, and "a => b" is !a or b.
	result := ir.Value(ir.Bool(q.connective == and))
	op := ir.OpOr
	if q.connective == and {
		op = ir.OpAnd
	}
	for i, operand := range q.operands {
		truth := h.evaluate(operand)
		isPremise := q.connective == implies && i < len(q.operands)-1
		if q.connective == not || isPremise {
			truth = h.Binary(ir.OpXor, truth, ir.Bool(true))
		}
		result = h.Binary(op, result, truth)
	}
	return result
}

// text returns the address of a constant string.
func (h *harness) text(text string) ir.Value {
	data := ir.Bytes(text + "\x00")
	variable := h.test.Module.NewVariable(".str", data.Type(), data)
	variable.IsConstant = true
	variable.Linkage = ir.Private
	return variable
}

// printState prints one line, such as "0:r0=1; [x]=2;".
func (h *harness) printState() {
	var formats []string
	var values []ir.Value
	for _, where := range h.test.shown {
		value := h.final(where)
		conversion := "%d"
		switch {
		case len(h.pointees) > 0:
			value = h.spell(value)
			conversion = "%s"
		case h.word == ir.I64:
			conversion = "%ld"
		}
		formats = append(formats, where.String()+"="+conversion+";")
		values = append(values, value)
	}
	format := h.text(strings.Join(formats, " ") + "\n")
	h.Call(h.printf, append([]ir.Value{format}, values...)...)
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
		isAddress := h.Cmp(ir.IntEQ, value, h.constant(name))
		text = h.Select(isAddress, h.text(name), text)
	}
	return text
}
