package gojs

import "math"

// A JavaScript value is nil (undefined), a float64, a string, a bool or one of these.
type (
	null     struct{}
	object   map[string]any
	function func(args []any) any
)

// globals are what the packages syscall and go-indexeddb look at as they start.
func globals() object {
	openFlags := object{}
	for _, name := range []string{"O_WRONLY", "O_RDWR", "O_CREAT", "O_TRUNC", "O_APPEND", "O_EXCL"} {
		openFlags[name] = -1.0
	}
	get := function(func(args []any) any { return property(args[0], args[1].(string)) })
	return object{"fs": object{"constants": openFlags}, "Reflect": object{"get": get}}
}

func property(of any, name string) any {
	properties, _ := of.(object)
	return properties[name]
}

// A valueTable holds the values that the module refers to. In its memory a
// number stands for itself, and anything else is a NaN that holds a type and
// an index into this table.
type valueTable []any

// newValueTable returns the values whose indices syscall/js fixes.
func newValueTable() valueTable {
	return valueTable{math.NaN(), 0.0, null{}, true, false, globals(), object{}}
}

// load returns the value that eight bytes of the module's memory stand for, and store is its inverse.
func (t *valueTable) load(ref uint64) any {
	if ref == 0 {
		return nil
	}
	if number := math.Float64frombits(ref); !math.IsNaN(number) {
		return number
	}
	return (*t)[uint32(ref)]
}

func (t *valueTable) store(value any) (ref uint64) {
	const nan, isObject, isString, isFunction = 0x7ff8_0000, 1, 2, 4
	var kind uint64
	switch value := value.(type) {
	case nil:
		return 0
	case float64:
		return math.Float64bits(value)
	case string:
		kind = isString
	case object:
		kind = isObject
	case function:
		kind = isFunction
	}
	*t = append(*t, value)
	return (nan|kind)<<32 | uint64(len(*t)-1)
}
