package choice

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func draw(plan Plan) (choices []int) {
	chooser := New(plan)
	for range 8 {
		chooser.Choose(Thread, 1)
		choices = append(choices, chooser.Choose(Thread, 10))
	}
	return choices
}

func TestADepartureChangesOnlyItsDecision(t *testing.T) {
	want := draw(Plan{Strategy: Usual, Seed: 7})
	want[2] = (want[2] + 1) % 10
	want[5] = 9
	got := draw(Plan{Strategy: Usual, Seed: 7, Departures: []Departure{{2, want[2]}, {5, 1000}}})
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// SplitMix64 from the seed 0 starts with 0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f.
func TestSeedsKeepTheirMeaning(t *testing.T) {
	if got, want := draw(Plan{Strategy: Usual})[:3], []int{8, 4, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLibertiesLeaveTheOtherChoicesAlone(t *testing.T) {
	plan := Plan{Strategy: Usual, Seed: 7, Liberties: StaleRead}
	chooser := New(plan)
	for i, want := range draw(plan) {
		chooser.Dare(Occasion{Liberty: StaleRead, Site: uint32(i)})
		if got := chooser.Choose(Thread, 10); got != want {
			t.Errorf("choice %d is %d, want %d", i, got, want)
		}
	}
}

func TestAnEagerLibertyLetsLoopsEndAndBecomesRare(t *testing.T) {
	chooser := New(Plan{Liberties: SpuriousFailure | Eagerly, Spared: []uint32{2}})
	if chooser.Dare(Occasion{Liberty: SpuriousFailure, Site: 2}) || chooser.Dare(Occasion{Liberty: StaleRead}) {
		t.Error("a liberty is taken that the plan does not have")
	}
	var streaks []int
	for range 1000 {
		streak := 0
		for chooser.Dare(Occasion{Liberty: SpuriousFailure, Site: 1}) {
			streak++
		}
		if streak > 0 {
			streaks = append(streaks, streak)
		}
	}
	if streaks[0] != longestStreak || slices.Max(streaks) != longestStreak || len(streaks) > 100 {
		t.Errorf("the streaks are %v", streaks)
	}
}

func TestTokenRoundTrip(t *testing.T) {
	want := Token{
		Engine: 1, Program: 0xabc, Threads: 3, MaxSteps: 99, MaxMemory: 1 << 20,
		Env: map[string]string{"OMP_SCHEDULE": "dynamic, 4", "B": "a.b=c'\xff"},
		Plan: Plan{
			Strategy: Shuffle, Seed: 1<<64 - 1, Departures: []Departure{{0, 1}, {17, 3}}, Turns: []Turn{{5, 9, 2}},
			Liberties: StaleRead | Eagerly, Spared: []uint32{12, 7},
		},
	}
	text := want.String()
	if got, err := ParseToken(text + ".zfuture\n"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s gives %+v, %v", text, got, err)
	}
	if strings.ContainsAny(text, " '\"$=&;*") {
		t.Errorf("%s needs quoting", text)
	}
}

func TestBadTokens(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "not a replay token",
		"h2.yusual":        "not a replay token",
		"h1.e1.pff":        "cut short",
		"h1.t-1.yusual":    `damaged at "t-1"`,
		"h1.x-1.yusual":    `damaged at "x-1"`,
		"h1..yusual":       "damaged",
		"h1.yusual.d3":     `damaged at "d3"`,
		"h1.v!!!!!.yusual": "damaged",
	} {
		if _, err := ParseToken(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
