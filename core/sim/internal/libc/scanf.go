package libc

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

func isWhitespace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func scanFrom(find streamArg, args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s, i := find(l, a)
		s.use(t, onFiles, func() { t.Return(scan(t, s, str(a, i), args(a, i+1))) })
	}
}

func scanString(args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s := &stream{library: l, medium: &unreadText{rest: []byte(str(a, 0))}}
		t.Return(scan(t, s, str(a, 1), args(a, 2)))
	}
}

// A scanner does the work of one call of scanf. Like glibc's it looks one byte ahead,
// so what a conversion has read stays read even if it then fails.
type scanner struct {
	formatReader
	in   *stream
	args guest.VarArgs
	// pointers has the arguments that have been fetched, and unnumbered counts those used without a position.
	pointers   []uint64
	unnumbered int
	// consumed counts bytes, and assigned the conversions that have stored something.
	consumed, assigned uint64

	// field is what the present conversion has read, and room how much more it may.
	field []byte
	room  int
}

// A directive is one conversion of scanf.
type directive struct {
	position            int
	discards, allocates bool
	width               int
	length              length
	verb                byte
}

// A scanOutcome is how a part of a format has fared.
type scanOutcome uint8

const (
	matched scanOutcome = iota
	mismatched
	inputEnded
)

// scan returns the number of assignments, or EOF if the input has ended before the first.
func scan(t guest.Thread, in *stream, format string, args guest.VarArgs) uint64 {
	if !in.reads() {
		in.library.SetErrno(t, guest.EBADF)
		return failure
	}
	s := scanner{formatReader: formatReader{t: t, rest: format}, in: in, args: args}
	outcome := matched
	for s.rest != "" && outcome == matched {
		c := s.next()
		switch {
		case isWhitespace(c):
			s.skipSpace()
		case c != '%':
			outcome = s.literal(c)
		default:
			outcome = s.convert(s.directive())
		}
	}
	if outcome == inputEnded && s.assigned == 0 {
		return failure
	}
	return s.assigned
}

// directive reads what follows a "%":
//
//	[position "$"] ["*"] [width] ["m"] [length] verb
func (s *scanner) directive() directive {
	d := directive{position: s.position()}
	d.discards = strings.Contains(s.any("*'I"), "*")
	d.width = s.number()
	d.allocates = s.skip("m")
	d.length, d.verb = s.ending("diuoxXbcCsS[pn%" + floatVerbs)
	return d
}

func (s *scanner) peek() int {
	c := s.in.get(s.t)
	s.in.unget(c)
	return c
}

// take reads the next byte if it is wanted. It returns endOfFile otherwise.
func (s *scanner) take(wanted func(byte) bool) int {
	c := s.in.get(s.t)
	if c == endOfFile || !wanted(byte(c)) {
		s.in.unget(c)
		return endOfFile
	}
	s.consumed++
	return c
}

// accept adds the next byte to the field, if it is wanted and there is room.
func (s *scanner) accept(wanted func(byte) bool) bool {
	if s.room == 0 {
		return false
	}
	c := s.take(wanted)
	if c == endOfFile {
		return false
	}
	s.field = append(s.field, byte(c))
	s.room--
	checkFieldLength(s.t, s.field)
	return true
}

// acceptAll returns how many bytes it has accepted.
func (s *scanner) acceptAll(wanted func(byte) bool) (count int) {
	for s.accept(wanted) {
		count++
	}
	return count
}

func (s *scanner) skipSpace() {
	for s.take(isWhitespace) != endOfFile {
	}
}

func (s *scanner) literal(want byte) scanOutcome {
	switch {
	case s.peek() == endOfFile:
		return inputEnded
	case s.take(func(c byte) bool { return c == want }) == endOfFile:
		return mismatched
	}
	return matched
}

// target returns the pointer that a conversion stores through.
func (s *scanner) target(d directive) uint64 {
	position := d.position
	if position == 0 {
		s.unnumbered++
		position = s.unnumbered
	}
	for len(s.pointers) < position {
		s.pointers = append(s.pointers, s.args.Word())
	}
	return s.pointers[position-1]
}

// convert does one directive. By the C standard, all but %c, %[ and %n skip white space first.
func (s *scanner) convert(d directive) scanOutcome {
	if d.verb == 'n' {
		if !d.discards {
			s.t.Store(s.target(d), d.length.integerBits()/8, s.consumed)
		}
		return matched
	}
	if d.verb != 'c' && d.verb != '[' {
		s.skipSpace()
	}
	if d.verb == '%' {
		return s.literal('%')
	}
	if s.peek() == endOfFile {
		return inputEnded
	}
	value := s.value(d)
	if value == nil {
		return mismatched
	}
	if !d.discards {
		s.assign(d, value)
	}
	return matched
}

// value reads a field, and returns the bytes to store for it, or nil if it does not match.
func (s *scanner) value(d directive) []byte {
	s.field = s.field[:0]
	switch {
	case d.width > 0:
		s.room = d.width
	case d.verb == 'c':
		s.room = 1
	default:
		s.room = math.MaxInt
	}
	switch {
	case d.verb == 'c':
		return s.characters(d, func(byte) bool { return true })
	case d.verb == 's':
		return s.characters(d, func(c byte) bool { return !isWhitespace(c) })
	case d.verb == '[':
		set := s.set()
		return s.characters(d, func(c byte) bool { return inSet(set, c) })
	case isFloatVerb(d.verb):
		return s.float(d)
	}
	return s.integer(d)
}

// assign stores a value through the directive's argument. With "m" that gets the address of a new block.
func (s *scanner) assign(d directive, value []byte) {
	address := s.target(d)
	if d.allocates && hasByte("cs[", d.verb) {
		block := s.t.Allocate(memory.Heap, uint64(len(value)), false)
		s.t.Store(address, 8, block)
		address = block
	}
	s.t.Write(address, value)
	s.assigned++
}

// characters is %c, %s and %[. All but the first add a zero.
func (s *scanner) characters(d directive, wanted func(byte) bool) []byte {
	if s.acceptAll(wanted) == 0 {
		return nil
	}
	if d.verb != 'c' {
		s.field = append(s.field, 0)
	}
	if d.length != "l" {
		return s.field
	}
	var wide []byte
	for _, c := range s.field {
		if c > lastASCII {
			s.in.library.SetErrno(s.t, guest.EILSEQ)
			return nil
		}
		wide = binary.LittleEndian.AppendUint32(wide, uint32(c))
	}
	return wide
}

// set reads the format up to the bracket that closes a set. One at its start is a member.
func (s *scanner) set() string {
	start := s.rest
	s.skip("^")
	s.skip("]")
	_, rest, closed := strings.Cut(s.rest, "]")
	if !closed {
		s.t.Fail(finding.UndefinedBehavior, "the format has a '%[' without its ']'")
	}
	s.rest = rest
	return start[:len(start)-len(rest)-1]
}

// inSet reports whether a set such as "^a-z_" has a byte. A dash makes a range only between bytes that are in order.
func inSet(set string, c byte) bool {
	set, negated := strings.CutPrefix(set, "^")
	for i := range len(set) {
		isRange := set[i] == '-' && i > 0 && i+1 < len(set) && set[i-1] <= set[i+1]
		isMember := set[i] == c
		if isRange {
			isMember = set[i-1] <= c && c <= set[i+1]
		}
		if isMember {
			return !negated
		}
	}
	return negated
}
