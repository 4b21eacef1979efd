package guest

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
	// First and Last are a chunk's iterations, counted from 0.
	First, Last uint64
	// If Stride is not 0, the thread also has the like chunk every Stride
	// iterations on, in a loop of so many Iterations.
	Stride, Iterations uint64
}

// Narrator is how a library says what a thread is doing.
type Narrator interface {
	Enter(span Span)
	// Leave ends the latest span with the same Kind and Key, if there is one.
	Leave(kind SpanKind, key Key)
}
