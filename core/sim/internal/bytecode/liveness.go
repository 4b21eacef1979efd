package bytecode

import "slices"

// Liveness tells which values in registers can still make a difference, by reaching
// one of the Uses of a [Flow]. It searches forward when asked, and keeps its answers.
type Liveness struct {
	Program *Program
	known   map[holding]bool
}

// A holding is a value in a register, before the instruction at a site.
type holding struct {
	site     uint32
	register Reg
}

// MattersBefore reports whether the value that a register has before the instruction at a site can reach a use.
func (l *Liveness) MattersBefore(site uint32, register Reg) bool {
	return slices.Contains(l.Program.Flow(site).Uses, register) || l.Matters(site, register)
}

// Matters is MattersBefore for an instruction that has already made its own uses, such as a call in progress.
func (l *Liveness) Matters(site uint32, register Reg) bool {
	start := holding{site, register}
	matters, isKnown := l.known[start]
	if isKnown {
		return matters
	}
	if l.known == nil {
		l.known = map[holding]bool{}
	}
	l.known[start] = l.reachesUse(start)
	return l.known[start]
}

// reachesUse follows a value, and all that is computed from it, along every path.
func (l *Liveness) reachesUse(start holding) bool {
	seen := map[holding]bool{}
	work := l.after(start)
	for len(work) > 0 {
		h := work[0]
		work = work[1:]
		if seen[h] {
			continue
		}
		seen[h] = true
		if slices.Contains(l.Program.Flow(h.site).Uses, h.register) {
			return true
		}
		work = append(work, l.after(h)...)
	}
	return false
}

// after returns where a value, and what is computed from it, are held once an instruction has run.
func (l *Liveness) after(h holding) (holdings []holding) {
	flow := l.Program.Flow(h.site)
	results := consecutive(l.Program.Code[h.site].A, uint64(flow.Results))
	var registers []Reg
	if slices.Contains(flow.Sources, h.register) {
		registers = results
	}
	if !slices.Contains(results, h.register) {
		registers = append(registers, h.register)
	}
	for _, next := range l.Program.Successors(h.site) {
		for _, register := range registers {
			holdings = append(holdings, holding{next, register})
		}
	}
	return holdings
}
