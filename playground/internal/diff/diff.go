// Package diff compares two texts line by line.
//
// It is a patience diff: lines that occur once in each text anchor the
// comparison, and the gaps between anchors are compared in the same way. That
// takes O(n log n) time and lines IR up by its labels and definitions, though
// the result need not be the shortest.
package diff

import (
	"slices"
	"sort"
)

// A Mark says in which of the two texts a line is.
type Mark byte

// The marks, as a unified diff has them.
const (
	Kept    Mark = ' '
	Removed Mark = '-'
	Added   Mark = '+'
)

// maxDepth bounds how often a gap is divided again, and with that the time.
const maxDepth = 16

// Lines returns a mark for each line of the two texts merged.
func Lines(before, after []string) []Mark { return compare(nil, before, after, maxDepth) }

// compare appends the marks of two texts: of the lines that both start with, of the middle, and of their common end.
func compare(marks []Mark, before, after []string, depth int) []Mark {
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		marks = append(marks, Kept)
		before, after = before[1:], after[1:]
	}
	suffix := 0
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		suffix++
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	var anchors []pair
	if depth > 0 && len(before) > 0 && len(after) > 0 {
		anchors = longestRising(uniquePairs(before, after))
	}
	var from pair
	for _, anchor := range anchors {
		marks = compare(marks, before[from.before:anchor.before], after[from.after:anchor.after], depth-1)
		marks = append(marks, Kept)
		from = pair{anchor.before + 1, anchor.after + 1}
	}
	if len(anchors) > 0 {
		marks = compare(marks, before[from.before:], after[from.after:], depth-1)
	} else {
		marks = repeat(marks, Removed, len(before))
		marks = repeat(marks, Added, len(after))
	}
	return repeat(marks, Kept, suffix)
}

func repeat(marks []Mark, mark Mark, count int) []Mark {
	return append(marks, slices.Repeat([]Mark{mark}, count)...)
}

// A pair is the index of a line in each text.
type pair struct{ before, after int }

// uniquePairs returns the lines that each text has once, in the order of before.
func uniquePairs(before, after []string) []pair {
	inBefore, inAfter := uniqueLines(before), uniqueLines(after)
	var pairs []pair
	for _, line := range before {
		if inBefore[line] > 0 && inAfter[line] > 0 {
			pairs = append(pairs, pair{inBefore[line] - 1, inAfter[line] - 1})
		}
	}
	return pairs
}

// uniqueLines numbers the lines from 1, and gives 0 to those that repeat.
func uniqueLines(lines []string) map[string]int {
	numbers := make(map[string]int, len(lines))
	for i, line := range lines {
		if _, seen := numbers[line]; seen {
			numbers[line] = 0
		} else {
			numbers[line] = i + 1
		}
	}
	return numbers
}

// longestRising returns the most pairs that are also in the order of after.
func longestRising(pairs []pair) []pair {
	var tails []int // tails[n] ends the rising run of n+1 pairs that ends lowest.
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		n := sort.Search(len(tails), func(n int) bool { return pairs[tails[n]].after > p.after })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	run := make([]pair, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		run[n] = pairs[tails[n]]
		if n > 0 {
			tails[n-1] = previous[tails[n]]
		}
	}
	return run
}
