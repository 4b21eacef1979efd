package playground

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront"
)

// SplitFlags takes gcc's flags out of a command line, for [Preprocessing.Flags]. ownLength says how many arguments
// make up the command's own flag at the start of some, or 0 if there is none. All after "--" is left alone.
// The error names a flag of gcc's that cannot be obeyed.
func SplitFlags(args []string, ownLength func(args []string) int) (flags, rest []string, err error) {
	for len(args) > 0 && args[0] != "--" {
		own := min(ownLength(args), len(args))
		if length := cfront.FlagLength(args); own == 0 && length > 0 {
			flags = append(flags, args[:length]...)
			args = args[length:]
			continue
		}
		length := max(own, 1)
		rest = append(rest, args[:length]...)
		args = args[length:]
	}
	return flags, append(rest, args...), cfront.CheckFlags(flags)
}

// checkFlags returns an error if the request has a flag that cannot be obeyed.
func (r *Request) checkFlags() error {
	level := slices.IndexFunc(r.Flags, func(flag string) bool { return strings.HasPrefix(flag, "-O") })
	hasC := slices.ContainsFunc(r.Files, func(f File) bool { return f.Is(C) })
	if level >= 0 && !hasC && r.Action == Opt { // To LLVM's opt, a level is a pipeline.
		return fmt.Errorf("the flag '%s' does not optimise IR; name the passes with -passes", r.Flags[level])
	}
	return cfront.CheckFlags(r.Flags)
}
