package sim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/cxxabi"
	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/libc"
	"github.com/heddle-ir/heddle/core/sim/internal/libomp"
	"github.com/heddle-ir/heddle/core/sim/internal/libomptarget"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/pthread"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
	"github.com/heddle-ir/heddle/core/sim/internal/translate"
	"github.com/heddle-ir/heddle/core/sim/probe"
)

// engineVersion goes up with each release in which a token may give another execution. Any change in
// what takes how many steps is enough, since threads are interleaved by their steps.
const engineVersion = 2

const (
	// defaultSteps is about what four real cores do in eight seconds, without optimisation.
	defaultSteps = 100_000_000_000
	// surveySteps is the default for many executions together, whose steps are slower.
	surveySteps   = 2_000_000_000
	defaultMemory = 256 << 20
	// Memory and its shadow must fit in WebAssembly's 4 GiB.
	largestMemory = 1 << 30
	// mostSteps is the most that JavaScript can count.
	mostSteps = 1 << 53
	// The seed picks a second of 2025, so that srand(time(0)) follows it too.
	firstDate, dates = 1_735_689_600, 365 * 24 * 3600
)

// A setup is what the executions of one job share.
type setup struct {
	program *bytecode.Program
	image   *libomptarget.Image
	options Options
	input   disk.Input
	// token has the settings, and the plan of the first execution.
	token choice.Token
	// notes start the diagnostics of each execution.
	notes    diag.List
	liveness bytecode.Liveness
	// caller is the library of the main that calls one function, or nil if the program runs its own.
	caller guest.Library
	// kernels is nil unless the program uses OpenCL.
	kernels kernels
	// tier is nil if there is only the interpreter.
	tier *tier.Cache
	// reservation serves each execution in turn.
	reservation memory.Reservation
}

// newSetup translates a module, and settles the settings. It returns nil with errors if nothing can be run.
func newSetup(module *ir.Module, options Options) (*setup, diag.List) {
	module, kernels, problems := withKernels(module, options)
	if problems != nil {
		return nil, problems
	}
	module, caller, problems := withMain(module, options.Call)
	if problems != nil {
		return nil, problems
	}
	image := libomptarget.Prepare(module)
	program, problems := translate.Module(image.Module)
	if problems != nil {
		return nil, problems
	}
	image.Locate(program)
	if kernels != nil {
		kernels.locate(program)
	}
	s := &setup{
		program:  program,
		image:    image,
		caller:   caller,
		kernels:  kernels,
		options:  options,
		input:    disk.Input{Files: options.Files, Stdin: []byte(options.Stdin), StdinPending: options.StdinPending},
		token:    usualToken(program, options),
		notes:    image.Notes,
		liveness: bytecode.Liveness{Program: program},
	}
	if !image.Offloads() {
		s.notes = libomp.Notes(module)
	}
	if options.Replay != "" {
		if err := s.restore(options.Replay); err != nil {
			return nil, failure(err.Error())
		}
	}
	if err := validate(s.token); err != nil {
		return nil, failure(err.Error())
	}
	// A pause shows every variable, and compiled code keeps only those that are needed.
	if options.Host != nil && options.Pause == nil {
		s.tier = tier.NewCache(program, options.Host, options.CompileAll)
		s.reservation.Header = tier.HeaderSize(len(program.Code) + 1)
	}
	return s, nil
}

// failure returns an error that is about no place in the program.
func failure(message string) diag.List { return diag.List{diag.Errorf(diag.Range{}, "%s", message)} }

// usualToken returns the token of the execution that some options ask for, if they have none to replay.
func usualToken(program *bytecode.Program, options Options) choice.Token {
	return choice.Token{
		Engine:    engineVersion,
		Program:   cmp.Or(options.hash, program.Hash()),
		Threads:   uint64(options.Threads),
		Cores:     uint64(options.Cores),
		MaxSteps:  uint64(options.MaxSteps),
		MaxMemory: uint64(options.MaxMemory),
		Env:       options.Env,
		Plan:      choice.Plan{Strategy: choice.Usual, Seed: options.Seed},
	}
}

