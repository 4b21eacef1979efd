package main

// hundredLines is a program of the size that people type.
const hundredLines = "runner/cmd/bench/testdata/heat.c"

func clangLowering(program string) command {
	return command{"clang-22", "-fopenmp", "-S", "-emit-llvm", "-o", "-", program}
}

func measureCompiling(b *bench) {
	b.compare("whole processes", 21, command{heddle, "compile", hundredLines}, clangLowering(hundredLines))
}
