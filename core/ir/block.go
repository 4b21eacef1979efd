package ir

import (
	"iter"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
)

// A Block is a basic block: a list of instructions that starts with its phis and ends with one terminator. Its
// uses are the terminators that go to it, the phis that name it, and any blockaddress of it.
type Block struct {
	local
	fn         *Function
	head, tail *Instr
	id         int
	// Range is the block's label in the source.
	Range diag.Range
}

// NewBlock returns an empty block that is in no function yet.
func NewBlock(name string) *Block {
	return &Block{local: local{tracked: tracked{typ: Label}, name: name}}
}

// Func returns the function that holds b, or nil.
func (b *Block) Func() *Function { return b.fn }

// ID returns a number below [Function.NumBlockIDs] that no other block of the
// function has. It says nothing of order.
func (b *Block) ID() int { return b.id }

// First returns the first instruction, or nil.
func (b *Block) First() *Instr { return b.head }

// Last returns the last instruction, or nil.
func (b *Block) Last() *Instr { return b.tail }

// FirstNonPhi returns the instruction after the phis, or nil.
func (b *Block) FirstNonPhi() *Instr {
	i := b.head
	for i != nil && i.Op == OpPhi {
		i = i.next
	}
	return i
}

// Terminator returns the last instruction if it is a terminator, or else nil.
func (b *Block) Terminator() *Instr {
	if b.tail != nil && b.tail.Op.IsTerminator() {
		return b.tail
	}
	return nil
}

// Instrs yields the instructions in order. The loop may erase or move the one
// that it was just given, but not the one after it.
func (b *Block) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for i := b.head; i != nil; {
			next := i.next
			if !yield(i) {
				return
			}
			i = next
		}
	}
}

// Phis yields the phis at the start of b, on the terms of [Block.Instrs].
func (b *Block) Phis() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for i := range b.Instrs() {
			if i.Op != OpPhi || !yield(i) {
				return
			}
		}
	}
}

// Successors yields the blocks that b may go to, once for each edge.
func (b *Block) Successors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		if b.tail != nil {
			b.tail.Successors()(yield)
		}
	}
}

// Predecessors yields the blocks that may go to b, once for each edge, newest edge first.
func (b *Block) Predecessors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for use := range b.Uses() {
			i := use.Instr()
			isEdge := i != nil && i.Op.IsTerminator() && i.block != nil
			if isEdge && !yield(i.block) {
				return
			}
		}
	}
}

// Append puts i at the end of b, taking it from any block that it was in.
func (b *Block) Append(i *Instr) { b.Insert(i, nil) }

// Insert puts i before an instruction of b, or at the end if that is nil,
// taking it from any block that it was in.
func (b *Block) Insert(i, before *Instr) {
	from := i.Func()
	i.Detach()
	i.block = b
	i.next = before
	if before == nil {
		i.prev = b.tail
		b.tail = i
	} else {
		i.prev = before.prev
		before.prev = i
	}
	if i.prev == nil {
		b.head = i
	} else {
		i.prev.next = i
	}
	if b.fn != nil && b.fn != from {
		b.fn.number(i)
	}
}

// Detach takes i out of its block, keeping its operands and uses. Its debug
// records stay behind, with the next instruction.
func (i *Instr) Detach() {
	b := i.block
	if b == nil {
		return
	}
	if i.prev == nil {
		b.head = i.next
	} else {
		i.prev.next = i.next
	}
	if i.next == nil {
		b.tail = i.prev
	} else {
		i.next.prev = i.prev
		if len(i.Records) > 0 {
			i.next.Records = append(i.Records, i.next.Records...)
			i.Records = nil
		}
	}
	i.block, i.prev, i.next = nil, nil, nil
}

// Split moves at and all that follows it to a new block just after b, and
// returns that block; if at is nil, the new block is empty. The phis of the
// successors follow, and b is left without a terminator.
func (b *Block) Split(at *Instr, name string) *Block {
	rest := NewBlock(name)
	b.fn.InsertBlock(slices.Index(b.fn.Blocks, b)+1, rest)
	rest.TakeFrom(at)
	return rest
}

// TakeFrom moves first and all that follows it in its block to the end of b,
// with their debug records. The phis of the successors follow.
func (b *Block) TakeFrom(first *Instr) {
	if first == nil {
		return
	}
	from := first.block
	for i := first; i != nil; {
		next := i.next
		// Moving an instruction would leave its records behind.
		records := i.Records
		i.Records = nil
		b.Append(i)
		i.Records = records
		i = next
	}
	if from.Terminator() != nil {
		return
	}
	for use := range from.Uses() {
		if phi := use.Instr(); phi != nil && phi.Op == OpPhi {
			use.Set(b)
		}
	}
}
