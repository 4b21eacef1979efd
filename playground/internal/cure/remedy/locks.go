package remedy

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// orderLocks is for threads that each hold one lock and wait for another. The inner lock moves up, so all that was
// guarded stays so. If both threads run the same code, the locks are taken in the order of their addresses.
func orderLocks(p *Problem) (remedies []Remedy) {
	var waits []*outline.Call
	for _, side := range p.Sides {
		inner := side.Stmt.CallOf("pthread_mutex_lock", "omp_set_lock")
		if inner == nil || side.Stmt.Kind != outline.Expression {
			continue
		}
		if outer := lockHeldAt(inner.Stmt, inner.Name); outer != nil && outer.Stmt.Parent == inner.Stmt.Parent {
			waits = appendNew(waits, inner)
		}
	}
	// The later code is changed to agree with the earlier.
	slices.SortFunc(waits, func(a, b *outline.Call) int { return int(b.Range.Start - a.Range.Start) })
	for _, inner := range waits {
		outer := lockHeldAt(inner.Stmt, inner.Name)
		first, second := outer.Args[0].Range.Text(), inner.Args[0].Range.Text()
		removal, lines := edit.Cut(inner.Stmt)
		changes, canMove := unlocksOnTheWay(outer, inner)
		if !canMove {
			continue
		}
		changes = append(changes, removal)
		if len(waits) > 1 {
			remedies = append(remedies, Remedy{
				Words: fmt.Sprintf("lock %s before %s", second, first), At: outer.Range,
				Changes: append(changes, edit.Above(outer.Stmt, lines...)), IsSure: true,
			})
			continue
		}
		lower := fmt.Sprintf("%[1]s < %[2]s ? %[1]s : %[2]s", first, second)
		higher := fmt.Sprintf("%[3]s(%[1]s < %[2]s ? %[2]s : %[1]s);", first, second, inner.Name)
		changes = append(changes, edit.Change{At: outer.Args[0].Range, Text: lower})
		remedies = append(remedies, Remedy{
			Words: "take the two locks in the order of their addresses", At: outer.Range,
			Changes: append(changes, edit.Follow(outer.Stmt, higher)...), IsSure: true,
		})
	}
	return remedies
}

// unlocksOnTheWay returns what undoes an inner lock, once it has moved up to an outer one, at each exit between the
// two. It cannot move past what chooses it, nor past a wait, which would keep it.
func unlocksOnTheWay(outer, inner *outline.Call) (changes []edit.Change, canMove bool) {
	unlock := unlocks[inner.Name] + "(" + inner.Args[0].Range.Text() + ");"
	for _, between := range inner.Stmt.Parent.Children[outer.Stmt.Index()+1 : inner.Stmt.Index()] {
		isChosenHere := func(use *outline.Use) bool {
			return slices.ContainsFunc(ownUses(between, use.Variable), writes)
		}
		if slices.ContainsFunc(inner.Stmt.Uses, isChosenHere) || between.Find(waitsForSignal) != nil {
			return nil, false
		}
		for _, exit := range waysOutOf(between) {
			changes = append(changes, edit.Precede(exit, unlock)...)
		}
	}
	return changes, true
}

// waysOutOf returns the jumps that leave a statement, and the calls in it that end the thread.
func waysOutOf(s *outline.Stmt) []*outline.Stmt {
	return append(exitsOf(s), those(slices.Collect(s.All()), endsThread)...)
}

// unlockBeforeReturn is for an early return from between a lock and its unlock.
func unlockBeforeReturn(p *Problem) []Remedy {
	r := Remedy{IsSure: true}
	for s := range p.Program.All() {
		if s.Kind != outline.Return {
			continue
		}
		lock := lockHeldAt(s, "pthread_mutex_lock")
		if lock == nil || !isUnlockedAfter(lock, s) {
			continue
		}
		unlock := "pthread_mutex_unlock(" + lock.Args[0].Range.Text() + ")"
		changes := unlockAt(s, unlock+";")
		if changes == nil {
			return nil
		}
		r.addPlace(s.Range, "add "+unlock+" before the return", "unlock before each early return")
		r.Changes = append(r.Changes, changes...)
	}
	return []Remedy{r}
}

// unlockAt puts an unlock before a return. A result that threads may share is read into a variable first. It returns
// nil if such a result is more than one number.
func unlockAt(exit *outline.Stmt, unlock string) []edit.Change {
	mayBeShared := func(use *outline.Use) bool { return use.IsIndirect || use.Variable.IsStatic }
	if !slices.ContainsFunc(exit.Uses, mayBeShared) {
		return edit.Precede(exit, unlock)
	}
	result := exit.Uses[0]
	if exit.Range.Text() != "return "+result.Range.Text()+";" || !isNumber(result) {
		return nil
	}
	name := edit.FreshName(exit.Range.File, "result")
	kept := declaration(result.Type, name) + " = " + result.Range.Text() + ";"
	return append(edit.Precede(exit, kept, unlock), edit.Change{At: result.Range, Text: name})
}

// isUnlockedAfter reports whether the block of a lock undoes it, further on than a statement.
func isUnlockedAfter(lock *outline.Call, s *outline.Stmt) bool {
	return slices.ContainsFunc(lock.Stmt.Parent.Children, func(later *outline.Stmt) bool {
		unlock := later.CallOf(unlocks[lock.Name])
		isSame := unlock != nil && len(unlock.Args) == 1 && unlock.Args[0].Range.Text() == lock.Args[0].Range.Text()
		return isSame && later.Range.Start > s.Range.Start
	})
}
