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
// each field that is not zero, as in "h1.e1.p9f3c01ab.t4.yusual.s7.d12-1". A
// reader skips the letters that it does not know.
type Token struct {
	// Engine is the version of the simulator, and Program a hash of what it ran.
	Engine, Program uint64
	// The settings, each 0 if it was not given.
	Threads, Cores, MaxSteps, MaxMemory uint64
	Env                                 map[string]string
	Plan
}

type number struct {
	letter byte
	base   int
	value  *uint64
}

func (t *Token) numbers() []number {
	return []number{
		{'e', 10, &t.Engine}, {'p', 16, &t.Program}, {'t', 10, &t.Threads}, {'c', 10, &t.Cores},
		{'n', 10, &t.MaxSteps}, {'m', 10, &t.MaxMemory}, {'s', 10, &t.Seed},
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
		fields = append(fields, "v"+base64.RawURLEncoding.EncodeToString([]byte(name+"="+t.Env[name])))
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
		if field == "" || t.set(field[0], field[1:]) != nil {
			return Token{}, fmt.Errorf("the replay token is damaged at %.40q", field)
		}
	}
	if t.Strategy == "" {
		return Token{}, errors.New("the replay token is cut short")
	}
	return t, nil
}

func (t *Token) set(letter byte, value string) (err error) {
	switch letter {
	case 'y':
		t.Strategy = Strategy(value)
	case 'v':
		return t.setVariable(value)
	case 'x':
		site, err := strconv.ParseUint(value, 10, 32)
		t.Spared = append(t.Spared, uint32(site))
		return err
	case 'd':
		n, err := split(value, 2)
		t.Departures = append(t.Departures, Departure{uint64(n[0]), int(n[1])})
		return err
	case 'u':
		n, err := split(value, 3)
		t.Turns = append(t.Turns, Turn{n[0], n[1], int(n[2])})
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

// split reads count numbers with dashes between them.
func split(text string, count int) (numbers []int64, err error) {
	numbers = make([]int64, count)
	parts := strings.SplitN(text, "-", count)
	if len(parts) < count {
		return numbers, strconv.ErrSyntax
	}
	for i, part := range parts {
		n, bad := strconv.ParseUint(part, 10, 63)
		numbers[i], err = int64(n), errors.Join(err, bad)
	}
	return numbers, err
}
