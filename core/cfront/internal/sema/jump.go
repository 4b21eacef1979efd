package sema

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// A fence starts a stretch of a function that no jump may enter: the scope of
// a variable-length array, say. Fences form a tree, in which nil is the whole function. A jump is legal if its target
// lies within no fence that the jump itself is outside of.
type fence struct {
	outer *fence
	// what and at describe it in messages.
	what string
	at   diag.Range
	// isSealed forbids jumps out as well.
	isSealed bool
	// hasCleanup says that leaving it takes code.
	hasCleanup bool
	// depth and cleanups count this fence and those around it, and seal is the innermost sealed one.
	depth, cleanups int
	seal            *fence
}

// addFence starts a fence within the innermost one. It ends with the current scope.
func (c *Checker) addFence(f *fence) {
	if outer := c.fence; outer != nil {
		f.outer = outer
		f.depth = outer.depth
		f.cleanups = outer.cleanups
		f.seal = outer.seal
	}
	f.depth++
	if f.hasCleanup {
		f.cleanups++
	}
	if f.isSealed {
		f.seal = f
	}
	c.fence = f
}

// encloses reports whether f is inner or lies around it. Nil is the whole function.
func (f *fence) encloses(inner *fence) bool {
	for f != nil && inner != nil && inner.depth > f.depth {
		inner = inner.outer
	}
	return f == nil || f == inner
}

// checkExit reports a jump that leaves a sealed fence. Only the innermost needs a look: a target within that is
// within all around it.
func (c *Checker) checkExit(keyword string, at diag.Range, from, to *fence) bool {
	if from == nil || from.seal.encloses(to) {
		return true
	}
	d := diag.Errorf(at, "'%s' cannot jump out of the %s", keyword, from.seal.what)
	c.Report(d.WithNote(from.seal.at, "it starts here"))
	return false
}

// checkEntry reports a jump that enters a fence.
func (c *Checker) checkEntry(keyword string, at diag.Range, from, to *fence) {
	if !to.encloses(from) {
		d := diag.Errorf(at, "'%s' cannot jump into the %s", keyword, to.what)
		c.Report(d.WithNote(to.at, "it starts here"))
	}
}

// A target is a loop or a switch, which a break may leave.
type target struct {
	fence      *fence
	firstBreak *diag.Range
	// switchStmt is nil for a loop.
	switchStmt *ast.Switch
}

func (t *target) isLoop() bool   { return t.switchStmt == nil }
func (t *target) isSwitch() bool { return t.switchStmt != nil }

// OpenLoop starts the body of a loop.
func (c *Checker) OpenLoop(loop *ast.Loop) {
	c.targets = append(c.targets, &target{fence: c.fence, firstBreak: &loop.FirstBreak})
}

// CloseLoop ends the body of a loop.
func (c *Checker) CloseLoop() { c.closeTarget() }

func (c *Checker) closeTarget() { c.targets = c.targets[:len(c.targets)-1] }

// innermost returns the nearest of the enclosing targets that fits, or nil.
func (c *Checker) innermost(fits func(*target) bool) *target {
	for _, t := range slices.Backward(c.targets) {
		if fits(t) {
			return t
		}
	}
	return nil
}

// Break checks a break statement.
func (c *Checker) Break(at diag.Range) ast.Stmt {
	if t := c.innermost(func(*target) bool { return true }); t == nil {
		c.Errorf(at, "'break' is not in a loop or a switch")
	} else if c.checkExit("break", at, c.fence, t.fence) {
		*t.firstBreak = t.firstBreak.Or(at)
	}
	return &ast.Break{Extent: ast.Extent{At: at}}
}

// Continue checks a continue statement.
func (c *Checker) Continue(at diag.Range) ast.Stmt {
	if t := c.innermost((*target).isLoop); t == nil {
		c.Errorf(at, "'continue' is not in a loop")
	} else {
		c.checkExit("continue", at, c.fence, t.fence)
	}
	return &ast.Continue{Extent: ast.Extent{At: at}}
}

// A label is defined once its At is valid.
type label struct {
	*ast.Label
	fence    *fence
	firstUse diag.Range
}

// A jump is a goto, which is checked when all labels are known. A computed one has no label.
type jump struct {
	at   diag.Range
	from *fence
	to   *label
}

// DeclareLabel makes a label local to the block, for GNU's __label__.
func (c *Checker) DeclareLabel(name token.Token) { c.newLabel(name.Text, c.depth()) }

func (c *Checker) newLabel(name string, depth int) *label {
	l := &label{Label: &ast.Label{Name: name}}
	c.labels.bind(name, l, depth)
	c.allLabels = append(c.allLabels, l)
	return l
}

// label returns the one that a name means here. A new one has the whole function as its scope.
func (c *Checker) label(name token.Token) *label {
	l, _ := c.labels.find(name.Text)
	if l == nil {
		l = c.newLabel(name.Text, 0)
	}
	l.firstUse = l.firstUse.Or(name.Range)
	return l
}

// Label defines a label.
func (c *Checker) Label(name token.Token) ast.Stmt {
	l := c.label(name)
	if l.At.IsValid() {
		d := diag.Errorf(name.Range, "redefinition of label '%s'", name.Text)
		c.Report(d.WithNote(l.At, "previous definition is here"))
	}
	l.At = name.Range
	l.fence = c.fence
	if c.fence != nil {
		l.Cleanups = c.fence.cleanups
	}
	return l.Label
}

// Goto checks a jump to a label.
func (c *Checker) Goto(name token.Token, at diag.Range) ast.Stmt {
	l := c.label(name)
	c.jumps = append(c.jumps, jump{at: at, from: c.fence, to: l})
	return &ast.Goto{Extent: ast.Extent{At: at}, Label: l.Label}
}

// ComputedGoto checks GNU's goto *address.
func (c *Checker) ComputedGoto(address ast.Expr, at diag.Range) ast.Stmt {
	c.jumps = append(c.jumps, jump{at: at, from: c.fence})
	address = c.Convert(address, types.PointerTo(types.Void.Qualified(types.Const)))
	return &ast.Goto{Extent: ast.Extent{At: at}, Address: address}
}

// LabelAddress returns GNU's &&name.
func (c *Checker) LabelAddress(name token.Token, at diag.Range) ast.Expr {
	if c.symbol == nil {
		return c.fail(at, "the address of a label can be taken only in a function")
	}
	l := c.label(name)
	l.AddressTaken = true
	return &ast.LabelAddress{Info: c.info(types.VoidPointer, at, constant.AddressOf(l.Label)), Label: l.Label}
}

// checkJumps checks the labels and gotos of a function, at its end.
func (c *Checker) checkJumps() {
	var defined []string
	// computed stands for all the labels that a computed goto may reach. It is one behind a fence, if any is.
	var computed *label
	for _, l := range c.allLabels {
		if l.At.IsValid() {
			defined = append(defined, l.Name)
		}
		if l.AddressTaken && (computed == nil || l.fence != nil) {
			computed = l
		}
	}
	for _, l := range c.allLabels {
		if l.firstUse.IsValid() && !l.At.IsValid() {
			advice := diag.DidYouMean(l.Name, slices.Values(defined))
			c.Errorf(l.firstUse, "use of undeclared label '%s'%s", l.Name, advice)
		}
	}
	for _, j := range c.jumps {
		if to := cmp.Or(j.to, computed); to == nil {
			c.Errorf(j.at, "a computed 'goto' needs a label whose address is taken")
		} else if to.At.IsValid() && c.checkExit("goto", j.at, j.from, to.fence) {
			c.checkEntry("goto", j.at, j.from, to.fence)
		}
	}
}
