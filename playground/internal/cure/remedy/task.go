package remedy

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// taskOf returns the innermost task around a statement, or nil.
func taskOf(s *outline.Stmt) *outline.Stmt { return s.Enclosing((*outline.Stmt).IsTask) }

// shareWithTask is for a result that a task stores in its own copy of a variable.
func shareWithTask(p *Problem) []Remedy {
	v := p.variableAt(p.Sides[0])
	if v == nil {
		return nil
	}
	var tasks []*outline.Stmt
	for _, use := range v.Uses {
		if task := taskOf(use.Stmt); task != nil && !use.IsIndirect && slices.Contains(task.Pragma.Private, v) {
			tasks = appendNew(tasks, task)
		}
	}
	isSetIn := func(task *outline.Stmt) bool { return slices.ContainsFunc(ownUses(task, v), mayChange) }
	if !slices.ContainsFunc(tasks, isSetIn) {
		return nil
	}
	r := withClause(tasks[0], v, "shared(", v.Name)
	for _, other := range tasks[1:] {
		r.Changes = append(r.Changes, withClause(other, v, "shared(", v.Name).Changes...)
		r.Words = "add " + r.Clause + " to the tasks that use it, starting"
	}
	return []Remedy{r}
}

// captureInTask is for a task that reads a variable which its creator goes on to change, such as a loop's counter.
func captureInTask(p *Problem) []Remedy {
	for _, side := range p.Sides {
		task := taskOf(side.Stmt)
		v := p.variableAt(side)
		if task == nil || v == nil || v.IsDeclaredIn(task) || !p.canCopy(task, v) {
			continue
		}
		isChangedByTask := func(use *outline.Use) bool {
			return mayChange(use) && !use.IsIndirect && taskOf(use.Stmt) != nil && taskOf(use.Stmt) != taskOf(task)
		}
		if !slices.Contains(task.Pragma.Private, v) && !slices.ContainsFunc(v.Uses, isChangedByTask) {
			return []Remedy{withClause(task, v, "firstprivate(", v.Name)}
		}
	}
	return nil
}

const taskwait = "#pragma omp taskwait"

// awaitTasks is for code that goes on before a task has ended. It never waits between two tasks of one loop, which
// would run them in turn.
func awaitTasks(p *Problem) (remedies []Remedy) {
	if p.Kind == dangling {
		return awaitAtEnd(p)
	}
	for _, a := range p.sites(p.Sides[0].Stmt) {
		for _, b := range p.counterparts() {
			earlier, later := neighbours(a, b)
			if earlier == nil {
				continue
			}
			inEarlier := a
			if earlier.Contains(b) {
				inEarlier = b
			}
			if task := taskOf(inEarlier); earlier.Contains(task) && !wouldRunInTurn(earlier, later) {
				return awaitBefore(p.firstReader(earlier, later), task, earlier)
			}
		}
	}
	return nil
}

// wouldRunInTurn reports whether a wait between two statements would directly follow the only task of a loop.
func wouldRunInTurn(earlier, later *outline.Stmt) bool {
	block := earlier.Parent
	hasTask := func(s *outline.Stmt) bool { return s.Find((*outline.Stmt).IsTask) != nil }
	isInLoop := block.Parent != nil && block.Parent.IsLoop()
	return isInLoop && earlier.IsTask() && later.Index() == earlier.Index()+1 &&
		len(those(block.Children, hasTask)) == 1
}

// awaitBefore waits before a statement for a task, which is in an earlier one. A taskwait is only for children, so
// each task on the way down must wait for its own.
func awaitBefore(later, task, earlier *outline.Stmt) (remedies []Remedy) {
	wait := Remedy{Words: "add '" + taskwait + "' before the statement", At: later.Range, IsSure: true}
	isWaiting := slices.ContainsFunc(later.Parent.Children[earlier.Index():later.Index()], func(s *outline.Stmt) bool {
		return s.Is("taskwait") && s.Pragma.Clause("depend") == nil
	})
	if !isWaiting && !later.IsTask() {
		wait.Changes = edit.Precede(later, taskwait)
	}
	parent := taskOf(task)
	if !earlier.Contains(parent) {
		return []Remedy{wait}
	}
	last := parent.Body().Statements()[len(parent.Body().Statements())-1]
	if last.Is("taskwait") {
		return []Remedy{wait}
	}
	inner := Remedy{Words: "add '" + taskwait + "' at the end of the task", At: parent.Range, IsSure: true}
	inner.Changes = slices.Concat(edit.Follow(last, taskwait), wait.Changes)
	if len(wait.Changes) > 0 {
		inner.Words = "wait with '" + taskwait + "' for the inner task and for the outer one"
	}
	return []Remedy{inner}
}

