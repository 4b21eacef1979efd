package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// Parallelize returns the first step towards running a serial for loop in parallel: the directive without the clauses
// that its findings will call for.
func Parallelize(program outline.Program, loop *outline.Stmt) Remedy {
	directive := "#pragma omp parallel for"
	if loop.Counting != nil {
		// OpenMP makes the counter private, and no finding would say that its last value is lost.
		counter := loop.Counting.Counter
		if !counter.IsDeclaredIn(loop) && IsLiveAfter(program, loop, counter) {
			directive += " lastprivate(" + counter.Name + ")"
		}
	}
	return Remedy{Clause: directive, At: loop.Range, Changes: edit.Govern(loop, loop, directive), IsSure: true}
}

// Steering returns a write in a loop's body to its counter, its bound or its step, or nil. OpenMP counts the
// iterations before the first, and so forbids one.
func Steering(loop *outline.Stmt) *outline.Use {
	for _, store := range those(loop.Body().AllUses(), writes) {
		isStored := func(use *outline.Use) bool {
			return use.Variable == store.Variable && use.Range.Text() == store.Range.Text()
		}
		if slices.ContainsFunc(loop.Uses, isStored) {
			return store
		}
	}
	return nil
}
