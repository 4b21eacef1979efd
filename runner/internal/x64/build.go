package x64

import (
	"math"
	"slices"
)

// A builder turns a body into a function.
type builder struct {
	function
	module *module
	// memorySize is in bytes.
	memorySize uint64
	// localTypes is by index, from the first parameter on.
	localTypes []byte
	// open has the phis whose arguments have yet to be found: see locals.go.
	open []openPhi

	// current is nil where the code cannot be reached.
	current *block
	stack   []*value
	scopes  []scope
}

// A scope is a block, a loop or an if, whose end has not been met.
type scope struct {
	code byte
	// target is where a branch to it goes. otherwise is an if's second arm, until that is begun.
	target, otherwise *block
	// height is that of the stack at its start.
	height int
}

func build(m *module, index int, memorySize uint64) *function {
	source := m.bodies[index]
	r := &reader{bytes: source.bytes}
	b := &builder{module: m, memorySize: memorySize}
	b.begin(&block{})
	b.declareLocals(source.params, r)
	for {
		isLikely, isHinted := source.hints[r.offset]
		in := r.instruction()
		if r.isDone() {
			break // That was the function's end.
		}
		branching := b.current
		b.instruction(in)
		if isHinted && branching != nil {
			branching.succs[0].isUnlikely = !isLikely
			branching.succs[1].isUnlikely = isLikely
		}
	}
	if b.current != nil {
		b.leave(value{op: opReturn}, b.pop(1)...)
	}
	b.closePhis()
	return &b.function
}

func (b *builder) instruction(in instruction) {
	switch {
	case in.code == codeBlock || in.code == codeLoop || in.code == codeIf:
		b.openScope(in.code)
	case in.code == codeElse:
		b.beginSecondArm(&b.scopes[len(b.scopes)-1])
	case in.code == codeEnd:
		b.closeScope()
	case b.current == nil:
		// Of code that cannot be reached, only the nesting matters.
	case patterns()[in.code].op != 0:
		b.apply(patterns()[in.code], in.number)
	case in.code <= codeCall:
		b.control(in)
	default:
		b.other(in)
	}
}

// apply makes the value of a pattern, given the offset of an access.
func (b *builder) apply(p pattern, offset uint64) {
	args := b.pop(p.operands)
	if p.isSwapped {
		slices.Reverse(args)
	}
	if p.op == opLoad || p.op == opStore {
		b.check(args[0], offset+uint64(p.size))
		p.number = offset
		if offset > math.MaxInt32 { // An instruction has no room for it.
			args[0] = b.add(value{op: opAdd, isWide: true}, args[0], constant(offset))
			p.number = 0
		}
	}
	v := b.add(p.value, args...)
	if p.op.hasResult() {
		b.push(v)
	}
}

// check traps unless the memory has some bytes from an address on.
func (b *builder) check(address *value, length uint64) {
	// So many addresses will do, from 0 on. There are none if the length is more than the memory.
	places := max(b.memorySize+1, length) - length
	b.add(value{op: opCheck, isWide: true, condition: aboveOrEqual}, address, constant(places))
}

func (b *builder) control(in instruction) {
	switch in.code {
	case codeUnreachable:
		b.leave(value{op: opTrap})
	case codeReturn:
		b.leave(value{op: opReturn}, b.pop(1)...)
	case codeBr:
		b.jump(b.target(int(in.number)))
	case codeBrIf:
		b.jumpIf(b.isTrue(b.pop(1)[0]), b.target(int(in.number)))
	case codeBrTable:
		b.dispatch(b.pop(1)[0], in.depths)
	case codeCall:
		args := b.pop(b.module.bodies[in.number].params)
		b.push(b.add(value{op: opCall, number: in.number}, args...))
	default:
		refuse("the instruction %#x is not supported", in.code)
	}
}

func (b *builder) other(in instruction) {
	switch in.code {
	case codeDrop:
		b.pop(1)
	case codeSelect:
		args := b.pop(3)
		b.push(b.add(value{op: opSelect, isWide: true, isFloat: args[0].isFloat}, b.isTrue(args[2]), args[0], args[1]))
	case codeLocalGet:
		b.push(b.local(int(in.number)))
	case codeLocalSet:
		b.current.assign(int(in.number), b.pop(1)[0])
	case codeLocalTee:
		b.current.assign(int(in.number), b.stack[len(b.stack)-1])
	case codeI32Const, codeI64Const, codeF64Const:
		v := constant(in.number)
		v.isFloat = in.code == codeF64Const
		b.push(v)
	case codeI32Eqz, codeI64Eqz:
		b.push(b.add(value{op: opCompare, isWide: in.code == codeI64Eqz, condition: equal}, b.pop(1)[0], constant(0)))
	case codeF32Ne, codeF64Ne:
		areEqual := b.add(value{op: opFloatEqual, isWide: in.code == codeF64Ne}, b.pop(2)...)
		b.push(b.add(value{op: opXor}, areEqual, constant(1)))
	case codeExtendU:
		// An i32 has its zeros already.
	case codeBulk:
		b.bulk(in.number)
	default:
		refuse("the instruction %#x is not supported", in.code)
	}
}

