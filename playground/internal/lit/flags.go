package lit

import (
	"strconv"
	"strings"
)

// flags says where each flag of a utility goes: into a *bool, a *string or a *[]string, or to a func(string).
type flags map[string]any

// ignored returns the place for a switch that changes nothing here.
func ignored() *bool { return new(bool) }

// parse reads the call's flags in LLVM's way, with one dash or two and the value
// after '=' or in the next argument, and returns the other arguments. A flag
// that is a capital letter may run into its value, as in -DX=1. Any other flag
// makes the call unsupported.
func (c *Call) parse(known flags) (operands []string, ok bool) {
	for i := 0; i < len(c.Args); i++ {
		arg := c.Args[i]
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			operands = append(operands, arg)
			continue
		}
		flag := strings.TrimPrefix(arg[1:], "-")
		name, value, hasValue := strings.Cut(flag, "=")
		_, isSwitch := known[name].(*bool)
		switch {
		case known[name] == nil && len(flag) > 1 && 'A' <= flag[0] && flag[0] <= 'Z':
			name = flag[:1]
			value = flag[1:]
		case !hasValue && isSwitch:
			value = "true"
		case !hasValue && i+1 < len(c.Args):
			i++
			value = c.Args[i]
		}
		if !set(known[name], value) {
			c.Refuse("it needs %s's flag '-%s'", c.Name, flag)
			return nil, false
		}
	}
	return operands, true
}

// set gives a flag its value, and says whether the flag is known and the value suits it.
func set(target any, value string) (ok bool) {
	var err error
	switch target := target.(type) {
	case *bool:
		*target, err = strconv.ParseBool(value)
	case *string:
		*target = value
	case *[]string:
		*target = append(*target, value)
	case func(string):
		target(value)
	default:
		return false
	}
	return err == nil
}

// parseLetters is parse for a POSIX utility, whose flags of one letter may be run together.
func (c *Call) parseLetters(known flags) (operands []string, ok bool) {
	var args []string
	for _, arg := range c.Args {
		isCluster := len(arg) > 2 && arg[0] == '-' && arg[1] != '-'
		isPattern := len(args) > 0 && args[len(args)-1] == "-e"
		if !isCluster || isPattern {
			args = append(args, arg)
			continue
		}
		for _, letter := range arg[1:] {
			args = append(args, "-"+string(letter))
		}
	}
	c.Args = args
	return c.parse(known)
}
