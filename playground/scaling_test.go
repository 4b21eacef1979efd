package playground

import (
	"slices"
	"strings"
	"testing"
)

func TestScalingShowsOnlyRunsThatCanBeCompared(t *testing.T) {
	const prelude = `#include <omp.h>
		#include <pthread.h>
		#include <stdio.h>
		#include <stdlib.h>
		#include <unistd.h>
		void *work(void *unused) { for (int i = 0; i < 100; i++); return unused; }
		void start(int count) {
			pthread_t threads[8];
			for (int i = 0; i < count; i++) pthread_create(&threads[i], 0, work, 0);
			for (int i = 0; i < count; i++) pthread_join(threads[i], 0);
		}
		#define TEAM _Pragma("omp parallel") work(0);
		int main(void) { int size = omp_get_max_threads(), shared = 0;
	`
	for _, test := range []struct {
		body   string
		rows   []int
		status int
		said   string
	}{
		{"TEAM", []int{1, 2, 4, 8}, 0, ""},
		{"omp_set_num_threads(omp_get_num_procs()); TEAM", []int{1, 2, 4, 8}, 0, ""},
		{"start(sysconf(_SC_NPROCESSORS_ONLN)); start(size);", []int{1, 2, 4, 8}, 0, ""},
		{"start(size - 1); start(size - 1);", []int{1, 2, 4, 8}, 0, ""},
		{"TEAM return 3;", []int{1, 2, 4, 8}, 3, ""},
		{"#pragma omp parallel num_threads(4)\nwork(0);", []int{4}, 0, "asked for 1, 2 and 8, it had 4 in all"},
		{"omp_set_num_threads(3); TEAM", nil, 0, "sets its own number of threads"},
		{"omp_set_num_threads(size > 4 ? 4 : size); TEAM", []int{1, 2, 4}, 0, "asked for 8, it had 4"},
		{"start(4);", nil, 0, "it had 5 in all"},
		{
			`if (size == 8) { fputs("too many\n", stderr); exit(5); } TEAM`, []int{1, 2, 4}, 5,
			"too many\nwarning: the run with teams of 8 exited with status 5",
		},
		{"if (size == 1) return 1; TEAM", []int{2, 4, 8}, 1, "teams of 1 exited with status 1"},
		{"int a[2]; a[size - 1] = 0; TEAM", []int{1, 2}, 66, "4 was ended by a finding, and has no time; teams of 8"},
		{"while (size == 2); TEAM", []int{1}, 124, "teams of 2 reached a limit"},
		{"#pragma omp parallel\nshared++;", []int{1, 2, 4, 8}, 66, "teams of 2 has a finding"},
	} {
		response := Do(Request{
			Action: Run, Files: []File{{Name: "a.c", Text: Text(prelude + test.body + "\n}")}},
			Execution: Execution{Scale: []int{1, 2, 4, 8}, MaxSteps: 1e6},
		})
		rows := convert(response.Scaling, func(timing Timing) int { return timing.Threads })
		said := string(response.Stderr) + response.Report()
		isSaid := strings.Contains(said, test.said) && (test.said != "" || said == "")
		if !slices.Equal(rows, test.rows) || response.ExitStatus() != test.status || !isSaid {
			t.Errorf("%s\nhas the rows %v and status %d, and says %q", test.body, rows, response.ExitStatus(), said)
		}
	}
}
