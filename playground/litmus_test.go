package playground

import (
	"strings"
	"testing"
)

// Each condition is judged in the one final state of this test, where x=1, y=0, z=1 and 0:r0=10.
const oneState = `C one
{ x = 1; y = 0; z = 1; }
P0(atomic_int *x) { int r0 = 012; }
`

func exploreOneState(condition string) Response {
	return Do(Request{Action: Explore, Files: []File{{Name: "a.litmus", Text: Text(oneState + condition)}}})
}

func TestLitmusConditionsFollowHerd(t *testing.T) {
	for _, test := range []struct{ condition, printed, observed string }{
		{`exists x=0 /\ y=1 => z=0`, `exists ([x]=0 /\ ([y]=1 => [z]=0))`, "Never"},
		{`exists x=1 \/ y=0 => z=0`, `exists ([x]=1 \/ ([y]=0 => [z]=0))`, "Always"},
		{`exists x=0 => y=1 /\ z=0`, `exists (([x]=0 => [y]=1) /\ [z]=0)`, "Never"},
		{`exists (x=0 /\ y=1) => z=0`, `exists (([x]=0 /\ [y]=1) => [z]=0)`, "Always"},
		{`exists x=0 => y=1 => z=0`, `exists ([x]=0 => [y]=1 => [z]=0)`, "Always"},
		{`exists (x=0 => y=1) => z=0`, `exists ([x]=0 => [y]=1 => [z]=0)`, "Never"},
		{`forall ~x=1 => false`, `forall (not ([x]=1) => false)`, "Always"},
		{`exists x=1 \/ y=1 /\ z=0`, `exists ([x]=1 \/ [y]=1 /\ [z]=0)`, "Always"},
		{`~exists x<>1 \/ [y]!=0`, `~exists (not ([x]=1) \/ not ([y]=0))`, "Never"},
		{`exists P0:r0==010 /\ 0:r0=0xa`, `exists (0:r0=10 /\ 0:r0=10)`, "Always"},
		{`exists x=[z] /\ x=*z /\ not [y]=0:r0`, `exists ([x]=[z] /\ [x]=[z] /\ not ([y]=0:r0))`, "Always"},
		{`exists x=0x100000001`, `exists ([x]=4294967297)`, "Always"},
		{`exists x=z`, `exists ([x]=z)`, "Never"},
		{`final x=1; with tso: ~exists; c11-new: forall;`, `exists ([x]=1)`, "Always"},
		{`observed x=0; y=0; and x=1; y=0;`, `exists ([x]=0 /\ [y]=0 \/ [x]=1 /\ [y]=0)`, "Always"},
		{`locations [y int; 0:r0 *;] (x=0)`, `exists ([x]=0)`, "Never"},
		{`filter x=[z] (* a (* nested *) comment *) exists y=0 << show 0 >>`, `exists ([y]=0)`, "Always"},
		{`filter x=0 /\ y=1 => z=0 exists y=0`, `exists ([y]=0)`, "Never"},
		{``, `forall (true)`, "Always"},
	} {
		response := exploreOneState(test.condition)
		want := "Condition " + test.printed + "\nObservation one " + test.observed
		if !strings.Contains(response.Litmus, want) {
			t.Errorf("%s gives\n%s%s\nwant %s", test.condition, response.Litmus, response.Report(), want)
		}
	}
}

func TestLitmusConditionsThatAreRefused(t *testing.T) {
	for condition, want := range map[string]string{
		"exists x[0]=1":       "arrays are not supported",
		"exists fault(P0, x)": "'fault' is not supported",
		"exists P1:r0=1":      "the test has no process P1",
		"exists x=1 (* (* *)": "the comment has no '*)'",
	} {
		response := exploreOneState(condition)
		if !strings.Contains(response.Report(), want) {
			t.Errorf("%s gives %q, want %q", condition, response.Report(), want)
		}
	}
}
