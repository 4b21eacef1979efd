package lit

import (
	"strconv"
	"strings"
)

// Flags says where each flag of a tool goes: into a *bool, *string, *[]string,
// *int, *int64 or *uint64, to a func(string) or func(int64), or nowhere as one of the types below.
type Flags map[string]any

// Ignored is a flag without a value that changes nothing here.
type Ignored struct{}

// Always is a flag that is accepted only with the value that always holds here.
type Always string

// Parse reads the call's flags in LLVM's way, with one dash or two and the value
// after '=' or in the next argument, and returns the other arguments. A flag
// that is a capital letter may run into its value, as in -DX=1. Any other flag
// makes the call unsupported.
func (c *Call) Parse(flags Flags) (operands []string, ok bool) {
	for args := c.Args; len(args) > 0; args = args[1:] {
		if args[0] == "-" || !strings.HasPrefix(args[0], "-") {
			operands = append(operands, args[0])
			continue
		}
		flag := strings.TrimPrefix(args[0][1:], "-")
		name, value, given := strings.Cut(flag, "=")
		if flags[name] == nil && len(flag) > 1 && 'A' <= flag[0] && flag[0] <= 'Z' {
			name, value, given = flag[:1], flag[1:], true
		}
		switch {
		case given:
		case isSwitch(flags[name]):
			value = "true"
		case len(args) > 1:
			args, value = args[1:], args[1]
		}
		if !set(flags[name], value) {
			c.Refuse("it needs %s's flag '-%s'", c.Name, flag)
			return nil, false
		}
	}
	return operands, true
}

// Length returns how many arguments make up the flag that starts some, or 0 if that is none of these.
func (flags Flags) Length(args []string) int {
	flag, isFlag := strings.CutPrefix(args[0], "-")
	name, _, hasValue := strings.Cut(strings.TrimPrefix(flag, "-"), "=")
	switch {
	case !isFlag || flags[name] == nil:
		return 0
	case hasValue || isSwitch(flags[name]):
		return 1
	}
	return 2
}

func isSwitch(target any) bool {
	switch target.(type) {
	case Ignored, *bool:
		return true
	}
	return target == Always("true") || target == Always("false")
}

func set(target any, value string) (ok bool) {
	var err error
	switch target := target.(type) {
	case nil:
		return false
	case Always:
		return value == string(target)
	case *bool:
		*target, err = strconv.ParseBool(value)
	case *int:
		*target, err = strconv.Atoi(value)
	case *int64:
		*target, err = strconv.ParseInt(value, 10, 64)
	case *uint64:
		*target, err = strconv.ParseUint(value, 10, 64)
	case *string:
		*target = value
	case *[]string:
		*target = append(*target, value)
	case func(int64):
		var number int64
		number, err = strconv.ParseInt(value, 10, 40)
		target(number)
	case func(string):
		target(value)
	}
	return err == nil
}

// parseLetters is Parse for a POSIX utility, whose flags of one letter may be run together.
func (c *Call) parseLetters(flags Flags) (operands []string, ok bool) {
	var args []string
	for _, arg := range c.Args {
		if len(arg) < 3 || arg[0] != '-' || arg[1] == '-' || len(args) > 0 && args[len(args)-1] == "-e" {
			args = append(args, arg)
			continue
		}
		for _, letter := range arg[1:] {
			args = append(args, "-"+string(letter))
		}
	}
	c.Args = args
	return c.Parse(flags)
}
