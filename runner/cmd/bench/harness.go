package main

import "fmt"

const smallTest = `; RUN: opt -S -passes=mem2reg %%s | FileCheck %%s
; CHECK-NOT: alloca
; CHECK: ret i32 %[1]d
define i32 @f() {
  %%slot = alloca i32
  store i32 %[1]d, ptr %%slot
  %%value = load i32, ptr %%slot
  ret i32 %%value
}
`

func measureHarness(b *bench) {
	const count = 200
	for n := range count {
		b.write(fmt.Sprintf("test%d.ll", n), fmt.Sprintf(smallTest, n))
	}
	ours := command{heddle, "test", b.folder}
	script := `for test in "$1"/*.ll; do opt-22 -S -passes=mem2reg "$test" | FileCheck-22 "$test" || exit; done`
	b.once(ours) // This fills wazero's cache.
	costs := b.measure(3, ours, command{"sh", "-c", script, "sh", b.folder})
	printRatios(fmt.Sprintf("%d tests under wazero", count), costs[0], "opt, FileCheck", costs[1])
}
