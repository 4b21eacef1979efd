package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// A string attribute, "key"="value", may say anything, unless LLVM gives its key a meaning.

func hasKey(set ir.AttrSet, key string) bool {
	_, has := set.Lookup(key)
	return has
}

// allowedValues returns what a string attribute may say, or nil if it may say anything.
func allowedValues(key string) []string {
	switch key {
	case "less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "no-jump-tables",
		"no-inline-line-tables", "profile-sample-accurate", "use-sample-profile", "loader-replaceable",
		"marked_for_windows_hot_patching", "allow_direct_access_in_hot_patch_function",
		"branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack":
		return truthValues
	case "frame-pointer":
		return framePointers
	case "sign-return-address":
		return []string{"none", "all", "non-leaf"}
	case "sign-return-address-key":
		return []string{"a_key", "b_key"}
	}
	return nil
}

var (
	truthValues   = []string{"", "true", "false"}
	framePointers = []string{"all", "non-leaf", "non-leaf-no-reserve", "none", "reserved"}
	denormalModes = []string{"", "ieee", "preserve-sign", "positive-zero", "dynamic"}
)

// exclusiveKeys are the groups of string attributes of which a function has at most one.
var exclusiveKeys = [][]string{
	{"aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"},
	{
		"aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za",
		"aarch64_za_state_agnostic",
	},
	{
		"aarch64_new_zt0", "aarch64_in_zt0", "aarch64_out_zt0", "aarch64_inout_zt0", "aarch64_preserves_zt0",
		"aarch64_za_state_agnostic",
	},
}

// stringAttr checks a string attribute in the set of a function of type t.
func (c *checker) stringAttr(a *ir.Attr, set ir.AttrSet, t *ir.Type) {
	if allowed := allowedValues(a.Key); allowed != nil && !slices.Contains(allowed, a.Value) {
		c.fail("%q cannot be %q; it can be one of %q", a.Key, a.Value, allowed)
	}
	switch a.Key {
	case "patchable-function-prefix", "patchable-function-entry", "warn-stack-size":
		_, err := strconv.ParseUint(a.Value, 10, 32)
		c.require(err == nil, "%q takes an unsigned integer, not %q", a.Key, a.Value)
	case "patchable-function-entry-section":
		c.require(a.Value != "", "%q cannot be empty", a.Key)
	case "sign-return-address-key":
		c.require(hasKey(set, "sign-return-address"), `%q needs "sign-return-address"`, a.Key)
	case "denormal-fp-math", "denormal-fp-math-f32":
		output, input, _ := strings.Cut(a.Value, ",")
		c.require(oneOf(output, denormalModes...) && oneOf(input, denormalModes...),
			"%q takes one or two of %q", a.Key, denormalModes[1:])
	case "alloc-variant-zeroed":
		c.zeroedVariant(a, set, t)
	case "vector-function-abi-variant":
		for name := range strings.SplitSeq(a.Value, ",") {
			c.require(name == "" || vectorVariantParams(name) == len(t.Params()),
				"%q is not the name of a vector variant of this function", name)
		}
	}
	if strings.HasPrefix(a.Key, "aarch64_") {
		c.exclusiveKey(a.Key, set)
	}
}

// exclusiveKey looks only at the later keys of a group, so that a pair is reported once.
func (c *checker) exclusiveKey(key string, set ir.AttrSet) {
	for _, group := range exclusiveKeys {
		if n := slices.Index(group, key); n >= 0 {
			for _, other := range group[n+1:] {
				c.require(!hasKey(set, other), "%q and %q cannot stand together", key, other)
			}
		}
	}
}

// zeroedVariant checks "alloc-variant-zeroed", which names what is to an allocator as calloc is to malloc.
func (c *checker) zeroedVariant(a *ir.Attr, set ir.AttrSet, t *ir.Type) {
	c.require(a.Value != "", "%q cannot be empty", a.Key)
	variant := c.module.Func(a.Value)
	if variant == nil {
		return
	}
	family, hasFamily := set.Lookup("alloc-family")
	itsFamily, _ := variant.Attrs.Fn.Lookup("alloc-family")
	sameFamily := !hasFamily || family == itsFamily
	kind, _ := variant.Attrs.Fn.Get(ir.AttrAllocKind)
	c.require(sameFamily && kind.Int&zeroed != 0 && variant.ValueType == t,
		`%q must name a function of the same type and "alloc-family" that is 'allockind("zeroed")'`, a.Key)
}

// vectorVariantParams returns how many parameters a name of the vector function
// ABI, such as _ZGVnN4vl8_f, describes. It returns -1 if it is no such name.
//
//	name = "_ZGV" isa ("M" | "N") lanes parameter... "_" scalar name
//	isa  = letter | "_LLVM_"
func vectorVariantParams(name string) int {
	rest, isVariant := strings.CutPrefix(name, "_ZGV")
	if afterISA, ok := strings.CutPrefix(rest, "_LLVM_"); ok {
		rest = afterISA
	} else {
		rest = rest[min(1, len(rest)):]
	}
	description, _, hasName := strings.Cut(rest, "_")
	saysIfMasked := strings.HasPrefix(description, "M") || strings.HasPrefix(description, "N")
	if !isVariant || !hasName || !saysIfMasked {
		return -1
	}
	params := 0
	for _, letter := range description[1:] {
		if strings.ContainsRune("vulRLU", letter) {
			params++
		}
	}
	return params
}
