package bytecode

import "slices"

// Liveness tells, on demand, which registers can still make a difference.
type Liveness struct {
	Program *Program
	known   map[holding]bool
}

// A holding is a value in a register, before the instruction at a site.
type holding struct {
	site     uint32
	register Reg
}

// Matters reports whether the value in a register, once the instruction at a site
// has used its operands, can reach a branch, an address, a store or a call.
func (l *Liveness) Matters(site uint32, register Reg) bool {
	start := holding{site, register}
	matters, known := l.known[start]
	if !known {
		if l.known == nil {
			l.known = map[holding]bool{}
		}
		matters = l.search(start)
		l.known[start] = matters
	}
	return matters
}

func (l *Liveness) search(start holding) bool {
	var work []holding
	seen := map[holding]bool{}
	follow := func(site uint32, register Reg) {
		for _, next := range l.Program.Successors(site) {
			if h := (holding{next, register}); !seen[h] {
				seen[h], work = true, append(work, h)
			}
		}
	}
	for h, isFirst := start, true; ; h, work, isFirst = work[len(work)-1], work[:len(work)-1], false {
		in := &l.Program.Code[h.site]
		flow := l.Program.Flow(h.site)
		if !isFirst && slices.Contains(flow.Uses, h.register) {
			return true
		}
		if slices.Contains(flow.Sources, h.register) {
			for i := range flow.Results {
				follow(h.site, in.A+Reg(i))
			}
		}
		if h.register-in.A >= Reg(flow.Results) {
			follow(h.site, h.register)
		}
		if len(work) == 0 {
			return false
		}
	}
}
