package cfg

import (
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
)

// graph returns a function in which block n goes to the blocks that successors(n) lists.
func graph(blocks int, successors func(n int) []int) *ir.Function {
	f := new(ir.Module).NewFunction("f", ir.FuncType(ir.Void))
	for n := range blocks {
		f.NewBlock(strconv.Itoa(n))
	}
	for n, b := range f.Blocks {
		jump := ir.NewInstr(ir.OpIndirectBr, ir.Void, ir.Zero(ir.Ptr))
		for _, next := range successors(n) {
			jump.AddOperands(f.Blocks[next])
		}
		b.Append(jump)
	}
	return f
}

func eachRandomGraph(test func(f *ir.Function, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		blocks := 2 + random.IntN(14)
		test(graph(blocks, func(int) []int {
			successors := make([]int, 1+random.IntN(3))
			for i := range successors {
				successors[i] = 1 + random.IntN(blocks-1)
			}
			return successors
		}), random)
	}
}

// reachedAvoiding is the definition that the tests hold the tree to.
func reachedAvoiding(f *ir.Function, avoid func(from, to *ir.Block) bool) []*ir.Block {
	if avoid(nil, f.Entry()) {
		return nil
	}
	reached := []*ir.Block{f.Entry()}
	for i := 0; i < len(reached); i++ {
		for next := range reached[i].Successors() {
			if !avoid(reached[i], next) && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return reached
}

func TestDominanceIsWhatItsDefinitionSays(t *testing.T) {
	eachRandomGraph(func(f *ir.Function, _ *rand.Rand) {
		tree := Dominators(f)
		for _, a := range f.Blocks {
			around := reachedAvoiding(f, func(_, to *ir.Block) bool { return to == a })
			for _, b := range f.Blocks {
				if got := tree.Dominates(a, b); got == slices.Contains(around, b) {
					t.Fatalf("Dominates(%s, %s) = %t", a.Name(), b.Name(), got)
				}
				if isChild := slices.Contains(tree.Children(a), b); isChild != (tree.Idom(b) == a) {
					t.Fatalf("Children(%s) and Idom(%s) disagree", a.Name(), b.Name())
				}
			}
		}
	})
}

func TestEdgeDominance(t *testing.T) {
	eachRandomGraph(func(f *ir.Function, _ *rand.Rand) {
		tree := Dominators(f)
		for _, from := range tree.Preorder() {
			successors := slices.Collect(from.Successors())
			to := successors[0]
			isOnly := !slices.Contains(successors[1:], to)
			around := reachedAvoiding(f, func(a, b *ir.Block) bool { return isOnly && a == from && b == to })
			for _, b := range f.Blocks {
				if got := tree.EdgeDominates(from, to, b); got == slices.Contains(around, b) {
					t.Fatalf("EdgeDominates(%s, %s, %s) = %t", from.Name(), to.Name(), b.Name(), got)
				}
			}
		}
	})
}

func TestFrontiers(t *testing.T) {
	eachRandomGraph(func(f *ir.Function, random *rand.Rand) {
		tree := Dominators(f)
		frontiers, blocks := tree.Frontiers(), tree.Preorder()
		for _, a := range blocks {
			for _, b := range blocks {
				want := (a == b || !tree.Dominates(a, b)) && slices.ContainsFunc(slices.Collect(b.Predecessors()),
					func(pred *ir.Block) bool { return tree.Reaches(pred) && tree.Dominates(a, pred) })
				if slices.Contains(frontiers[a.ID()], b) != want {
					t.Fatalf("%s in the frontier of %s: want %t", b.Name(), a.Name(), want)
				}
			}
		}
		for range 3 {
			definitions := []*ir.Block{blocks[random.IntN(len(blocks))], blocks[random.IntN(len(blocks))]}
			got := tree.IteratedFrontier(definitions, nil)
			want := closure(frontiers, definitions, blocks)
			if !slices.Equal(got, want) {
				t.Fatalf("the iterated frontier has %d blocks, want %d", len(got), len(want))
			}
		}
	})
}

func TestNearest(t *testing.T) {
	eachRandomGraph(func(f *ir.Function, random *rand.Rand) {
		tree := Dominators(f)
		var among []*ir.Block
		for range 4 {
			among = append(among, f.Blocks[random.IntN(len(f.Blocks))])
		}
		nearest := tree.nearest(among)
		for _, b := range tree.Preorder() {
			want := b
			for want != nil && !slices.Contains(among, want) {
				want = tree.Idom(want)
			}
			if nearest(b) != want {
				t.Fatalf("the wrong block is nearest to %s", b.Name())
			}
		}
	})
}

func TestLeapingFindsWhatWalkingDoes(t *testing.T) {
	eachRandomGraph(func(f *ir.Function, random *rand.Rand) {
		flow := NewFlow(Dominators(f))
		pick := func() *ir.Block { return f.Blocks[random.IntN(len(f.Blocks))] }
		writers, readers := []*ir.Block{pick(), pick(), pick()}, []*ir.Block{pick(), pick()}
		walked, isShort := flow.walk(writers, readers)
		if !isShort {
			return
		}
		joins, leapt := flow.leap(writers, readers)
		for _, b := range append(writers, nil) {
			if slices.Contains(walked, b) != slices.Contains(leapt, b) {
				t.Fatal("the sources differ")
			}
		}
		if !slices.Equal(joins, flow.Joins(writers, readers)) {
			t.Fatal("the joins differ")
		}
	})
}

func closure(frontiers [][]*ir.Block, work, order []*ir.Block) []*ir.Block {
	joins := map[*ir.Block]bool{}
	for i := 0; i < len(work); i++ {
		for _, join := range frontiers[work[i].ID()] {
			if !joins[join] {
				joins[join], work = true, append(work, join)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(order), func(b *ir.Block) bool { return !joins[b] })
}

func TestLoopWithADeadBlock(t *testing.T) {
	f := graph(6, func(n int) []int { return [][]int{{1}, {2, 3}, {4}, {4}, {1}, {4}}[n] })
	b, tree := f.Blocks, Dominators(f)
	if got := ReversePostorder(f); !slices.Equal(got, []*ir.Block{b[0], b[1], b[3], b[2], b[4]}) {
		t.Error("wrong reverse post-order")
	}
	if got := Reachable(f); !slices.Equal(got, []bool{true, true, true, true, true, false}) {
		t.Errorf("Reachable = %v", got)
	}
	if tree.CommonDominator(b[2], b[4]) != b[1] || tree.Depth(b[4]) != 2 {
		t.Error("block 4 does not hang under block 1")
	}
	if got := tree.IteratedFrontier(b[2:3], func(join *ir.Block) bool { return join != b[4] }); got != nil {
		t.Errorf("a refused join still led to %d others", len(got))
	}
}

func TestLongChainNeedsNoStack(t *testing.T) {
	const blocks = 100_000
	f := graph(blocks, func(n int) []int { return []int{min(n+1, blocks-1), max(n/2, 1)} })
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	if got := Dominators(f).Depth(f.Blocks[blocks-1]); got != blocks-1 {
		t.Errorf("the last block has depth %d", got)
	}
}
