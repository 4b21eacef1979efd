package playground

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// tangles are statements that jump about. V stands for a variable, K for a small
// number and F for a label further down. Only a jump that burns fuel may go to any label, L.
var tangles = []string{
	";", ";", "V = K;", "V = V + K;", "V = V && V != K;", `printf("%u ", V);`, "goto F;",
	"if (V) goto F;", "if (V == K) goto F;", "if (x > K) goto F;", "if (x == K) V = K;",
	"if (x == K) {} else if (V) {}",
	"if (K) goto F;", "if (fuel-- > 0) goto L;", "if (V && fuel-- > 0) goto L;", "while (fuel-- > K) V++;",
	"switch (V) { case 0: goto F; case 1: case 2: goto F; case 3: V = K; }",
}

func tangledFunction(random *rand.Rand, name string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "unsigned %s(int x) {\nunsigned v0 = 0, v1 = 0, v2 = 1, v3 = x, v4 = 2, v5 = 0;\n", name)
	length := 5 + random.IntN(80)
	for line := range length {
		fmt.Fprintf(&text, "l%d: ", line)
		for _, c := range tangles[random.IntN(len(tangles))] {
			switch c {
			case 'V':
				fmt.Fprint(&text, "v", random.IntN(1+random.IntN(6)))
			case 'K':
				fmt.Fprint(&text, random.IntN(4))
			case 'F':
				fmt.Fprint(&text, "l", min(length, line+1+random.IntN(5)))
			case 'L':
				fmt.Fprint(&text, "l", random.IntN(length))
			default:
				text.WriteRune(c)
			}
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "l%d: return v0 + 10 * v5;\n}\n", length)
	return text.String()
}

func TestTangledProgramsPrintTheSameWhenTidied(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var functions, calls strings.Builder
	for n := range 200 {
		name := fmt.Sprint("f", n)
		functions.WriteString(tangledFunction(random, name))
		fmt.Fprintf(&calls, `fuel = 9; printf("%[1]s %%u\n", %[1]s(x));`, name)
	}
	source := fmt.Sprintf("#include <stdio.h>\nint fuel;\n%sint main(void) { for (int x = 0; x < 5; x++) { %s } }",
		&functions, &calls)
	request := Request{Action: Run, Files: []File{{Name: "tangled.c", Text: Text(source)}}}
	want := Do(request)
	pipelines := []string{"mem2reg", "simplifycfg", "mem2reg,simplifycfg", "mem2reg,instsimplify,simplifycfg,dce"}
	for _, passes := range pipelines {
		request.Passes = passes + ",verify"
		got := Do(request)
		if got.ExitStatus() != 0 {
			t.Fatalf("after %s the status is %d\n%s", passes, got.ExitStatus(), got.Report())
		}
		coretest.Equal(t, "the output after "+passes, string(got.Stdout), string(want.Stdout))
	}
}
