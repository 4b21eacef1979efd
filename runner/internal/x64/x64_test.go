package x64

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
)

var moduleCount = flag.Uint64("modules", 800, "how many random modules to try")

func needSupport(t *testing.T) {
	if !IsSupported() {
		t.Skip("this machine cannot run the code")
	}
}

func TestRandomModulesDoAsInWazerosInterpreter(t *testing.T) {
	needSupport(t)
	oracle := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	t.Cleanup(func() { _ = oracle.Close(t.Context()) })
	traps := uint64(0)
	for seed := range *moduleCount {
		module := randomModule(seed)
		got := make([]byte, testMemorySize)
		_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(got[:2048])

		instance, err := oracle.Instantiate(t.Context(), module)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		want, _ := instance.Memory().Read(0, testMemorySize)
		copy(want, got)
		_, wantTrap := instance.ExportedFunction("run").Call(t.Context(), 0)

		code, err := Compile(module, testMemorySize)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		trap := code.Run(got)
		if (trap == nil) != (wantTrap == nil) {
			t.Fatalf("seed %d ends with %v, want %v", seed, trap, wantTrap)
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("seed %d leaves another memory", seed)
		}
		if trap != nil {
			traps++
		}
		code.Close()
		_ = instance.Close(t.Context())
	}
	if traps == 0 || traps > *moduleCount/2 {
		t.Errorf("%d of %d modules trap, so too few try one way of ending", traps, *moduleCount)
	}
}

// Checks are dropped on the strength of these bounds, and few random modules would show one that is too low.
func TestNoResultIsAboveItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		ops := []op{opAdd, opSub, opMul, opAnd, opOr, opXor, opShl, opShrU}
		v := &value{op: ops[random.IntN(len(ops))], isWide: random.IntN(2) == 0}
		var actual [2]uint64
		for i := range actual {
			actual[i] = random.Uint64() & v.mask() >> random.IntN(64)
			arg := constant(actual[i])
			if random.IntN(2) == 0 {
				arg = &value{op: opPhi, most: max(actual[i], random.Uint64()&v.mask()>>random.IntN(64))}
			}
			v.args = append(v.args, arg)
		}
		if result := v.compute(actual[0], actual[1]); result > v.upperBound() {
			t.Fatalf("op %d of %#x gives %#x, above its bound %#x", v.op, actual, result, v.upperBound())
		}
	}
}

// oneFunction returns a module whose function has no locals but its parameter.
func oneFunction(code ...byte) []byte {
	body := sizedBytes(slices.Concat([]byte{0}, code, []byte{codeEnd}))
	return moduleOf([][]byte{{typeI32}}, nil, [][]byte{body}, false)
}

func TestTraps(t *testing.T) {
	needSupport(t)
	// The memory has 64 bytes, and its first word is 60. That hides an address from the compiler.
	sixty := []byte{codeLocalGet, 0, 0x28, 0, 0}
	least := []byte{codeI32Const, 0x80, 0x80, 0x80, 0x80, 0x78}
	fill := func(count byte) []byte {
		return slices.Concat(sixty, sixty, []byte{codeI32Const, count, codeBulk, codeFill, 0}, sixty)
	}
	for _, c := range []struct {
		name  string
		code  []byte
		traps bool
	}{
		{"the last word", append(slices.Clone(sixty), 0x28, 0, 0), false},
		{"a byte past it", append(slices.Clone(sixty), 0x28, 0, 1), true},
		{"a byte past a constant address", []byte{codeI32Const, 61, 0x28, 0, 0}, true},
		{"a word past the end, from within the last", slices.Concat(
			sixty, []byte{codeI32Const, 1, 0x6a, codeLocalTee, 0, codeI32Const, 0x7c, 0x71, 0x28, 0, 0},
			[]byte{codeDrop, codeLocalGet, 0, 0x28, 0, 0}), true},
		{"the largest address", []byte{codeI32Const, 0x7f, 0x28, 0, 4}, true},
		{"the largest offset", append(slices.Clone(sixty), 0x28, 0, 0xff, 0xff, 0xff, 0xff, 0x0f), true},
		{"a fill up to the end", fill(4), false},
		{"a fill past it", fill(5), true},
		{"a division by zero", append(slices.Clone(sixty), codeI32Const, 0, 0x6e), true},
		{"the least integer over -1", append(slices.Clone(least), codeI32Const, 0x7f, 0x6d), true},
		{"its remainder", append(slices.Clone(least), codeI32Const, 0x7f, 0x6f), false},
		{"endless recursion", []byte{codeLocalGet, 0, codeCall, 0}, true},
		{"unreachable", []byte{codeUnreachable}, true},
	} {
		code, err := Compile(oneFunction(c.code...), 64)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		memory := make([]byte, 64)
		memory[0] = 60
		if err := code.Run(memory); errors.Is(err, ErrTrap) != c.traps {
			t.Errorf("%s ends with %v", c.name, err)
		}
		code.Close()
	}
}

func TestRefusals(t *testing.T) {
	needSupport(t)
	for want, code := range map[string][]byte{
		"x64: the instruction 0x3f is not supported":             {0x3f, 0},
		"x64: a call does not pass on the address of the memory": {codeI32Const, 8, codeCall, 0},
		"x64: a block has a result":                              {codeBlock, typeI32, codeI32Const, 0, codeEnd},
	} {
		if _, err := Compile(oneFunction(code...), 64); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestInsertingIsUniting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		halves := [2][]span{{{from: 0, to: 1}}, {{from: 1, to: 2}}}
		for position := 2; position < 20; position++ {
			if owner := random.IntN(3); owner < len(halves) {
				halves[owner] = append(halves[owner], span{from: position, to: position + 1})
			}
		}
		want := united(slices.Concat(halves[0], halves[1]))
		w := &web{spans: united(halves[0])}
		w.insert(united(halves[1]))
		if !slices.Equal(w.spans, want) {
			t.Fatalf("got %v, want %v", w.spans, want)
		}
	}
}
