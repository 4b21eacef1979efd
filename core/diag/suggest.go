package diag

import (
	"iter"
	"strings"
)

// longestTypo bounds the quadratic comparison: nobody types a longer name by hand.
const longestTypo = 64

// Closest returns the candidate that word is most likely a misspelling of, or
// "" if none is near. The order of the candidates does not matter.
func Closest(word string, candidates iter.Seq[string]) string {
	if len(word) > longestTypo {
		return ""
	}
	best := ""
	bestDistance := (len(word) + 1) / 3 // about one slip in three letters is near
	for candidate := range candidates {
		lengthGap := max(len(candidate)-len(word), len(word)-len(candidate))
		if candidate == word || lengthGap > bestDistance {
			continue
		}
		distance := editDistance(strings.ToLower(word), strings.ToLower(candidate))
		winsTie := best == "" || candidate < best
		if distance < bestDistance || distance == bestDistance && winsTie {
			best = candidate
			bestDistance = distance
		}
	}
	return best
}

// DidYouMean returns "; did you mean 'x'?" for the closest candidate, or "",
// to be put at the end of a message.
func DidYouMean(word string, candidates iter.Seq[string]) string {
	if closest := Closest(word, candidates); closest != "" {
		return "; did you mean '" + closest + "'?"
	}
	return ""
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours: the optimal string
// alignment distance. Entry j of row i is the distance from a[:i] to b[:j], and only the last three rows are
// kept.
func editDistance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := above[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
