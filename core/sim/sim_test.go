package sim

import (
	"reflect"
	"strings"
	"testing"
)

// racers has four threads print their numbers, and count without a lock.
const racers = `
@format = constant [4 x i8] c"%d \00"
@count = global i32 0

define void @region(ptr %global, ptr %local) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 50
  br i1 %more, label %loop, label %done
done:
  %me = load i32, ptr %local
  call i32 (ptr, ...) @printf(ptr @format, i32 %me)
  ret void
}

define i32 @main() {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @region)
  %count = load i32, ptr @count
  call i32 (ptr, ...) @printf(ptr @format, i32 %count)
  ret i32 3
}

declare i32 @printf(ptr, ...)
declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
`

func TestSlicingChangesNothing(t *testing.T) {
	module := parse(t, racers)
	for seed := range uint64(5) {
		want := run(module, Options{Seed: seed})
		for _, slice := range []int64{1, 2, 7, 100} {
			if got := finish(Start(module, Options{Seed: seed}), slice); !reflect.DeepEqual(got, want) {
				t.Errorf("seed %d in slices of %d: got %+v, want %+v", seed, slice, got, want)
			}
		}
	}
}

func TestSeedsGiveOtherInterleavingsAndTokensRepeatThem(t *testing.T) {
	module := parse(t, racers)
	outputs := map[string]bool{}
	for seed := range uint64(20) {
		result := run(module, Options{Seed: seed, Threads: 3})
		outputs[result.Stdout] = true
		if again := run(module, Options{Replay: result.Findings[0].Replay}); !reflect.DeepEqual(again, result) {
			t.Errorf("the token %s gives %+v, want %+v", result.Replay, again, result)
		}
		if result.Status != StatusExited || result.ExitCode != 3 || result.Findings[0].Kind != "data-race" {
			t.Errorf("seed %d: %+v", seed, result)
		}
	}
	if len(outputs) < 15 {
		t.Errorf("20 seeds give only these outputs: %v", outputs)
	}
}

func TestEndings(t *testing.T) {
	main := func(body string) string { return "define i32 @main() {\n" + body + "\nret i32 0\n}\n" }
	tests := []struct {
		name, text string
		options    Options
		status     Status
		want       string
	}{
		{
			"endless loop", main("br label %l\nl: br label %l\nend:"),
			Options{MaxSteps: 1000}, StatusLimit, "after 1000 steps",
		},
		{
			"memory", main("call ptr @malloc(i64 2000000)") + "declare ptr @malloc(i64)",
			Options{MaxMemory: 1 << 20}, StatusLimit, "more than 1 MiB",
		},
		{
			"huge variable", "@a = global [9999999999 x i64] zeroinitializer\n" + main(""),
			Options{}, StatusLimit, "more than 256 MiB",
		},
		{
			"unknown function", main("call void @frobnicate()") + "declare void @frobnicate()",
			Options{}, StatusError, "test.ll:2:1: error: the function 'frobnicate'",
		},
		{
			"unknown variable", "@v = external global i32\n" + main("load i32, ptr @v"),
			Options{}, StatusError, "the variable 'v'",
		},
		{
			"unknown intrinsic", main("call i64 @llvm.readcyclecounter()") + "declare i64 @llvm.readcyclecounter()",
			Options{}, StatusError, "'llvm.readcyclecounter'",
		},
		{"assembly", main(`call void asm "cpuid", ""()`), Options{}, StatusError, "inline assembly"},
		{"no main", "", Options{}, StatusError, "does not define 'main'"},
		{"32 bits", "target datalayout = \"p:32:32\"\n" + main(""), Options{}, StatusError, "64-bit pointers"},
		{"threads", racers, Options{Threads: 1025}, StatusError, "the limit is 1024"},
		{
			"threads by the environment", racers,
			Options{Env: map[string]string{"OMP_NUM_THREADS": "2000"}}, StatusLimit, "more than 1024 threads",
		},
		{"bad token", racers, Options{Replay: "hello"}, StatusError, "not a replay token"},
	}
	for _, test := range tests {
		result := run(parse(t, test.text), test.options)
		said := result.Diagnostics.Error()
		if result.Status != test.status || !strings.Contains(said, test.want) {
			t.Errorf("%s: got %s and %q, want %s and %q", test.name, result.Status, said, test.status, test.want)
		}
	}
}
