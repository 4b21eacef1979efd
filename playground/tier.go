package playground

import (
	"errors"

	"github.com/heddle-ir/heddle/core/sim"
)

type (
	// A Compiler turns WebAssembly into machine code, so that long programs run faster.
	// Its module imports "host" "mem", and exports "run", from an address to an i32.
	Compiler = sim.Host
	// Code is what a Compiler has made. Run calls "run" with the address at which it can reach some memory.
	Code = sim.Code
)

// UseCompiler gives the job a second tier. It must come before the first Step.
func (j *Job) UseCompiler(compiler Compiler) { j.compiler = compiler }

// tiers has the values of [Execution.Tier]. Each says whether it compiles what is hot, and whether all counts as hot.
var tiers = map[string]struct{ compiles, all bool }{
	"auto":        {compiles: true},
	"compiled":    {compiles: true, all: true},
	"interpreter": {},
}

func (b *build) chooseTier(options *sim.Options, name string) error {
	tier, known := tiers[name]
	switch {
	case !known:
		return unknownName("tier", name, tiers)
	case tier.all && b.compiler == nil:
		return errors.New("this host cannot compile WebAssembly, so it has no compiled tier")
	case tier.compiles:
		options.Host = b.compiler
		options.CompileAll = tier.all
	}
	return nil
}
