package functionattrs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// The attributes of functions and results, and of parameters, in the order of their remarks.
var (
	functionKinds = []ir.AttrKind{
		ir.AttrNoUnwind, ir.AttrNoFree, ir.AttrNoSync, ir.AttrNoRecurse, ir.AttrWillReturn, ir.AttrMustProgress,
		ir.AttrNoReturn, ir.AttrCold, ir.AttrConvergent, ir.AttrNoUndef, ir.AttrNoAlias, ir.AttrNonNull,
	}
	paramKinds = []ir.AttrKind{
		ir.AttrCaptures, ir.AttrReadNone, ir.AttrReadOnly, ir.AttrWriteOnly, ir.AttrInitializes, ir.AttrNonNull, ir.AttrReturned,
	}
)

// shownLinks is how many links of a long chain are told before it skips to its end.
const shownLinks = 3

// A reporter turns verdicts into remarks.
type reporter struct {
	*journal
	speller asm.Speller
}

func (j *journal) newReporter() reporter { return reporter{j, asm.NewSpeller(j.context.Module)} }

// report gives the remarks on every definition, in the order of the module.
func (j *journal) report(visited func(*ir.Function) bool) {
	if !j.explains() {
		return
	}
	r := j.newReporter()
	for _, f := range j.context.Module.Funcs {
		nothing := "nothing is inferred from the body of " + r.speller.Value(f)
		switch exemption, rival := findExemption(f), findRival(f); {
		case f.IsDeclaration():
		case exemption != nil:
			r.blocked(f.Range, nothing, exemption)
		case !visited(f):
			r.context.Remarkf(f.Range, "%s: it is %s, and nothing uses it", nothing, f.Linkage)
		case rival != nil:
			r.blocked(f.Range, nothing, rival)
		default:
			r.function(f)
		}
	}
}

func (r reporter) function(f *ir.Function) {
	r.memory(f)
	for _, kind := range functionKinds {
		r.claim(claimOn(f, kind))
	}
	for _, p := range f.Params {
		for _, kind := range paramKinds {
			r.claim(claimOn(p, kind))
		}
	}
}

func (r reporter) claim(c claim) {
	subject, where := r.subject(c)
	attr, holds := c.attrs().Get(c.kind)
	switch v, examined := r.verdicts[c]; {
	case !examined && holds:
		r.context.Remarkf(where, "%s is %s: it was marked so already", subject, attr)
	case !examined:
	case c.kind == ir.AttrConvergent && holds:
		r.blocked(where, subject+" stays convergent", v.obstacle)
	case c.kind == ir.AttrConvergent:
		r.context.Remarkf(where, "%s is no longer convergent: %s", subject, v.why)
	case v.obstacle == nil:
		r.context.Remarkf(where, "%s is %s: %s", subject, attr, v.why)
	case holds:
		r.blocked(where, fmt.Sprintf("%s is %s, not %s", subject, attr, wanted(c.kind)), v.obstacle)
	default:
		r.blocked(where, subject+" is not "+wanted(c.kind), v.obstacle)
	}
}

func (r reporter) subject(c claim) (string, diag.Range) {
	f := c.function()
	switch p, isParam := c.subject.(*ir.Param); {
	case isParam:
		return r.speller.Value(p) + " of " + r.speller.Value(f), p.Range.Or(f.Range)
	case c.isOnResult():
		return "the result of " + r.speller.Value(f), f.Range
	}
	return r.speller.Value(f), f.Range
}

// blocked tells a chain of obstacles in one sentence, with a note at each instruction.
func (r reporter) blocked(where diag.Range, headline string, o *obstacle) {
	remark := diag.Remarkf(where, "%s: it ", headline)
	for told := 1; o != nil; told++ {
		phrase := r.phrase(o)
		if remark.Message += phrase; o.where != where {
			remark.Message += lineOf(o.where, where)
		}
		if o.instr != nil && o.where.IsValid() {
			remark = remark.WithNote(o.where, "in %s: %s", r.speller.Value(o.instr.Func()), r.speller.Instr(o.instr))
		}
		switch skipped := o.distance - 1; {
		case told >= shownLinks && skipped > 1:
			remark.Message += fmt.Sprintf(", and so on for %d more steps, the last of which ", skipped)
			o = o.last
		case o.next != nil:
			remark.Message += ", which "
			fallthrough
		default:
			o = o.next
		}
	}
	r.context.Diagnostics.Add(remark)
}

