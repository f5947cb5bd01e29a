package loader

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/parser"
)

// outline is what a file offers to others and needs from them.
type outline struct {
	defines, uses map[string]bool
	declares      bool // it gives a protocol its settings
	joins         bool // it belongs to a protocol
	overlay       bool
	depth, parts  int
}

// StartElement implements [parser.Handler].
func (o *outline) StartElement(e *parser.Element) {
	kind := findElement(e.Name)
	o.depth++
	if o.depth == 1 {
		o.overlay = o.overlay || kind == eOverlay
		o.joins = o.joins || kind == eProtocol
	}
	o.declares = o.declares || kind == eHeader
	o.parts++
	if o.parts > maxParts || len(o.defines) > maxStructs || len(o.uses) > maxStructs {
		e.Stop() // The file is over a limit, so its place in the order does not matter.
		return
	}
	for _, given := range e.Attrs {
		switch a, ok := kind.attributes().Find(given.Name); {
		case !ok:
		case kind == eProtocol:
			o.declares = o.declares || a != aName
		case a == aName && kind != eValue:
			o.defines[strings.Clone(strings.TrimSpace(given.Value))] = true
		case a == aSubstruct || a == aInclude || a == construct.Enum:
			o.uses[strings.Clone(strings.TrimSpace(given.Value))] = true
		case a == aOpcode || a == aOpensUnless:
			o.joins = true
		}
	}
}

// EndElement implements [parser.Handler].
func (o *outline) EndElement(string) { o.depth-- }

// Text implements [parser.Handler].
func (*outline) Text(string, int) {}

// need says how much a file needs another one to be loaded first.
type need uint8

const (
	needsNot  need = iota
	mayNeed        // the file uses a struct that both files define
	needs          // the file uses a struct that only the other defines
	mustAwait      // the other declares the file's protocol, or the file overlays the other
)

func (o *outline) need(other *outline) need {
	switch {
	case o.overlay != other.overlay:
		if o.overlay {
			return mustAwait
		}
		return needsNot
	case o.joins && !o.declares && other.declares:
		return mustAwait
	}
	result := needsNot
	for name := range o.uses {
		if other.defines[name] {
			if !o.defines[name] {
				return needs
			}
			result = mayNeed
		}
	}
	return result
}

// Order returns the files of a folder in an order in which they can be loaded. A file that
// defines a struct or the protocol comes before the files that use or overlay it. Files that
// do not depend on each other, or that do so in a circle, keep the given order.
func Order(files []File) []File {
	if len(files) < 2 {
		return files
	}
	outlines := make([]outline, len(files))
	for i, file := range files {
		outlines[i] = outline{defines: map[string]bool{}, uses: map[string]bool{}}
		_ = file.parse(&outlines[i]) // Loading the file reports its faults.
	}
	// waiting counts, for each file and degree of need, the files that are still to come.
	waiting := make([][mustAwait + 1]int, len(files))
	left := make([]int, len(files))
	for i := range outlines {
		left[i] = i
		for j := range outlines {
			if i != j {
				waiting[i][outlines[i].need(&outlines[j])]++
			}
		}
	}
	worst := func(i int) need {
		n := mustAwait
		for n > needsNot && waiting[i][n] == 0 {
			n--
		}
		return n
	}
	ordered := make([]File, 0, len(files))
	for len(left) > 0 {
		next := slices.MinFunc(left, func(i, j int) int { return int(worst(i)) - int(worst(j)) })
		ordered = append(ordered, files[next])
		left = slices.DeleteFunc(left, func(i int) bool { return i == next })
		for _, i := range left {
			waiting[i][outlines[i].need(&outlines[next])]--
		}
	}
	return ordered
}
