// Package suggest finds the name that a misspelt one was probably meant to be.
package suggest

import (
	"iter"
	"strconv"
	"strings"
)

// longest is the length in bytes above which a name is not compared, which bounds the work.
const longest = 128

// Nearest returns the known name closest to name, or "" if none is close. Letter
// case is ignored, and the first of equally close names wins.
func Nearest(name string, known iter.Seq[string]) string {
	if len(name) > longest {
		return ""
	}
	lower := strings.ToLower(name)
	best, bound := "", max(2, (len(name)+1)/2)
	for candidate := range known {
		if candidate == name || len(candidate) > longest || max(len(candidate)-len(name), len(name)-len(candidate)) > bound {
			continue
		}
		if d := distance(lower, strings.ToLower(candidate)); d <= bound && d < max(len(name), len(candidate)) {
			best, bound = candidate, d-1
		}
	}
	return best
}

// Hint returns `; did you mean "x"?` for the nearest known name, or "".
func Hint(name string, known iter.Seq[string]) string {
	if best := Nearest(name, known); best != "" {
		return "; did you mean " + strconv.Quote(best) + "?"
	}
	return ""
}

// distance returns how many insertions, deletions, replacements and swaps of neighbours turn a into b.
func distance(a, b string) int {
	var rows [3][3*longest + 1]uint16 // Lower case makes three bytes of each byte that is not UTF-8.
	older, last, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		last[j] = uint16(j)
	}
	for i := range len(a) {
		row[0] = uint16(i + 1)
		for j := range len(b) {
			cost := last[j]
			if a[i] != b[j] {
				cost = 1 + min(last[j], last[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
		older, last, row = last, row, older
	}
	return int(last[len(b)])
}
