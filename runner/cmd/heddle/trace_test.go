package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/heddle-ir/heddle/playground"
)

func nanoseconds(microseconds float64) int64 { return int64(math.Round(microseconds * 1e3)) }

// checkNesting reads events as a viewer does, and returns how many slices of each category it would show.
func checkNesting(t *testing.T, events []chromeEvent) map[string]int {
	t.Helper()
	shown := map[string]int{}
	earlier := map[int][]chromeEvent{}
	begun := map[int]chromeEvent{}
	for _, event := range events {
		switch event.Phase {
		case "X":
			start := nanoseconds(event.Start)
			end := start + nanoseconds(event.Duration)
			for _, other := range earlier[event.Thread] {
				otherEnd := nanoseconds(other.Start) + nanoseconds(other.Duration)
				if event.Start < other.Start || start < otherEnd && otherEnd < end {
					t.Fatalf("%+v neither follows nor lies within %+v", event, other)
				}
			}
			earlier[event.Thread] = append(earlier[event.Thread], event)
			shown[event.Category]++
		case "b":
			begun[event.ID] = event
		case "e":
			if begin := begun[event.ID]; begin.Name != event.Name || begin.Start >= event.Start {
				t.Fatalf("%+v does not end %+v", event, begin)
			}
			shown[event.Category]++
		}
	}
	return shown
}

const handOverHand = `#include <omp.h>
#include <stdio.h>
omp_lock_t locks[2][5];
int main(void) {
  for (int i = 0; i < 10; i++) omp_init_lock(&locks[i / 5][i % 5]);
  #pragma omp parallel num_threads(2)
  {
    omp_lock_t *mine = locks[omp_get_thread_num()];
    omp_set_lock(&mine[0]);
    for (int i = 0; i < 3; i++) {
      omp_set_lock(&mine[i + 1]);
      omp_unset_lock(&mine[i]);
    }
    int holds = 1;
    #pragma omp for schedule(dynamic)
    for (int i = 0; i < 8; i++) {
      if (holds) omp_unset_lock(&mine[3]);
      holds = 0;
      printf("%d ", i);
    }
    if (holds) omp_unset_lock(&mine[3]);
  }
}`

func TestTheSlicesOfATraceNest(t *testing.T) {
	inFolder(t, map[string]string{"a.c": handOverHand})
	invocation{line: "run --trace trace.json a.c", stdout: "7 "}.check(t)
	text, err := os.ReadFile("trace.json")
	must(t, err)
	var trace struct{ TraceEvents []chromeEvent }
	must(t, json.Unmarshal(text, &trace))

	shown := checkNesting(t, trace.TraceEvents)
	if shown["lock"] != 8 || shown["chunk"] != 8 || shown["region"] != 2 {
		t.Errorf("the slices are %v, want 8 locks, 8 chunks and 2 regions", shown)
	}
	for _, event := range trace.TraceEvents {
		if event.Phase == "b" && (event.Category == "chunk" || event.Category == "region") {
			t.Errorf("%+v has left its thread's track", event)
		}
	}
}

func TestAnySlicesNestAndNoneIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []string{"chunk", "lock"}
	for range 500 {
		trace := &playground.Trace{Threads: []string{"thread 0", "thread 1"}}
		for range 20 {
			start := random.Int64N(30)
			trace.Events = append(trace.Events, playground.TraceEvent{
				Kind: kinds[random.IntN(2)], Thread: random.IntN(2), Start: start, End: start + 1 + random.Int64N(15),
			})
		}
		if shown := checkNesting(t, chromeEvents(trace)); shown["chunk"]+shown["lock"] != 20 {
			t.Fatalf("of %+v, the trace shows %v", trace.Events, shown)
		}
	}
}
