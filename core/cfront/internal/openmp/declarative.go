package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A declarative is a directive that makes no code.
type declarative struct {
	name  string
	parse func(*reader)
}

var declaratives = []declarative{
	{"threadprivate", (*reader).threadPrivate},
	{"declare reduction", (*reader).declareReduction},
	{"declare simd", (*reader).declareSimd},
	{"declare target", (*reader).declareTarget},
	{"begin declare target", (*reader).declareTarget},
	{"end declare target", (*reader).endDeclareTarget},
	{"requires", (*reader).requires},
	{"error", (*reader).userError},
	{"nothing", func(*reader) {}},
}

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
func (r *reader) eachClause(directive string, allowed words, argument func(name string)) {
	for !r.atEndOfLine() {
		argument(r.keyword("a clause of '"+directive+"'", allowed))
		r.Accept(token.Comma)
	}
}

// skipArgument passes over a pair of parentheses, if one comes next.
func (r *reader) skipArgument() {
	if !r.Accept(token.LParen) {
		return
	}
	for !r.atEndOfLine() && r.Tok.Kind != token.RParen {
		for depth := 0; !r.atEndOfLine(); {
			if kind := r.Next().Kind; kind == token.LParen {
				depth++
			} else if kind == token.RParen {
				depth--
			}
			if depth == 0 {
				break
			}
		}
	}
	r.Expect(token.RParen)
}

// declareSimd only offers vector versions of a function, and we call the scalar one.
func (r *reader) declareSimd() {
	r.eachClause("declare simd", "simdlen linear aligned uniform inbranch notinbranch", func(string) { r.skipArgument() })
}

// declareTarget matters on the host in one way: a target region shares the
// scalars that it names, rather than copying them.
func (r *reader) declareTarget() {
	hasList := false
	list := func() {
		hasList = true
		r.parenthesized(func() {
			r.commaSeparated(func() { r.onDevice[ast.SymbolOf(r.Sema.Name(r.Expect(token.Ident)))] = true })
		})
	}
	if r.Tok.Kind == token.LParen {
		list()
	}
	r.eachClause("declare target", "to enter link device_type indirect", func(name string) {
		if name == "device_type" || name == "indirect" {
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
	r.deviceCode, r.openRuns = append(r.deviceCode, r.openRuns[last].To(r.Last)), r.openRuns[:last]
}

func (r *reader) isOnDevice(s *ast.Symbol) bool {
	return r.onDevice[s] || s.IsStatic && slices.ContainsFunc(r.deviceCode, func(run diag.Range) bool {
		return run.File == s.Range.File && run.Start <= s.Range.Start && s.Range.End <= run.End
	})
}

// requires can ask for nothing about devices that the host does not give.
func (r *reader) requires() {
	const order = "atomic_default_mem_order"
	r.eachClause("requires", order+" unified_address unified_shared_memory reverse_offload dynamic_allocators", func(name string) {
		if name == order {
			r.parenthesized(func() { r.defaultOrder = r.keyword("'"+order+"'", memoryOrders) })
		}
	})
}

func (r *reader) userError() {
	d := diag.Errorf(r.Last, "'#pragma omp error' was reached")
	r.eachClause("error", "at severity message", func(name string) {
		r.parenthesized(func() {
			switch name {
			case "at":
				if r.keyword("'at'", "compilation execution") == "execution" {
					r.Fail(r.Last, "'#pragma omp error at(execution)' is not supported")
				}
			case "severity":
				if r.keyword("'severity'", "fatal warning") == "warning" {
					d.Severity = diag.Warning
				}
			default:
				d.Message += ": " + r.Expect(token.String).Text
			}
		})
	})
	r.Sema.Report(d)
}
