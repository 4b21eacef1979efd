package omp

import "github.com/heddle-ir/heddle/core/ir"

// countHeader is the room in which a copy that the runtime holds starts with
// its number of elements, if that is not constant: libomp tells the functions
// that it calls back nothing but addresses.
const countHeader = 64

// registerTaskReductions tells the innermost task group how to make and combine private copies.
func (b *Builder) registerTaskReductions(reductions []Reduction) {
	if len(reductions) == 0 {
		return
	}
	// kmp_taskred_input_t: shared, original, size, initialiser, finaliser, combiner, flags.
	input := ir.StructType(ir.Ptr, ir.Ptr, ir.I64, ir.Ptr, ir.Ptr, ir.Ptr, ir.I32)
	inputs := b.array("omp.task_reductions", input, len(reductions), func(i int, address ir.Value) {
		p := b.resolve(reductions[i])
		original := p.original
		size := b.sizeOf(p.Elem, p.count)
		initialize, combine := b.initialize, b.combine
		if isDynamic(p.count) {
			// The initialiser is handed the "original", so that carries the count to it.
			original = b.temporary(extentType(), "omp.extent")
			size = b.add(size, i64(countHeader))
			b.storeFields(extentType(), original, p.original, p.count)
			initialize, combine = b.initializeCounted, b.combineCounted
		}
		initializer := b.pointerHelper("init", "private", "original", func(private, original ir.Value) {
			initialize(p, private, original)
		})
		combiner := b.pointerHelper("combine", "out", "in", func(out, in ir.Value) { combine(p, out, in) })
		b.storeFields(input, address, p.original, original, size, initializer, ir.Zero(ir.Ptr), combiner, i32(0))
	})
	b.callRuntime(ir.Ptr, "taskred_init", b.thread(), i32(int64(len(reductions))), inputs)
}

// extentType holds an address and a count of elements.
func extentType() *ir.Type { return ir.StructType(ir.Ptr, ir.I64) }

// initializeCounted is initialize for a copy that starts with its count.
func (b *Builder) initializeCounted(p partial, private, extent ir.Value) {
	p.count = b.Load(ir.I64, b.FieldAddress(extentType(), extent, 1))
	b.Store(p.count, private)
	b.initialize(p, b.pastHeader(private), b.Load(ir.Ptr, extent))
}

// combineCounted is combine for a copy that starts with its count.
func (b *Builder) combineCounted(p partial, out, in ir.Value) {
	p.count = b.Load(ir.I64, in)
	b.combine(p, out, b.pastHeader(in))
}

func (b *Builder) pastHeader(private ir.Value) ir.Value {
	return b.GEP(ir.I8, private, i64(countHeader))
}

// threadsCopy returns the copy that the runtime holds for the running thread.
func (b *Builder) threadsCopy(p partial) ir.Value {
	private := b.callRuntime(ir.Ptr, "task_reduction_get_th_data", b.thread(), ir.Zero(ir.Ptr), p.original)
	if !isDynamic(p.count) {
		return private
	}
	// A team of one makes no copies.
	return b.Select(b.Cmp(ir.IntEQ, private, p.original), private, b.pastHeader(private))
}
