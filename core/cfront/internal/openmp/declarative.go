package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// declarative reads the rest of a directive that makes no code.
func (r *reader) declarative(kind Kind) {
	switch kind {
	case ThreadPrivate:
		r.threadPrivate()
	case DeclareReduction:
		r.declareReduction()
	case DeclareSimd:
		r.declareSimd()
	case DeclareTarget, BeginDeclareTarget:
		r.declareTarget()
	case EndDeclareTarget:
		r.endDeclareTarget()
	case Requires:
		r.requires()
	case UserError:
		r.userError()
	}
	r.endOfLine(kind)
}

// threadPrivate reads "(variable, ...)".
func (r *reader) threadPrivate() {
	r.parenthesized(func() {
		for _, item := range r.variables() {
			if item.Symbol.IsAutomatic() {
				r.Sema.Errorf(item.Range, "'%s' must be static or global to be threadprivate", item.Symbol.Name)
			} else {
				item.Symbol.IsThreadLocal = true
			}
		}
	})
}

// eachClause reads the clauses of a declarative directive, calling back after the name of each.
func (r *reader) eachClause(directive Kind, readRest func(ClauseKind)) {
	allowed := clausesWhere(directive.accepts)
	for !r.atEndOfLine() {
		readRest(readOneOf(r, allowed, "a clause of '"+directive.String()+"'"))
		r.Accept(token.Comma)
	}
}

// skipArgument passes over a pair of parentheses, if one comes next.
func (r *reader) skipArgument() {
	if !r.Accept(token.LParen) {
		return
	}
	depth := 0
	for !r.atEndOfLine() && (depth > 0 || r.Tok.Kind != token.RParen) {
		switch r.Next().Kind {
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		}
	}
	r.Expect(token.RParen)
}

// declareSimd only offers vector versions of a function, and we call the scalar one.
// Its clauses name the parameters of a function that is not declared yet, so they are not checked.
func (r *reader) declareSimd() {
	r.eachClause(DeclareSimd, func(ClauseKind) { r.skipArgument() })
}

// declareTarget matters on the host in one way: a target region shares the
// scalars that it names, rather than copying them.
func (r *reader) declareTarget() {
	hasList := false
	list := func() {
		hasList = true
		r.parenthesized(func() {
			r.commaSeparated(func() {
				named := r.Sema.Name(r.Expect(token.Ident))
				r.onDevice[ast.SymbolOf(named)] = true
			})
		})
	}
	if r.Tok.Kind == token.LParen {
		list()
	}
	r.eachClause(DeclareTarget, func(kind ClauseKind) {
		if kind.info().takes == anythingUnchecked {
			r.skipArgument()
		} else {
			list()
		}
	})
	if !hasList {
		r.openRuns = append(r.openRuns, r.Last)
	}
}

func (r *reader) endDeclareTarget() {
	last := len(r.openRuns) - 1
	if last < 0 {
		r.Fail(r.Last, "'end declare target' has no 'declare target' before it")
	}
	r.deviceCode = append(r.deviceCode, r.openRuns[last].To(r.Last))
	r.openRuns = r.openRuns[:last]
}

// isOnDevice reports whether declare target names a variable, or encloses its declaration.
func (r *reader) isOnDevice(s *ast.Symbol) bool {
	return r.onDevice[s] || s.IsStatic && slices.ContainsFunc(r.deviceCode, func(run diag.Range) bool {
		return run.File == s.Range.File && run.Start <= s.Range.Start && s.Range.End <= run.End
	})
}

// requires can ask for nothing about devices that the host does not give.
func (r *reader) requires() {
	r.eachClause(Requires, func(kind ClauseKind) {
		clause := r.clause(kind)
		if kind == ClauseAtomicDefaultMemOrder {
			r.defaultOrder = clause.Keyword
		}
	})
}

// userError reads '#pragma omp error', and reports what that asks for.
func (r *reader) userError() {
	d := diag.Errorf(r.Last, "'#pragma omp error' was reached")
	r.eachClause(UserError, func(kind ClauseKind) {
		clause := r.clause(kind)
		switch {
		case kind == ClauseAt && clause.Keyword == KeyExecution:
			r.Fail(clause.Range, "'#pragma omp error at(execution)' is not supported")
		case kind == ClauseSeverity && clause.Keyword == KeyWarning:
			d.Severity = diag.Warning
		case kind == ClauseMessage:
			d.Message += ": " + clause.Text
		}
	})
	r.Sema.Report(d)
}
