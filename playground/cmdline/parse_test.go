package cmdline

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// outcome returns the error of a command line, or else the fields that it sets.
func outcome(words []string) string {
	l := New(words[0])
	if err := l.Parse(words[1:]); err != nil {
		return err.Error()
	}
	var set []string
	for field, value := range reflect.ValueOf(*l).Fields() {
		isEmpty := value.IsZero() || value.Kind() == reflect.Map && value.Len() == 0
		if field.IsExported() && field.Name != "Command" && field.Name != "Flags" && !isEmpty {
			set = append(set, fmt.Sprintf("%s=%v", field.Name, value))
		}
	}
	return strings.Join(set, " ")
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"run a.c -threads 2 --seed=0x10 b.c": "Paths=[a.c b.c] Threads=2 Seed=16",
		"run - -- -json --":                  "Paths=[-] Args=[-json --]",
		"run --replay -O2 a.c":               "Paths=[a.c] Replay=-O2",
		"run -DA -U A --define B -I i a.c":   "Paths=[a.c] Defines=[B] GCCFlags=[-DA -U A -I i]",
		"run -pthread -pdce -xc a":           "Paths=[a] Language=c GCCFlags=[-pthread] Passes=dce",
		"run -json=false -file f -fopenmp a": "Paths=[a] GCCFlags=[-fopenmp] DataPaths=[f]",
		"run --scale 1,2 --scale=4 a":        "Paths=[a] Scale=[1 2 4]",
		"check --env A=b=c --env D= a":       "Paths=[a] Env=map[A:b=c D:]",
		"opt":                                "Paths=[-]",
		"opt -So out -p=dce -- -a.ll":        "Paths=[-a.ll] Passes=dce Output=out",
		"link -override b -only-needed a":    "Paths=[a] OnlyNeeded=true Overrides=[b]",
		"compile -h":                         "Help=true",
		"opt a b":                            "expected one input file, and got 2",
		"link":                               "no input files; '-' reads standard input",
		"opt -Sure a":                        "unknown flag '-Sure'",
		"run --= a":                          "unknown flag '--='",
		"run a --seed":                       "the flag '--seed' needs a value",
		"run --seed -1 a":                    `--seed takes a whole number from 0 up, not "-1"`,
		"run --max-steps 1e6 a":              `--max-steps takes a whole number, not "1e6"`,
		"run --cores -2 a":                   "--cores must be at least 1",
		"explore --model tso a":              `--model takes rc11 or sc, not "tso"`,
		"run --threads 2 --scale 1,2 a":      "--scale and --threads cannot be given together",
	} {
		coretest.Equal(t, line, outcome(strings.Fields(line)), want)
	}
}
