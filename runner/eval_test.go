package runner

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/playground"
)

// A trial is one instruction on two operands, with what package eval makes of it.
type trial struct {
	// code computes %z from the parameters %x and %y.
	code        string
	x, y, want  eval.Int
	isUndefined bool
}

// A dealer makes random trials, mostly of numbers at the edges of their width.
type dealer struct{ *rand.Rand }

func pick[T any](d dealer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dealer) number(width int) eval.Int {
	n := new(big.Int).Lsh(big.NewInt(1), uint(pick(d, 0, 1, width/2-1, width/2, width-2, width-1, width)&127))
	switch d.IntN(5) {
	case 0:
		n.SetInt64(int64(d.IntN(width + 2)))
	case 1:
		n.SetUint64(d.Uint64() >> d.IntN(64))
	}
	n.Add(n, big.NewInt(pick[int64](d, -1, 0, 0, 1)))
	if d.IntN(4) == 0 {
		n.Neg(n)
	}
	return eval.Wrap(width, n)
}

func (d dealer) flags(op ir.Opcode) ir.Flags {
	return op.LeadingFlags() & ir.Flags(d.Uint32()|d.Uint32())
}

func (d dealer) trial() trial {
	width := pick(d, 1, 7, 8, 16, 32, 32, 32, 33, 48, 64, 64, 64)
	t := trial{x: d.number(width), y: d.number(width)}
	// The compiled tier has other code for a constant.
	y := pick(d, "%y", t.y.Signed().String())
	switch d.IntN(10) {
	case 0:
		predicate, flags := ir.IntEQ+ir.Predicate(d.IntN(10)), d.flags(ir.OpICmp)
		t.code = fmt.Sprintf("%%z = icmp %s %s i%d %%x, %s", flags, predicate, width, y)
		t.want = eval.Compare(predicate, flags, t.x, t.y)
	case 1:
		op, to := pick(d, ir.OpZExt, ir.OpSExt), width+1+d.IntN(65-min(width, 63)-1)
		if width == 64 || width > 1 && d.IntN(2) == 0 {
			op, to = ir.OpTrunc, 1+d.IntN(width-1)
		}
		flags := d.flags(op)
		t.code = fmt.Sprintf("%%z = %s %s i%d %%x to i%d", op, flags, width, to)
		t.want = eval.Resize(op, flags, t.x, to)
	case 2:
		d.intrinsic(&t)
	case 3:
		op, to := pick(d, ir.OpFPToSI, ir.OpFPToUI), pick(d, 1, 8, width, width)
		t.code = fmt.Sprintf("%%f = sitofp i%d %%x to double\n%%z = %s double %%f to i%d", width, op, to)
		t.want = eval.FromFloat(op, big.NewFloat(float64(t.x.Signed().Int64())), to)
	default:
		op := pick(d, ir.OpAdd, ir.OpAdd, ir.OpSub, ir.OpSub, ir.OpMul, ir.OpMul,
			ir.OpShl, ir.OpShl, ir.OpLShr, ir.OpAShr,
			ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpAnd, ir.OpOr, ir.OpXor)
		flags := d.flags(op)
		t.code = fmt.Sprintf("%%z = %s %s i%d %%x, %s", op, flags, width, y)
		z, err := eval.Binary(op, flags, t.x, t.y)
		t.want = z
		t.isUndefined = err != nil
		if t.isUndefined {
			t.want = t.x
		}
	}
	t.isUndefined = t.isUndefined || t.want.Poison() != eval.Defined
	return t
}

// intrinsic makes a trial of one that the simulator builds from other instructions, or of an atomicrmw.
func (d dealer) intrinsic(t *trial) {
	width := t.x.Width()
	name := pick(d, "smax", "smin", "umax", "umin", "abs", "fshl", "fshr", "atomicrmw", "atomicrmw", "atomicrmw")
	args, text := []eval.Int{t.x, t.y}, "iN %x, iN %y"
	switch name {
	case "abs":
		args[1], text = eval.Bool(true), "iN %x, i1 true"
	case "fshl", "fshr":
		args = append(args, d.number(width))
		text += ", iN " + args[2].Signed().String()
	}
	if name == "atomicrmw" {
		width = pick(d, 8, 32, 64)
		op := ir.RMWOp(d.IntN(int(ir.RMWFAdd)))
		t.x, t.y = d.number(width), d.number(width)
		t.code = fmt.Sprintf("%%p = alloca iN\nstore iN %%x, ptr %%p\n"+
			"atomicrmw %s ptr %%p, iN %%y seq_cst\n%%z = load iN, ptr %%p", op)
		t.want = eval.Update(op, t.x, t.y)
	} else {
		t.code = fmt.Sprintf("%%z = call iN @llvm.%s.iN(%s)", name, text)
		t.want = eval.LookUp(name)(args...)[0]
	}
	t.code = strings.ReplaceAll(t.code, "iN", fmt.Sprint("i", width))
}

// programOf returns one that exits with the number of the first trial whose result is wrong, or with 0.
func programOf(trials []trial) string {
	var functions, main strings.Builder
	for i, t := range trials {
		fmt.Fprintf(&functions, "define i1 @f%d(i%d %%x, i%[2]d %%y) {\n%s\n%%ok = icmp eq i%d %%z, %s\n",
			i, t.x.Width(), t.code, t.want.Width(), t.want.Signed())
		functions.WriteString("br i1 %ok, label %yes, label %no\nyes: ret i1 1\nno: ret i1 0\n}\n")
		fmt.Fprintf(&main, "%%r%d = call i1 @f%[1]d(i%d %s, i%[2]d %[4]s)\n",
			i, t.x.Width(), t.x.Signed(), t.y.Signed())
		fmt.Fprintf(&main, "br i1 %%r%d, label %%next%[1]d, label %%bad%[1]d\nbad%[1]d: ret i32 %d\nnext%[1]d:\n",
			i, i+1)
	}
	return fmt.Sprintf("%sdefine i32 @main() {\n%sret i32 0\n}\n", &functions, &main)
}

// The fast paths of both tiers must give eval's value, and see poison just where it does.
func TestFastPathsAgreeWithEval(t *testing.T) {
	const batches, batchSize = 20, 100
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	d := dealer{rand.New(rand.NewPCG(1, 2))}
	for range batches {
		var defined, undefined []trial
		for range batchSize {
			if next := d.trial(); next.isUndefined {
				undefined = append(undefined, next)
			} else {
				defined = append(defined, next)
			}
		}
		for _, tier := range []string{"interpreter", "compiled"} {
			run := func(trials ...trial) playground.Response {
				request := runOf(programOf(trials), 1_000_000)
				request.Tier = tier
				return engine.Do(t.Context(), request)
			}
			if got := run(defined...); got.ExitCode != 0 {
				wrong := defined[got.ExitCode-1]
				t.Errorf("%s: wrong result:\n%s", tier, programOf([]trial{wrong}))
			} else if got.Status != playground.StatusExited {
				t.Errorf("%s: %s", tier, got.Report())
			}
			for _, one := range undefined {
				got := run(one)
				if got.Status != playground.StatusStopped || got.Findings[0].Kind != "undefined-behavior" {
					t.Errorf("%s: no finding:\n%s%s", tier, programOf([]trial{one}), got.Report())
				}
			}
		}
	}
}
