package main

import "errors"

func measureStartup(b *bench) {
	module := b.write("tiny.ll", "define i32 @main() {\n  ret i32 0\n}\n")
	b.compare("read and print", 21, command{heddle, "opt", "-S", module}, command{"opt-22", "-S", module})
	b.compare("run", 21, command{heddle, "run", module}, command{"lli-22", "-force-interpreter", module})
	underWazero := command{heddle, "opt", "--engine=wazero", "-S", module}
	if b.output(underWazero) != b.output(command{heddle, "opt", "-S", module}) {
		b.check(errors.New("the two engines print different modules"))
	}
	b.compare("read and print under wazero, from its cache", 5, underWazero, command{"opt-22", "-S", module})
}
