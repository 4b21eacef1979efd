package literal

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// unitTypes gives the type of the code units for each prefix.
var unitTypes = map[string]*types.Type{
	"": types.Char, "u8": types.Char, "u": types.UShort, "U": types.UInt, "L": types.Int.Named("wchar_t"),
}

// split returns the prefix of a literal and what lies between its quotes.
func split(tok token.Token) (prefix, body string) {
	open := strings.IndexAny(tok.Text, `"'`)
	return tok.Text[:open], tok.Text[open+1 : len(tok.Text)-1]
}

// Character returns the value and type of a character constant.
func Character(tok token.Token, log *report.Log) (constant.Value, *types.Type) {
	prefix, _ := split(tok)
	t := unitTypes[prefix]
	units := decode(tok, t, log)
	switch {
	case len(units) == 0:
		log.Errorf(tok.Range, "empty character constant")
	case len(units) == 1 && prefix == "": // It is an int with the value of a char, which is signed.
		return constant.Int(types.Int, int64(int8(units[0]))), types.Int
	case len(units) == 1:
		return constant.Int(t, int64(units[0])), t
	case prefix != "" || utf8.RuneCountInString(tok.Text) < len(tok.Text):
		log.Errorf(tok.Range, "character is too large for its type")
	default:
		log.Warnf(tok.Range, "multi-character character constant; a string needs double quotes")
		var n int64
		for _, unit := range units {
			n = n<<8 | int64(unit)
		}
		return constant.Int(types.Int, n), types.Int
	}
	return constant.Value{}, types.Invalid
}

// String joins adjacent string literals. It returns the bytes of the array, terminator included, and its type.
func String(pieces []token.Token, log *report.Log) (string, *types.Type) {
	elem := types.Char
	for _, piece := range pieces {
		prefix, _ := split(piece)
		unit := unitTypes[prefix]
		if unit == types.Char {
			continue // A narrow piece takes the width of the others.
		}
		if elem != types.Char && elem != unit {
			log.Errorf(piece.Range, "cannot join string literals with different prefixes")
		}
		elem = unit
	}
	var data []byte
	for _, piece := range pieces {
		for _, unit := range decode(piece, elem, log) {
			for i := range elem.Size() {
				data = append(data, byte(unit>>(8*i)))
			}
		}
	}
	data = append(data, make([]byte, elem.Size())...)
	return string(data), types.ArrayOf(elem, int64(len(data))/elem.Size())
}

// Text returns the bytes of a narrow string literal, without a terminator.
func Text(tok token.Token, log *report.Log) string {
	data, t := String([]token.Token{tok}, log)
	return data[:len(data)-int(t.Elem.Size())]
}

// A decoder turns the body of a literal into code units.
type decoder struct {
	tok token.Token
	log *report.Log
	// bits is the width of a unit, and rest what is still to be read.
	bits  int
	rest  string
	units []uint32
}

// decode returns the code units of a literal: UTF-8, UTF-16 or UTF-32, by the width of their type.
func decode(tok token.Token, unit *types.Type, log *report.Log) []uint32 {
	_, body := split(tok)
	d := decoder{tok: tok, log: log, bits: unit.Bits(), rest: body, units: make([]uint32, 0, len(body))}
	for d.rest != "" {
		switch {
		case d.rest[0] == '\\':
			d.escape()
		case d.bits == 8:
			d.units = append(d.units, uint32(d.rest[0]))
			d.rest = d.rest[1:]
		default:
			r, size := utf8.DecodeRuneInString(d.rest)
			d.rest = d.rest[size:]
			d.encode(r)
		}
	}
	return d.units
}

// encode appends the units of a character.
func (d *decoder) encode(r rune) {
	switch {
	case d.bits == 8:
		for _, b := range utf8.AppendRune(nil, r) {
			d.units = append(d.units, uint32(b))
		}
	case d.bits == 16 && r > 0xffff:
		high, low := utf16.EncodeRune(r)
		d.units = append(d.units, uint32(high), uint32(low))
	default:
		d.units = append(d.units, uint32(r))
	}
}

// Each of escapeLetters stands, after a backslash, for the byte at its index in escapeValues.
const (
	escapeLetters = `abefnrtvE\'"?`
	escapeValues  = "\a\b\x1b\f\n\r\t\v\x1b\\'\"?"
)

// escape reads a backslash and what it introduces.
func (d *decoder) escape() {
	d.rest = d.rest[1:]
	letter := d.rest[0]
	if digitValue(letter) < 8 {
		d.numeric(8, 3)
		return
	}
	d.rest = d.rest[1:]
	switch i := strings.IndexByte(escapeLetters, letter); {
	case i >= 0:
		d.units = append(d.units, uint32(escapeValues[i]))
	case letter == 'x':
		d.numeric(16, len(d.rest))
	case letter == 'u':
		d.universal(4)
	case letter == 'U':
		d.universal(8)
	default:
		d.log.Warnf(d.tok.Range, `unknown escape sequence '\%c'`, letter)
		d.units = append(d.units, uint32(letter))
	}
}

// digits reads a number of at most some digits. A huge one stays huge.
func (d *decoder) digits(base, most int) (n uint64, count int) {
	const huge = 1 << 40
	for count < min(most, len(d.rest)) {
		digit := digitValue(d.rest[count])
		if digit >= base {
			break
		}
		n = min(n*uint64(base)+uint64(digit), huge)
		count++
	}
	d.rest = d.rest[count:]
	return n, count
}

// numeric reads the digits of \101 or \x41, which give one unit as it is.
func (d *decoder) numeric(base, most int) {
	n, count := d.digits(base, most)
	if count == 0 {
		d.log.Errorf(d.tok.Range, `\x used with no following hex digits`)
	} else if n>>d.bits != 0 {
		d.log.Errorf(d.tok.Range, "escape sequence is out of range")
	}
	d.units = append(d.units, uint32(n))
}

// universal reads the digits of \u00e9 or \U0001F600, which give a character that may take several units.
func (d *decoder) universal(length int) {
	n, count := d.digits(16, length)
	if count < length || n > utf8.MaxRune || !utf8.ValidRune(rune(n)) {
		d.log.Errorf(d.tok.Range, "invalid universal character name")
	}
	d.encode(rune(n))
}
