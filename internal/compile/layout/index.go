package layout

import (
	"cmp"
	"slices"
	"strings"
)

// Name is all that one flattened name, without its row suffix, can stand for. The
// exported fields are fast paths that give the same answer as [Layout.Find].
type Name struct {
	// Location is that of the first of Root, Row and Nested that the name has.
	Location Location

	// Root is what the name finds with index 0, if that is a field of the root.
	// With Exact, it is the answer for every index within its elements.
	Root  *Field
	Exact bool
	// Row is what the name with a row suffix finds, if that row exists. With Sole,
	// no other field could be meant even if it does not.
	Sole bool
	Row  *Field
	// Nested is what the name finds with the suffix of a nested row, if that row exists.
	Nested *Field

	series *Series  // of the fields that have this name with a suffix, or nil
	fields []*Field // the last of this name in each body, by body
	// rivalled is set when another name could be taken for this one with a row and a hint.
	rivalled bool
}

// Name returns the entry of a name, or nil.
func (l *Layout) Name(name string) *Name { return l.names.get(name) }

// NameBytes is Name for a name in a buffer.
func (l *Layout) NameBytes(name []byte) *Name { return l.names.get(view(name)) }

// Locate returns the location that a flattened name stands for if its rows exist, and those
// rows. It returns nil if that takes a search.
func (l *Layout) Locate(name string) (at *Location, outer, row int) {
	if stem, row, ok := SplitIndex(name); ok {
		if l.Depth >= NamedDepth && stem != "" && isDigit(stem[len(stem)-1]) {
			// No other name is that of a Nested field and then a digit, so this can be tried first.
			if bare, outer, ok := SplitNested(stem); ok {
				if n := l.names.get(bare); n != nil && n.Location.Depth == NamedDepth {
					return &n.Location, outer, row
				}
			}
		}
		switch n := l.names.get(stem); {
		case n == nil:
		case n.Location.Depth == 1:
			return &n.Location, 0, row
		case n.series != nil && row < len(n.series.Fields):
			return &n.series.Location, 0, row
		}
	}
	if n := l.names.get(name); n != nil && n.Location.Depth == 0 {
		return &n.Location, 0, 0
	}
	return nil, 0, 0
}

// SubstructField is a field of the root as SetSubstructDataByName names it.
type SubstructField struct {
	Substruct, Name string
	Rep             int
	Field           *Field
}

// InSubstruct returns the repetitions of a field of a substruct of the root, or nil. It may
// lack some, whose names then have to be built and looked up.
func (l *Layout) InSubstruct(substruct, name string) *Series {
	if fields := l.substructs.get(substruct); fields != nil {
		return fields.get(name)
	}
	return nil
}

// FieldIn returns the last field of a body that has a flattened name, or nil.
func (l *Layout) FieldIn(body *Body, name string) *Field {
	if entry := l.names.get(name); entry != nil {
		for _, f := range entry.fields {
			if f.Body == body {
				return f
			}
		}
	}
	return nil
}

// IndexNames indexes the flattened names, with room for some more.
func (l *Layout) IndexNames(more int) {
	l.names.reserve(len(l.Fields) + more)
	for _, body := range l.Bodies {
		for _, f := range body.Fields {
			if f.Member == nil {
				continue
			}
			entry := l.names.add(f.Name)
			if n := len(entry.fields); n > 0 && entry.fields[n-1].Body == body {
				entry.fields = slices.Clip(entry.fields[:n-1])
			}
			if id := f.Primary.ID; len(entry.fields) == 0 {
				entry.fields = l.Fields[id : id+1 : id+1]
			} else {
				entry.fields = append(entry.fields, f.Primary)
			}
		}
	}
}

