package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

func createsThread(s *outline.Stmt) bool { return s.CallOf("pthread_create") != nil }
func joinsThread(s *outline.Stmt) bool   { return s.CallOf("pthread_join") != nil }
func endsThread(s *outline.Stmt) bool    { return s.CallOf("pthread_exit") != nil }

// creations returns the calls that start a thread which may run a side of the problem, or that are a side.
func (p *Problem) creations() []*outline.Call {
	return those(p.Program.CallsOf("pthread_create"), func(create *outline.Call) bool {
		const arguments = 4
		run := p.Program.Called(create.Stmt)
		return len(create.Args) == arguments && slices.ContainsFunc(p.Sides, func(side Side) bool {
			return side.Stmt == create.Stmt || slices.Contains(run, side.Stmt.Function)
		})
	})
}

// handleOf returns the text of the pthread_t that a creation fills.
func handleOf(create *outline.Call) string {
	pointer := create.Args[0].Range.Text()
	if handle, isAddress := strings.CutPrefix(pointer, "&"); isAddress {
		return handle
	}
	return "*(" + pointer + ")"
}

// joinFirst has a function wait for its threads before it uses their results, or returns. A join is moved up if there
// is one. None goes into the loop that starts the threads, which would run them in turn.
func joinFirst(p *Problem) (remedies []Remedy) {
	for _, create := range p.creations() {
		start, need := p.needOfJoin(create)
		handle := create.Stmt.UsesIn(create.Args[0].Range)
		// What waits for a signal is meant to run beside the thread.
		if start == nil || len(handle) == 0 || need != nil && need.Find(waitsForSignal) != nil {
			continue
		}
		r := Remedy{Words: "add pthread_join before the statement", IsSure: true}
		lines := joinsFor(create, start)
		rest := start.Parent.Children[start.Index()+1:]
		if i := slices.IndexFunc(rest, func(s *outline.Stmt) bool { return joins(s, create) }); i >= 0 {
			if need == nil || rest[i].Index() <= need.Index() {
				continue
			}
			var removal edit.Change
			removal, lines = edit.Cut(rest[i])
			r.Words = "move pthread_join before the statement"
			r.Changes = append(r.Changes, removal)
		}
		switch {
		case lines == nil:
			continue
		case need == nil:
			r.Words = "add pthread_join after the statement"
			r.At = start.Parent.Body().Range
			r.Changes = edit.Follow(start.Parent.Body(), lines...)
		default:
			r.At = need.Range
			r.Changes = append(r.Changes, edit.Above(need, lines...))
		}
		remedies = append(remedies, r)
	}
	return remedies
}

// joins reports whether a statement joins the thread of a creation, or those of its array.
func joins(s *outline.Stmt, create *outline.Call) bool {
	handle := create.Stmt.UsesIn(create.Args[0].Range)[0]
	join := s.Find(joinsThread)
	if join == nil {
		return false
	}
	return slices.ContainsFunc(join.UsesOf(handle.Variable), func(use *outline.Use) bool {
		isOther := func(a, b outline.Subscript) bool { return a.IsInteger && b.IsInteger && a.Number != b.Number }
		areElements := len(use.Subscripts) > 0 && len(handle.Subscripts) > 0
		return !areElements || !isOther(use.Subscripts[0], handle.Subscripts[0])
	})
}

// needOfJoin returns the statement of a block that starts a thread, and a later one that must wait for it.
// That is nil if only the end of the block must.
func (p *Problem) needOfJoin(create *outline.Call) (start, need *outline.Stmt) {
	stmts := p.counterparts()
	for _, side := range p.Sides {
		stmts = append(p.sites(side.Stmt), stmts...)
	}
	for _, s := range stmts {
		earlier, later := neighbours(create.Stmt, s)
		if p.Kind != misuse && earlier != nil && earlier.Contains(create.Stmt) && later.Find(createsThread) == nil {
			return earlier, p.firstReader(earlier, later)
		}
	}
	if p.Kind != misuse && p.Kind != dangling {
		return nil, nil
	}
	body := create.Stmt.Function.Body
	if last := body.Body(); last.Kind == outline.Return {
		need = last
	}
	return childWith(body, create.Stmt), need
}

// joinsFor returns the lines that join what a statement starts: one thread, or one for each turn of a for loop.
func joinsFor(create *outline.Call, start *outline.Stmt) []string {
	join := "pthread_join(" + handleOf(create) + ", NULL);"
	loop := create.Stmt.Enclosing((*outline.Stmt).IsLoop)
	if !start.Contains(loop) {
		return []string{join}
	}
	if loop != start || loop.Counting == nil || !strings.Contains(join, "[") {
		return nil
	}
	return []string{headOf(loop), edit.Nested(loop.Range.File, join)}
}

// giveOwnArgument is for threads that a loop starts with the address of one variable, which it goes on to change.
func giveOwnArgument(p *Problem) (remedies []Remedy) {
	for _, create := range p.creations() {
		loop := create.Stmt.Enclosing((*outline.Stmt).IsLoop)
		passed := create.Stmt.UsesIn(create.Args[3].Range)
		handle := create.Stmt.UsesIn(create.Args[0].Range)
		if loop == nil || len(passed) != 1 || len(handle) == 0 || !passed[0].IsWhole || !passed[0].Escapes {
			continue
		}
		v := passed[0].Variable
		changesInLoop := v.IsDeclaredIn(loop) || slices.ContainsFunc(loop.UsesOf(v), writes)
		length := threadCount(handle[0])
		if !changesInLoop || length == "" || v.Type.Class == outline.Array || loop.Parent.Kind != outline.Block {
			continue
		}
		name := edit.FreshName(loop.Range.File, v.Name+"_of")
		own := fmt.Sprintf("%s[%s]", name, handle[0].Subscripts[0].Range.Text())
		changes := slices.Concat(
			edit.Precede(loop, declaration(v.Type, name+"["+length+"];")),
			edit.Precede(create.Stmt, own+" = "+v.Name+";"),
			[]edit.Change{{At: passed[0].Name, Text: own}})
		words := "give each thread its own copy of '" + v.Name + "'"
		remedies = append(remedies, Remedy{Words: words, At: create.Range, Changes: changes, IsSure: true})
	}
	return remedies
}

// threadCount returns the text of the length of the array of which a handle is an element, or "".
func threadCount(handle *outline.Use) string {
	if len(handle.Subscripts) != 1 || handle.Subscripts[0].Variable == nil {
		return ""
	}
	array := handle.Variable
	if array.Type.Class == outline.Pointer {
		return allocatedLength(array, handle.Type.Size, largestCopy)
	}
	rest := array.At.File.Text[array.At.End:]
	length, _, _ := strings.Cut(strings.TrimPrefix(rest, "["), "]")
	if !strings.HasPrefix(rest, "[") {
		return ""
	}
	return length
}
