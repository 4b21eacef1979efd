package libc

// getopt goes through argv, and returns one option at each call. GNU's also finds the options that come after an
// operand. As it goes it moves the operands behind them, so that in the end optind is the index of the first:
//
//	a.out in -v out -n 3    becomes    a.out -v -n 3 in out
//
// The messages are glibc's, word for word, since programs' output is compared with theirs.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var options = table{
	"getopt": getopt(shortOnly), "__posix_getopt": getopt(strictlyShort),
	"getopt_long": getopt(withLong), "getopt_long_only": getopt(preferringLong),
}

// A dialect is one of getopt's kin.
type dialect uint8

const (
	shortOnly dialect = iota
	// strictlyShort is what glibc gives a program that asks for POSIX alone.
	strictlyShort
	withLong
	// preferringLong also takes a long option after a single dash.
	preferringLong
)

// An ordering says what becomes of an operand that comes before an option.
type ordering uint8

const (
	// permuting moves it to the end of argv.
	permuting ordering = iota
	// stopping takes it for the end of the options.
	stopping
	// yielding returns it as the value of the option 1.
	yielding
)

// An optionScan is what getopt keeps from one call to the next.
type optionScan struct {
	begun    bool
	ordering ordering
	// next is the address of the letters that are left in the present argument, or 0.
	next uint64
	// The operands that have been passed over are the arguments from firstOperand up to endOperand.
	firstOperand, endOperand int
	// offender is the latest option that was wrong.
	offender uint64
}

// An optionCall is one call of getopt.
type optionCall struct {
	*optionScan
	t       guest.Thread
	args    guest.Args
	dialect dialect
	// letters is the program's list of options, and isQuiet says that it starts with a colon.
	letters string
	isQuiet bool
	// index and value become optind and optarg.
	index int
	value uint64
	// complaint is what is wrong, or "".
	complaint string
}

func getopt(d dialect) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		variable := func(name string) uint64 { return l.static(t, name, 8, string(variables[name])) }
		c := &optionCall{optionScan: &l.optionScan, t: t, args: a, dialect: d}
		c.index = int(int32(t.Load(variable("optind"), 4)))
		_, isPOSIX := l.Env["POSIXLY_CORRECT"]
		c.prepare(isPOSIX || d == strictlyShort)
		result := uint64(c.scan())
		t.Store(variable("optind"), 4, uint64(c.index))
		t.Store(variable("optarg"), 8, c.value)
		t.Store(variable("optopt"), 4, c.offender)
		t.Return(result)
		if c.complaint != "" && !c.isQuiet && t.Load(variable("opterr"), 4) != 0 {
			l.report(t, c.word(0)+": "+c.complaint, guest.Done)
		}
	}
}

// prepare reads the list of options, and starts a scan at the first call or if optind is 0.
func (c *optionCall) prepare(isPOSIX bool) {
	c.letters = str(c.args, 2)
	order := permuting
	if rest, found := strings.CutPrefix(c.letters, "-"); found {
		c.letters = rest
		order = yielding
	} else if isPOSIX || strings.HasPrefix(c.letters, "+") {
		c.letters = strings.TrimPrefix(c.letters, "+")
		order = stopping
	}
	c.isQuiet = strings.HasPrefix(c.letters, ":")
	if !c.begun || c.index == 0 {
		c.index = max(c.index, 1)
		*c.optionScan = optionScan{
			begun: true, ordering: order, firstOperand: c.index, endOperand: c.index, offender: c.offender,
		}
	}
}

// The call is getopt_long(argc, argv, letters, long_options, &long_index), or its first three arguments.
func (c *optionCall) count() int            { return c.args.Int(0) }
func (c *optionCall) slot(i int) uint64     { return c.args.Word(1) + 8*uint64(i) }
func (c *optionCall) argument(i int) uint64 { return c.t.Load(c.slot(i), 8) }
func (c *optionCall) word(i int) string     { return c.t.Text(c.argument(i), unlimited) }
func (c *optionCall) isOperand(i int) bool  { return len(c.word(i)) < 2 || c.word(i)[0] != '-' }
func (c *optionCall) hasLetter(l byte) bool { return hasByte(c.letters, l) }
func (c *optionCall) hasLong() bool         { return c.dialect >= withLong && c.args.Word(3) != 0 }
func (c *optionCall) hasLettersLeft() bool  { return c.next != 0 && c.t.Load(c.next, 1) != 0 }

// take returns the next argument, and moves past it.
func (c *optionCall) take() uint64 {
	c.index++
	return c.argument(c.index - 1)
}

// scan returns the next option, or -1.
func (c *optionCall) scan() int {
	if c.hasLettersLeft() {
		return c.short()
	}
	if !c.advance() {
		return -1
	}
	if c.isOperand(c.index) {
		if c.ordering == stopping {
			return -1
		}
		c.value = c.take()
		return 1
	}
	word := c.word(c.index)
	c.next = c.argument(c.index) + 1
	switch {
	case !c.hasLong():
	case word[1] == '-':
		return c.long(c.next+1, "--")
	case c.dialect != preferringLong:
	case !c.hasLetter(word[1]) || len(word) > 2 && len(c.matches(word[1:])) > 0:
		return c.long(c.next, "-")
	}
	return c.short()
}

