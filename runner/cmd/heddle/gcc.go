package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

// gccFlag is the hidden flag in which each argument that is meant for gcc gets past the parser of flags.
const gccFlag = "gcc-flag"

// takesC adds to a command the flags of a C compiler.
func (j *job) takesC(command *cobra.Command) *job {
	flags, settings := command.Flags(), &j.request.Preprocessing
	flags.StringArrayVarP(&settings.Defines, "define", "D", nil,
		"define the macro `NAME[=VALUE]` in C files; gcc's other everyday flags work too")
	flags.StringArrayVarP(&settings.IncludeDirs, "include-dir", "I", nil, "look for headers in `DIR`")
	flags.StringArrayVar(&settings.Flags, gccFlag, nil, "")
	flags.Lookup(gccFlag).Hidden = true
	return j
}

// wrapGCCFlags rewrites gcc's flags, such as -O2, to values of gccFlag, if the command has that.
// Long flags must have their two dashes by now.
func wrapGCCFlags(command *cobra.Command, args []string) ([]string, error) {
	if command.Flags().Lookup(gccFlag) == nil {
		return args, nil
	}
	flags, rest, err := playground.SplitFlags(args, func(args []string) int { return ownLength(command, args[0]) })
	if err != nil {
		return nil, err
	}
	end := slices.Index(rest, "--")
	if end < 0 {
		end = len(rest)
	}
	if command.Flags().ShorthandLookup("o") == nil && slices.Contains(rest[:end], "-o") {
		return nil, errors.New("this command runs the program and writes no executable; leave out -o and its file")
	}
	for i, flag := range flags {
		flags[i] = "--" + gccFlag + "=" + flag
	}
	// They follow the command's name, where no flag that lacks its value can take one of them for that.
	return slices.Insert(rest, slices.Index(rest, command.Name())+1, flags...), nil
}

// ownLength returns how many arguments make up a flag of the command itself, or 0 if arg is none.
// -D and -I count as gcc's, so that they keep their order among -U and -isystem.
func ownLength(command *cobra.Command, arg string) int {
	name, isLong := strings.CutPrefix(arg, "--")
	name, _, hasValue := strings.Cut(name, "=")
	flag := command.Flags().Lookup(name)
	if !isLong {
		flag = nil
		if len(arg) == 2 && arg[0] == '-' && arg != "-D" && arg != "-I" {
			flag = command.Flags().ShorthandLookup(arg[1:])
		}
	}
	switch {
	case flag == nil:
		return 0
	case hasValue || flag.NoOptDefVal != "":
		return 1
	}
	return 2
}
