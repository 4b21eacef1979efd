package playground

import (
	"fmt"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

const withRegion = `int sum;
void f(int n) {
  int twice = n + n;
#pragma omp parallel
  sum = twice;
}
`

// The stages before the passes are the same whether or not any follow, and so whether or not others are skipped.
func TestSkippingStagesChangesNoOther(t *testing.T) {
	view := func(passes string, options ViewOptions) *Listing {
		request := Request{Action: View, Files: []File{{Name: "a.c", Text: withRegion}}, View: options}
		request.Passes = passes
		return Do(request).Listing
	}
	for _, isDiff := range []bool{false, true} {
		for stage, upToThere := range []string{"", "", "mem2reg", "mem2reg,verify"} {
			options := ViewOptions{Stage: stage + 1, Diff: isDiff}
			got := view("mem2reg,verify,instcombine,dce", options)
			if stage > 0 {
				options.Stage = 0
			}
			want := view(upToThere, options)
			name := fmt.Sprintf("stage %d, diff %v", stage+1, isDiff)
			coretest.Equal(t, name, string(got.Text)+got.Marks, string(want.Text)+want.Marks)
			coretest.Equal(t, name, fmt.Sprint(got.Stages[:len(want.Stages)]), fmt.Sprint(want.Stages))
		}
	}
}

func TestAfterAPassFailsTheStageBeforeAllIsShown(t *testing.T) {
	request := Request{Action: View, Files: []File{{Name: "a.c", Text: withRegion}}}
	want := Do(request).Listing.Text
	request.Passes = "mem2reg,wreck,dce"
	request.Custom = []pass.Pass{{Name: "wreck", OnFunction: func(_ *pass.Context, f *ir.Function) bool {
		f.Entry().Last().Erase()
		return true
	}}}
	response := Do(request)
	if response.Status != StatusError || response.Listing == nil {
		t.Fatalf("got %s", response.JSON())
	}
	coretest.Equal(t, "the listing", string(response.Listing.Text), string(want))
}
