package libomp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	defaultThreads = 4
	unlimited      = math.MaxInt32
)

// controls are the internal control variables of which each task has its own.
type controls struct {
	// threads is the size of the next team, and nested those of the teams within it.
	threads         int
	nested          []int
	dynamic         bool
	maxActiveLevels int
	threadLimit     int
	schedule        runSchedule
	device          int
	allocator       int
	// bindings has the policy of the next team, and then those of the teams within it. The last one repeats.
	bindings []int
}

// settings are what the environment says.
type settings struct {
	initial                 controls
	processors              int
	teams, teamsThreadLimit int
	maxTaskPriority         int
	stack                   uint64
	cancellation            bool
	// complaints are about the variables that were ignored.
	complaints []string
}

// A variable's reader gets its value in lower case, and reports whether it is valid.
var variables = []struct {
	name string
	read func(s *settings, value string) bool
}{
	{"OMP_NUM_THREADS", (*settings).readThreads},
	{"OMP_PROC_BIND", (*settings).readBindings},
	{"OMP_NESTED", func(s *settings, v string) bool {
		var nested bool
		valid := readBool(&nested, v)
		if valid {
			s.initial.setNested(nested)
		}
		return valid
	}},
	{"OMP_MAX_ACTIVE_LEVELS", func(s *settings, v string) bool { return readInt(&s.initial.maxActiveLevels, v, 0) }},
	{"OMP_THREAD_LIMIT", func(s *settings, v string) bool { return readInt(&s.initial.threadLimit, v, 1) }},
	{"OMP_DYNAMIC", func(s *settings, v string) bool { return readBool(&s.initial.dynamic, v) }},
	{"OMP_SCHEDULE", func(s *settings, v string) bool { return s.initial.schedule.read(v) }},
	{"OMP_STACKSIZE", (*settings).readStack},
	{"OMP_CANCELLATION", func(s *settings, v string) bool { return readBool(&s.cancellation, v) }},
	{"OMP_NUM_TEAMS", func(s *settings, v string) bool { return readInt(&s.teams, v, 1) }},
	{"OMP_TEAMS_THREAD_LIMIT", func(s *settings, v string) bool { return readInt(&s.teamsThreadLimit, v, 1) }},
	{"OMP_MAX_TASK_PRIORITY", func(s *settings, v string) bool { return readInt(&s.maxTaskPriority, v, 0) }},
	{"OMP_DEFAULT_DEVICE", func(s *settings, v string) bool { return readInt(&s.initial.device, v, 0) }},
}

func readSettings(threads, cores int, env map[string]string) settings {
	const defaultAllocator = 1
	var s settings
	s.initial = controls{
		threads: defaultThreads, maxActiveLevels: 1, threadLimit: unlimited, allocator: defaultAllocator,
		bindings: []int{bindFalse},
	}
	for _, variable := range variables {
		if value := strings.TrimSpace(env[variable.name]); value != "" && !variable.read(&s, strings.ToLower(value)) {
			s.complaints = append(s.complaints, fmt.Sprintf("%s is ignored, since %q is not a valid value", variable.name, value))
		}
	}
	s.initial.threads = cmp.Or(threads, s.initial.threads)
	s.processors = cmp.Or(cores, threads, max(s.initial.threads, defaultThreads))
	return s
}

func (c *controls) setNested(nested bool) {
	if !nested {
		c.maxActiveLevels = min(c.maxActiveLevels, 1)
	} else if c.maxActiveLevels <= 1 {
		c.maxActiveLevels = unlimited
	}
}

// inRegion returns the controls of the implicit tasks of a region that c's task starts.
func (c *controls) inRegion() controls {
	inner := *c
	if len(c.nested) > 0 {
		inner.threads, inner.nested = c.nested[0], c.nested[1:]
	}
	if len(c.bindings) > 1 {
		inner.bindings = c.bindings[1:]
	}
	return inner
}

func readInt(to *int, text string, least int) bool {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil || int(n) < least {
		return false
	}
	*to = int(n)
	return true
}

func readBool(to *bool, text string) bool {
	index := slices.Index([]string{"true", "1", "on", "yes", "false", "0", "off", "no"}, text)
	*to = index >= 0 && index < 4
	return index >= 0
}

func (s *settings) readThreads(list string) bool {
	fields := strings.Split(list, ",")
	sizes := make([]int, len(fields))
	for i, field := range fields {
		if !readInt(&sizes[i], field, 1) {
			return false
		}
	}
	s.initial.threads, s.initial.nested = sizes[0], sizes[1:]
	s.initial.setNested(len(sizes) > 1)
	return true
}

func (s *settings) readStack(text string) bool {
	number := strings.TrimRight(text, "bkmg")
	shift, known := map[string]int{"b": 0, "": 10, "k": 10, "kb": 10, "m": 20, "mb": 20, "g": 30, "gb": 30}[text[len(number):]]
	var size int
	if !known || !readInt(&size, number, 1) {
		return false
	}
	const leastStack = 32 << 10
	s.stack = max(uint64(size)<<shift, leastStack)
	return true
}

// The values of omp_proc_bind_t.
const (
	bindFalse = iota
	bindTrue
	bindPrimary
	bindClose
	bindSpread
)

var bindingPolicies = map[string]int{
	"primary": bindPrimary, "master": bindPrimary, "close": bindClose, "spread": bindSpread,
}

// readBindings takes a truth value, or a policy for each level. Like a list of team sizes, that turns nesting on.
func (s *settings) readBindings(list string) bool {
	var isBound bool
	if readBool(&isBound, list) {
		if isBound {
			// The standard leaves the policy open, and this is libomp's.
			s.initial.bindings = []int{bindSpread}
		}
		return true
	}
	var bindings []int
	for name := range strings.SplitSeq(list, ",") {
		policy, known := bindingPolicies[strings.TrimSpace(name)]
		if !known {
			return false
		}
		bindings = append(bindings, policy)
	}
	s.initial.bindings = bindings
	if len(bindings) > 1 {
		s.initial.setNested(true)
	}
	return true
}

// A runSchedule is what schedule(runtime) stands for. Its kind is 0 until one is set.
type runSchedule struct {
	kind, chunk int
	monotonic   bool
}

// The values of omp_sched_t.
const (
	runStatic = 1 + iota
	runDynamic
	runGuided
	runAuto
	runMonotonic = 1 << 31
)

// scheduleNames are in the order of their kinds.
var scheduleNames = []string{"static", "dynamic", "guided", "auto"}

func (r *runSchedule) read(text string) bool {
	text, monotonic := strings.CutPrefix(text, "monotonic:")
	name, size, sized := strings.Cut(strings.TrimPrefix(text, "nonmonotonic:"), ",")
	kind, chunk := runStatic+slices.Index(scheduleNames, strings.TrimSpace(name)), 0
	if kind < runStatic || sized && !readInt(&chunk, size, 0) {
		return false
	}
	r.set(kind, chunk, monotonic)
	return true
}

func (r *runSchedule) set(kind, chunk int, monotonic bool) {
	if kind == runAuto || kind != runStatic && chunk < 1 {
		chunk = 1
	}
	*r = runSchedule{kind, max(chunk, 0), monotonic}
}
