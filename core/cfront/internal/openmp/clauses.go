package openmp

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
)

// A syntax says how some clauses are written.
type syntax struct {
	names words
	// parse reads what is in the parentheses. It is nil if there are none.
	parse func(*reader, *Clause)
	// modifiers may come first, before a colon.
	modifiers words
	// isOptional lets the parentheses be left out.
	isOptional, mayRepeat bool
}

var syntaxes = []syntax{
	{names: "nowait untied mergeable nogroup threads simd weak full" + atomicForms + memoryOrders},
	{names: "private firstprivate shared copyin copyprivate nontemporal is_device_ptr use_device_ptr", parse: variableList, mayRepeat: true},
	{names: "lastprivate", parse: variableList, modifiers: "conditional", mayRepeat: true},
	{names: "detach", parse: eventHandle},
	{names: "has_device_addr use_device_addr affinity inclusive exclusive", parse: locatorList, mayRepeat: true},
	{names: "to from", parse: locatorList, modifiers: "present", mayRepeat: true},
	{names: "map", parse: locatorList, modifiers: "to from tofrom alloc release delete always close present", mayRepeat: true},
	{names: "reduction in_reduction task_reduction", parse: reductionList, mayRepeat: true},
	{names: "linear", parse: linearList, mayRepeat: true},
	{names: "aligned", parse: alignedList, mayRepeat: true},
	{names: "depend doacross", parse: dependenceList, mayRepeat: true},
	{names: "if", parse: ifArgument, mayRepeat: true},
	{names: "final", parse: condition},
	{names: "num_threads thread_limit", parse: atLeast(1)},
	{names: "num_teams", parse: teamCount},
	{names: "grainsize num_tasks", parse: atLeast(1), modifiers: "strict"},
	{names: "priority filter", parse: atLeast(0)},
	{names: "device", parse: atLeast(-1), modifiers: "device_num"},
	{names: "collapse safelen simdlen", parse: constantFrom(1)},
	{names: "ordered partial", parse: constantFrom(1), isOptional: true},
	{names: "hint", parse: constantFrom(0)},
	{names: "sizes", parse: func(r *reader, c *Clause) { r.commaSeparated(func() { atLeast(1)(r, c) }) }},
	{names: "schedule", parse: scheduleOf("static dynamic guided auto runtime"), modifiers: "monotonic nonmonotonic simd"},
	{names: "dist_schedule", parse: scheduleOf("static")},
	{names: "default", parse: keywordOf("shared none private firstprivate")},
	{names: "defaultmap", parse: defaultMap, mayRepeat: true},
	{names: "proc_bind", parse: keywordOf("primary master close spread")},
	{names: "bind", parse: keywordOf("thread parallel teams")},
	{names: "order", parse: keywordOf("concurrent"), modifiers: "reproducible unconstrained"},
	{names: "fail", parse: keywordOf("seq_cst acquire relaxed")},
}

// These are OpenMP's too, and are refused by name.
const (
	unsupportedClauses   words = "allocate uses_allocators"
	unsupportedModifiers words = "conditional iterator mapper ancestor depobj"
)

func syntaxOf(name string) *syntax {
	if i := slices.IndexFunc(syntaxes, func(s syntax) bool { return s.names.has(name) }); i >= 0 {
		return &syntaxes[i]
	}
	return nil
}

func (r *reader) clauses(c *Construct) {
	allowed := clausesOf(c.Name)
	for !r.atEndOfLine() {
		if len(c.Clauses) > 0 {
			r.Accept(token.Comma)
		}
		name := r.Tok.Text
		if !r.Tok.IsWord() || !allowed.has(name) {
			r.failOnClause(c, allowed)
		}
		if unsupportedClauses.has(name) {
			r.Fail(r.Tok.Range, "the OpenMP clause '%s' is not supported", name)
		}
		s := syntaxOf(name)
		if !s.mayRepeat && c.Clauses.Has(name) {
			r.Sema.Errorf(r.Tok.Range, "'#pragma omp %s' can have only one '%s' clause", c.Name, name)
		}
		c.Clauses = append(c.Clauses, r.clause(s))
	}
}

// failOnClause explains why the current token is no clause of a directive.
func (r *reader) failOnClause(c *Construct, allowed words) {
	name, at := r.Tok.Text, r.Tok.Range.Or(r.Last)
	switch {
	case r.Tok.Kind == token.LBrace:
		r.Fail(at, "a directive ends with its line; put the '{' on the next one")
	case !r.Tok.IsWord():
		r.Fail(at, "expected a clause of '#pragma omp %s'", c.Name)
	case name == "nowait" && c.leaf(Parallel) != nil:
		r.Fail(at, "'#pragma omp %s' cannot have a 'nowait' clause: a parallel region always ends with a barrier", c.Name)
	case slices.Contains(r.names, c.Name+" for") && For.accepts(name):
		r.Fail(at, "'#pragma omp %s' cannot have a '%s' clause; did you mean '%s for'?", c.Name, name, c.Name)
	case slices.Contains(r.names, name) && name != "ordered" && name != "simd":
		r.Fail(at, "'%s' cannot be combined with '%s' here; give it a '#pragma omp' line of its own", name, c.Name)
	case syntaxOf(name) != nil:
		r.Fail(at, "'#pragma omp %s' cannot have a '%s' clause", c.Name, name)
	}
	candidates := allowed.list()
	if len(c.Clauses) == 0 && r.Peek(1).Kind != token.LParen {
		candidates = append(candidates, r.nextWords(c.Name)...)
	}
	r.Fail(at, "unknown clause '%s' on '#pragma omp %s'%s", name, c.Name, suggest(name, candidates))
}

