package sema

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// The three families of atomic builtins, __c11_atomic, __atomic and __sync, differ mostly in how they take their
// operands. Each builtin is a row of a table here, and every call becomes an [ast.Atomic].

// An atomicForm describes one atomic builtin.
type atomicForm struct {
	// node has the operation and its flags.
	node ast.Atomic
	// params has a letter for each argument:
	//
	//	p  the pointer to the object    v  the operand     V  a pointer to the operand
	//	e  a pointer to the expected    x  the expected    r  a pointer for the result
	//	o  the order                    f  that on failure w  whether it is weak
	//	b  any pointer, to a byte that is used as a flag
	params string
	// order is the one that applies if there is no argument for it.
	order int64
	// isC11 says that the object is _Atomic, and that arithmetic on a pointer counts elements.
	isC11 bool
}

var (
	atomicLoad     = ast.Atomic{Op: ast.AtomicLoad}
	atomicStore    = ast.Atomic{Op: ast.AtomicStore}
	atomicExchange = ast.Atomic{Op: ast.AtomicUpdate, Update: ir.RMWXchg}
	strongCompare  = ast.Atomic{Op: ast.AtomicCompareExchange}
	weakCompare    = ast.Atomic{Op: ast.AtomicCompareExchange, Weak: true}
	boolCompare    = ast.Atomic{Op: ast.AtomicCompareExchange, ExpectsValue: true}
	valueCompare   = ast.Atomic{Op: ast.AtomicCompareExchange, ExpectsValue: true, GivesOld: true}
	threadFence    = ast.Atomic{Op: ast.ThreadFence}
	signalFence    = ast.Atomic{Op: ast.SignalFence}
)

// atomicForms has all the builtins but those that do arithmetic.
var atomicForms = map[string]*atomicForm{
	"__c11_atomic_init":                    {node: atomicStore, params: "pv", order: ast.Unsynchronized},
	"__c11_atomic_load":                    {node: atomicLoad, params: "po"},
	"__c11_atomic_store":                   {node: atomicStore, params: "pvo"},
	"__c11_atomic_exchange":                {node: atomicExchange, params: "pvo"},
	"__c11_atomic_compare_exchange_strong": {node: strongCompare, params: "pevof"},
	"__c11_atomic_compare_exchange_weak":   {node: weakCompare, params: "pevof"},
	"__c11_atomic_thread_fence":            {node: threadFence, params: "o"},
	"__c11_atomic_signal_fence":            {node: signalFence, params: "o"},

	"__atomic_load":               {node: atomicLoad, params: "pro"},
	"__atomic_load_n":             {node: atomicLoad, params: "po"},
	"__atomic_store":              {node: atomicStore, params: "pVo"},
	"__atomic_store_n":            {node: atomicStore, params: "pvo"},
	"__atomic_exchange":           {node: atomicExchange, params: "pVro"},
	"__atomic_exchange_n":         {node: atomicExchange, params: "pvo"},
	"__atomic_compare_exchange":   {node: strongCompare, params: "peVwof"},
	"__atomic_compare_exchange_n": {node: strongCompare, params: "pevwof"},
	"__atomic_test_and_set":       {node: atomicExchange, params: "bo"},
	"__atomic_clear":              {node: atomicStore, params: "bo"},
	"__atomic_thread_fence":       {node: threadFence, params: "o"},
	"__atomic_signal_fence":       {node: signalFence, params: "o"},

	"__sync_bool_compare_and_swap": {node: boolCompare, params: "pxv", order: ast.SeqCst},
	"__sync_val_compare_and_swap":  {node: valueCompare, params: "pxv", order: ast.SeqCst},
	"__sync_lock_test_and_set":     {node: atomicExchange, params: "pv", order: ast.SeqCst},
	"__sync_swap":                  {node: atomicExchange, params: "pv", order: ast.SeqCst},
	"__sync_lock_release":          {node: atomicStore, params: "p", order: ast.Release},
	"__sync_synchronize":           {node: threadFence, order: ast.SeqCst},
}

// The name of a builtin that does arithmetic is one of atomicUpdates, in one of updateSpellings.
var atomicUpdates = map[string]ir.RMWOp{
	"add": ir.RMWAdd, "sub": ir.RMWSub, "and": ir.RMWAnd, "or": ir.RMWOr, "xor": ir.RMWXor, "nand": ir.RMWNand,
	"min": ir.RMWMin, "max": ir.RMWMax,
}

// updateSpellings say what stands before and after the name of an operation. Those that end in "fetch" give the new
// value.
var updateSpellings = []struct{ prefix, suffix, params string }{
	{prefix: "__c11_atomic_fetch_", params: "pvo"},
	{prefix: "__atomic_fetch_", params: "pvo"},
	{prefix: "__atomic_", suffix: "_fetch", params: "pvo"},
	{prefix: "__sync_fetch_and_", params: "pv"},
	{prefix: "__sync_", suffix: "_and_fetch", params: "pv"},
}

// atomicFormOf returns the form of an atomic builtin, from its row or else from the parts of its name.
func atomicFormOf(name string) (form atomicForm, ok bool) {
	form.isC11 = strings.HasPrefix(name, "__c11_")
	if row := atomicForms[name]; row != nil {
		form.node = row.node
		form.params = row.params
		form.order = row.order
		return form, true
	}
	for _, spelling := range updateSpellings {
		rest, hasPrefix := strings.CutPrefix(name, spelling.prefix)
		operation, hasSuffix := strings.CutSuffix(rest, spelling.suffix)
		if update, isUpdate := atomicUpdates[operation]; hasPrefix && hasSuffix && isUpdate {
			form.node = ast.Atomic{Op: ast.AtomicUpdate, Update: update, GivesNew: spelling.suffix != ""}
			form.params = spelling.params
			form.order = ast.SeqCst
			return form, true
		}
	}
	return form, false
}

// doesArithmetic reports whether the builtin is an update other than an exchange.
func (form atomicForm) doesArithmetic() bool {
	return form.node.Op == ast.AtomicUpdate && form.node.Update != ir.RMWXchg
}

// computesWith reports whether the builtin's arithmetic applies to a type. Only sums are for more than integers.
func (form atomicForm) computesWith(t *types.Type) bool {
	isSum := form.node.Update == ir.RMWAdd || form.node.Update == ir.RMWSub
	return t.IsInteger() || isSum && (t.IsPointer() || t.IsFloat() && t.Size() <= 8)
}
