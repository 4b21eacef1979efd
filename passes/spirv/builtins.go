package spirv

import (
	"slices"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/ir"
)

// A rule lowers the calls of one builtin of OpenCL C.
type rule func(*site) ir.Value

// rules has the rule for each builtin, other than the many convert_*.
var rules = sync.OnceValue(func() map[string]rule {
	table := map[string]rule{}
	addWorkItemRules(table)
	addBarrierRules(table)
	addAtomicRules(table)
	addMathRules(table)
	return table
})

// unmangledBuiltins start the names of the builtins that clang does not mangle.
var unmangledBuiltins = []string{"printf", "__to_", "__enqueue_kernel", "__get_kernel_", "__read_pipe", "__write_pipe", "__translate_sampler"}

func (l *lowering) lowerC() {
	warned := map[*ir.Function]bool{}
	l.eachCall(func(call *ir.Instr, callee *ir.Function) {
		name, _ := plainName(callee)
		startsName := func(prefix string) bool { return strings.HasPrefix(callee.Name(), prefix) }
		switch {
		case rules()[name] != nil:
			l.rewrite(call, rules()[name])
		case strings.HasPrefix(name, "convert_"):
			l.rewrite(call, func(s *site) ir.Value { return s.convert(name) })
		case warned[callee] || strings.HasPrefix(name, "__spirv_"):
		case name != "" || slices.ContainsFunc(unmangledBuiltins, startsName):
			warned[callee] = true
			l.Diagnostics.Add(notLowered(call))
		}
	})
}

// sameOperands lowers a builtin to an operation with the same arguments and result.
func sameOperands(operation string) rule {
	return func(s *site) ir.Value { return s.emit(operation, s.call.Type(), s.args...) }
}

func addWorkItemRules(table map[string]rule) {
	for name, variable := range map[string]string{
		"work_dim": "WorkDim", "global_size": "GlobalSize", "global_id": "GlobalInvocationId", "global_offset": "GlobalOffset",
		"local_size": "WorkgroupSize", "enqueued_local_size": "EnqueuedWorkgroupSize", "local_id": "LocalInvocationId",
		"num_groups": "NumWorkgroups", "group_id": "WorkgroupId",
		"global_linear_id": "GlobalLinearId", "local_linear_id": "LocalInvocationIndex",
		"sub_group_size": "SubgroupSize", "max_sub_group_size": "SubgroupMaxSize", "num_sub_groups": "NumSubgroups",
		"enqueued_num_sub_groups": "NumEnqueuedSubgroups", "sub_group_id": "SubgroupId",
		"sub_group_local_id": "SubgroupLocalInvocationId",
	} {
		table["get_"+name] = sameOperands("BuiltIn" + variable)
	}
}
