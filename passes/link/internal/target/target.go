// Package target merges what modules say of their target: the triple, the
// data layout and module-level assembly.
package target

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Merge adds to out what a source module says. Differences are warnings.
func Merge(out, source *ir.Module) diag.List {
	var diags diag.List
	differs := func(what, ours, theirs string, here, earlier diag.Range) {
		diags.Add(diag.Warningf(here, "the %s %q differs from %q, which is kept", what, ours, theirs).WithNote(earlier, "that one is given here"))
	}
	ours, theirs := parse(source.Triple), parse(out.Triple)
	// NVIDIA's library is built once for all of its targets.
	isDeviceLibrary := strings.HasPrefix(ours.processor, "nvptx") && strings.HasPrefix(theirs.processor, "nvptx") &&
		strings.Contains(source.Name, "libdevice")

	switch layout := source.Layout().String(); {
	case out.Layout().String() == "":
		fresh, _ := ir.ParseLayout(layout)
		out.SetLayout(fresh)
		out.LayoutRange = source.LayoutRange
	case layout != "" && layout != out.Layout().String() && !isDeviceLibrary:
		differs("data layout", layout, out.Layout().String(), source.LayoutRange.Or(source.TripleRange), out.LayoutRange.Or(out.TripleRange))
	}
	if source.Triple != "" && out.Triple != "" && !ours.suits(theirs) && !isDeviceLibrary {
		differs("target", source.Triple, out.Triple, source.TripleRange, out.TripleRange)
	}
	if out.Triple == "" || ours.vendor == "apple" && slices.Compare(theirs.version, ours.version) < 0 {
		out.Triple, out.TripleRange = source.Triple, source.TripleRange
	}
	if source.Asm != "" {
		out.Asm += ours.asmPrologue() + source.Asm
	}
	return diags
}

type triple struct {
	processor, vendor, system, environment string
	version                                []int
}

func parse(text string) triple {
	parts := append(strings.SplitN(text, "-", 4), "", "", "")
	t := triple{processor: parts[0], vendor: parts[1], system: strings.TrimRight(parts[2], "0123456789."), environment: parts[3]}
	for digits := range strings.SplitSeq(parts[2][len(t.system):]+"..", ".") {
		n, _ := strconv.Atoi(digits)
		t.version = append(t.version, n)
	}
	t.version = t.version[:3]
	return t
}

// suits reports whether code for two targets can be mixed, as ARM and Thumb code can.
func (t triple) suits(other triple) bool {
	family := strings.NewReplacer("thumb", "arm", "x86_64h", "x86_64").Replace
	return family(t.processor) == family(other.processor) && t.vendor == other.vendor && t.system == other.system &&
		(t.vendor == "apple" || t.environment == other.environment)
}

// asmPrologue selects the instruction set that a module's assembly was written for.
func (t triple) asmPrologue() string {
	switch {
	case strings.HasPrefix(t.processor, "thumb"):
		return ".text\n.balign 2\n.thumb\n"
	case strings.HasPrefix(t.processor, "arm") && !strings.HasPrefix(t.processor, "arm64"):
		return ".text\n.balign 4\n.arm\n"
	}
	return ""
}
