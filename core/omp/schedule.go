package omp

import "github.com/heddle-ir/heddle/core/ir"

// A ScheduleKind is a way to divide a loop among threads.
type ScheduleKind uint8

// The kinds of schedule. Unscheduled is the absence of a clause: libomp takes
// it for static, but any division is legal.
const (
	Unscheduled ScheduleKind = iota
	Static
	Dynamic
	Guided
	Runtime
	Auto
)

// A Monotonicity says whether each thread takes its chunks in order. The zero
// Monotonicity is OpenMP's default for the loop.
type Monotonicity int32

// The modifiers, as libomp's bits.
const (
	Monotonic    Monotonicity = 1 << 29
	Nonmonotonic Monotonicity = 1 << 30
)

// A Schedule is a schedule clause.
type Schedule struct {
	Kind     ScheduleKind
	Chunk    ir.Value
	Modifier Monotonicity
}

// libomp's numbers for schedules. With a chunk size, each static one is one less.
const (
	staticCode     = 34
	distributeCode = 92
	orderedOffset  = 32
)

var scheduleCodes = [...]int64{
	Unscheduled: staticCode,
	Static:      staticCode,
	Dynamic:     35,
	Guided:      36,
	Runtime:     37,
	Auto:        38,
}

// A division is how a construct asks the runtime for its share of a span.
type division struct {
	Schedule
	code    int64
	flags   identFlags
	ordered bool
}

// isStatic reports whether one call gives a thread all of its share. An ordered loop is always dispatched.
func (d division) isStatic() bool { return d.Kind <= Static && !d.ordered }

// encode returns libomp's sched_type. Since OpenMP 5.0 a schedule that is neither static nor ordered
// is nonmonotonic unless it says otherwise.
func (d division) encode() ir.Value {
	code := d.code + int64(d.Modifier)
	if d.Kind <= Static && d.Chunk != nil {
		code--
	}
	if d.ordered {
		code += orderedOffset
	} else if d.Kind > Static && d.Modifier == 0 {
		code += int64(Nonmonotonic)
	}
	return i32(code)
}

// A share is the variables through which the runtime hands out chunks.
type share struct{ isLast, lower, upper, stride ir.Value }

// divide runs this thread's chunks of a span. It returns a function that tests
// whether one of them held the last iteration. The callback around gets a
// function that builds the loop over chunks.
func (b *Builder) divide(d division, all span, around func(loop func()), run func(chunk span)) func() ir.Value {
	s := share{
		isLast: b.spill(i32(0), "omp.is_last"),
		lower:  b.spill(all.first, "omp.lb"),
		upper:  b.spill(all.last, "omp.ub"),
		stride: b.spill(i64(1), "omp.stride"),
	}
	step := i64(1)
	chunkSize := b.orElse(d.Chunk, i64(1))
	if d.isStatic() {
		args := []ir.Value{d.encode(), s.isLast, s.lower, s.upper, s.stride, step, chunkSize}
		init := b.callAs(d.flags, ir.Void, "for_static_init_8", args...)
		if d.Kind == Unscheduled {
			init.Metadata.Set(unscheduledMetadata, ir.Tuple())
		}
		around(func() { b.strideThrough(s, all, run) })
		b.callAs(d.flags, ir.Void, "for_static_fini")
	} else {
		b.tell("dispatch_init_8", d.encode(), all.first, all.last, step, chunkSize)
		around(func() { b.dispatchThrough(s, run) })
		b.tell("dispatch_deinit")
	}
	return func() ir.Value { return b.isSet(b.Load(ir.I32, s.isLast)) }
}

// dispatchThrough runs chunks for as long as the runtime has another.
func (b *Builder) dispatchThrough(s share, run func(chunk span)) {
	hasChunk := func() ir.Value { return b.ask("dispatch_next_8", s.isLast, s.lower, s.upper, s.stride) }
	b.while("omp.chunk", hasChunk, func() {
		first := b.Load(ir.I64, s.lower).Named("omp.from")
		last := b.Load(ir.I64, s.upper).Named("omp.to")
		run(span{first: first, last: last})
	})
}

// strideThrough runs the chunks of a static schedule, which lie a stride apart.
func (b *Builder) strideThrough(s share, all span, run func(chunk span)) {
	var first ir.Value
	hasChunk := func() ir.Value {
		first = b.Load(ir.I64, s.lower).Named("omp.from")
		return b.Cmp(ir.IntSLE, first, all.last)
	}
	b.while("omp.chunk", hasChunk, func() {
		upper := b.Load(ir.I64, s.upper)
		last := named(b.smin(upper, all.last), "omp.to") // The last chunk may be short.
		run(span{first: first, last: last})
		stride := b.Load(ir.I64, s.stride)
		b.Store(b.add(first, stride), s.lower)
		b.Store(b.add(upper, stride), s.upper)
	})
}
