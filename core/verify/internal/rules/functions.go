package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

func isIntrinsic(f *ir.Function) bool {
	return f != nil && strings.HasPrefix(f.Name(), intrinsic.Prefix)
}

// function checks what a function has beyond what every global has, which is left to [checker.symbol].
func (c *checker) function(f *ir.Function) {
	c.enterGlobal(f)
	c.traitsOf(f.ValueType)
	c.attrList(f.Attrs, f.ValueType, f.ValueType.Params(), isIntrinsic(f))
	c.declaredAttrs(f)
	c.convention(f)
	if isIntrinsic(f) {
		c.require(f.IsDeclaration(),
			"names that start with '%s' are kept for intrinsics, which cannot be defined", intrinsic.Prefix)
		c.intrinsicUses(f)
	} else {
		c.ordinarySignature(f.ValueType)
	}
	if f.IsDeclaration() {
		c.require(f.Personality() == nil, "a declaration cannot have a 'personality'")
	} else {
		c.definition(f)
	}
}

// ordinarySignature refuses the types that only intrinsics can take or return.
func (c *checker) ordinarySignature(t *ir.Type) {
	for _, param := range t.Params() {
		c.require(!oneOf(param, ir.MetadataType, ir.Token, ir.X86AMX), "only an intrinsic can take '%s'", param)
	}
	c.require(!oneOf(t.Result(), ir.Token, ir.X86AMX), "only an intrinsic can return '%s'", t.Result())
}

// declaredAttrs holds the rules for the attributes of a function that do not apply to those of a call.
func (c *checker) declaredAttrs(f *ir.Function) {
	attrs := f.Attrs.Fn
	c.require(!attrs.Has(ir.AttrBuiltin), "'builtin' belongs on a call, not on a function")
	c.require(!hasKey(attrs, "aarch64_zt0_undef"), `"aarch64_zt0_undef" belongs on a call, not on a function`)
	c.require(!attrs.Has(ir.AttrJumpTable) || f.UnnamedAddr == ir.GlobalUnnamedAddr, "'jumptable' needs 'unnamed_addr'")
	for _, param := range f.Params {
		set := param.Attrs()
		c.require(!set.Has(ir.AttrElementType), "'elementtype' belongs on a call, not on a function")
		c.require(!set.Has(ir.AttrSRet) || f.Result() == ir.Void,
			"a function with an 'sret' parameter must return void")
		c.require(!param.HasUses() || !attrs.Has(ir.AttrNaked),
			"a 'naked' function cannot use its parameter '%v'", param)
		if set.Has(ir.AttrSwiftError) {
			c.swiftErrorUses(param)
		}
	}
}

// conventionRules are what some calling conventions forbid.
type conventionRules uint8

const (
	noVarargs conventionRules = 1 << iota
	noResult
	noSRet
	noStackArgs
	noCalls

	shader = noVarargs | noSRet | noStackArgs | noCalls
)

// conventions is by keyword. One that is not listed forbids nothing. Kernels and shaders are started by a driver,
// so nothing may call them.
var conventions = map[string]conventionRules{
	"fastcc":                   noVarargs,
	"coldcc":                   noVarargs,
	"intel_ocl_bicc":           noVarargs,
	"ptx_kernel":               noVarargs,
	"ptx_device":               noVarargs,
	"spir_kernel":              noVarargs | noResult | noSRet | noCalls,
	"amdgpu_gfx_whole_wave":    noVarargs | noCalls,
	"amdgpu_kernel":            shader | noResult,
	"amdgpu_cs_chain":          shader | noResult,
	"amdgpu_cs_chain_preserve": shader | noResult,
	"amdgpu_vs":                shader,
	"amdgpu_hs":                shader,
	"amdgpu_gs":                shader,
	"amdgpu_ps":                shader,
	"amdgpu_cs":                shader,
	"amdgpu_es":                noCalls,
	"amdgpu_ls":                noCalls,
}

// convention checks that a function's signature is one that its calling convention can have.
func (c *checker) convention(f *ir.Function) {
	if f.Conv == ir.CallC {
		return
	}
	name := f.Conv.String()
	rules := conventions[name]
	c.require(rules&noVarargs == 0 || !f.ValueType.IsVariadic(), "a '%s' function cannot be variadic", name)
	c.require(rules&noResult == 0 || f.Result() == ir.Void, "a '%s' function must return void", name)
	for _, param := range f.Params {
		for _, a := range param.Attrs() {
			onStack := oneOf(a.Kind, ir.AttrByVal, ir.AttrPreallocated, ir.AttrInAlloca) ||
				a.Kind == ir.AttrByRef && param.Type().AddrSpace() == c.layout.AllocaAddrSpace
			isBarred := rules&noStackArgs != 0 && onStack || rules&noSRet != 0 && a.Kind == ir.AttrSRet
			c.require(!isBarred, "a '%s' function cannot have this '%s' parameter", name, a.Kind)
		}
	}
	switch name {
	case "x86_intrcc":
		c.require(len(f.Params) == 0 || f.Params[0].Attrs().Has(ir.AttrByVal),
			"the first parameter of a '%s' function must be 'byval'", name)
	case "amdgpu_gfx_whole_wave":
		c.require(len(f.Params) > 0 && f.Params[0].Type() == ir.I1 && !f.Params[0].Attrs().Has(ir.AttrInReg),
			"the first parameter of a '%s' function must be an i1 that is not 'inreg'", name)
	}
}
