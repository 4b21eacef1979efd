package guest

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// A Func is a library function.
type Func func(t Thread, args Args)

// A Library supplies what a program declares and does not define. It belongs
// to one execution.
type Library interface {
	// Function returns a function, or nil.
	Function(name string) Func
	// Variable returns the first value of the variable that will be at an address,
	// or nil. It is called on the main thread before the program starts.
	Variable(t Thread, name string, address uint64) []byte
}

// A Table has the functions of a library whose state is an S.
type Table[S any] map[string]func(state S, t Thread, args Args)

// Bind returns the function of a name in any of the tables, or nil.
func Bind[S any](state S, name string, tables ...Table[S]) Func {
	for _, table := range tables {
		if f := table[name]; f != nil {
			return func(t Thread, args Args) { f(state, t, args) }
		}
	}
	return nil
}

// Args are the arguments of a call, a word for each except that a long double
// has two. They stay valid until the call returns.
type Args struct {
	Thread Thread
	Words  []uint64
	// Floats says which words are floating-point. It is nil if a library made the call.
	Floats []bool
}

// Word returns a pointer, or an integer zero-extended.
func (a Args) Word(i int) uint64 {
	if i >= len(a.Words) {
		a.Thread.Fail(finding.UndefinedBehavior, "the call has too few arguments")
	}
	return a.Words[i]
}

// Int returns a C int.
func (a Args) Int(i int) int { return int(int32(a.Word(i))) }

// Double returns a C double.
func (a Args) Double(i int) float64 { return math.Float64frombits(a.Word(i)) }

// VarArgs is a cursor over the arguments that "..." stands for.
type VarArgs interface {
	// Word returns the next integer or pointer.
	Word() uint64
	Double() float64
	// LongDouble returns the words of a softfloat.Extended.
	LongDouble() []uint64
}

// From returns the arguments from the i'th on.
func (a Args) From(i int) VarArgs { return &registerArgs{Args: a, nextWord: i, nextFloat: i} }

// List returns the arguments in a va_list, which the machine keeps all on the stack.
func (a Args) List(i int) VarArgs {
	// This is the offset of overflow_arg_area in x86-64's va_list.
	const stackField = 8
	return listArgs{t: a.Thread, cursor: a.Word(i) + stackField}
}

// listArgs reads a va_list, and moves it on as va_arg does.
type listArgs struct {
	t Thread
	// cursor is the address of the pointer to the next argument.
	cursor uint64
}

// take returns the address of the next argument, which is aligned to its size.
func (l listArgs) take(size uint64) uint64 {
	at := (l.t.Load(l.cursor, 8) + size - 1) &^ (size - 1)
	l.t.Store(l.cursor, 8, at+size)
	return at
}

func (l listArgs) Word() uint64    { return l.t.Load(l.take(8), 8) }
func (l listArgs) Double() float64 { return math.Float64frombits(l.Word()) }
func (l listArgs) LongDouble() []uint64 {
	at := l.take(16)
	return []uint64{l.t.Load(at, 8), l.t.Load(at+8, 2)}
}

// registerArgs keeps integers and floats apart, as x86-64's registers do. So a format whose conversions are in
// another order than its arguments prints what it would print there.
type registerArgs struct {
	Args
	// These are the indices from which to look for the next argument of each class.
	nextWord, nextFloat int
}

func (r *registerArgs) take(isFloat bool, what string) uint64 {
	next := &r.nextWord
	if isFloat {
		next = &r.nextFloat
	}
	for i := *next; i < len(r.Words); i++ {
		if r.Floats == nil || r.Floats[i] == isFloat {
			*next = i + 1
			return r.Words[i]
		}
	}
	r.Thread.Fail(finding.UndefinedBehavior, "the call needs "+what+" argument that it was not given")
	return 0
}

func (r *registerArgs) Word() uint64 { return r.take(false, "an integer or pointer") }
func (r *registerArgs) Double() float64 {
	return math.Float64frombits(r.take(true, "a floating-point"))
}
func (r *registerArgs) LongDouble() []uint64 {
	return []uint64{r.take(true, "a long double"), r.take(true, "a long double")}
}

// An Allocator is the Library that has malloc and free, which compiled code may do by itself.
type Allocator interface {
	// IsHeapPlain reports whether free may be given any live block, with nothing to check or to note.
	IsHeapPlain() bool
}
