package link

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// An input is one module on its way into the output. "Source" globals are its
// own, and "existing" ones are the output's.
type input struct {
	*linker
	mode
	source *ir.Module

	// wanted are the definitions that must come over, in order.
	wanted   []ir.Global
	isWanted map[ir.Global]bool
	// winners says, for each comdat of the source, whose members stay.
	winners map[*ir.Comdat]side
	// lazyMembers are the linkonce members of each comdat, which come over together.
	lazyMembers map[*ir.Comdat][]ir.Global
	// demoted are private members of a comdat that lost. They become available_externally.
	demoted map[ir.Global]bool
	// keptCopies stand for source variables that lost but whose comdat forbids dropping them.
	keptCopies []*ir.Variable

	copier
}

func newInput(l *linker, source *ir.Module, mode mode) *input {
	return &input{
		linker:      l,
		mode:        mode,
		source:      source,
		isWanted:    map[ir.Global]bool{},
		winners:     map[*ir.Comdat]side{},
		lazyMembers: map[*ir.Comdat][]ir.Global{},
		demoted:     map[ir.Global]bool{},
		copier:      newCopier(),
	}
}

// release takes the kept copies out of the source's use-lists.
func (in *input) release() {
	for _, v := range in.keptCopies {
		v.SetInit(nil)
	}
}

// globals returns the source's globals in the order in which llvm-link considers them.
func (in *input) globals() []ir.Global {
	m := in.source
	return slices.Concat(asGlobals(m.Vars), asGlobals(m.Funcs), asGlobals(m.Aliases), asGlobals(m.IFuncs))
}

func asGlobals[G ir.Global](list []G) []ir.Global {
	globals := make([]ir.Global, len(list))
	for i, g := range list {
		globals[i] = g
	}
	return globals
}

// linkage returns the linkage with which a source global takes part.
func (in *input) linkage(g ir.Global) ir.Linkage {
	if in.demoted[g] {
		return ir.AvailableExternally
	}
	return g.Sym().Linkage
}

// comdat returns the comdat of a source global. An alias has that of what it stands for.
func (in *input) comdat(g ir.Global) *ir.Comdat {
	if object := objectOf(g); object != nil && !in.demoted[object] {
		return object.Sym().Comdat
	}
	return nil
}

// existing returns the global of the output that a source global joins, or nil.
func (in *input) existing(g ir.Global) ir.Global {
	other := in.out.Lookup(g.Name())
	if other == nil || in.linkage(g).IsLocal() || other.Sym().Linkage.IsLocal() {
		return nil
	}
	if isIntrinsic(other) && isIntrinsic(g) && other.Sym().ValueType != in.types.Get(g.Sym().ValueType) {
		return nil // the names clash only because two struct types do
	}
	return other
}

func isIntrinsic(g ir.Global) bool {
	_, isFunction := g.(*ir.Function)
	return isFunction && strings.HasPrefix(g.Name(), intrinsic.Prefix)
}

func isLinkOnce(l ir.Linkage) bool { return l == ir.LinkOnce || l == ir.LinkOnceODR }

func isWeak(l ir.Linkage) bool { return l == ir.WeakAny || l == ir.WeakODR }

// lacksDefinition reports whether g gives the program no definition of its own.
func lacksDefinition(g ir.Global) bool {
	return g.IsDeclaration() || g.Sym().Linkage == ir.AvailableExternally
}

// objectOf returns the variable or function that an address lies in, or nil.
func objectOf(address ir.Value) ir.Global {
	seen := map[ir.Value]bool{}
	for address != nil && !seen[address] {
		switch v := address.(type) {
		case *ir.Alias, *ir.ConstExpr:
			seen[address] = true
			address = v.(ir.User).Operand(0)
		case ir.Global:
			return v
		default:
			return nil
		}
	}
	return nil
}
