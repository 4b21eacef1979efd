package guest

import "github.com/heddle-ir/heddle/core/ir"

// A SpanKind is a sort of stretch in a thread's life.
type SpanKind string

// The kinds of span.
const (
	// Region is a thread's part in a parallel or teams region.
	Region SpanKind = "region"
	// Chunk is consecutive iterations of a worksharing loop, or a section.
	Chunk SpanKind = "chunk"
	Task  SpanKind = "task"
	// Held is the time for which a lock is held. A [Mutex] marks it by itself.
	Held SpanKind = "lock"
)

// A Span says what a thread is doing. The trace shows it, and findings go by it
// when they suggest a cure. It has no effect on the execution.
type Span struct {
	Kind  SpanKind
	Label string
	// Key is that of the lock that is held, or of the loop that a chunk is from.
	Key Key
	// Share has no iterations unless the span is a chunk, or a task of a taskloop.
	Share Share
}

// A Share is the iterations that a thread is given at one time.
type Share struct {
	// Loop is the same in all the shares of a loop, and Origin is the call that divides it.
	Loop   Key
	Origin *ir.Instr
	// The loop has so many Iterations, counted from Base. That is 0 but for a team's part of a distributed loop.
	Base, Iterations uint64
	// The share runs from First to Last. If Stride is not 0, it has a like chunk every Stride iterations from there on.
	First, Last, Stride uint64
}

// Narrator is how a library says what a thread is doing.
type Narrator interface {
	Enter(span Span)
	// Leave ends the latest span with the same Kind and Key, if there is one.
	Leave(kind SpanKind, key Key)
}
