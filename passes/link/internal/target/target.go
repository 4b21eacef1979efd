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
		warning := diag.Warningf(here, "the %s %q differs from %q, which is kept", what, ours, theirs)
		diags.Add(warning.WithNote(earlier, "that one is given here"))
	}
	ours, theirs := parse(source.Triple), parse(out.Triple)
	// NVIDIA's library is built once for all of its targets.
	areNVIDIA := strings.HasPrefix(ours.processor, "nvptx") && strings.HasPrefix(theirs.processor, "nvptx")
	isDeviceLibrary := areNVIDIA && strings.Contains(source.Name, "libdevice")

	ourLayout, theirLayout := source.Layout().String(), out.Layout().String()
	if theirLayout == "" {
		fresh, _ := ir.ParseLayout(ourLayout)
		out.SetLayout(fresh)
		out.LayoutRange = source.LayoutRange
	} else if ourLayout != "" && ourLayout != theirLayout && !isDeviceLibrary {
		here := source.LayoutRange.Or(source.TripleRange)
		differs("data layout", ourLayout, theirLayout, here, out.LayoutRange.Or(out.TripleRange))
	}
	if source.Triple != "" && out.Triple != "" && !ours.suits(theirs) && !isDeviceLibrary {
		differs("target", source.Triple, out.Triple, source.TripleRange, out.TripleRange)
	}
	isNewerApple := ours.vendor == "apple" && slices.Compare(theirs.version[:], ours.version[:]) < 0
	if out.Triple == "" || isNewerApple {
		out.Triple = source.Triple
		out.TripleRange = source.TripleRange
	}
	if source.Asm != "" {
		out.Asm += ours.asmPrologue() + source.Asm
	}
	return diags
}

// A triple names a target, as in "arm64-apple-macosx14.2". The version is that of its system.
type triple struct {
	processor, vendor, system, environment string
	version                                [3]int
}

func parse(text string) triple {
	var parts [4]string
	copy(parts[:], strings.SplitN(text, "-", len(parts)))
	system := strings.TrimRight(parts[2], "0123456789.")
	t := triple{processor: parts[0], vendor: parts[1], system: system, environment: parts[3]}
	for n, digits := range strings.Split(parts[2][len(system):], ".") {
		if n < len(t.version) {
			t.version[n], _ = strconv.Atoi(digits) // What is left out is 0.
		}
	}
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
