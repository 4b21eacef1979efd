package omp_test

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

// This builds a function that adds up the numbers below n on a team of threads.
func Example() {
	m := &ir.Module{}
	f := m.NewFunction("total", ir.FuncType(ir.I32, ir.I32))
	b := omp.NewBuilder(ir.NewBuilder(ir.AtEnd(f.NewBlock("entry"))))
	zero, one := ir.Int(ir.I32, 0), ir.Int(ir.I32, 1)

	sum := &omp.Var{Name: "sum", Type: ir.I32, Address: b.Local(ir.I32, "sum")}
	i := &omp.Var{Name: "i", Type: ir.I32}
	b.Store(zero, sum.Address)
	loop := omp.Loop{Counter: i, Start: zero, Step: one, Count: b.TripCount(zero, f.Params[0], one, ir.IntSLT)}
	b.Parallel(omp.Parallel{}, func() {
		clauses := omp.For{Sharing: omp.Sharing{Reductions: []omp.Reduction{{Var: sum, Op: omp.Add}}}}
		b.For(clauses, omp.Nest{Loops: []omp.Loop{loop}, Body: func() {
			// Here sum.Address is the thread's own copy.
			b.Store(b.Binary(ir.OpAdd, b.Load(ir.I32, sum.Address), b.Load(ir.I32, i.Address)), sum.Address)
		}})
	})
	b.Ret(b.Load(ir.I32, sum.Address))
	b.Outline()

	for _, f := range m.Funcs {
		for instr := range f.Instrs() {
			if callee := instr.CalledFunc(); callee != nil {
				fmt.Println(f.Name(), "calls", callee.Name())
			}
		}
	}
	// Output:
	// total calls __kmpc_fork_call
	// total.omp_parallel calls __kmpc_for_static_init_8
	// total.omp_parallel calls __kmpc_for_static_fini
	// total.omp_parallel calls __kmpc_reduce_nowait
	// total.omp_parallel calls __kmpc_end_reduce_nowait
	// total.omp_parallel calls __kmpc_barrier
}
