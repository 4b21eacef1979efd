package ir

import "testing"

func TestLayout(t *testing.T) {
	const x86 = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
	mixed := []*Type{I8, I64, I16}
	for _, test := range []struct {
		layout             string
		t                  *Type
		store, size, align uint64
	}{
		{x86, I1, 1, 1, 1},
		{x86, IntType(24), 3, 4, 4},
		{x86, IntType(200), 25, 32, 16},
		{x86, X86FP80, 10, 16, 16},
		{x86, PointerType(270), 4, 4, 4},
		{x86, VectorType(3, Float), 12, 16, 16},
		{x86, ArrayType(3, IntType(24)), 12, 12, 4},
		{x86, StructType(mixed...), 24, 24, 8},
		{x86, PackedStructType(mixed...), 11, 11, 1},
		{"", StructType(mixed...), 16, 16, 4},
		{"E-p:16:8", Ptr, 2, 2, 1},
	} {
		l, err := ParseLayout(test.layout)
		if err != nil {
			t.Fatal(err)
		}
		store, size, align := l.StoreSize(test.t), l.Size(test.t), l.Align(test.t)
		if store != test.store || size != test.size || align != test.align {
			t.Errorf("%s under %q: store size %d, size %d, alignment %d", test.t, test.layout, store, size, align)
		}
	}
}

func TestOpaqueStructGetsASizeWithItsBody(t *testing.T) {
	l, inner := defaultLayout(), NewStruct("inner")
	outer := StructType(I8, inner)
	if l.IsSized(outer) {
		t.Error("a struct that holds an opaque one has a size")
	}
	if inner.SetBody(false, I32); !l.IsSized(outer) || l.FieldOffset(outer, 1) != 4 {
		t.Error("the body went unnoticed")
	}
}

func TestBadLayouts(t *testing.T) {
	for _, text := range []string{
		"e-", "x", "p:0:8", "p:32:32:32:64", "i8:16", "i32:64:32", "i32", "m:q", "n0", "A16777216", "S3",
	} {
		if _, err := ParseLayout(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
