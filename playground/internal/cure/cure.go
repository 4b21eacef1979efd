// Package cure searches for edits that rid a C program of its findings, and keeps only those that it has verified.
//
// Package remedy proposes a step for a finding, package edit makes it, and the program is run again, which may show
// the next finding. When none is left, package trial decides whether the program is right.
//
//	cure.go      the job; errand.go shares it among cores
//	attempt.go   the versions of the program
//	search.go    their order; loop.go has the start for a serial loop
//	latent.go    the races that only another input would show
//	host.go      the steps for the kernels of a host program
//	rank.go      the order of the cures
//	describe.go  the words for a cure
//	explain.go   the words for why there is none
package cure

import (
	"cmp"
	"iter"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
	"github.com/heddle-ir/heddle/playground/internal/cure/trial"
)

// A Request is a program to cure.
type Request struct {
	Toolchain trial.Toolchain
	// Files must compile. After those of a host program come the files of kernels that it may read.
	Files []*diag.File
	// Options say how to run it. Their MaxSteps bounds all the executions together.
	Options sim.Options
	// Loop, if it has a line, asks instead for the for loop there to be made parallel.
	Loop diag.Position
	// WantsFirst ends the search at the first cure.
	WantsFirst bool
}

// A Cure is a verified set of changes.
type Cure struct {
	Message, Verified string
	Speedup           float64
	// Changes are to the request's files.
	Changes []edit.Change
}

// A Result is what a search has found.
type Result struct {
	// Original is the run of the unchanged program if that has findings, and else its check.
	Original sim.Result
	// Cures are ranked by modelled time.
	Cures []Cure
	// Obstacle says why there are none, once the search has ended.
	Obstacle string
	// IsCutShort says that the search has not come to its own end, and NeedsStdin that it must be started again.
	IsCutShort, NeedsStdin bool
}

// defaultSteps bounds a search whose request does not.
const defaultSteps = 20_000_000_000

// A Job is a search, which is stepped in slices. The search itself is a coroutine, which hands over each job of the
// simulator's and is resumed when that has ended. So it reads as if it ran them itself.
type Job struct {
	search *search
	resume func() (*sim.Job, bool)
	stop   func()
	// current is the job that the search waits for, or nil, and files are what that runs. number counts such jobs.
	current *sim.Job
	files   []*diag.File
	number  int
	// helper is nil unless this is the helper of another search. It then has none of its own.
	helper *helper
	// steps and executions count those of the jobs that have ended.
	steps, budget int64
	executions    int
	needsStdin    bool
	isDone        bool
}

// Start returns the job for a request. It must be closed.
func Start(request Request) *Job {
	j := &Job{budget: cmp.Or(request.Options.MaxSteps, defaultSteps)}
	lab := &trial.Lab{Toolchain: request.Toolchain, Options: request.Options}
	j.search = &search{Request: request, lab: lab}
	j.resume, j.stop = iter.Pull(func(yield func(*sim.Job) bool) {
		lab.Await = func(job *sim.Job, files []*diag.File) sim.Result {
			defer job.Close()
			j.files = files
			j.number++
			mayGoOn := !j.search.isCutShort && j.steps < j.budget && !j.needsStdin
			if mayGoOn {
				mayGoOn = yield(job)
			}
			if !mayGoOn {
				j.search.isCutShort = true
				return sim.Result{Status: sim.StatusLimit}
			}
			return j.count(job.Result())
		}
		j.search.run()
	})
	return j
}

// count takes in the result of the current job.
func (j *Job) count(result sim.Result) sim.Result {
	j.current = nil
	j.steps += result.Steps
	j.executions += max(result.Executions, 1)
	j.needsStdin = j.needsStdin || result.NeedsStdin
	return result
}

// Step takes about budget steps of one execution, or else builds the next program. It reports whether the job is done.
func (j *Job) Step(budget int64) (done bool) {
	if j.helper != nil {
		return j.helper.step(budget)
	}
	if j.current == nil || j.current.Step(budget) {
		var isRunning bool
		j.current, isRunning = j.resume()
		j.isDone = !isRunning
	}
	return j.isDone
}

// Progress counts the steps and the executions of all the trials.
func (j *Job) Progress() sim.Progress {
	progress := sim.Progress{Steps: j.steps, Executions: j.executions}
	if j.current != nil {
		own := j.current.Progress()
		progress.Steps += own.Steps
		progress.Alone = own.Alone
	}
	return progress
}

// Result returns what has been found so far.
func (j *Job) Result() Result {
	s := j.search
	return Result{
		Original: s.original, Cures: s.ranked(), Obstacle: s.obstacle,
		IsCutShort: !j.isDone || s.isCutShort, NeedsStdin: j.needsStdin,
	}
}

// Close ends the search.
func (j *Job) Close() {
	j.stop()
	j.helper.close()
}
