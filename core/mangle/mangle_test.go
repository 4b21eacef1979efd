package mangle

import (
	"strings"
	"testing"
)

var readable = map[string]string{
	"_Z4sqrtf":                           "sqrt(float)",
	"_Z5fractDv4_fPU3AS4S_":              "fract(float4, float4 generic*)",
	"_Z3minDv2_jS_":                      "min(uint2, uint2)",
	"_ZN2cl7__spirv3DotEDv4_fS1_":        "cl::__spirv::Dot(float4, float4)",
	"_ZNSt6vectorIiSaIiEE9push_backERKi": "std::vector<int, std::allocator<int>>::push_back(int const&)",
	"_ZNK1AclEv":                         "A::operator()() const",
	"_ZN1AIiED2Ev":                       "A<int>::~A()",
	"_Z3maxIiET_S0_S0_":                  "int max<int>(int, int)",
	"_Z1fIJiRcEEvDpOT_":                  "void f<int, char&>(int&&, char&)",
	"_Z1fILi3ELb1EEvPFivERA2_c":          "void f<3, true>(int (*)(), char (&) [2])",
	"_ZZ4mainENKUliE_clEi":               "main::'lambda'(int)::operator()(int) const",
	"_ZTV1A":                             "vtable for A",
	"_ZL5countv.1":                       "count() (.1)",
	"_Z1fPU3AS1VU7_AtomicjS1_5orderS2_": "f(_Atomic(unsigned int) volatile global*, " +
		"_Atomic(unsigned int) volatile global*, order, order)",
}

func TestDemangle(t *testing.T) {
	for name, want := range readable {
		if got, ok := Demangle(name); !ok || got.Text != want {
			t.Errorf("%s is %q, want %q", name, got.Text, want)
		}
	}
	doubling := "_Z1f1A"
	for _, previous := range " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		s := strings.TrimSpace("S"+string(previous)) + "_"
		doubling += "Fv" + s + s + "E"
	}
	deep := "_Z1f" + strings.Repeat("P", 1e5)
	for _, name := range []string{"main", "_Z", "_Z9f", "_Z1fS_", "_Z1fT_", deep, doubling} {
		if got, ok := Demangle(name); ok {
			t.Errorf("%.40s is read as %.40q", name, got.Text)
		}
	}
}

func TestManglingUndoesDemangling(t *testing.T) {
	for _, name := range []string{"_Z1fv", "_Z1fDhDv4_fS_Dv4_iPU3AS4S0_", "_Z1fPU3AS1iS0_PiS1_", "_Z1f5eventPS_"} {
		if symbol, _ := Demangle(name); Name("f", symbol.Params) != name {
			t.Errorf("%s comes back as %s", name, Name("f", symbol.Params))
		}
	}
}

func FuzzDemangle(f *testing.F) {
	for name := range readable {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if symbol, ok := Demangle(name); ok && symbol.Text == "" {
			t.Errorf("%q is read as nothing", name)
		}
	})
}