func (r *reader) clause(s *syntax) *Clause {
	name := r.Next()
	c := &Clause{Name: name.Text, Range: name.Range}
	switch hasArgument := r.Tok.Kind == token.LParen; {
	case s.parse == nil && hasArgument:
		r.Fail(r.Tok.Range, "the '%s' clause takes no argument", c.Name)
	case hasArgument:
		r.parenthesized(func() {
			if s.modifiers != "" {
				c.Modifiers = r.modifiers(c, s.modifiers)
			}
			s.parse(r, c)
		})
	case s.parse != nil && !s.isOptional:
		r.Fail(token.After(name.Range), "expected '(' after '%s'", c.Name)
	}
	c.Range = token.Span(name.Range, r.Last)
	return c
}

// modifiers reads the words before a colon, if that is what comes next.
func (r *reader) modifiers(c *Clause, allowed words) (found []string) {
	n := 0
	for r.peek(n).IsWord() || r.peek(n).Kind == token.Comma {
		n++
	}
	if n > 0 && r.peek(n).Kind == token.LParen {
		r.refuseModifier(c, r.peek(n-1), "iterator mapper")
	}
	if n == 0 || r.peek(n).Kind != token.Colon {
		return nil
	}
	for !r.Accept(token.Colon) {
		if !r.Accept(token.Comma) {
			r.refuseModifier(c, r.Tok, unsupportedModifiers)
			found = append(found, r.keyword("the '"+c.Name+"' clause", allowed))
		}
	}
	return found
}

func (r *reader) peek(n int) token.Token {
	if n == 0 {
		return r.Tok
	}
	return r.Peek(n)
}

func (r *reader) refuseModifier(c *Clause, word token.Token, refused words) {
	if word.IsWord() && refused.has(word.Text) {
		r.Fail(word.Range, "'%s' in the '%s' clause is not supported", word.Text, c.Name)
	}
}

func condition(r *reader, c *Clause) { c.Exprs = append(c.Exprs, r.Sema.Condition(r.AssignExpr())) }

// ifArgument reads a condition, after the name of the directive that it is for.
func ifArgument(r *reader, c *Clause) {
	c.Keyword = strings.Join(r.modifiers(c, "parallel simd task taskloop cancel target data enter exit update"), " ")
	condition(r, c)
}

// integer reads an expression that must have an integer type.
func (r *reader) integer(what string) ast.Expr {
	e := r.Sema.Rvalue(r.AssignExpr())
	if t := e.Type(); !t.IsInteger() && !t.IsInvalid() {
		r.Fail(e.Range(), "%s must be an integer, not %s", what, t.Quoted())
	}
	return e
}

func (r *reader) checkAtLeast(c *Clause, e ast.Expr, least int64) {
	if v := e.Const(); v.IsInteger() && v.Int64() < least {
		r.Fail(e.Range(), "the argument of '%s' must be at least %d, not %d", c.Name, least, v.Int64())
	}
}

func atLeast(least int64) func(*reader, *Clause) {
	return func(r *reader, c *Clause) {
		e := r.integer("the argument of '" + c.Name + "'")
		r.checkAtLeast(c, e, least)
		c.Exprs = append(c.Exprs, e)
	}
}

func constantFrom(least int64) func(*reader, *Clause) {
	return func(r *reader, c *Clause) {
		e := r.AssignExpr()
		n, isConstant := r.Sema.IntegerConstant(e, "the argument of '"+c.Name+"'")
		if !isConstant {
			n = least
		}
		r.checkAtLeast(c, e, least)
		c.Number = n
	}
}

// teamCount reads "[lower:] upper". The upper bound is always a valid choice.
func teamCount(r *reader, c *Clause) {
	if atLeast(1)(r, c); r.Accept(token.Colon) {
		atLeast(1)(r, c)
	}
}

func keywordOf(allowed words) func(*reader, *Clause) {
	return func(r *reader, c *Clause) { c.Keyword = r.keyword("the '"+c.Name+"' clause", allowed) }
}

func scheduleOf(kinds words) func(*reader, *Clause) {
	return func(r *reader, c *Clause) {
		if keywordOf(kinds)(r, c); !r.Accept(token.Comma) {
			return
		}
		if c.Keyword == "auto" || c.Keyword == "runtime" {
			r.Fail(r.Tok.Range, "a schedule that is '%s' has no chunk size", c.Keyword)
		}
		atLeast(1)(r, c)
	}
}

// defaultMap reads "behaviour [: category]", and keeps the category as a modifier.
func defaultMap(r *reader, c *Clause) {
	if keywordOf("tofrom to from alloc firstprivate none default present")(r, c); r.Accept(token.Colon) {
		c.Modifiers = []string{r.keyword("the 'defaultmap' clause", "scalar aggregate pointer all")}
	}
}
