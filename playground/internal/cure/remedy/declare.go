package remedy

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// declareInside makes the first assignment to a scratch variable its declaration.
func declareInside(p *Problem) []Remedy {
	v := p.variable()
	if c := p.scratchConstruct(v); c != nil {
		return declaredIn(c, v)
	}
	f := p.scratchFunction(v)
	if f == nil || !v.IsGlobal() || strings.ContainsAny(v.Type.Name, "[(") {
		return nil
	}
	usesIt := func(callee *outline.Function) bool { return len(callee.Body.UsesOf(v)) > 0 }
	if slices.ContainsFunc(p.Program.Called(f.Body), usesIt) { // That would go on using the global.
		return nil
	}
	if remedies := declaredIn(f.Body, v); remedies != nil {
		return remedies
	}
	first := f.Body.Children[0]
	return []Remedy{{
		Words: "declare a local '" + v.Name + "' before the statement", At: first.Range,
		Changes: edit.Precede(first, declaration(v.Type, v.Name+";")), IsSure: true,
	}}
}

// declaredIn declares a variable where a statement first sets it, if all its uses there are then in scope.
func declaredIn(home *outline.Stmt, v *outline.Variable) []Remedy {
	uses := home.UsesOf(v)
	first := uses[0]
	scope := scopeIfDeclared(first)
	if scope == nil || len(scope.UsesOf(v)) < len(uses) || strings.ContainsAny(v.Type.Name, "[(") {
		return nil
	}
	changes := []edit.Change{edit.Before(first.Range, declaration(v.Type, ""))}
	isOnlyOne := v.Declaration != nil && len(v.Declaration.Declares) == 1 && len(v.Declaration.Calls) == 0
	if isOnlyOne && len(uses) == len(v.Uses) && v.Declaration.Kind == outline.Declaration {
		removal, _ := edit.Cut(v.Declaration)
		changes = append(changes, removal)
	}
	for s := range home.All() {
		if s.Pragma != nil {
			changes = append(changes, edit.Unlist(s.Pragma, v)...)
		}
	}
	words := "declare '" + v.Name + "' where it is set"
	return []Remedy{{Words: words, At: first.Range, Changes: changes, IsSure: true}}
}

// scopeIfDeclared returns the scope that a variable would have with a type put before a use of it, or nil.
// The use must be the target in "x = 1;", as a statement of a block or at the start of a for loop.
func scopeIfDeclared(use *outline.Use) *outline.Stmt {
	if !use.IsWhole || !use.Writes || use.Reads {
		return nil
	}
	s := use.Stmt
	text := s.Range.File.Text
	before := strings.TrimPrefix(text[s.Range.Start:use.Range.Start], "for")
	isAlone := strings.Trim(before, " \t(") == "" && strings.HasPrefix(text[use.Stored.Range.End:], ";")
	switch {
	case isAlone && s.Kind == outline.For:
		return s
	case isAlone && s.Kind == outline.Expression && s.Parent.Kind == outline.Block:
		return s.Parent
	}
	return nil
}

// declaration spells one without its semicolon, for a type that is no array.
func declaration(t outline.Type, declarator string) string {
	if strings.HasSuffix(t.Name, "*") {
		return t.Name + declarator
	}
	return t.Name + " " + declarator
}

// scratchFunction returns the function that has both sides, if a static variable is only scratch to it. It must be
// one that the threads call, and not one that starts them.
func (p *Problem) scratchFunction(v *outline.Variable) *outline.Function {
	f := p.Sides[0].Stmt.Function
	startsThreads := f.Body.Find(func(s *outline.Stmt) bool { return s.IsRegion() || s.IsTask() }) != nil
	if v == nil || !v.IsStatic || startsThreads || !p.isWithin(f.Body) || !p.canCopy(f.Body, v) {
		return nil
	}
	isKept := func(use *outline.Use) bool { return use.Escapes && callAround(use) == nil }
	if !isScratch(f.Body, v) || IsLiveAfter(p.Program, f.Body, v) || slices.ContainsFunc(v.Uses, isKept) {
		return nil
	}
	return f
}

// makeLocal is for a static variable that no clause can reach, since it is in a function that the threads call.
func makeLocal(p *Problem) []Remedy {
	v := p.variable()
	if v == nil || !v.IsStatic || v.IsThreadLocal {
		return nil
	}
	isOwn := p.scratchFunction(v) != nil
	if v.Declaration != nil {
		if !isOwn || len(v.Declaration.Declares) > 1 || !strings.HasPrefix(v.Declaration.Range.Text(), "static ") {
			return nil
		}
		removal := edit.ReplaceStart(v.Declaration.Range, "static ", "")
		words := "remove 'static' from '" + v.Name + "'"
		proviso := hopeFor(v.Declaration.Function.Body, v)
		return []Remedy{{Words: words, At: v.At, Changes: []edit.Change{removal}, IsSure: true, Proviso: proviso}}
	}
	isConcurrent := func(use *outline.Use) bool { return p.around(use.Stmt, (*outline.Stmt).IsRegion) != nil }
	// A subtotal that lasts would still be there in a second region.
	isOwnSubtotal := isSubtotal(v.Uses) && every(v.Uses, isConcurrent) && v.Initial.Is(0) && p.constructs(v) == nil
	if !p.isInOpenMP() || !isOwn && !isOwnSubtotal {
		return nil
	}
	directive := "#pragma omp threadprivate(" + v.Name + ")"
	return []Remedy{{
		Words: "add '" + directive + "' after the declaration", At: v.At,
		Changes: []edit.Change{edit.BelowDeclaration(v, directive)}, IsSure: isOwn,
	}}
}
