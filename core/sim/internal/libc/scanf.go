package libc

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/softfloat"
)

const whitespace = " \t\n\v\f\r"

func scanFrom(find streamArg, args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s, i := find(l, a)
		t.Return((&scanner{t: t, in: s, args: args(a, i+1), start: s.tell()}).scan(str(a, i)))
	}
}

func firstString(_ *Library, a guest.Args) (*stream, int) {
	return &stream{contents: new([]byte(str(a, 0))), reads: true}, 1
}

// A scanner does the work of one call of scanf.
type scanner struct {
	t        guest.Thread
	in       *stream
	args     guest.VarArgs
	start    int
	assigned uint64
}

func (s *scanner) scan(format string) uint64 {
	for matched := true; format != "" && matched; {
		c := format[0]
		switch format = format[1:]; {
		case strings.IndexByte(whitespace, c) >= 0:
			s.skipSpace()
			continue
		case c != '%':
			matched = s.literal(c)
		default:
			format, matched = s.directive(format)
		}
		if !matched && s.assigned == 0 && len(s.in.unread()) == 0 {
			return failure
		}
	}
	return s.assigned
}

func (s *scanner) skipSpace() {
	rest := s.in.unread()
	s.consume(len(rest) - len(bytes.TrimLeft(rest, whitespace)))
}

// consume reads some bytes, having looked at the one after them.
func (s *scanner) consume(count int) []byte {
	s.t.Charge(int64(count))
	text := s.in.take(count)
	s.in.atEnd = s.in.atEnd || len(s.in.unread()) == 0
	return text
}

func (s *scanner) literal(c byte) bool {
	if rest := s.in.unread(); len(rest) > 0 && rest[0] != c {
		return false
	}
	return len(s.in.take(1)) == 1
}

var (
	scanBases    = map[byte]int{'d': 10, 'u': 10, 'i': 0, 'o': 8, 'x': 16, 'X': 16, 'p': 16}
	floatLengths = map[string]softfloat.Format{"": softfloat.Single, "l": softfloat.Double, "L": softfloat.Extended}
)

// directive handles what follows a percent sign, and returns the rest of the format.
func (s *scanner) directive(format string) (rest string, matched bool) {
	format, discards := strings.CutPrefix(format, "*")
	digits, format := span(format, "0123456789")
	length, format := span(format, "hlLqjzt")
	width, _ := strconv.Atoi(digits)
	verb := (format + "\x00")[0]
	if rest = format[min(1, len(format)):]; !strings.ContainsRune("[cn", rune(verb)) {
		s.skipSpace()
	}
	field := s.in.unread()
	if verb == 'c' || width > 0 {
		field = field[:min(len(field), cmp.Or(width, 1))]
	}
	var value []byte
	var used int
	switch base, isInteger := scanBases[verb]; {
	case verb == '%':
		return rest, s.literal('%')
	case verb == 'n':
		if !discards {
			s.t.Store(s.args.Word(), integerBits(length)/8, uint64(s.in.tell()-s.start))
		}
		return rest, true
	case verb == 'c':
		value, used = field, len(field)
	case verb == 's' || verb == '[':
		set := "^" + whitespace
		if verb == '[' {
			set, rest = cutSet(rest)
		}
		for used < len(field) && inSet(set, field[used]) {
			used++
		}
		value = slices.Concat(field[:used], []byte{0})
	case isInteger:
		var n uint64
		if n, used, _ = parseInteger(field, base, verb == 'd' || verb == 'i'); verb == 'p' {
			length = "l"
		}
		value = littleEndian(n)[:integerBits(length)/8]
	case strings.ContainsRune("aefgAEFG", rune(verb)):
		var words []uint64
		f := cmp.Or(floatLengths[length], softfloat.Extended)
		words, used, _ = parseFloat(field, f)
		value = littleEndian(words...)[:f.Bytes()]
	default:
		s.t.Fail(finding.UndefinedBehavior, fmt.Sprintf("the format has no conversion %q", "%"+length+string(rune(verb))))
	}
	if s.consume(used); used > 0 && !discards {
		s.t.Write(s.args.Word(), value)
		s.assigned++
	}
	return rest, used > 0
}

// cutSet splits a format at the bracket that closes a set. One at its start is a member.
func cutSet(format string) (set, rest string) {
	first := min(len(format), len(format)-len(strings.TrimPrefix(format, "^"))+1)
	set, rest, _ = strings.Cut(format[first:], "]")
	return format[:first] + set, rest
}

func inSet(set string, c byte) bool {
	set, negated := strings.CutPrefix(set, "^")
	for i := 0; i < len(set); i++ {
		low, high := set[i], set[i]
		if i+2 < len(set) && set[i+1] == '-' {
			high, i = set[i+2], i+2
		}
		if low <= c && c <= high {
			return !negated
		}
	}
	return negated
}