// AddFastPaths finds the names that need no search. Every field must have its place.
func (l *Layout) AddFastPaths(inSubstructs []SubstructField) {
	l.addRootFastPaths()
	l.addRowFastPaths()
	l.addNestedFastPaths()
	for n := range l.names.values {
		if f := cmp.Or(n.Root, n.Row, n.Nested); f != nil {
			n.Location = f.Location
		}
	}
	l.substructs.reserve(0)
	for _, s := range inSubstructs {
		fields := l.substructs.add(s.Substruct)
		if fields.buckets == nil {
			fields.reserve(len(s.Field.Member.Group.Members))
		}
		if f := l.FieldIn(l.Root, s.Field.Name); f != nil && f.Elements > 0 {
			fields.add(s.Name).extend(s.Rep, f)
		}
	}
}

// addNestedFastPaths finds the fields of nested arrays that no other name can shadow.
// A rival would have to be the same name with more digits after it.
func (l *Layout) addNestedFastPaths() {
	for _, body := range slices.Backward(l.Bodies) {
		for _, f := range body.Fields {
			if body.Depth == NamedDepth && f.Elements > 0 && l.FieldIn(body, f.Name) == f && withoutNumbers(f.Name) == f.Name {
				l.names.get(f.Name).Nested = f
			}
		}
	}
	for i := 0; i < len(l.Fields) && l.Depth >= NamedDepth; i++ {
		name := l.Fields[i].Name
		if stem := withoutNumbers(name); stem != name && isDigit(name[len(stem)]) && l.names.get(stem) != nil {
			l.names.get(stem).Nested = nil
		}
	}
}

func withoutNumbers(name string) string {
	for name != "" && (isDigit(name[len(name)-1]) || name[len(name)-1] == '_') {
		name = name[:len(name)-1]
	}
	return name
}

// SplitNested takes the outer row off a stem, as the fast path [Name.Nested] needs it.
func SplitNested(stem string) (name string, outer int, ok bool) {
	if n := trailingDigits(stem); n > 0 && stem[len(stem)-n-1] != '_' {
		return splitOuter(stem, n)
	}
	return "", 0, false
}

func (l *Layout) addRootFastPaths() {
	for _, f := range l.Root.Fields {
		if f.Elements == 0 || l.FieldIn(l.Root, f.Name) != f {
			continue
		}
		entry := l.names.get(f.Name)
		entry.Root, entry.Exact = f, true
		if stem, hinted := strings.CutSuffix(f.Name, "_0"); hinted {
			if entry := l.names.add(stem); !entry.Exact {
				entry.Root = f
			}
		}
		if stem, suffix, ok := SplitIndex(f.Name); ok {
			l.names.get(stem).extendSeries(suffix, f)
		}
	}
}

func (n *Name) extendSeries(suffix int, f *Field) {
	if n == nil {
		return
	}
	if n.series == nil {
		n.series = new(Series)
	}
	n.series.extend(suffix, f)
}

// addRowFastPaths finds the row fields that no other name can shadow.
func (l *Layout) addRowFastPaths() {
	if len(l.Root.Bodies) == 0 {
		return
	}
	for _, f := range l.Fields {
		name := f.Name
		for range 2 {
			end := len(name)
			for end > 0 && isDigit(name[end-1]) {
				end--
			}
			if end == 0 || name[end-1] != '_' {
				break
			}
			name = name[:end-1]
			if l.names.get(name) != nil {
				l.names.get(name).rivalled = true
			}
		}
	}
	isNested := func(f *Field) bool { return f.Body.Depth == NamedDepth }
	for _, body := range l.Root.Bodies {
		for _, f := range body.Fields {
			entry := l.names.get(f.Name)
			shadowed := entry == nil || entry.rivalled
			for n := range trailingDigits(f.Name) {
				name, _, ok := splitOuter(f.Name, n+1)
				shadowed = shadowed || ok && slices.ContainsFunc(l.fieldsNamed(name), isNested)
			}
			if !shadowed {
				entry.chooseRow()
			}
		}
	}
}

func (n *Name) chooseRow() {
	if n.Row != nil {
		return
	}
	for _, f := range n.fields {
		if f.Body.Depth != 1 || f.Elements == 0 {
			continue
		}
		n.Sole = n.Row == nil
		if !n.Sole {
			return
		}
		n.Row = f
	}
}