func (r reporter) phrase(o *obstacle) string {
	args := slices.Clone(o.args)
	for n, arg := range args {
		if v, isValue := arg.(ir.Value); isValue {
			args[n] = r.speller.Value(v)
		}
	}
	return fmt.Sprintf(o.phrase, args...)
}

// lineOf says where something is, for a reader who is at another place.
func lineOf(there, here diag.Range) string {
	switch {
	case !there.IsValid():
		return ""
	case there.File == here.File:
		return fmt.Sprintf(" (line %d)", there.Position().Line)
	}
	return fmt.Sprintf(" (%s:%d)", there.File.Name, there.Position().Line)
}

// A described is an instruction as a noun, such as "a seq_cst store".
type described struct{ instr *ir.Instr }

func (d described) String() string {
	i := d.instr
	noun := strings.Join(strings.Fields(fmt.Sprint(i.Flags&ir.Volatile, i.Ordering, i.Op)), " ")
	if strings.IndexByte("aeio", noun[0]) >= 0 || strings.HasPrefix(noun, "un") {
		return "an " + noun
	}
	return "a " + noun
}

var (
	accessVerbs   = [...]string{ir.ReadAccess: "read", ir.WriteAccess: "write", ir.ReadWriteAccess: "read and write"}
	locationNouns = [...]string{
		ir.ArgMem: "argument memory", ir.InaccessibleMem: "inaccessible memory", ir.ErrnoMem: "errno",
		ir.OtherMem: "global memory", ir.TargetMem0: "the target's own state", ir.TargetMem1: "the target's own state",
	}
)

// An accessGroup is the locations that one instruction accesses in one way.
type accessGroup struct {
	obstacle *obstacle
	access   ir.Access
	nouns    []string
}

// memory tells what a function's memory attribute rules out, and who needs each access that it allows.
func (r reporter) memory(f *ir.Function) {
	r.claim(claimOn(f, ir.AttrMemory))
	for _, group := range r.accessGroups(f) {
		nouns := strings.Join(group.nouns, " and ")
		if len(group.nouns) > 2 {
			nouns = "any memory"
		}
		r.blocked(f.Range, fmt.Sprintf("%s may %s %s", r.speller.Value(f), accessVerbs[group.access], nouns), group.obstacle)
	}
}

func (r reporter) accessGroups(f *ir.Function) (groups []accessGroup) {
	add := func(o *obstacle, access ir.Access, location ir.MemoryLocation) {
		n := slices.IndexFunc(groups, func(g accessGroup) bool { return g.obstacle.where == o.where && g.access == access })
		if n < 0 {
			n, groups = len(groups), append(groups, accessGroup{obstacle: o, access: access})
		}
		groups[n].nouns = append(groups[n].nouns, locationNouns[location])
	}
	effects := f.Attrs.Fn.Memory()
	for _, location := range locations {
		// Errno and a target's state are worth naming only where they stand out.
		shown := effects.At(location)
		if location != ir.OtherMem && location > ir.InaccessibleMem {
			shown &^= effects.At(ir.OtherMem)
		}
		read := r.verdicts[claim{f, ir.AttrMemory, location, shown & ir.ReadAccess}]
		write := r.verdicts[claim{f, ir.AttrMemory, location, shown & ir.WriteAccess}]
		if read.obstacle != nil && write.obstacle != nil && read.obstacle.where == write.obstacle.where {
			add(write.obstacle, ir.ReadWriteAccess, location)
			continue
		}
		if read.obstacle != nil {
			add(read.obstacle, ir.ReadAccess, location)
		}
		if write.obstacle != nil {
			add(write.obstacle, ir.WriteAccess, location)
		}
	}
	return groups
}
