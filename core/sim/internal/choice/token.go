package choice

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// format starts every token, and names the version of its syntax.
const format = "h1"

// A Token is all that it takes, beside the program and its input, to repeat an
// execution.
//
// Its text is fields joined by dots: the format, then a letter and a value for
// each field that is not zero, as in "h1.e2.p9f3c01ab.t4.s7.yusual.d12-1". A
// reader skips the letters that it does not know. Beside those of the numbers, they are
//
//	vBASE64        NAME=VALUE, a variable of the environment
//	xSITE          a site that is spared
//	ySTRATEGY      the strategy, which every token has
//	dINDEX-TAKEN   a departure
//	uFROM-UNTIL-T  a turn of thread T
type Token struct {
	// Engine is the version of the simulator, and Program a hash of what it ran.
	Engine, Program uint64
	// The settings, each 0 if it was not given.
	Threads, Cores, MaxSteps, MaxMemory uint64
	Env                                 map[string]string
	Plan
}

// A number is a field of a token that is one integer, with its letter and its base in the text.
type number struct {
	letter byte
	base   int
	value  *uint64
}

// numbers lists those fields of t, in the order of the text.
func (t *Token) numbers() []number {
	return []number{
		{'e', 10, &t.Engine},
		{'p', 16, &t.Program},
		{'t', 10, &t.Threads},
		{'c', 10, &t.Cores},
		{'n', 10, &t.MaxSteps},
		{'m', 10, &t.MaxMemory},
		{'s', 10, &t.Seed},
		{'l', 16, (*uint64)(&t.Liberties)},
	}
}

// String returns the text of t, which needs no quoting in a shell.
func (t Token) String() string {
	fields := []string{format}
	for _, n := range t.numbers() {
		if *n.value != 0 {
			fields = append(fields, string(n.letter)+strconv.FormatUint(*n.value, n.base))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.Env)) {
		binding := name + "=" + t.Env[name]
		fields = append(fields, "v"+base64.RawURLEncoding.EncodeToString([]byte(binding)))
	}
	for _, site := range t.Spared {
		fields = append(fields, fmt.Sprintf("x%d", site))
	}
	fields = append(fields, "y"+string(t.Strategy))
	for _, d := range t.Departures {
		fields = append(fields, fmt.Sprintf("d%d-%d", d.Decision, d.Alternative))
	}
	for _, turn := range t.Turns {
		fields = append(fields, fmt.Sprintf("u%d-%d-%d", turn.From, turn.Until, turn.Thread))
	}
	return strings.Join(fields, ".")
}

// ParseToken is the inverse of Token.String.
func ParseToken(text string) (Token, error) {
	fields := strings.Split(strings.TrimSpace(text), ".")
	if fields[0] != format {
		return Token{}, fmt.Errorf("%.40q is not a replay token: those start with %q", text, format+".")
	}
	var t Token
	for _, field := range fields[1:] {
		if err := t.set(field); err != nil {
			return Token{}, fmt.Errorf("the replay token is damaged at %.40q", field)
		}
	}
	if t.Strategy == "" {
		return Token{}, errors.New("the replay token is cut short")
	}
	return t, nil
}

// set reads one field of the text. After an error, t is of no use.
func (t *Token) set(field string) (err error) {
	if field == "" {
		return strconv.ErrSyntax
	}
	letter, value := field[0], field[1:]
	switch letter {
	case 'y':
		t.Strategy = Strategy(value)
		return nil
	case 'v':
		return t.setVariable(value)
	case 'x':
		site, err := strconv.ParseUint(value, 10, 32)
		t.Spared = append(t.Spared, uint32(site))
		return err
	case 'd':
		n, err := split(value, 2)
		t.Departures = append(t.Departures, Departure{Decision: uint64(n[0]), Alternative: int(n[1])})
		return err
	case 'u':
		n, err := split(value, 3)
		t.Turns = append(t.Turns, Turn{From: n[0], Until: n[1], Thread: int(n[2])})
		return err
	}
	for _, n := range t.numbers() {
		if n.letter == letter {
			*n.value, err = strconv.ParseUint(value, n.base, 64)
		}
	}
	return err
}

func (t *Token) setVariable(encoded string) error {
	binding, err := base64.RawURLEncoding.DecodeString(encoded)
	if t.Env == nil {
		t.Env = map[string]string{}
	}
	name, value, _ := strings.Cut(string(binding), "=")
	t.Env[name] = value
	return err
}

// split reads count numbers with dashes between them. It returns that many even with an error.
func split(text string, count int) ([]int64, error) {
	numbers := make([]int64, count)
	parts := strings.Split(text, "-")
	if len(parts) != count {
		return numbers, strconv.ErrSyntax
	}
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 63)
		if err != nil {
			return numbers, err
		}
		numbers[i] = int64(n)
	}
	return numbers, nil
}
