package playground

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

func proveRequest(namesAndTexts ...string) Request {
	request := Request{Action: Prove}
	for i := 0; i < len(namesAndTexts); i += 2 {
		request.Files = append(request.Files, File{Name: namesAndTexts[i], Text: Text(namesAndTexts[i+1])})
	}
	return request
}

func expectProofs(t *testing.T, request Request, status int, report string) {
	t.Helper()
	response := Do(request)
	coretest.Equal(t, "the report", response.Report(), strings.TrimPrefix(report, "\n"))
	if response.ExitStatus() != status {
		t.Errorf("the status is %d, want %d", response.ExitStatus(), status)
	}
}

func TestProveShowsACounterexample(t *testing.T) {
	expectProofs(t, proveRequest("a.ll", coretest.Read(t, "examples/rewrites.ll")), 66, `
@src_double => @tgt_double: proved
@src_halve => @tgt_halve: refuted: the target returns -1 where the source returns 0
  with %x = -1
  source:
  > %r = sdiv i32 %x, 2  ; 0
    ret i32 %r           ; 0
  target:
  > %r = ashr i32 %x, 1  ; -1
    ret i32 %r           ; -1
  to make it right: require 'exact' on %r in the source
  to make it right: require that %x is at least 0
`)
}

func TestProvePairsFunctions(t *testing.T) {
	const f, g = "define i8 @f() {\nret i8 1\n}\n", "define i8 @g() {\nret i8 1\n}\n"
	expectProofs(t, proveRequest("a.ll", f+g, "b.ll", f), 124,
		"@f: proved\n@g: unknown: the second file does not define it\n")
	expectProofs(t, proveRequest("a.ll", f, "b.ll", g), 1, "error: the two files define no function of the same name\n")
	expectProofs(t, proveRequest("a.ll", f+g), 1,
		"error: a.ll: there is nothing to prove; name one function 'src' and another 'tgt'\n")
	mangled := strings.NewReplacer("@f", "@_Z3srcv", "@g", "@_Z3tgtv").Replace(f + g)
	expectProofs(t, proveRequest("a.ll", mangled), 0, "@_Z3srcv => @_Z3tgtv: proved\n")
	expectProofs(t, proveRequest("a.c", `
		int least(int a, int b) { if (a < b) return a; return b; }
		int trick(int a, int b) { return b ^ ((a ^ b) & -(a < b)); }`), 0, "@least => @trick: proved\n")
}

func TestAProofListsTheCalleesThatAreNotProved(t *testing.T) {
	const program = `
		static int step(void) { return 1; }
		int (*const table[])(void) = {step};
		int twice(void) { return step() + step(); }
		int through(int i) { return table[i](); }
		int outer(void) { return twice(); }
		int apart(void) { return 0; }`
	changed := strings.Replace(program, "return 1", "return 2", 1)
	var got []string
	for _, proof := range Do(proveRequest("a.c", program, "b.c", changed)).Proofs {
		got = append(got, fmt.Sprint(proof.Function, " ", proof.Verdict, proof.Assumptions))
	}
	slices.Sort(got)
	coretest.Equal(t, "the verdicts", strings.Join(got, "\n"), `apart proved[]
outer proved[the second file's @step is right]
step refuted[]
through proved[the second file's @step is right]
twice proved[the second file's @step is right]`)
}

func TestAProofListsWhatThoseOfItsCalleesAssume(t *testing.T) {
	const caller = "unsigned outer(void) { return count(100); }"
	const loop = "unsigned count(unsigned n) { unsigned i = 0; while (i < n) i++; return i; }"
	const capped = "unsigned count(unsigned n) { return n < 50 ? n : 50; }"
	expectProofs(t, proveRequest("a.c", loop+caller, "b.c", capped+caller), 0, `
@count: proved
  assuming that no loop repeats more than 32 times
@outer: proved
  assuming that in @count, no loop repeats more than 32 times
`)
}

