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

var scheduleCodes = [...]int64{Unscheduled: staticCode, Static: staticCode, Dynamic: 35, Guided: 36, Runtime: 37, Auto: 38}

// A division is how a construct asks the runtime for its share of a span.
type division struct {
	Schedule
	code    int64
	flags   identFlags
	ordered bool
}

func (d division) isStatic() bool { return d.Kind <= Static && !d.ordered }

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
func (b *Builder) divide(d division, all span, around func(loop func()), run func(chunk span)) (ranLast func() ir.Value) {
	s := share{
		b.spill(i32(0), "omp.is_last"), b.spill(all.first, "omp.lb"),
		b.spill(all.last, "omp.ub"), b.spill(i64(1), "omp.stride"),
	}
	chunk := b.orElse(d.Chunk, i64(1))
	if d.isStatic() {
		init := b.callAs(d.flags, ir.Void, "for_static_init_8", d.encode(), s.isLast, s.lower, s.upper, s.stride, i64(1), chunk)
		if d.Kind == Unscheduled {
			init.Metadata.Set(unscheduledMetadata, ir.Tuple())
		}
		around(func() { b.strideThrough(s, all, run) })
		b.callAs(d.flags, ir.Void, "for_static_fini")
	} else {
		b.tell("dispatch_init_8", d.encode(), all.first, all.last, i64(1), chunk)
		around(func() {
			b.while("omp.chunk",
				func() ir.Value { return b.ask("dispatch_next_8", s.isLast, s.lower, s.upper, s.stride) },
				func() { run(span{b.Load(ir.I64, s.lower).Named("omp.from"), b.Load(ir.I64, s.upper).Named("omp.to")}) })
		})
		b.tell("dispatch_deinit")
	}
	return func() ir.Value { return b.isSet(b.Load(ir.I32, s.isLast)) }
}

// strideThrough runs the chunks of a static schedule, which lie a stride apart.
func (b *Builder) strideThrough(s share, all span, run func(chunk span)) {
	var first ir.Value
	b.while("omp.chunk", func() ir.Value {
		first = b.Load(ir.I64, s.lower).Named("omp.from")
		return b.Cmp(ir.IntSLE, first, all.last)
	}, func() {
		upper := b.Load(ir.I64, s.upper)
		run(span{first, named(b.smin(upper, all.last), "omp.to")})
		stride := b.Load(ir.I64, s.stride)
		b.Store(b.add(first, stride), s.lower)
		b.Store(b.add(upper, stride), s.upper)
	})
}
