package loops

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Forest is all the loops of a function. Any two are either apart, or one within the other.
// As in LLVM, each loop lists its own blocks, so a block costs as much as it lies deep.
type Forest struct {
	// Roots are the outermost loops, in reverse postorder.
	Roots     []*Loop
	innermost map[*ir.Block]*Loop
}

// NewForest finds the loops of a function, given its dominator tree.
func NewForest(f *ir.Function, tree *cfg.DomTree) *Forest {
	forest := &Forest{innermost: map[*ir.Block]*Loop{}}
	for _, loop := range find(tree, func(*ir.Block) bool { return true }) {
		// Outer loops come first, so the last to have claimed the header is the nearest.
		loop.Parent = forest.innermost[loop.Header]
		for _, b := range loop.Blocks {
			forest.innermost[b] = loop
		}
	}
	for _, b := range cfg.ReversePostorder(f) {
		loop := forest.HeadedBy(b)
		switch {
		case loop == nil:
		case loop.Parent == nil:
			forest.Roots = append(forest.Roots, loop)
		default:
			loop.Parent.Children = append(loop.Parent.Children, loop)
		}
	}
	return forest
}

// Innermost returns the smallest loop that holds a block, or nil.
func (f *Forest) Innermost(b *ir.Block) *Loop { return f.innermost[b] }

// HeadedBy returns the loop whose header a block is, or nil.
func (f *Forest) HeadedBy(b *ir.Block) *Loop {
	if loop := f.innermost[b]; loop != nil && loop.Header == b {
		return loop
	}
	return nil
}

// InnerFirst returns every loop, each after those within it and after its earlier siblings.
func (f *Forest) InnerFirst() []*Loop { return appendInnerFirst(nil, f.Roots) }

func appendInnerFirst(order, siblings []*Loop) []*Loop {
	for _, loop := range siblings {
		order = appendInnerFirst(order, loop.Children)
		order = append(order, loop)
	}
	return order
}
