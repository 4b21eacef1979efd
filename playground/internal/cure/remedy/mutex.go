package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// addMutex guards the sides of a race between the program's own threads. If one side holds a mutex, the other takes
// the same. Such threads have no order that a cure must keep, but no cure should leave a number to chance.
func addMutex(p *Problem) []Remedy {
	spans := p.guardedSpans()
	if !p.usesThreads() || len(spans) == 0 || !slices.ContainsFunc(spans, p.transforms) {
		return nil
	}
	order := p.orderWithin(spans)
	if order.Sway == Compounds {
		return nil
	}
	r := Remedy{IsSure: every(spans, p.transforms), Proviso: order.proviso()}
	mutex := ""
	for _, side := range p.Sides {
		if lock := lockHeldAt(side.Stmt, "pthread_mutex_lock"); lock != nil && mutex == "" {
			mutex = lock.Args[0].Range.Text()
		}
	}
	if mutex == "" {
		mutex = p.declareMutex(&r)
	}
	isOurs := func(lock *outline.Call) bool {
		return lock != nil && len(lock.Args) == 1 && lock.Args[0].Range.Text() == mutex
	}
	takes := func(s *outline.Stmt) bool { return isOurs(s.CallOf("pthread_mutex_lock")) }
	isHeldAt := func(s *outline.Stmt) bool { return isOurs(lockHeldAt(s, "pthread_mutex_lock")) }
	for _, s := range spans {
		if isHeldAt(s.first) {
			continue
		}
		if p.mayLockTwice(s, spans, takes, isHeldAt) {
			return nil
		}
		// What starts the threads and reads their result has to wait for them, and no mutex does that.
		startsThreads := s.first.Function.Body.Find(createsThread) != nil
		guard := p.guard(s, mutex)
		if guard == nil || startsThreads && !p.transforms(s) {
			return nil
		}
		name := p.Variables()[0].Name
		r.addPlace(s.first.Range, "guard '"+name+"' with a mutex", "guard each use of '"+name+"' with a mutex")
		r.Changes = append(r.Changes, guard...)
	}
	if r.Words == "" {
		return nil
	}
	return []Remedy{r}
}

// declareMutex adds a new mutex to a remedy, ahead of the first function that uses the variable. It returns a pointer.
func (p *Problem) declareMutex(r *Remedy) string {
	v := p.Variables()[0]
	first := v.Uses[0].Stmt.Function
	for _, side := range p.Sides {
		if side.Stmt.Function.At.Start < first.At.Start {
			first = side.Stmt.Function
		}
	}
	name := edit.FreshName(first.Unit.File, v.Name+"_lock")
	line := "pthread_mutex_t " + name + " = PTHREAD_MUTEX_INITIALIZER;"
	if v.IsGlobal() && v.At.File == first.Unit.File && v.At.Start < first.At.Start {
		r.Changes = append(r.Changes, edit.BelowDeclaration(v, line))
	} else {
		r.Changes = append(r.Changes, edit.AboveFunction(first, line))
	}
	return "&" + name
}

// guard locks a mutex around a span, and unlocks it on each way out. It returns nil if one of those needs the mutex.
func (p *Problem) guard(s span, mutex string) []edit.Change {
	unlock := "pthread_mutex_unlock(" + mutex + ");"
	var inner []edit.Change
	if slices.ContainsFunc(p.callees(s), func(f *outline.Function) bool { return f.Body.Find(endsThread) != nil }) {
		return nil
	}
	var exits []*outline.Stmt
	for _, stmt := range s.stmts() {
		exits = append(exits, waysOutOf(stmt)...)
	}
	for _, exit := range exits {
		isRacy := func(use *outline.Use) bool { return slices.Contains(p.racy, use.Variable) }
		if slices.ContainsFunc(exit.Uses, isRacy) || exit == s.first || exit == s.last {
			return nil
		}
		inner = append(inner, edit.Precede(exit, unlock)...)
	}
	lock := "pthread_mutex_lock(" + mutex + ");"
	return append(inner, edit.Surround(s.first, s.last, []string{lock}, []string{unlock})...)
}

// unlocks has the function that undoes each one that locks.
var unlocks = map[string]string{"pthread_mutex_lock": "pthread_mutex_unlock", "omp_set_lock": "omp_unset_lock"}

// lockHeldAt returns the latest call of a locking function before a statement, in the blocks around it, that has not
// been undone there. It is nil if there is none.
func lockHeldAt(s *outline.Stmt, locker string) *outline.Call {
	var released []string
	for ; s.Parent != nil; s = s.Parent {
		if s.Parent.Kind != outline.Block {
			continue
		}
		for _, earlier := range slices.Backward(s.Parent.Children[:s.Index()]) {
			call := earlier.CallOf(locker, unlocks[locker])
			switch {
			case call == nil || len(call.Args) != 1:
			case call.Name != locker:
				released = append(released, call.Args[0].Range.Text())
			case !slices.Contains(released, call.Args[0].Range.Text()):
				return call
			}
		}
	}
	return nil
}
