package parser

import (
	"iter"
	"maps"
	"sync"

	"github.com/heddle-ir/heddle/core/ir"
)

// keywords maps the words of an enumeration to its values. It is made on first use, from the String methods of
// package ir, so that the parser and the printer spell from one list.
type keywords[E any] func() map[string]E

// keywordsOf collects the spellings of the values from first to last.
func keywordsOf[E interface {
	~uint8 | ~uint16
	String() string
}](first, last E) keywords[E] {
	return sync.OnceValue(func() map[string]E {
		words := map[string]E{}
		for e := first; e <= last; e++ {
			words[e.String()] = e
		}
		delete(words, "")
		return words
	})
}

var (
	instructions    = keywordsOf(ir.OpRet, ir.OpFreeze)
	opcodes         = keywordsOf(ir.OpRet, ir.OpPtrAuth)
	intPredicates   = keywordsOf(ir.IntEQ, ir.IntSLE)
	floatPredicates = keywordsOf(ir.FloatFalse, ir.FloatTrue)
	orderings       = keywordsOf(ir.Unordered, ir.SeqCst)
	rmwOps          = keywordsOf(ir.RMWXchg, ir.RMWFMinimum)
	tailKinds       = keywordsOf(ir.Tail, ir.NoTail)
	callConvs       = keywordsOf[ir.CallConv](0, 127)
	linkages        = keywordsOf(ir.External, ir.Common)
	visibilities    = keywordsOf(ir.DefaultVisibility, ir.Protected)
	dllStorages     = keywordsOf(ir.DLLImport, ir.DLLExport)
	tlsModels       = keywordsOf(ir.LocalDynamic, ir.LocalExec)
	unnamedAddrs    = keywordsOf(ir.LocalUnnamedAddr, ir.GlobalUnnamedAddr)
	comdatKinds     = keywordsOf(ir.ComdatAny, ir.ComdatSameSize)
	attrKinds       = keywordsOf(ir.AttrAllocAlign, ir.AttrInitializes)
	accesses        = keywordsOf(ir.NoAccess, ir.ReadWriteAccess)
	memoryLocations = keywordsOf(ir.ArgMem, ir.TargetMem1)
	recordKinds     = keywordsOf(ir.RecordValue, ir.RecordLabel)

	captureParts keywords[ir.CaptureParts] = sync.OnceValue(func() map[string]ir.CaptureParts {
		return map[string]ir.CaptureParts{
			"none": ir.CapturesNone, "address": ir.CapturesAddress, "address_is_null": ir.CapturesAddressIsNull,
			"provenance": ir.CapturesProvenance, "read_provenance": ir.CapturesReadProvenance,
		}
	})
	flagWords keywords[ir.Flags] = sync.OnceValue(func() map[string]ir.Flags {
		words := map[string]ir.Flags{"fast": ir.Fast}
		for flag := ir.Reassoc; flag <= ir.Cleanup; flag <<= 1 {
			words[flag.String()] = flag
		}
		return words
	})
)

func (k keywords[E]) words() iter.Seq[string] { return maps.Keys(k()) }

// peek returns the value of the current token, if it is one of the words.
func (k keywords[E]) peek(p *parser) (value E, ok bool) {
	if p.tok.kind == word {
		value, ok = k()[p.tok.text]
	}
	return value, ok
}

// optional reads one of the words, or returns the zero value.
func (k keywords[E]) optional(p *parser) E {
	value, ok := k.peek(p)
	if ok {
		p.advance()
	}
	return value
}

func (k keywords[E]) expect(p *parser, what string) E {
	if _, ok := k.peek(p); !ok {
		p.expected(what, k.words())
	}
	return k.optional(p)
}

// flags reads any of the allowed flags, in any order.
func (p *parser) flags(allowed ir.Flags) ir.Flags {
	var flags ir.Flags
	for allowed != 0 {
		flag, ok := flagWords.peek(p)
		if !ok || !allowed.Has(flag) {
			break
		}
		flags |= flag
		p.advance()
	}
	if flags.Has(ir.InBounds) {
		flags &^= ir.NoUnsignedSignedWrap // which it implies
	}
	return flags
}

// concat yields the words of several sets.
func concat(sets ...iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, set := range sets {
			for w := range set {
				if !yield(w) {
					return
				}
			}
		}
	}
}

// retiredWords says what replaces the keywords of old versions that cannot be upgraded.
var retiredWords = map[string]string{
	"linker_private":         "use 'private'",
	"linker_private_weak":    "use 'private'",
	"linkonce_odr_auto_hide": "use 'linkonce_odr' with 'unnamed_addr'",
	"unwind":                 "use 'resume' after a 'landingpad'",
	"malloc":                 "call @malloc",
	"free":                   "call @free",
	"getresult":              "use 'extractvalue'",
	"deplibs":                "use !llvm.dependent-libraries",
	"singlethread":           `use syncscope("singlethread")`,
	"webkit_jscc":            "use another calling convention",
	"catchendpad":            "unwind from the 'catchswitch'",
	"cleanupendpad":          "use 'cleanupret'",
	"terminatepad":           "use a 'cleanuppad'",
}
