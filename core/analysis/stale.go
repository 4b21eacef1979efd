package analysis

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
)

// Check computes anew all that the cache holds, and names the first result that is out of
// date. It is for tests of a pass, which may claim to preserve more than it does.
func (c *Cache) Check() error {
	fresh := NewCache(c.module)
	for _, f := range c.module.Funcs {
		if kept := c.dominators[f]; kept != nil && !sameTree(kept, fresh.Dominators(f)) {
			return fmt.Errorf("the dominator tree of @%s is out of date", f.Name())
		}
		if kept := c.loops[f]; kept != nil && !sameLoops(kept, fresh.Loops(f)) {
			return fmt.Errorf("the loops of @%s are out of date", f.Name())
		}
	}
	if c.components != nil && !slices.EqualFunc(c.components, fresh.CallGraph(), slices.Equal) {
		return fmt.Errorf("the call graph of %s is out of date", c.module.Name)
	}
	return nil
}

func sameTree(kept, fresh *cfg.DomTree) bool {
	differs := func(b *ir.Block) bool { return !kept.Reaches(b) || kept.Idom(b) != fresh.Idom(b) }
	return len(kept.Preorder()) == len(fresh.Preorder()) && !slices.ContainsFunc(fresh.Preorder(), differs)
}

// sameLoops need not compare how loops nest, which follows from their blocks.
func sameLoops(kept, fresh *loops.Forest) bool {
	for _, loop := range fresh.InnerFirst() {
		old := kept.HeadedBy(loop.Header)
		if old == nil || len(old.Blocks) != len(loop.Blocks) {
			return false
		}
		isGone := func(b *ir.Block) bool { return !loop.Contains(b) }
		isLatch := slices.Contains(slices.Collect(old.Latch.Successors()), loop.Header)
		if slices.ContainsFunc(old.Blocks, isGone) || !isLatch {
			return false
		}
	}
	return len(kept.InnerFirst()) == len(fresh.InnerFirst())
}
