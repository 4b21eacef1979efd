package outline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// signs says whether an operator adds or takes away.
var signs = map[token.Kind]int64{token.Plus: 1, token.Minus: -1}

// operators has the operator of the reduction clause for each of C's.
var operators = map[token.Kind]string{
	token.Plus: "+", token.Minus: "+", token.Star: "*", token.Amp: "&", token.Pipe: "|", token.Caret: "^",
	token.AndAnd: "&&", token.OrOr: "||",
}

// targetOf returns what an expression assigns, or nil.
func targetOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Assign:
		return e.X
	case *ast.IncDec:
		return e.X
	}
	return nil
}

// stepOf returns the constant that an assignment adds, as in x += 2 and x = x + 2, or 0.
func stepOf(assign *ast.Assign) int64 {
	op := assign.Op
	added := assign.Y
	if sum, isBinary := ast.WithoutImplicitCasts(added).(*ast.Binary); isBinary && op == token.Assign {
		if areSame(sum.X, assign.X) {
			op = sum.Op
			added = sum.Y
		}
	}
	if !added.Const().IsInteger() {
		return 0
	}
	return signs[op] * added.Const().Int64()
}

// noteUpdate marks the uses of an expression statement that is an update.
func (b *builder) noteUpdate(e ast.Expr) {
	switch e := e.(type) {
	case *ast.IncDec:
		b.mark("+", true, e.X)
	case *ast.Assign:
		if e.Op == token.Assign {
			b.noteAssignment(e.X, ast.WithoutImplicitCasts(e.Y))
			b.noteTerms(e.X.Type(), e.Y)
		} else if !isTruncated(e.X.Type(), e.Y) {
			b.mark(operators[e.Op], true, e.X)
		}
	}
}

// isTruncated reports whether a value loses its fraction in a target, after which the order of updates matters.
func isTruncated(target *types.Type, value ast.Expr) bool {
	return target.IsInteger() && !ast.WithoutImplicitCasts(value).Type().IsInteger()
}

// noteAssignment is noteUpdate for x = x + y, x = fmax(x, y), x = y > x ? y : x, and the like.
func (b *builder) noteAssignment(target, value ast.Expr) {
	extremeCall := func(operator string, args []ast.Expr) {
		if i := slices.IndexFunc(args, func(arg ast.Expr) bool { return areSame(arg, target) }); i >= 0 {
			b.mark(operator, false, target, args[i])
		}
	}
	switch value := value.(type) {
	case *ast.Binary:
		terms := termsOf(value)
		i := slices.IndexFunc(terms, func(t term) bool { return areSame(t.Expr, target) })
		if i >= 0 && !isTruncated(target.Type(), value) {
			b.mark(operators[value.Op], terms[i].isOutermost && !value.IsLogical(), target, terms[i].Expr)
		}
	case *ast.Call:
		if callee := ast.SymbolOf(value.Callee); callee != nil {
			extremeCall(extremeOf(callee, target.Type()), value.Args)
		}
	case *ast.Builtin:
		extremeCall(extremeFunctions[value.Name], value.Args)
	case *ast.Conditional:
		if c, isExtreme := choiceOf(value.Cond, value.Then, value.Else, target); isExtreme {
			b.markExtreme(c, target, c.old, c.kept)
		}
	}
}

// A term is an operand in a chain of like operators. It isOutermost if it is one of the operator that is applied last.
type term struct {
	ast.Expr
	isOutermost bool
}

// termsOf returns those of a chain whose operator is one of a reduction. What is subtracted is no term.
func termsOf(chain *ast.Binary) (terms []term) {
	operator := operators[chain.Op]
	for link := chain; link != nil && operator != "" && operators[link.Op] == operator; {
		terms = append(terms, term{Expr: link.X, isOutermost: link == chain})
		if link.Op != token.Minus {
			terms = append(terms, term{Expr: link.Y, isOutermost: link == chain})
		}
		link, _ = ast.WithoutImplicitCasts(link.X).(*ast.Binary)
	}
	return terms
}

// noteTerms gives their Term to the uses in a value that is stored in something of a type.
func (b *builder) noteTerms(target *types.Type, value ast.Expr) {
	value = ast.WithoutImplicitCasts(value)
	if isTruncated(target, value) {
		return
	}
	if use := b.uses[value]; use != nil {
		use.Term = "="
		return
	}
	if call, isCall := value.(*ast.Call); isCall && isEuclid(ast.SymbolOf(call.Callee), target) {
		for _, arg := range call.Args {
			if use := b.uses[ast.WithoutImplicitCasts(arg)]; use != nil {
				use.Term = "gcd"
			}
		}
		return
	}
	chain, _ := value.(*ast.Binary)
	modulus := ""
	if chain != nil && chain.Op == token.Percent && isSettled(chain.Y) {
		modulus = " % " + chain.Y.Range().Text()
		chain, _ = ast.WithoutImplicitCasts(chain.X).(*ast.Binary)
	}
	if chain == nil || target.IsBool() {
		return
	}
	operator := operators[chain.Op]
	if modulus != "" && operator != "+" && operator != "*" {
		return
	}
	for _, t := range termsOf(chain) {
		if use := b.uses[ast.WithoutImplicitCasts(t.Expr)]; use != nil {
			use.Term = operator + modulus
		}
	}
}

// isSettled reports whether an expression is a constant, or just names a variable.
func isSettled(e ast.Expr) bool { return e.Const().IsKnown() || ast.SymbolOf(e) != nil }

// mark makes some lvalues the parts of an update. The first is the one that is written.
func (b *builder) mark(operator string, isSimple bool, lvalues ...ast.Expr) {
	t := lvalues[0].Type()
	saturates := t.IsBool() && operator == "+" // Adding 1 and then -1 is not adding -1 and then 1.
	if operator == "" || !t.IsArithmetic() || saturates {
		return
	}
	for _, lvalue := range lvalues {
		if use := b.uses[ast.WithoutImplicitCasts(lvalue)]; use != nil {
			use.Operator = operator
			use.IsSimple = isSimple
		}
	}
}

// areSame reports whether two expressions are written alike, and assign nothing.
func areSame(a, b ast.Expr) bool {
	first, second := spell(a), spell(b)
	return first != nil && slices.Equal(first, second)
}

// spell returns what tells the nodes of an expression from others, in preorder, or nil if it assigns or is very long.
func spell(e ast.Expr) (marks []any) {
	const longest = 64
	for node := range ast.Preorder(e) {
		switch n := node.(type) {
		case *ast.Ref:
			marks = append(marks, n.Symbol)
		case *ast.Literal:
			marks = append(marks, n.Range().Text(), n.Const().Int64())
		case *ast.Member:
			marks = append(marks, n.Field)
		case *ast.Binary:
			marks = append(marks, n.Op)
		case *ast.Unary:
			marks = append(marks, "unary", n.Op)
		case *ast.Builtin:
			marks = append(marks, n.Name)
		case *ast.Cast:
			if !n.Implicit {
				marks = append(marks, n.Type().Kind)
			}
		case *ast.Index, *ast.Deref, *ast.AddressOf, *ast.Call, *ast.Conditional:
			marks = append(marks, len(ast.AppendChildren(nil, n)))
		default:
			return nil
		}
		if len(marks) > longest {
			return nil
		}
	}
	return marks
}
