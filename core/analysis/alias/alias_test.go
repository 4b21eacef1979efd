package alias_test

import (
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

const frame = `
@g = global i32 0
@h = global i32 0
@byte = global i8 0
declare void @use(ptr)
define void @f(ptr %p, ptr %q, ptr noalias %own, i64 %i, i64 %j, i32 %n, i1 %c) {
  %local = alloca [8 x i32]
  BODY
  ret void
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
`

// Each case is some instructions, and then the addresses of two stores of an i32.
var cases = []struct {
	before, x, y string
	kind         alias.Kind
	reason       alias.Reason
}{
	{"", "%p", "%p", alias.Must, alias.SameAddress},
	{"", "%p", "%q", alias.May, alias.UnknownObject},
	{"", "@g", "@h", alias.No, alias.Distinct},
	{"", "%p", "%own", alias.No, alias.Restricted},
	{"", "%p", "%local", alias.No, alias.Younger},
	{"", "%p", "@byte", alias.No, alias.TooLarge},
	{"", "%p, !tbaa !4", "%q, !tbaa !5", alias.No, alias.DifferentTypes},
	{"", "%p, !tbaa !4", "%q, !tbaa !6", alias.May, alias.UnknownObject},
	{"%y = getelementptr i8, ptr %p, i64 3", "%p", "%y", alias.Partial, alias.Overlap},
	{"%y = getelementptr i8, ptr %p, i64 -4", "%p", "%y", alias.No, alias.Apart},
	{"%y = getelementptr i32, ptr %p, i64 %i", "%p", "%y", alias.May, alias.UnknownIndex},
	{"%y = select i1 %c, ptr @h, ptr %local", "@g", "%y", alias.No, alias.Distinct},
	{"%y = select i1 %c, ptr @g, ptr %local", "@g", "%y", alias.May, alias.UnknownObject},
	{"%y = load ptr, ptr %p; call void @use(ptr %local)", "%local", "%y", alias.No, alias.NotEscaped},
	{"call void @use(ptr %local); %y = load ptr, ptr %p", "%local", "%y", alias.May, alias.Escaped},
	{
		"%m = add nsw i32 %n, 1; %x = getelementptr i32, ptr %p, i32 %n; %y = getelementptr i32, ptr %p, i32 %m",
		"%x", "%y", alias.No, alias.Apart,
	},
	{ // The sum may wrap before it is widened.
		"%m = add i32 %n, 1; %x = getelementptr i32, ptr %p, i32 %n; %y = getelementptr i32, ptr %p, i32 %m",
		"%x", "%y", alias.May, alias.UnknownIndex,
	},
	{
		"%x = getelementptr inbounds [3 x i32], ptr %p, i64 %i; " +
			"%y = getelementptr inbounds [3 x i32], ptr %p, i64 %j, i64 1",
		"%x", "%y", alias.No, alias.Interleaved,
	},
	{
		"%k = and i64 %i, 255; %y = getelementptr inbounds { i32, [9 x i32] }, ptr %p, i64 0, i32 1, i64 %k",
		"%p", "%y", alias.No, alias.Apart,
	},
	{
		"%k = and i64 %i, 255; %y = getelementptr inbounds { i32, [9 x i32] }, ptr %p, i64 0, i32 1, i64 %k",
		"%y", "%p", alias.No, alias.Apart,
	},
	{ // The index may be -1.
		"%y = getelementptr inbounds { i32, [9 x i32] }, ptr %p, i64 0, i32 1, i64 %i",
		"%p", "%y", alias.May, alias.UnknownIndex,
	},
	{ // Multiples of 12 that wrap are any multiples of 4.
		"%x = getelementptr [3 x i32], ptr %p, i64 %i; %y = getelementptr [3 x i32], ptr %p, i64 %j, i64 1",
		"%x", "%y", alias.May, alias.UnknownIndex,
	},
}

func TestAnswersAndReasons(t *testing.T) {
	for _, c := range cases {
		body := c.before + "; store i32 0, ptr " + c.x + "; store i32 0, ptr " + c.y
		text := strings.Replace(frame, "BODY", strings.ReplaceAll(body, "; ", "\n"), 1)
		m, problems := asm.Parse(diag.NewFile("a.ll", text))
		if err := problems.Err(); err != nil {
			t.Fatal(err)
		}
		f := m.Func("f")
		second := f.Entry().Last().Prev()
		first := second.Prev()
		for _, pair := range [][2]*ir.Instr{{first, second}, {second, first}} {
			got := alias.New(f).Alias(alias.Of(pair[0]), alias.Of(pair[1]))
			if got.Kind != c.kind || got.Reason != c.reason {
				t.Errorf("%s: %s because %s, want %s because %s", body, got.Kind, got.Reason, c.kind, c.reason)
			}
		}
	}
}
