package rule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/passes/internal/rule"
)

// define returns a function that gives %r, from instructions with "; " between them.
func define(result, nameAndParams, body string) string {
	lines := strings.ReplaceAll(body, "; ", "\n")
	return fmt.Sprintf("define %s @%s {\n%s\nret %[1]s %%r\n}\n", result, nameAndParams, lines)
}

// applies reports whether the rule in one text rewrites the result of the function in another.
func applies(t *testing.T, ruleText, code string, mayBuild bool) bool {
	t.Helper()
	rules, problems := rule.Read(diag.NewFile("rule.ll", ruleText))
	module, more := asm.Parse(diag.NewFile("code.ll", code))
	if problems.HasErrors() || more.HasErrors() {
		t.Fatal(problems, more)
	}
	root := module.Func("f").Entry().Terminator().Prev()
	matcher := rule.Matcher{MayBuild: mayBuild}
	return matcher.Find(rule.NewSet(rules), root) != nil
}

// In each rule a select hides the instruction that the target keeps. One that may be poison more often than the rule's
// must be built anew, so the rule applies only if it may build.
func TestWhatMayBeMorePoisonousIsNotKept(t *testing.T) {
	const maximum = "call i8 @llvm.umax.i8(i8 %x, i8 %y)"
	const choice = "%m = " + maximum + "; %c = icmp eq i8 %x, %y; %r = select i1 %c, i8 %x, i8 %m"
	const vector = `%c = icmp ult <2 x i8> %x, <i8 5, i8 5>; %d = icmp eq <2 x i8> %x, zeroinitializer
		%r = select <2 x i1> %d, <2 x i1> splat (i1 true), <2 x i1> %c`
	for _, c := range []struct{ name, rule, code, plain, poisonous string }{
		{
			name:  "a call with an attribute on its argument",
			rule:  define("i8", "src(i8 %x, i8 %y)", choice) + define("i8", "tgt(i8 %x, i8 %y)", "%r = "+maximum),
			code:  define("i8", "f(i8 %x, i8 %y)", choice),
			plain: "umax.i8(i8 %x", poisonous: "umax.i8(i8 range(i8 0, 9) %x",
		},
		{
			name: "a comparison with poison in a bound that is read as its neighbour",
			rule: define("i1", "src(i8 %x)",
				"%c = icmp ule i8 %x, 4; %d = icmp eq i8 %x, 0; %r = select i1 %d, i1 true, i1 %c") +
				define("i1", "tgt(i8 %x)", "%r = icmp ule i8 %x, 4"),
			code:  define("<2 x i1>", "f(<2 x i8> %x)", vector),
			plain: "i8 5>", poisonous: "i8 poison>",
		},
	} {
		changed := strings.Replace(c.code, c.plain, c.poisonous, 1)
		if !applies(t, c.rule, c.code, false) {
			t.Errorf("%s: the plain one is not kept", c.name)
		}
		if applies(t, c.rule, changed, false) {
			t.Errorf("%s is kept", c.name)
		}
		if !applies(t, c.rule, changed, true) {
			t.Errorf("%s is not built anew", c.name)
		}
	}
}

// The proof picks the sign of the product's NaN, which another use of the product could contradict.
func TestTheSignOfASharedNaNIsNotPicked(t *testing.T) {
	const product = "%n = fmul float %x, 1.0; "
	const sign = "%s = call float @llvm.copysign.f32(float 1.0, float %n); %r = fcmp olt float %s, 0.0"
	text := define("i1", "src(float %x)", product+sign) +
		define("i1", "tgt(float %x)", strings.Replace(sign, "%n", "%x", 1))
	const header = "f(float %x, ptr %p)"
	if !applies(t, text, define("i1", header, product+sign), true) {
		t.Error("the rule does not apply to a product with one use")
	}
	if applies(t, text, define("i1", header, product+"store float %n, ptr %p; "+sign), true) {
		t.Error("the rule applies to a product that is stored too")
	}
}

func TestTheSignOfASharedZeroIsNotPicked(t *testing.T) {
	const sign = "%s = call float @llvm.copysign.f32(float 1.0, float %n); %r = fcmp olt float %s, 0.0"
	text := define("i1", "src(float %x)", "%n = fneg float %x; "+sign) +
		define("i1", "tgt(float %x)", strings.NewReplacer("%n", "%x", "olt", "ogt").Replace(sign))
	for flag, want := range map[string]bool{"nnan": true, "nsz": false} {
		code := define("i1", "f(float %x, ptr %p)", "%n = fneg "+flag+" float %x; store float %n, ptr %p; "+sign)
		if applies(t, text, code, true) != want {
			t.Errorf("to a negation with %s that is stored too, the rule applies: %v", flag, !want)
		}
	}
}