// awaitAtEnd waits for a task before the end of the block that declares a variable of its.
func awaitAtEnd(p *Problem) []Remedy {
	task := taskOf(p.Sides[0].Stmt)
	if task == nil {
		return nil
	}
	block := task.Function.Body
	if v := p.variableAt(p.Sides[0]); v != nil && v.Declaration != nil && !v.IsDeclaredIn(task) {
		block = v.Declaration.Parent
	}
	if block.Kind != outline.Block || block.Parent != nil && block.Parent.IsLoop() {
		return nil
	}
	last := block.Body()
	r := Remedy{Words: "add '" + taskwait + "' after the statement", At: last.Range, IsSure: true}
	r.Changes = edit.Follow(last, taskwait)
	if last.Kind == outline.Return {
		r.Words = "add '" + taskwait + "' before the return"
		r.Changes = edit.Precede(last, taskwait)
	}
	return []Remedy{r}
}

// awaitKernel is for a target region with nowait, which is a task too. The host waits for it before it next touches
// a variable that either of them changes.
func awaitKernel(p *Problem) []Remedy {
	isDeferred := func(s *outline.Stmt) bool { return isKernel(s) && s.Pragma.Clause("nowait") != nil }
	for _, side := range p.Sides {
		kernel := side.Stmt
		if !isDeferred(kernel) {
			kernel = kernel.Enclosing(isDeferred)
		}
		if kernel == nil || kernel.Parent.Kind != outline.Block {
			continue
		}
		clashes := func(use *outline.Use) bool {
			own := kernel.UsesOf(use.Variable)
			return len(own) > 0 && (mayChange(use) || slices.ContainsFunc(own, mayChange)) && !isCounterOfOwnLoop(use)
		}
		for _, next := range kernel.Parent.Children[kernel.Index()+1:] {
			if next.Is("taskwait") {
				break
			}
			if slices.ContainsFunc(next.AllUses(), clashes) && next.Find(isDeferred) == nil {
				words := "add '" + taskwait + "' before the statement"
				return []Remedy{{Words: words, At: next.Range, Changes: edit.Precede(next, taskwait), IsSure: true}}
			}
		}
	}
	return nil
}

// addDepend has sibling tasks say what they do with a variable, so that they run in the order of the serial program.
func addDepend(p *Problem) []Remedy {
	v := p.variable()
	first, second := taskOf(p.Sides[0].Stmt), taskOf(p.Sides[1].Stmt)
	if v == nil || first == nil || second == nil || first.Function != second.Function {
		return nil
	}
	var tasks []*outline.Stmt
	for _, use := range first.Function.Body.UsesOf(v) {
		task := taskOf(use.Stmt)
		if task != nil && taskOf(task) == taskOf(first) && !v.IsDeclaredIn(task) && edit.IsWrittenOut(task.Pragma) {
			tasks = appendNew(tasks, task)
		}
	}
	byElement := every(tasks, func(task *outline.Stmt) bool { return namesElements(task, v) })
	if first == second && !byElement {
		return nil // The tasks would all run in turn.
	}
	r := Remedy{IsSure: true}
	for _, task := range tasks {
		clauses := dependences(task, v, byElement)
		if clauses == "" {
			continue
		}
		r.Clause = clauses
		r.addPlace(task.Range, "", "add depend clauses for '"+v.Name+"' to the tasks")
		r.Changes = append(r.Changes, edit.AddClause(task.Pragma, clauses))
	}
	return []Remedy{r}
}

// namesElements reports whether a task uses only elements of an array, which are known when it is created.
func namesElements(task *outline.Stmt, array *outline.Variable) bool {
	return every(task.UsesOf(array), func(use *outline.Use) bool {
		isKnown := func(index *outline.Use) bool {
			v := index.Variable
			return index == use || !v.IsDeclaredIn(task) && !slices.ContainsFunc(task.UsesOf(v), mayChange)
		}
		return len(use.Subscripts) > 0 && !use.Escapes && every(use.Stmt.UsesIn(use.Range), isKnown)
	})
}

// dependences returns the clauses that a task lacks for a variable.
func dependences(task *outline.Stmt, v *outline.Variable, byElement bool) string {
	var items []string
	isRead := map[string]bool{}
	isWritten := map[string]bool{}
	for _, use := range task.UsesOf(v) {
		item := v.Name
		if byElement {
			item = use.Range.Text()
		}
		items = appendNew(items, item)
		isRead[item] = isRead[item] || use.Reads || use.Escapes
		isWritten[item] = isWritten[item] || mayChange(use)
	}
	var clauses []string
	for _, item := range items {
		kind := "in"
		switch {
		case isWritten[item] && isRead[item]:
			kind = "inout"
		case isWritten[item]:
			kind = "out"
		}
		if !dependsOn(task, item, isWritten[item]) {
			clauses = append(clauses, "depend("+kind+": "+item+")")
		}
	}
	return strings.Join(clauses, " ")
}

// dependsOn reports whether a task has a clause that orders its reads of an item, or its writes too.
func dependsOn(task *outline.Stmt, item string, isWritten bool) bool {
	return slices.ContainsFunc(task.Pragma.Clauses, func(clause outline.Clause) bool {
		kind, _, _ := strings.Cut(clause.Range.Text(), ":")
		isItem := func(listed outline.Item) bool { return listed.Range.Text() == item }
		isEnough := !isWritten || strings.Contains(kind, "out")
		return clause.Name == "depend" && isEnough && slices.ContainsFunc(clause.Items, isItem)
	})
}