// advance goes to the next argument that is to be looked at, and reports whether there is one.
// If not, the index is that of the first operand.
func (c *optionCall) advance() bool {
	// The program may have set optind back.
	c.firstOperand = min(c.firstOperand, c.index)
	c.endOperand = min(c.endOperand, c.index)
	if c.ordering == permuting {
		c.postponeOperands()
		for c.index < c.count() && c.isOperand(c.index) {
			c.index++
		}
		c.endOperand = c.index
	}
	if c.index < c.count() && c.word(c.index) == "--" {
		c.index++
		c.postponeOperands()
		c.index = c.count()
		c.endOperand = c.count()
	}
	if c.index < c.count() {
		return true
	}
	if c.firstOperand != c.endOperand {
		c.index = c.firstOperand
	}
	return false
}

// postponeOperands moves the operands that have been passed over behind the options that have been read since.
func (c *optionCall) postponeOperands() {
	operands := c.endOperand - c.firstOperand
	if operands > 0 && c.endOperand < c.index {
		var arguments []uint64
		for i := c.firstOperand; i < c.index; i++ {
			arguments = append(arguments, c.argument(i))
		}
		rotated := slices.Concat(arguments[operands:], arguments[:operands])
		c.t.Write(c.slot(c.firstOperand), littleEndian(rotated...))
	}
	c.firstOperand = c.index - operands
	c.endOperand = c.index
}

// short reads the next letter of the present argument. In the list of options, a colon after a letter says that it
// takes a value, and two that it may: the rest of the argument, or for one colon else the next argument.
func (c *optionCall) short() int {
	letter := byte(c.t.Load(c.next, 1))
	// A char is signed.
	option := int(int8(letter))
	c.next++
	isLast := !c.hasLettersLeft()
	if isLast {
		c.index++
	}
	name := string([]byte{letter})
	_, marks, isKnown := strings.Cut(c.letters, name)
	if !isKnown || letter == ':' || letter == ';' {
		return c.fail(option, "invalid option -- '%s'", name)
	}
	// With "W;" in the list, "-W name" stands for "--name".
	isEscape := letter == 'W' && strings.HasPrefix(marks, ";") && c.hasLong()
	if !isEscape && !strings.HasPrefix(marks, ":") {
		return option
	}
	rest := c.next
	c.next = 0
	switch {
	case !isLast:
		c.value = rest
		c.index++
	case strings.HasPrefix(marks, "::"):
	case c.index < c.count():
		c.value = c.take()
	default:
		return c.lacksValue(option, "option requires an argument -- '%s'", name)
	}
	if isEscape {
		c.index--
		return c.long(c.value, "-W ")
	}
	return option
}

// A longOption is a struct option.
type longOption struct {
	name  string
	index int
	longMeaning
}

// A longMeaning is the rest of a struct option: has_arg, flag and val. Options that agree in it are synonyms.
type longMeaning struct {
	takes  uint64
	flag   uint64
	result int
}

// What a long option takes.
const (
	noValue = iota
	requiredValue
)

// matches returns the long options that some text, such as "si=3", could mean: the one of that name, or else all
// whose names start so.
func (c *optionCall) matches(text string) (found []longOption) {
	const optionSize = 32
	name, _, _ := strings.Cut(text, "=")
	for index := 0; ; index++ {
		entry := c.args.Word(3) + optionSize*uint64(index)
		if c.t.Load(entry, 8) == 0 {
			return found
		}
		option := longOption{name: c.t.Text(c.t.Load(entry, 8), unlimited), index: index}
		option.longMeaning = longMeaning{
			takes:  c.t.Load(entry+8, 4),
			flag:   c.t.Load(entry+16, 8),
			result: int(int32(c.t.Load(entry+24, 4))),
		}
		if option.name == name {
			return []longOption{option}
		}
		isSynonym := len(found) > 0 && found[0].longMeaning == option.longMeaning && c.dialect != preferringLong
		if strings.HasPrefix(option.name, name) && !isSynonym {
			found = append(found, option)
		}
	}
}

// long reads the long option whose name is at an address in the present argument.
func (c *optionCall) long(address uint64, prefix string) int {
	c.index++
	c.next = 0
	c.value = 0
	text := c.t.Text(address, unlimited)
	found := c.matches(text)
	if len(found) == 0 {
		return c.fail(0, "unrecognized option '%s%s'", prefix, text)
	}
	if len(found) > 1 {
		var names strings.Builder
		for _, option := range found {
			names.WriteString(" '" + prefix + option.name + "'")
		}
		return c.fail(0, "option '%s%s' is ambiguous; possibilities:%s", prefix, text, &names)
	}
	option := found[0]
	switch equals := strings.IndexByte(text, '='); {
	case equals >= 0 && option.takes == noValue:
		return c.fail(option.result, "option '%s%s' doesn't allow an argument", prefix, option.name)
	case equals >= 0:
		c.value = address + uint64(equals) + 1
	case option.takes != requiredValue:
	case c.index < c.count():
		c.value = c.take()
	default:
		return c.lacksValue(option.result, "option '%s%s' requires an argument", prefix, option.name)
	}
	storeIfWanted(c.t, c.args.Word(4), 4, uint64(option.index))
	if option.flag != 0 {
		c.t.Store(option.flag, 4, uint64(option.result))
		return 0
	}
	return option.result
}

// fail records what is wrong with an option, and returns what getopt then does.
func (c *optionCall) fail(option int, format string, args ...any) int {
	c.offender = uint64(option)
	c.complaint = fmt.Sprintf(format, args...)
	return '?'
}

func (c *optionCall) lacksValue(option int, format string, args ...any) int {
	result := c.fail(option, format, args...)
	if c.isQuiet {
		return ':'
	}
	return result
}