// bulk is memory.copy or memory.fill.
func (b *builder) bulk(code uint64) {
	if code != codeCopy && code != codeFill {
		refuse("the instruction %#x %d is not supported", codeBulk, code)
	}
	args := b.pop(3)
	checkFrom := func(start *value) { b.check(b.add(value{op: opAdd, isWide: true}, start, args[2]), 0) }
	checkFrom(args[0])
	if code == codeFill {
		b.add(value{op: opFill}, args...)
		return
	}
	checkFrom(args[1])
	b.add(value{op: opCopy}, args...)
}

func (b *builder) push(v *value) { b.stack = append(b.stack, v) }

func (b *builder) pop(count int) []*value {
	rest := len(b.stack) - count
	popped := slices.Clone(b.stack[rest:])
	b.stack = b.stack[:rest]
	return popped
}

// add puts a value at the end of the current block.
func (b *builder) add(v value, args ...*value) *value {
	v.args = args
	v.block = b.current
	b.current.values = append(b.current.values, &v)
	return &v
}

func (b *builder) isTrue(v *value) *value {
	return b.add(value{op: opCompare, condition: notEqual}, v, constant(0))
}

func (b *builder) openScope(code byte) {
	s := scope{code: code, target: &block{}}
	if code == codeLoop && b.current != nil {
		b.jump(s.target)
		b.begin(s.target)
	}
	if code == codeIf && b.current != nil {
		var first *block
		first, s.otherwise = b.branch(b.isTrue(b.pop(1)[0]))
		b.begin(first)
	}
	s.height = len(b.stack)
	b.scopes = append(b.scopes, s)
}

func (b *builder) beginSecondArm(s *scope) {
	b.jump(s.target)
	b.stack = b.stack[:s.height]
	if s.otherwise != nil {
		b.begin(s.otherwise)
		s.otherwise = nil
	}
}

func (b *builder) closeScope() {
	s := b.scopes[len(b.scopes)-1]
	b.scopes = b.scopes[:len(b.scopes)-1]
	b.stack = b.stack[:s.height]
	if s.otherwise != nil {
		b.beginSecondArm(&s)
	}
	if s.code == codeLoop || len(s.target.preds) == 0 {
		return
	}
	b.jump(s.target)
	if s.code != codeIf || len(s.target.preds) > 1 {
		b.begin(s.target)
		return
	}
	// Just one arm gets here, as after a check. It goes on in place of its jump, which spares a block.
	b.current = s.target.preds[0]
	b.current.values = b.current.values[:len(b.current.values)-1]
	b.current.succs = nil
}

// target returns where a branch goes that leaves some scopes.
func (b *builder) target(depth int) *block { return b.scopes[len(b.scopes)-1-depth].target }

func (b *builder) begin(next *block) {
	next.index = len(b.blocks)
	b.blocks = append(b.blocks, next)
	b.current = next
}

// leave ends the current block.
func (b *builder) leave(exit value, args ...*value) {
	b.add(exit, args...)
	b.current = nil
}

func (b *builder) link(to *block) *block {
	b.current.succs = append(b.current.succs, to)
	to.preds = append(to.preds, b.current)
	return to
}

// jump does nothing where the code cannot be reached.
func (b *builder) jump(to *block) {
	if b.current != nil {
		b.link(to)
		b.leave(value{op: opJump})
	}
}

// branch ends the current block, and returns two that have yet to be begun.
func (b *builder) branch(comparison *value) (ifTrue, ifFalse *block) {
	ifTrue = b.link(&block{})
	ifFalse = b.link(&block{})
	b.leave(value{op: opBranch}, comparison)
	return ifTrue, ifFalse
}

func (b *builder) jumpIf(comparison *value, to *block) {
	taken, rest := b.branch(comparison)
	b.begin(taken)
	b.jump(to)
	b.begin(rest)
}

// dispatch is br_table. Its one use is to enter a function, where calls take the first
// target and only the machine takes the others, so it tests the targets in turn.
func (b *builder) dispatch(index *value, depths []int) {
	for i, depth := range depths[:len(depths)-1] {
		if depths[i+1] == depth {
			continue // The next test serves for both.
		}
		isHere := b.add(value{op: opCompare, condition: belowOrEqual}, index, constant(uint64(i)))
		isFirst := depth == depths[0]
		b.jumpIf(isHere, b.target(depth))
		b.current.isUnlikely = isFirst
	}
	b.jump(b.target(depths[len(depths)-1]))
}