// restore takes the settings and the plan from a token. Any plan gives a legal execution of
// any program, so a token from elsewhere is followed too, with a warning.
func (s *setup) restore(replay string) error {
	token, err := choice.ParseToken(replay)
	if err != nil {
		return err
	}
	const format = "the replay token is from another %s: its settings are restored, but the schedule may differ"
	switch {
	case token.Engine != s.token.Engine:
		// Another version may give the same program another hash, so that says nothing.
		s.notes.Add(diag.Warningf(diag.Range{}, format, "version of Heddle"))
	case token.Program != s.token.Program:
		s.notes.Add(diag.Warningf(diag.Range{}, format, "program"))
	}
	token.Engine = s.token.Engine
	token.Program = s.token.Program
	s.token = token
	return nil
}

// validate refuses settings that are too large. Negative options have become so in the token.
func validate(token choice.Token) error {
	for _, setting := range []struct {
		name        string
		value, most uint64
	}{
		{"number of threads", token.Threads, guest.MaxThreads},
		{"number of cores", token.Cores, guest.MaxThreads},
		{"number of steps", token.MaxSteps, mostSteps},
		{"memory in bytes", token.MaxMemory, largestMemory},
	} {
		if setting.value > setting.most {
			return fmt.Errorf("the %s is %d, and the limit is %d", setting.name, int64(setting.value), setting.most)
		}
	}
	return nil
}

// config returns the machine's settings for the execution that a token describes, with libraries of its own.
func (s *setup) config(token choice.Token) machine.Config {
	config := machine.Config{
		Args:        append([]string{"a.out"}, s.options.Args...),
		Reservation: &s.reservation,
		MaxSteps:    int64(cmp.Or(token.MaxSteps, defaultSteps)),
		MaxMemory:   int64(cmp.Or(token.MaxMemory, defaultMemory)),
		Date:        firstDate + int64(token.Seed%dates),
		Timed:       token.Strategy == choice.Usual,
		Tier:        s.tier,
		Chooser:     choice.New(token.Plan),
		Turns:       token.Turns,

		SeparateMemory: s.image.SeparatesMemory() || s.kernels != nil,
	}
	config.EndsEndlessLoops = token.MaxSteps == 0
	config.Libraries, config.Cores = s.libraries(token)
	for _, name := range slices.Sorted(maps.Keys(token.Env)) {
		config.Env = append(config.Env, name+"="+token.Env[name])
	}
	return config
}

// libraries returns those of OpenMP, C, threads, C++ and devices, joined to each other, and the cores that the first
// counts.
func (s *setup) libraries(token choice.Token) (libraries []guest.Library, cores int) {
	openMP := libomp.New(int(token.Threads), int(token.Cores), token.Env)
	if after, spares := tasksUnspared(token.Strategy); spares {
		openMP.SpareSmallTasks(after)
	}
	if token.Strategy == choice.Descend {
		openMP.Descend(int(min(token.Seed, math.MaxInt16)), s.mayWait())
	}
	c := libc.New(s.world(token, openMP.Cores()))
	cxx := cxxabi.New()
	threads := pthread.New(pthread.Process{
		Unwind: cxx.Unwind, DestroyThreadLocals: cxx.DestroyThreadLocals,
		Exit: c.Exit, SetErrno: c.SetErrno, Forget: openMP.Forget, Cores: openMP.Cores(), Place: openMP.Place,
		Cancels: s.declares("pthread_cancel"), PollsEnds: s.declares("pthread_tryjoin_np", "pthread_timedjoin_np"),
	})
	c.ThreadClock = threads.WorkTime
	c.Futex = threads.Futex
	c.DestroyThreadLocals = cxx.DestroyThreadLocals
	libraries = []guest.Library{openMP, threads.WithCancellation(c), threads.WithCancellation(threads)}
	libraries = append(libraries, libomptarget.New(s.image, openMP, token.Env), probe.NewLibrary())
	if s.kernels != nil {
		libraries = append(libraries, s.kernels.libraries()...)
	}
	if s.caller != nil {
		libraries = append(libraries, s.caller)
	}
	// C++'s comes last, since a starter must fetch the whole module to learn what that has.
	return append(libraries, cxx), openMP.Cores()
}

// calls reports whether the program uses a library function with one of some words in its name.
func (s *setup) calls(words ...string) bool {
	return slices.ContainsFunc(s.program.Module.Funcs, func(f *ir.Function) bool {
		isInName := func(word string) bool { return strings.Contains(f.Name(), word) }
		return f.IsDeclaration() && f.HasUses() && slices.ContainsFunc(words, isInName)
	})
}

// declares reports whether the program has any of some functions.
func (s *setup) declares(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s.program.Module.Func(name) != nil })
}
