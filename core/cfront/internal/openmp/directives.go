package openmp

import (
	"slices"
	"strings"
)

// A Kind is a directive that is not combined, by its name.
type Kind string

// The directives that make code.
const (
	Parallel          Kind = "parallel"
	Teams             Kind = "teams"
	For               Kind = "for"
	Simd              Kind = "simd"
	Loop              Kind = "loop"
	Distribute        Kind = "distribute"
	Scan              Kind = "scan"
	Tile              Kind = "tile"
	Unroll            Kind = "unroll"
	Sections          Kind = "sections"
	Section           Kind = "section"
	Single            Kind = "single"
	Scope             Kind = "scope"
	Master            Kind = "master"
	Masked            Kind = "masked"
	Critical          Kind = "critical"
	Ordered           Kind = "ordered"
	AtomicAccess      Kind = "atomic"
	Barrier           Kind = "barrier"
	Flush             Kind = "flush"
	Cancel            Kind = "cancel"
	CancellationPoint Kind = "cancellation point"
	Task              Kind = "task"
	TaskLoop          Kind = "taskloop"
	TaskGroup         Kind = "taskgroup"
	TaskWait          Kind = "taskwait"
	TaskYield         Kind = "taskyield"
	Target            Kind = "target"
	TargetData        Kind = "target data"
	TargetEnterData   Kind = "target enter data"
	TargetExitData    Kind = "target exit data"
	TargetUpdate      Kind = "target update"
)

// An association is what follows a directive.
type association uint8

const (
	standalone association = iota
	withBlock
	withLoop
)

type directive struct {
	kind    Kind
	body    association
	clauses words
}

// words is a set, spelt with spaces between its members.
type words string

func (w words) list() []string       { return strings.Fields(string(w)) }
func (w words) has(word string) bool { return slices.Contains(w.list(), word) }

const (
	privateClauses words = " private firstprivate allocate"
	taskClauses          = privateClauses + " shared default if final priority untied mergeable in_reduction"
	memoryOrders   words = " seq_cst acq_rel acquire release relaxed"
	atomicForms    words = " read write update capture compare"
)

var directives = []directive{
	{Parallel, withBlock, "if num_threads proc_bind default shared copyin reduction" + privateClauses},
	{Teams, withBlock, "num_teams thread_limit default shared reduction" + privateClauses},
	{For, withLoop, "schedule collapse ordered order nowait lastprivate linear reduction" + privateClauses},
	{Simd, withLoop, "if safelen simdlen collapse order aligned nontemporal private lastprivate linear reduction allocate"},
	{Loop, withLoop, "bind collapse order private lastprivate reduction"},
	{Distribute, withLoop, "dist_schedule collapse order lastprivate" + privateClauses},
	{Scan, standalone, "inclusive exclusive"},
	{Tile, withLoop, "sizes"},
	{Unroll, withLoop, "full partial"},
	{Sections, withBlock, "nowait lastprivate reduction" + privateClauses},
	{Section, withBlock, ""},
	{Single, withBlock, "nowait copyprivate" + privateClauses},
	{Scope, withBlock, "nowait reduction" + privateClauses},
	{Master, withBlock, ""},
	{Masked, withBlock, "filter"},
	{Critical, withBlock, "hint"},
	{Ordered, withBlock, "threads simd depend doacross"},
	{AtomicAccess, withBlock, "hint fail weak" + atomicForms + memoryOrders},
	{Barrier, standalone, ""},
	{Flush, standalone, "seq_cst acq_rel acquire release"},
	{Cancel, standalone, "if"},
	{CancellationPoint, standalone, ""},
	{Task, withBlock, "depend detach affinity" + taskClauses},
	{TaskLoop, withLoop, "grainsize num_tasks nogroup collapse lastprivate reduction" + taskClauses},
	{TaskGroup, withBlock, "task_reduction allocate"},
	{TaskWait, standalone, "depend nowait"},
	{TaskYield, standalone, ""},
	{Target, withBlock, "if device map defaultmap depend nowait thread_limit is_device_ptr has_device_addr uses_allocators" + privateClauses},
	{TargetData, withBlock, "if device map use_device_ptr use_device_addr"},
	{TargetEnterData, standalone, "if device map depend nowait"},
	{TargetExitData, standalone, "if device map depend nowait"},
	{TargetUpdate, standalone, "if device to from depend nowait"},
}

// combined lists the names that are made of several directives.
var combined = []string{
	"for simd", "taskloop simd",
	"parallel for", "parallel for simd", "parallel loop", "parallel sections",
	"master taskloop", "master taskloop simd", "parallel master", "parallel master taskloop", "parallel master taskloop simd",
	"masked taskloop", "masked taskloop simd", "parallel masked", "parallel masked taskloop", "parallel masked taskloop simd",
	"distribute simd", "distribute parallel for", "distribute parallel for simd",
	"teams loop", "teams distribute", "teams distribute simd",
	"teams distribute parallel for", "teams distribute parallel for simd",
	"target simd", "target parallel", "target parallel for", "target parallel for simd", "target parallel loop",
	"target teams", "target teams loop", "target teams distribute", "target teams distribute simd",
	"target teams distribute parallel for", "target teams distribute parallel for simd",
}

// unsupported lists the rest of OpenMP's directives, to refuse them by name.
var unsupported = []string{
	"allocate", "assume", "assumes", "begin assumes", "end assumes", "begin declare variant", "end declare variant",
	"begin metadirective", "end metadirective", "metadirective", "declare mapper", "declare variant", "depobj",
	"dispatch", "fuse", "groupprivate", "interchange", "interop", "reverse", "stripe", "taskgraph",
}

// directiveNames lists every name that can follow "#pragma omp".
func directiveNames() []string {
	names := slices.Concat(combined, unsupported)
	for _, d := range directives {
		names = append(names, string(d.kind))
	}
	for _, d := range declaratives {
		names = append(names, d.name)
	}
	return names
}

func (k Kind) directive() (d directive, exists bool) {
	if i := slices.IndexFunc(directives, func(d directive) bool { return d.kind == k }); i >= 0 {
		return directives[i], true
	}
	return directive{}, false
}

func (k Kind) accepts(clause string) bool {
	d, _ := k.directive()
	return d.clauses.has(clause)
}

// partsOf splits the name of a directive that makes code.
func partsOf(name string) (parts []Kind) {
	if _, isLeaf := Kind(name).directive(); isLeaf {
		return []Kind{Kind(name)}
	}
	for word := range strings.FieldsSeq(name) {
		parts = append(parts, Kind(word))
	}
	return parts
}

// clausesOf returns the clauses that a directive takes.
func clausesOf(name string) (all words) {
	parts := partsOf(name)
	for _, part := range parts {
		d, _ := part.directive()
		all += " " + d.clauses
	}
	// The region that a parallel part starts ends in a barrier whatever its loop says.
	if parts[0] != Target && slices.Contains(parts, Parallel) {
		all = words(strings.ReplaceAll(string(all), "nowait", ""))
	}
	return all
}

func newConstruct(name string) *Construct {
	c := &Construct{Name: name}
	for _, part := range partsOf(name) {
		c.IsSimd = part == Simd
		if !c.IsSimd || len(c.Leaves) == 0 || c.association() != withLoop {
			c.Leaves = append(c.Leaves, &Leaf{Kind: part})
		}
	}
	return c
}

func (c *Construct) association() association {
	if c.innermost().is(Ordered) && c.Clauses.Has("depend", "doacross") {
		return standalone
	}
	d, _ := c.innermost().Kind.directive()
	return d.body
}
