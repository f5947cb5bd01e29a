package diff

// item is an entry of a list, which is matched by its key. If several items have one key,
// those that also have the same form are matched first.
type item struct{ key, form string }

// pair holds an index into each list, or -1 where the item is missing.
type pair struct {
	older, newer int
	moved        bool
}

// align matches the older list a with the newer list b. The pairs are in the order of b,
// and an item that only a has stands where it was in a.
func align(a, b []item) []pair {
	partner := anchors(a, b) // the index in a of each item of b
	anchored, taken := make([]bool, len(b)), make([]bool, len(a))
	for j, i := range partner {
		anchored[j] = i >= 0
		if anchored[j] {
			taken[i] = true
		}
	}
	matchRest(a, b, partner, taken, func(it item) item { return it })
	matchRest(a, b, partner, taken, func(it item) item { return item{key: it.key} })

	var pairs []pair
	next := 0
	flush := func(end int) {
		for ; next < end; next++ {
			if !taken[next] {
				pairs = append(pairs, pair{older: next, newer: -1})
			}
		}
	}
	for j, i := range partner {
		if anchored[j] {
			flush(i + 1)
		}
		for next < len(a) && !taken[next] { // A removal comes before what takes its place.
			flush(next + 1)
		}
		pairs = append(pairs, pair{i, j, i >= 0 && !anchored[j]})
	}
	flush(len(a))
	return pairs
}

// matchRest pairs the unmatched items for which view gives equal results, in order.
func matchRest(a, b []item, partner []int, taken []bool, view func(item) item) {
	free := map[item][]int{}
	for i, it := range a {
		if !taken[i] {
			free[view(it)] = append(free[view(it)], i)
		}
	}
	for j, it := range b {
		if list := free[view(it)]; partner[j] < 0 && len(list) > 0 {
			partner[j] = list[0]
			taken[list[0]] = true
			free[view(it)] = list[1:]
		}
	}
}

// maxCells bounds the table for the longest common subsequence. Longer lists are matched greedily.
const maxCells = 1 << 24

// anchors finds the items that keep their order. It returns an index into a, or -1,
// for each item of b.
func anchors(a, b []item) []int {
	partner := make([]int, len(b))
	for j := range partner {
		partner[j] = -1
	}
	if int64(len(a)+1)*int64(len(b)+1) > maxCells {
		matchRest(a, b, partner, make([]bool, len(a)), func(it item) item { return item{key: it.key} })
		last := -1
		for j, i := range partner {
			last = max(last, i)
			if i < last {
				partner[j] = -1
			}
		}
		return partner
	}

	// best[i*width+j] is the weight of the heaviest common subsequence of a[i:] and b[j:].
	width := len(b) + 1
	best := make([]int32, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			at := i*width + j
			best[at] = max(best[at+width], best[at+1], weight(a[i], b[j])+best[at+width+1])
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at, w := i*width+j, weight(a[i], b[j]); {
		case w > 0 && best[at] == w+best[at+width+1]:
			partner[j] = i
			i++
			j++
		case best[at] == best[at+width]:
			i++
		default:
			j++
		}
	}
	return partner
}

func weight(a, b item) int32 {
	switch {
	case a.key != b.key:
		return 0
	case a.form != b.form:
		return 2
	}
	return 3
}
