package typed

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/heddle-ir/heddle/core/ir"
)

// set assigns a field of one of llir/llvm's structs, if it has that field.
// They share the names of their fields, but no interface that would set them.
func set(target any, field string, v any) {
	if found := reflect.ValueOf(target).Elem().FieldByName(field); found.IsValid() {
		found.Set(reflect.ValueOf(v))
	}
}

// An enumerator is one of llir/llvm's enums. They are matched with ours by their keywords.
type enumerator interface {
	~uint8
	fmt.Stringer
}

// lookup returns the enumerator of llir/llvm that has a keyword.
func lookup[E enumerator](keyword string) (E, bool) {
	const longest = 64
	for candidate := range E(longest) {
		if candidate.String() == keyword {
			return candidate, true
		}
	}
	return 0, false
}

// spelt is lookup with the zero, which most enums keep for "none", if there is no such keyword.
func spelt[E enumerator](keyword string) E {
	found, _ := lookup[E](keyword)
	return found
}

// pointerTo returns a pointer to elem in the address space of another pointer.
func pointerTo(elem types.Type, like *ir.Type) *types.PointerType {
	return &types.PointerType{ElemType: elem, AddrSpace: types.AddrSpace(like.AddrSpace())}
}

// pointersTo is pointerTo, in a vector if the other is in one.
func pointersTo(elem types.Type, like *ir.Type) types.Type {
	if like.IsVector() {
		return &types.VectorType{Scalable: like.IsScalable(), Len: like.Len(), ElemType: pointerTo(elem, like)}
	}
	return pointerTo(elem, like)
}

func convert[From, To any](items []From, f func(From) To) []To {
	converted := make([]To, len(items))
	for n, item := range items {
		converted[n] = f(item)
	}
	return converted
}

// flagsOf converts flags that are all of one of llir/llvm's enums.
func flagsOf[E enumerator](flags ir.Flags) []E {
	return convert(strings.Fields(flags.String()), spelt[E])
}
