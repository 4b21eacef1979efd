package tier

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// What is too long to repeat at every access, and too frequent to leave to the machine, is a helper: a function
// that a module has once. A helper returns 0 if it fails, and its caller then stops.

// helper returns what builds the helper of a name.
func helper(name string) func(*builder) {
	return map[string]func(*builder){
		"shut": shutWindows, "open": openWindow, "pin": pinWindow,
		"repeat4": func(b *builder) { repeatChange(b, wasm.I32) },
		"repeat8": func(b *builder) { repeatChange(b, wasm.I64) },
		"change":  changeGranule, "sweep": sweepShadow, "reach": reachRange,
		"make": makeObject, "find": findLocal, "close": closeLocal, "reopen": reopenLocal, "renew": renewLocal,
		"release": releaseLocals, "restore": restoreLocals, "finish": finishTask, "forget": forgetWindows,
		"malloc": makeBlock, "free": freeBlock, "measure": measureText, "differ": findDifference, "merge": mergeNext,
		"sine": computeSine, "exp": computeExp, "log": computeLog, "pow": computePow, "search": searchText,
		"tan": computeTan, "asin": computeAsin, "acos": computeAcos, "atan2": computeAtan2, "tanh": computeTanh,
		"log2": computeLog2, "log10": computeLog10, "hypot": computeHypot, "fmod": computeFmod, "fma": computeFma,
	}[name]
}

// A linker has what the functions of one module share.
type linker struct {
	// sites is how many the header has room for.
	sites  int
	layout memory.Layout
	// isForStreaks is the Translator's.
	isForStreaks bool
	// helpers has the names of those that are called.
	helpers []string
}

// A builder makes one function.
type builder struct {
	*linker
	out        wasm.Function
	isDeclared map[string]bool
	// origin is given to each instruction.
	origin uint32
}

func (l *linker) newBuilder(name string) builder {
	return builder{linker: l, out: wasm.Function{Name: name}, isDeclared: map[string]bool{}}
}

// buildHelpers returns all that are called, by each other too.
func (l *linker) buildHelpers() (functions []wasm.Function) {
	for len(functions) < len(l.helpers) {
		name := l.helpers[len(functions)]
		b := l.newBuilder(name)
		helper(name)(&b)
		functions = append(functions, b.out)
	}
	return functions
}

func (l *linker) callHelper(name string, args ...wasm.Code) wasm.Code {
	if !slices.Contains(l.helpers, name) {
		l.helpers = append(l.helpers, name)
	}
	return wasm.Named("call", name, args...)
}

func (b *builder) emit(pieces ...wasm.Code) {
	for _, piece := range pieces {
		for _, in := range piece {
			in.Origin = b.origin
			b.out.Body = append(b.out.Body, in)
		}
	}
}

// params declares some parameters. They come before any other local.
func (b *builder) params(t wasm.Type, names ...string) {
	for _, name := range names {
		b.local(name, t)
	}
	b.out.Params = len(b.out.Locals)
}

// local declares a local, if that is new, and returns its name.
func (b *builder) local(name string, t wasm.Type) string {
	if !b.isDeclared[name] {
		b.isDeclared[name] = true
		b.out.Locals = append(b.out.Locals, wasm.Local{Name: name, Type: t})
	}
	return name
}

// let assigns a local, which it declares, and returns its value.
func (b *builder) let(name string, t wasm.Type, value wasm.Code) wasm.Code {
	b.emit(wasm.Set(b.local(name, t), value))
	return wasm.Get(name)
}

// succeed returns from a helper.
var succeed = wasm.Do("return", wasm.Const32(1))

func (b *builder) failIf(condition wasm.Code) {
	b.emit(wasm.Rarely(condition, wasm.Do("return", wasm.Const32(0))))
}

func (b *builder) failUnless(condition wasm.Code) { b.failIf(wasm.Do("i32.eqz", condition)) }