func TestProveTakesCAsItIsWritten(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a variable that is not always set", `
			int src(int c) { return 5; }
			int tgt(int c) { int r; if (c) r = 5; return r; }`, "refuted"},
		{"one that the source leaves open", `
			int src(int c) { int r; if (c) r = 5; return r; }
			int tgt(int c) { return c ? 5 : 6; }`, "proved"},
		{"one that is read after its block", `
			int src(void) { return 1; }
			int tgt(void) { int *p; { int a = 1; p = &a; } return *p; }`, "refuted"},
		{"one that is left over from the last round", `
			int src(void) { return 1; }
			int tgt(void) {
				int s;
				for (int i = 0; i < 2; i++) { int r; if (!i) r = 1; s = r; }
				return s;
			}`, "refuted"},
		{"an overflow that the source returns", `
			int src(int x) { return x + 1 > 0; }
			int tgt(int x) { if (x + 1 > 0) return 1; return 0; }`, "proved"},
		{"a shift that is too wide for both", `
			int src(int x, int n) { return x >> n & 1; }
			int tgt(int x, int n) { if (x >> n & 1) return 1; return 0; }`, "proved"},
		{"a pointer that leaves its object in both", `
			int src(int *p, int i) { return p + i == p; }
			int tgt(int *p, int i) { if (p + i == p) return 1; return 0; }`, "proved"},
		{"an overflow that only the target has", `
			int src(int x) { return x > -1; }
			int tgt(int x) { if (x + 1 > 0) return 1; return 0; }`, "refuted"},
		{"truth values in memory", `
			_Bool a, b;
			int src(void) { return a && b; }
			int tgt(void) { return a & b; }`, "proved"},
		{"bytes in memory", `
			char a, b;
			int src(void) { return a && b; }
			int tgt(void) { return a & b; }`, "refuted"},
		{"a table that nothing writes", `
			static int squares[] = {0, 1, 4, 9};
			int src(unsigned i) { return squares[i & 3]; }
			int tgt(unsigned i) { return (i & 3) * (i & 3); }`, "unknown"},
		{"a counter each", `
			unsigned src(void) { static unsigned n; return ++n; }
			unsigned tgt(void) { static unsigned n; return n += 1; }`, "unknown"},
		{"a counter that they share", `
			static unsigned n;
			unsigned src(void) { return ++n; }
			unsigned tgt(void) { return n++; }`, "refuted"},
	} {
		coretest.Equal(t, c.name, string(Do(proveRequest("a.c", c.text)).Proofs[0].Verdict), c.want)
	}
}

func TestAProofListsTheFaultsOfCThatIRHides(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`int src(int x) { return x * 2u; }
		  int tgt(int x) { return x << 1; }`, "proved[no << in the target overflows a signed number]"},
		{`int src(int x) { return (unsigned)x << 1; }
		  int tgt(int x) { return x << 1; }`, "proved[no << in the target overflows a signed number]"},
		{`int src(unsigned char x) { return x * 2; }
		  int tgt(unsigned char x) { return x << 1; }`, "proved[]"},
		{`int src(int x) { return 0; }
		  int tgt(int x) { int next = x + 1; return 0; }`,
			"proved[the target has no overflow whose result it ignores]"},
		{`int src(int x) { return x + x; }
		  int tgt(int x) { return x * 2; }`, "proved[]"},
		{`int a[2][2];
		  int src(int i) { return a[1][i & 1]; }
		  int tgt(int i) { return a[0][2 + (i & 1)]; }`, "proved[the target runs past no inner array or member]"},
		{`int a[2][2];
		  int src(int i) { return a[1][i & 1]; }
		  int tgt(int i) { return a[1][i % 2u]; }`, "proved[]"},
		{`int src(float f) { int i; __builtin_memcpy(&i, &f, 4); return i; }
		  int tgt(float f) { return *(int *)&f; }`,
			"proved[the target accesses memory only as types that C allows there]"},
		{`int src(int *p, int *q) { return p != q; }
		  int tgt(int *p, int *q) { return p < q || p > q; }`,
			"proved[the target orders only pointers into one object]"},
		{`int f(void), g(void);
		  int src(void) { int a = f(); return a ^ g(); }
		  int tgt(void) { return f() ^ g(); }`, "proved[" + orderAsLowered + "]"},
		{`int n, g(void);
		  int src(void) { int a = n; return a ^ g(); }
		  int tgt(void) { return n ^ g(); }`, "proved[" + orderAsLowered + "]"},
		{`int f(int), g(void);
		  int src(int x) { int a = g(); return f(a) ^ x; }
		  int tgt(int x) { return x ^ f(g()); }`, "proved[]"},
		{`int g;
		  void src(int **p) { *p = &g; }
		  void tgt(int **p) { *p = 0; }`, "refuted[]"},
	} {
		proof := Do(proveRequest("a.c", c.text)).Proofs[0]
		coretest.Equal(t, c.text, fmt.Sprint(proof.Verdict, proof.Assumptions), c.want)
	}
}

func TestAPassIsNotProvedByACalleeThatItHasBroken(t *testing.T) {
	request := proveRequest("a.ll", `
define i8 @callee(i8 %x) {
  %r = add i8 %x, 1
  ret i8 %r
}
define i8 @caller(i8 noundef %x) {
  %small = add i8 %x, 0
  %r = call noundef i8 @callee(i8 %small)
  ret i8 %r
}`)
	request.Action = Opt
	request.ProvePasses = true
	request.Passes = "hopeful"
	request.Custom = []pass.Pass{{Name: "hopeful", OnFunction: func(_ *pass.Context, f *ir.Function) bool {
		f.Entry().First().Flags |= ir.NoSignedWrap
		return true
	}}}
	caller := Do(request).Proofs[1]
	coretest.Equal(t, "the caller", fmt.Sprint(caller.Verdict, caller.Assumptions),
		"proved[what the pass has made of @callee is right]")
}

func TestOptProvesEachPass(t *testing.T) {
	request := proveRequest("a.ll", `
define i8 @f(i8 %x) {
  %same = add i8 %x, 0
  %r = add i8 %same, 1
  ret i8 %r
}
define void @untouched() {
  ret void
}`)
	request.Action = Opt
	request.ProvePasses = true
	request.Passes = "instsimplify,dce,hopeful"
	request.Custom = []pass.Pass{{Name: "hopeful", OnFunction: func(_ *pass.Context, f *ir.Function) bool {
		if first := f.Entry().First(); first.Op == ir.OpAdd {
			first.Flags |= ir.NoSignedWrap
		}
		return true
	}}}
	const refutation = `@f after hopeful: refuted: the target returns poison where the source returns -128
  with %x = 127
  source:
  > %r = add i8 %x, 1      ; -128
    ret i8 %r              ; -128
  target:
  > %r = add nsw i8 %x, 1  ; poison, from signed overflow
    ret i8 %r              ; poison
  to make it right: drop 'nsw' from %r in the target
  to make it right: require 'nsw' on %r in the source
`
	expectProofs(t, request, 66, "@f after instsimplify: proved\n"+refutation)
	request.ProveStage = 3
	expectProofs(t, request, 66, refutation)
}

func TestProveIsAToolOfRunLines(t *testing.T) {
	request := proveRequest("a.ll", `; RUN: not prove %s | FileCheck %s
; CHECK: @src_double => @tgt_double: proved
; CHECK: refuted
`+coretest.Read(t, "examples/rewrites.ll"))
	request.Action = Test
	if response := Do(request); response.Test == nil || response.Test.Verdict != Passed {
		t.Errorf("%+v\n%s", response.Test, response.Report())
	}
}
